// Reads a Markdown note: its front matter, its title, and the text below.
import { parse } from "yaml";
import { errorText, t } from "../../../host/text.ts";
import { bareName } from "../../../words/plain-name.ts";
import { unlinked } from "./cells.ts";
import type { Directory } from "./directory.ts";
import type { Entry, TextFile } from "./entry.ts";
import { fieldName, fieldOf, hasWordFor, isWordFor } from "./headings.ts";
import { rowsOfPeople } from "./levels.ts";
import { divide, fieldsIn } from "./line.ts";
import { type Line, linesOf } from "./markdown.ts";
import { isOwnNote } from "./own-exports.ts";

/** Words a value of the front matter. YAML takes a wiki link without quotes for a list in a list. */
function textOf(value: unknown): string {
  if (value instanceof Map) return [...value].map(([key, inner]) => `${textOf(key)}: ${textOf(inner)}`).join("\n");
  if (!Array.isArray(value)) return typeof value === "string" && value !== "null" ? value.trim() : "";
  if (value.length === 1 && Array.isArray(value[0])) return `[[${textOf(value[0])}]]`;
  return value.map(textOf).filter(Boolean).join("; ");
}

/** Every value is read as text, so that a date or "no" stays as it was typed. */
const YAML_OPTIONS = {
  schema: "failsafe",
  mapAsMap: true,
  uniqueKeys: false,
  maxAliasCount: 0,
  prettyErrors: false,
  logLevel: "error",
} as const;

function frontMatterOf(yaml: string): { keys: Entry["fields"]; flaw: string } {
  try {
    const keys: unknown = parse(yaml, YAML_OPTIONS);
    return { keys: keys instanceof Map ? [...keys].map(([key, value]) => [textOf(key), textOf(value)]) : [], flaw: "" };
  } catch (error) {
    return { keys: [], flaw: t("transfer.flaw.frontMatter", { reason: errorText(error).slice(0, 200) }) };
  }
}

const FRONT_MATTER = /^\n*--- *\n(?=[^\n:]*:)(.*?)\n--- *(?:\n|$)/s;

export const hasFrontMatter = (text: string): boolean => FRONT_MATTER.test(text);

export const stemOf = (path: string): string => (path.split("/").at(-1) ?? "").replace(/\.\w+$/, "");

/** Finds the first heading, if it repeats the note's name or is its only main one. "Appearance" is no title. */
function titleHeadingOf(lines: readonly Line[], name: string): Line | undefined {
  const [first, ...others] = lines.filter(({ level }) => level > 0);
  if (!first || bareName(first.text) === bareName(name)) return first;
  const isMain = first.level === 1 && others.every(({ level }) => level > 1);
  return isMain && [undefined, "name"].includes(fieldOf(first.text)) ? first : undefined;
}

/** Notes that say "Role" and notes that say "Occupation" share a column, as do those for the faction. */
function sharedLabel(label: string): string {
  const field = fieldOf(label);
  return field === "calling" || field === "faction" ? fieldName(field) : label;
}

type Field = Entry["fields"][number];

const hasKindWord = (text: string): boolean =>
  (["name", "many", "faction", "others"] as const).some((list) => hasWordFor(list, text));

/** Gives the nearest of a note's type and folders that says what it is, such as "NPCs" or "02 Locations". */
function kindOf(path: string, type = ""): string {
  const folders = path.split("/").slice(0, -1).toReversed();
  const said = [type.toLowerCase(), ...folders].find((word) => hasKindWord(word) && word.split(" ").length <= 3);
  // Notes about people make one table for each folder, whatever their type.
  return said && !(said === type.toLowerCase() && hasWordFor("name", said)) ? said : (folders[0] ?? "");
}

export class Note {
  readonly file: TextFile;
  readonly isOwn: boolean;
  readonly lines: Line[];
  /** Whom or what it is about: its `name`, its main heading, its `title`, or else its file's name. */
  readonly title: string;
  readonly kind: string;
  /** The front matter, without what has become the title or the kind. */
  readonly #fields: Field[];
  readonly #heading: Line | undefined;
  readonly #flaw: string;
  readonly #hasName: boolean;
  readonly #isTypedAsPerson: boolean;
  /** Whether the title is just a name. A heading may go on, as "Odo - the ferryman" does. */
  readonly #isExact: boolean;

  constructor(file: TextFile) {
    const [opening = "", yaml = ""] = FRONT_MATTER.exec(file.text) ?? [];
    const body = file.text.slice(opening.length);
    const { keys, flaw } = frontMatterOf(yaml);
    this.file = file;
    this.isOwn = isOwnNote(file.text);
    this.#flaw = flaw;
    // Empty lines in place of the front matter keep the numbers of the lines below.
    this.lines = this.isOwn ? [] : linesOf(opening.replace(/[^\n]/g, "") + body);
    const fields: Field[] = this.isOwn
      ? [...keys.slice(1), [fieldName("notes"), body.trim()]]
      : keys.map(([key, text]) => [key, unlinked(text)]);

    const fieldAt = (name: string): Field | undefined => fields.find(([key]) => key.toLowerCase() === name);
    const named = fields.find(([key, text]) => isWordFor("name", key) && text && (this.isOwn || !text.includes(": ")));
    const stem = file.page?.name ?? stemOf(file.name);
    this.#heading = titleHeadingOf(this.lines, named?.[1] ?? stem);
    this.title = named?.[1] || file.page?.name || this.#heading?.text || fieldAt("title")?.[1] || stem;
    this.#isExact = named !== undefined || bareName(this.title) === bareName(stem);

    const type = fieldAt("type")?.[1] ?? "";
    this.kind = kindOf(file.name, type);
    this.#hasName = named !== undefined;
    this.#isTypedAsPerson = hasWordFor("name", type);
    const used = [
      named,
      hasKindWord(type) && fieldAt("type"),
      fieldAt("title")?.[1] === this.title && fieldAt("title"),
    ];
    this.#fields = fields.filter((field) => !used.includes(field));
  }

  /** Whether it describes whom it is named after, in its front matter or right below its title. */
  get hasOwnFields(): boolean {
    const body = this.lines.filter((line) => line !== this.#heading);
    const opening = this.#heading && body[0]?.level === 0 ? fieldsIn(body.slice(0, 1)) : [];
    const describes = ([label]: Field): boolean => ["calling", "faction", "attitude"].includes(fieldOf(label) ?? "");
    return (
      !hasWordFor("many", this.title) &&
      (this.#hasName ||
        this.#isTypedAsPerson ||
        this.#fields.some(describes) ||
        opening.some((field) => describes(field) || fieldOf(field[0]) === "fact"))
    );
  }

  /** A note is about several people if its title is one such as "NPCs", or if it is little but a table of them. */
  isAboutOne(directory: Directory): boolean {
    if (this.isOwn || this.hasOwnFields || this.#flaw) return true;
    if (!this.title || hasWordFor("many", this.title)) return false;
    return hasWordFor("faction", this.kind) || rowsOfPeople(this.lines, directory).length === 0;
  }

  /** Reads the whole note as one person or faction. */
  entry(directory: Directory): Entry {
    const { page } = this.file;
    const body = fieldsIn(this.lines.filter((line) => line !== this.#heading));
    const isNobody =
      hasWordFor("others", this.kind) && !hasWordFor("name", this.kind) && !this.isOwn && !this.#isTypedAsPerson;
    return {
      line: 1,
      cells: this.#isExact ? [this.title] : divide({ text: this.title, bold: "" }, directory),
      fields: [...this.#fields, ...body].map(([label, text]) => [sharedLabel(label), text]),
      above: "",
      flaw: this.#flaw || (isNobody ? t("transfer.flaw.type", { type: this.kind }) : ""),
      ...(page && { page }),
    };
  }
}
