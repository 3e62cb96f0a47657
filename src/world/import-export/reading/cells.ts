// What the text of one cell says.
import { t } from "../../../host/text.ts";
import { bareName, meaningOf, plainName } from "../../../words/plain-name.ts";
import { factionsNamed } from "../../factions/find.ts";
import { degreeNames, type NamedDegree } from "../../rule-sets/names.ts";
import { fieldOf, hasWordFor, isWordFor } from "./headings.ts";

export const isBlank = (cell = ""): boolean => /^[\p{Pd}\p{Cf}\s]*$/u.test(cell);

/** Tells whether a cell is blank, or one such as "n/a" or "unknown". */
export const saysNothing = (cell: string): boolean => isBlank(cell) || isWordFor("none", cell);

/** A bullet, a number or a box to tick, before an item of a list. */
export const BULLET = /^(?:[•◦▪‣·●○]\s*|(?:[-–—*+]|\d{1,4}[.)]|\[[ x]\])(?:\s+|$)|\d{1,4}[.)](?=\p{L})){1,3}/u;

/** Reads a whole number such as `+2` or `−1`. It gives null for anything else. */
export function numberIn(cell: string): number | null {
  const text = plainName(cell).replace("−", "-");
  return /^[+-]?\d+(?:[.,]0)?$/.test(text) ? Number.parseInt(text) : null;
}

/** `Page|Shown` shows "Shown". A link to a heading means its page, unless that page is one such as "NPCs". */
function shownBy(link: string): string {
  const [target = "", shown] = link.split("|");
  const [path = "", heading] = target.split("#");
  const page = path.slice(path.lastIndexOf("/") + 1);
  return shown ?? (heading && (!page || hasWordFor("many", page)) ? heading : page);
}

/** Gives a text with each link of a wiki or of Foundry as the name that it shows. */
export const unlinked = (text: string): string =>
  text
    .replace(/\[\[([^[\]\n]+)\]\]/g, (_all, link: string) => shownBy(link))
    .replace(/@UUID\[[^[\]]*\]\{([^{}]+)\}/g, "$1");

/** Gives a name or a heading from a spreadsheet without the Markdown that may have been pasted with it. */
export const unmarked = (cell: string): string => unlinked(cell.replace(BULLET, "")).replaceAll("**", "").trim();

/** Reads an attitude, which may end a sentence. */
export const degreeIn = (cell: string): NamedDegree | undefined =>
  meaningOf(degreeNames(), cell) ?? degreeNames().get(bareName(cell));

export function isSentence(text: string): boolean {
  const { length } = text.split(/\s+/);
  // A name may end in a short abbreviation, such as "Jr.".
  const hasStop = length > 1 && /(?:[^\s.]{4}\.|[!?…])["”’]?$/.test(text);
  return length > 8 || hasStop || (length > 2 && hasWordFor("sentence", text));
}

const LONGEST_NAME = 80;
const DATE = /^\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}\b|^(?:\d{1,2}\S{0,2} (?:\S+ ){1,3}|\S+ \d{1,2}\S{0,3} )\d{3,4}\b/;
const FILE = /\S\.(?:md|txt|png|jpe?g|webp|gif|svg|pdf|csv|json|docx?|html?)$|^https?:/i;

/** Says why a text cannot be the name of someone new. It is empty if it can. */
export function flawOfName(name: string): string {
  if (isBlank(name)) return t("transfer.noName");
  if (name.length > LONGEST_NAME) return t("transfer.flaw.long", { limit: LONGEST_NAME });
  if (DATE.test(name)) return t("transfer.flaw.date");
  if (!/\p{L}/u.test(name)) return t("transfer.flaw.noLetters");
  if (/\{[{%]|<%/.test(name)) return t("transfer.flaw.template");
  if (FILE.test(name)) return t("transfer.flaw.file");
  if (isSentence(name)) return t("transfer.flaw.sentence");
  return fieldOf(name) || isWordFor("many", name) ? t("transfer.flaw.heading") : "";
}

export const isFactionName = (name: string): boolean => factionsNamed(name).length > 0;

export interface NamedMembership {
  name: string;
  secret: boolean;
}

function membershipIn(text: string): NamedMembership {
  const [remark = ""] = /[([][^()[\]]*[)\]]$/.exec(text) ?? [];
  const secret = isWordFor("secret", remark) && !isFactionName(text);
  const name = secret ? text.slice(0, -remark.length).trim() : text;
  return { name: isFactionName(name) ? name : unmarked(name), secret };
}

/** The first of these that a cell has divides it, so that a semicolon lets a faction have a comma in its name. */
const BETWEEN_FACTIONS = [/[;\n]/, /[,|](?![^(]{0,80}\))/, /(?<!^\w)\/(?!\w$)/];

/** Writes one faction so that it is read back whole. A closing semicolon says that all before it is names. */
export const factionCell = (name: string): string => (/[,/|]/.test(name) || saysNothing(name) ? `${name};` : name);

/** Reads "Watch; Guild (secret)". A faction that exists may have anything in its name. */
export function factionsIn(cell: string): NamedMembership[] {
  const text = unlinked(cell);
  const separator = !isFactionName(membershipIn(text).name) && BETWEEN_FACTIONS.find((each) => each.test(text));
  return (separator ? text.split(separator) : [text])
    .map((part) => membershipIn(part.trim()))
    .filter(({ name }) => isFactionName(name) || !(text.endsWith(";") ? isBlank(name) : saysNothing(name)));
}
