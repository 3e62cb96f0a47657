// What one line of a list or a note says: a name with something about it, a labelled text, or a title.
import { isSentence } from "./cells.ts";
import { dividedAtCommas } from "./delimited.ts";
import type { Directory } from "./directory.ts";
import type { Entry } from "./entry.ts";
import { fieldName, fieldOf } from "./headings.ts";
import type { Line } from "./markdown.ts";

const DASH = / [-–—]{1,3} |—/;

/** Gives what follows the bold start of a line, without the punctuation between them. */
const afterBold = ({ text, bold }: Pick<Line, "text" | "bold">): string =>
  text.slice(bold.length).replace(/^[\s:,.–—-]+/, "");

/** Divides a line where its bold name ends or at a colon after the name, and then at each dash. */
function dividedAtDashes(line: Pick<Line, "text" | "bold">): string[] {
  const { text, bold } = line;
  const [name = "", ...others] = bold ? [bold.replace(/[:,.]$/, ""), afterBold(line)] : [text];
  const [head = "", ...rest] = [name, ...others].flatMap((part) => part.split(DASH));
  const [, beforeColon, afterColon = ""] = /^([^:(]*):(?: |$)(.*)/s.exec(head) ?? [];
  return beforeColon === undefined ? [head, ...rest] : [beforeColon, afterColon, ...rest];
}

/** Divides "Odo - smith", "Odo: smith", "Odo (smith)" or "Odo, smith". The name of someone who is here stays whole. */
export function divide(line: Pick<Line, "text" | "bold">, directory: Directory): string[] {
  const isName = (text: string): boolean => directory.matching(text).length > 0;
  if (isName(line.text)) return [line.text];
  const [head = "", ...rest] = dividedAtDashes(line);
  const inBrackets = (text: string, pattern: RegExp): string[] | undefined => {
    const [, before = "", remarks, after = ""] = pattern.exec(text) ?? [];
    return remarks === undefined ? undefined : [before, ...dividedAtCommas(remarks), after];
  };
  const name = isName(head) ? undefined : inBrackets(head, /^([^(,]+)\(([^()]*)\)[:,]?(.*)/s);
  if (!name && rest.length === 0) return dividedAtCommas(head);
  const said = rest.flatMap((part) => inBrackets(part, /^( *)\(([^()]*)\)[:,]?(.*)/s) ?? part);
  return [...(name ?? [head]), ...said].map((cell) => cell.trim()).filter(Boolean);
}

/** Reads "Role: smith", "**Role** smith", or a row of a table that has two columns, as a label and a text. */
export function fieldIn(line: Line): [label: string, text: string] | null {
  const [first, second = "", ...more] = line.row?.cells ?? [];
  if (line.row) return first && more.length === 0 ? [first.replace(/:$/, ""), second] : null;
  const [, label, text = ""] = /^([^:.!?"“]{1,40}?) ?::?(?:\s|$)(.*)/s.exec(line.text) ?? [];
  if (label && !isSentence(label)) return [label, text.trim()];
  return line.bold && fieldOf(line.bold) ? [line.bold, afterBold(line)] : null;
}

export const isKnownField = (line: Line): boolean => fieldOf(fieldIn(line)?.[0] ?? "") !== undefined;

/** Tells whether a line is a heading, or announces what follows with a colon. */
export const isTitle = ({ level, text, row }: Line): boolean => level > 0 || (text.endsWith(":") && !row);

export const titleOf = ({ text }: Line): string => text.replace(/ ?:$/, "");

/** Sorts what is said of someone by its labels. A heading labels the text below it, and the rest is notes. */
export function fieldsIn(body: readonly Line[]): Entry["fields"] {
  const fields: Entry["fields"] = [];
  let section = "";
  /** The last label, which is also for the lines that are indented further than this. */
  let open = { label: "", indent: Infinity };
  for (const [index, line] of body.entries()) {
    // An empty line ends the text below a label, unless what follows is indented.
    const isAfterGap = line.number > (body[index - 1]?.number ?? 0) + 1 && fields.at(-1)?.[1] !== "";
    if (isAfterGap && open.indent < 0 && !line.isItem) open = { label: "", indent: Infinity };
    const isUnderLabel = line.indent > open.indent;
    // Within a section or under a label, "Osk: her cousin" is part of that text.
    const isLabelled = isKnownField(line) || (isTitle(line) && !line.isItem) || (!section && !isUnderLabel);
    const field = isLabelled && fieldIn(line);
    if (line.level > 0) {
      section = titleOf(line);
      open = { label: "", indent: Infinity };
    } else if (field) {
      // A label with nothing after it is for the lines below, even if they are not indented.
      open = { label: field[0], indent: field[1] || line.isItem ? line.indent : -1 };
      fields.push(field);
    } else fields.push([isUnderLabel ? open.label : section || fieldName("notes"), line.text]);
  }
  return fields;
}
