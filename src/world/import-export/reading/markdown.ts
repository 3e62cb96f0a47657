// Reads Markdown, or plain text, as lines that know whether they are a heading, an item or a row of a table.
import MarkdownIt, { type Token } from "markdown-it";
import { BULLET, isBlank, unlinked } from "./cells.ts";
import { fieldOf } from "./headings.ts";

export interface Line {
  number: number;
  /** Its text, without any marks. */
  text: string;
  /** The part of the text that is bold, if the line starts so. */
  bold: string;
  indent: number;
  /** The level of a heading, and 0 for any other line. */
  level: number;
  isItem: boolean;
  /** For a row of a table, its cells and the table's header. */
  row?: { cells: string[]; header: string[] };
}

// People indent text to say whom it is about, and not to make it code.
const markdown = new MarkdownIt().disable(["code", "fence"]);

/** What an editor of notes shows in some other way, or not at all. */
const DECORATIONS = [
  /<!--(?:(?!<!--).){0,99999}?-->/gs,
  /```dataview[^`]*(?:``?[^`]+)*```|`\$?=[^`\n]*`/g,
  /^[> ]*(?:`{3,}|~{3,})[\w -]*$/gm,
  /!\[\[[^[\]\n]*\]\]/g,
  /^ *(?:<\/?(?:a|br|center|details|div|hr|p|span)\b[^<>\n]*> *)+$/gm,
];

/** The line breaks stay, so that each line keeps its number. */
const undecorated = (text: string): string =>
  DECORATIONS.reduce((rest, pattern) => rest.replace(pattern, (found) => found.replace(/[^\n]/g, "")), text);

interface Run extends Pick<Line, "text" | "bold"> {
  /** How many lines it is below the start of its paragraph. */
  offset: number;
}

/** Gives the text of each line of a heading, a paragraph or a cell. "**Race:** elf, **Age:** 40" counts as two. */
function runsIn({ children }: Token): Run[] {
  const tokens = children ?? [];
  let run: Run = { text: "", bold: "", offset: 0 };
  const runs = [run];
  let isLeading = false;
  const isLabelAt = (index: number): boolean => tokens[index + 1]?.content.endsWith(":") ?? false;
  for (const [index, { type, content }] of tokens.entries()) {
    const isBreak = type === "softbreak" || type === "hardbreak";
    if (isBreak || (type === "strong_open" && run.bold.endsWith(":") && isLabelAt(index))) {
      if (!isBreak) run.text = run.text.trim().replace(/ ?[|·•,;]$/, "");
      run = { text: "", bold: "", offset: run.offset + Number(isBreak) };
      runs.push(run);
    }
    if (type === "text" || type === "code_inline") run.text += content.replace(/<br ?\/?>/g, "\n");
    if (type === "strong_open")
      isLeading = !run.bold && !/[\p{L}\p{N}]/u.test(run.text.slice(0, 20).replace(BULLET, ""));
    if (type === "strong_close" && isLeading) run.bold = run.text;
  }
  return runs;
}

function linesIn(token: Token, level: number, source: readonly string[]): Line[] {
  const start = token.map?.[0] ?? 0;
  return runsIn(token).map(({ text, bold, offset }) => {
    const typed = (source[start + offset] ?? "")
      .slice(0, 80)
      .replace(/^(?:> ?)+/, "")
      .replaceAll("\t", "    ");
    return {
      number: start + offset + 1,
      text: text.trim().replace(BULLET, ""),
      bold: bold.trim().replace(BULLET, ""),
      indent: typed.search(/\S/),
      level,
      isItem: BULLET.test(typed.trim()),
    };
  });
}

export function linesOf(given: string): Line[] {
  // A callout such as "[!secret]" is a label, and any other is only a frame. A star between digits multiplies.
  const text = unlinked(undecorated(given))
    .replace(/\[!([^[\]\n]*)\][-+]? ?/g, (_all, type: string) => (fieldOf(type) ? `${type}: ` : ""))
    .replace(/(?<=\d)\*(?=\d)/g, "\\*");
  const source = text.split("\n");
  const tokens = markdown.parse(text, {});
  let header: string[] = [];
  let row = { number: 0, cells: header };
  const lines = tokens.flatMap((token, index): Line[] => {
    const { type = "", tag = "" } = tokens[index - 1] ?? {};
    const isCell = tag === "td" || tag === "th";
    if (token.type === "inline" && !isCell) return linesIn(token, type === "heading_open" ? Number(tag[1]) : 0, source);
    if (token.type === "inline")
      row.cells.push(
        runsIn(token)
          .map((run) => run.text.trim())
          .join("\n"),
      );
    if (token.type === "tr_open") row = { number: (token.map?.[0] ?? 0) + 1, cells: [] };
    if (token.type === "thead_close") header = row.cells;
    if (token.type !== "tr_close" || tag !== "td") return [];
    const { number, cells } = row;
    const joined = cells.filter((cell) => !isBlank(cell)).join(" · ");
    return [{ number, text: joined, bold: "", indent: 0, level: 0, isItem: false, row: { cells, header } }];
  });
  return lines.filter((line) => !isBlank(line.text));
}
