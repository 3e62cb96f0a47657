// The grammar of `@Affinity[…]` and `@Deed[…]{…}`. It reads and writes their text, and looks nothing up in the world.
import { Refusal } from "../../rules/basics/refusal.ts";
import { type Award, POINTS_FOR_SIZE, type Size, sizeOf, SIZES } from "../../rules/points/track.ts";
import type { Delay } from "../news/delay.ts";
import { refuseLink } from "./link-flaws.ts";

/**
 * Matches a link. Its brackets and braces may hold pairs of their own, and anything after a backslash. One that is
 * never closed matches to the end of the text, so that the GM is told of it and a player does not read it.
 */
const LINK_PATTERN = /@(affinity|deed)\s*\[((?:\\.|\[[^[\]]*]|[^\]])*)(]?)(?:\s*\{((?:\\.|\{[^{}]*}|[^}])*)(}?))?/gi;

/** Matches the start of a link that formatting has cut off before its bracket, as in `<b>@Deed</b>[…]`. */
const CUT_KEYWORD = /@(?:affinity|affinit|affini|affin|affi|aff|af|a|deed|dee|de|d)?\s*$/;

/** Matches all that may be a link, or the start of one, in a single piece of text. */
export const LINK_START_PATTERN = new RegExp(`${LINK_PATTERN.source}|${CUT_KEYWORD.source}`, "gi");

/** Reads the link at the very start of a text, if there is one. */
export function linkAtStartOf(text: string): LinkText | null {
  const match = new RegExp(`^${LINK_PATTERN.source}`, "i").exec(text);
  return match && linkTextOf(match);
}

/** Gives a piece of a link without its words, as `@Deed[]{` for one that ends inside its braces. */
export function outlineOf(piece: string): string {
  const [, kind, , bracket, label, brace] = new RegExp(LINK_PATTERN.source, "i").exec(piece) ?? [];
  return kind ? `@${kind}[${bracket}${label === undefined ? "" : `{${brace}`}` : piece;
}

export interface LinkText {
  source: string;
  isDeed: boolean;
  /** `body` is what is in the brackets, and `label` what is in the braces. */
  body: string;
  label: string;
  isClosed: boolean;
}

const linkTextOf = ([source, kind = "", body = "", bracket, label = "", brace]: RegExpMatchArray): LinkText => ({
  source,
  isDeed: kind.toLowerCase() === "deed",
  body,
  label,
  isClosed: bracket !== "" && brace !== "",
});

export const unescapeLinkText = (text: string): string => text.replace(/\\(\W)/g, "$1").trim();

/**
 * The parts of `@Affinity[…]`. Names are as they were written, quotes and all, for `parseName` and `splitNames` to
 * read.
 */
export interface AffinityText {
  who: string;
  toward: string | null;
}

export interface EffectText {
  who: string;
  /** Null for a clause that gives only points. */
  steps: number | null;
  award?: Award | undefined;
  delay: Delay;
}

export interface DeedText {
  effects: EffectText[];
  doers: string | null;
  shared: boolean;
  text: string;
}

const QUOTED = /["“„«](?:\\.|[^"“”»\\])*["“”»]/;

/**
 * Replaces whatever is quoted or escaped with as many underscores, so that it cannot be taken for a keyword or a sign,
 * and turns every dash into a hyphen. Positions in the result are positions in the text.
 */
const maskQuotes = (text: string): string =>
  text.replace(new RegExp(`\\\\.|${QUOTED.source}`, "g"), ({ length }) => "_".repeat(length)).replace(/[−‐-―]/g, "-");

function splitUnquoted(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const match of maskQuotes(text).matchAll(separator)) {
    parts.push(text.slice(start, match.index).trim());
    start = match.index + match[0].length;
  }
  return [...parts, text.slice(start).trim()];
}

/** Reads one name, without its quotes and backslashes. */
export function parseName(written: string): string {
  const name = written.trim();
  return unescapeLinkText(QUOTED.exec(name)?.[0] === name ? name.slice(1, -1) : name);
}

/** Splits a list such as "Aria, Borin and Cass". Each name stays as it was written. */
export const splitNames = (written: string): string[] => splitUnquoted(written, /,|&|\sand\s/gi).filter(Boolean);

export const meansParty = (written: string): boolean => /^(the )?(whole )?party$/i.test(written);
export const meansAnyone = (written: string): boolean => /^(anyone|anybody)( else)?$/i.test(written);

function requireClosed({ isClosed }: LinkText): void {
  if (!isClosed) refuseLink("unclosed");
}

export function parseAffinityLink(link: LinkText): AffinityText {
  requireClosed(link);
  const [who, toward = null, more] = splitUnquoted(link.body, /(?<=^|\s)(towards?|vs\.?|versus)(?=\s|$)|->|→/gi);
  if (!who || toward === "" || more !== undefined) refuseLink("badAffinity");
  return { who, toward };
}

const NUMBER_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
// Pieces of the patterns for a deed's clauses, as in `@Deed[Mira +1, the Watch -2 in 3 days; by Aria; shared]`.
const NUMBER = String.raw`(?<sign>[+-])\s*(?<size>\d+)(?:\s+steps?|\s*(?<points>points?|pts?))?`;
const SIZED = String.raw`(?:an?\s+)?(?<deed>${SIZES.join("|")})\s+(?<way>gain|loss)(?:\s+of\s+(?<larger>\d+)(?:\s+points?)?)?`;
const AMOUNT = String.raw`(?:${NUMBER}|(?<![\p{L}\d])${SIZED})`;
const LATER = String.raw`(?:(?:in|after)\s+)?(?<count>an?|[1-9]\d{0,3}|${NUMBER_WORDS.join("|")})\s*(?<unit>hour|day|week)s?(?:\s+later)?`;
const WHEN = String.raw`(?:[\s,(]+(?:${LATER}|(?<dawn>(?:tomorrow\s+)?(?:at|by)\s+dawn(?:\s+tomorrow)?)|(?<tomorrow>tomorrow)|at\s+once|now)\)?)?`;
const SHARING = String.raw`(?<sharing>shared?|public|private)`;
const PUNCTUATION_OR_END = String.raw`[\s.]*$|\s*[,;|](?!\d)`;
const END = String.raw`(?=${PUNCTUATION_OR_END}|\.?\s+(?:and|&|by|done\s+by|shared?|public|private)(?:\W|$))`;

/** The clauses that may come next in a deed, in the order in which they are tried. */
const CLAUSES = [
  String.raw`${SHARING}(?=${PUNCTUATION_OR_END}|\s+by\s)`,
  // The list of doers runs on over commas, up to the first name that has steps or points.
  String.raw`(?:done\s+)?by[\s:]+(?<doers>[^;|:]+?)(?=[\s.]*$|\s*[;|:]|[\s,]+(?:shared?|public|private)(?:${PUNCTUATION_OR_END})|,[^,;|]*[\s,](?:[+-]\s*\d|(?:${SIZES.join("|")})\s+(?:gain|loss)))`,
  String.raw`${AMOUNT}\s+(?:(?:to|for|with)\s+)?(?<who>[^,;|]+?)${WHEN}${END}`,
  String.raw`(?<who>(?:(?!\s[+-]\s*\d)[^;|])+?)[\s:]*${AMOUNT}${WHEN}${END}`,
].map((clause) => new RegExp(`^${clause}`, "diu"));

const BETWEEN_CLAUSES = /^[\s,;|:.]*(?:(?:and|&)\s+)?/i;
/** This is far more than any deed needs. It bounds the time that the patterns above can take. */
const MAX_DEED_LENGTH = 4000;

function delayIn({ count, unit, dawn, tomorrow }: Partial<Record<string, string>>): Delay {
  if (dawn) return "dawn";
  if (tomorrow) return "day";
  if (!count || !unit) return "";
  const times = Number(count) || NUMBER_WORDS.indexOf(count.toLowerCase()) + 1;
  const span = unit.toLowerCase() as "hour" | "day" | "week";
  return times > 1 ? `${times} ${span}` : span;
}

/** Reads how much a clause gives. A bare number is always steps. */
function amountIn(clause: Partial<Record<string, string>>): Pick<EffectText, "steps" | "award"> {
  const { sign, size, points, deed, way = "", larger } = clause;
  if (deed) {
    const worth = Number(larger ?? POINTS_FOR_SIZE[deed.toLowerCase() as Size]);
    return { steps: null, award: { points: way.toLowerCase() === "gain" ? worth : 0 - worth, sized: true } };
  }
  const amount = sign === "+" ? Number(size) : 0 - Number(size);
  return points ? { steps: null, award: { points: amount } } : { steps: amount };
}

/** Matches the first kind of clause that fits the start of a text. */
function matchClause(masked: string): RegExpExecArray | null {
  for (const clause of CLAUSES) {
    const match = clause.exec(masked);
    if (match) return match;
  }
  return null;
}

/** Yields the named parts of each clause, in order. They are matched in the masked text and cut from the real one. */
function* clausesIn(body: string): Generator<Partial<Record<string, string>>> {
  const masked = maskQuotes(body);
  const skipSeparator = (from: number): number => from + (BETWEEN_CLAUSES.exec(masked.slice(from))?.[0].length ?? 0);
  let position = skipSeparator(0);
  while (position < body.length) {
    const rest = body.slice(position);
    const match = matchClause(masked.slice(position));
    if (!match) refuseLink("badEffect", { text: splitUnquoted(rest, /[,;|](?!\d)/g)[0] ?? rest });
    const ranges = Object.entries(match.indices?.groups ?? {});
    yield Object.fromEntries(ranges.map(([part, range]) => [part, range && rest.slice(...range).trim()]));
    position = skipSeparator(position + match[0].length);
  }
}

export function parseDeedLink(link: LinkText): DeedText {
  requireClosed(link);
  const { length } = link.body;
  if (length > MAX_DEED_LENGTH) throw new Refusal("tooLong", { field: "deed", length, max: MAX_DEED_LENGTH });
  const deed: DeedText = { effects: [], doers: null, shared: false, text: unescapeLinkText(link.label) };
  for (const clause of clausesIn(link.body.replace(/\s+/g, " "))) {
    const { who, doers, sharing = "" } = clause;
    if (who) deed.effects.push({ who, ...amountIn(clause), delay: delayIn(clause) });
    else if (doers) deed.doers = deed.doers ? `${deed.doers}, ${doers}` : doers;
    else deed.shared = sharing.toLowerCase() !== "private";
  }
  if (!deed.text) refuseLink("noSentence");
  return deed;
}

/**
 * Escapes text for a link. Foundry would otherwise make links and rolls of any `@UUID[…]`, `[[…]]` or web address in
 * it, and so cut our link in pieces.
 */
const escapeLinkText = (text: string): string => text.replace(/[\\[\]{}]|(?<=:)\/|(?<=www)\./gi, "\\$&");

const PLAIN_NAME = /^\p{L}[\p{L}\p{M}\d'’]*( [\p{L}\d][\p{L}\p{M}\d'’]*)*$/u;
const KEYWORD = /\b(towards?|vs|versus|and|by|shared?|public|private|party|anyone|anybody|gain|loss)\b/i;

/** Writes a name for a link, in quotes if it has punctuation or one of the grammar's keywords. */
export const quoteName = (name: string): string =>
  PLAIN_NAME.test(name) && !KEYWORD.test(name) ? name : `"${escapeLinkText(name).replace(/["“”„«»]/g, "\\$&")}"`;

export const affinitySource = ({ who, toward }: AffinityText): string =>
  `@Affinity[${toward ? `${who} toward ${toward}` : who}]`;

function delaySource(delay: Delay): string {
  if (delay === "") return "";
  if (delay === "dawn") return " at dawn";
  return delay.includes(" ") ? ` in ${delay}s` : ` in ${delay === "hour" ? "an" : "a"} ${delay}`;
}

const numberSource = (amount: number): string => `${amount < 0 ? "" : "+"}${amount}`;

function awardSource({ points, sized }: Award): string {
  const worth = Math.abs(points);
  if (!sized) return `${numberSource(points)} ${worth === 1 ? "point" : "points"}`;
  const size = sizeOf(points);
  return `${size} ${points < 0 ? "loss" : "gain"}${worth === POINTS_FOR_SIZE[size] ? "" : ` of ${worth}`}`;
}

/** Writes an effect's steps and its points as a clause each. */
function effectSources({ who, steps, award, delay }: EffectText): string[] {
  const amounts = [...(steps === null ? [] : [numberSource(steps)]), ...(award ? [awardSource(award)] : [])];
  return amounts.map((amount) => `${who} ${amount}${delaySource(delay)}`);
}

export function deedSource({ effects, doers, shared, text }: DeedText): string {
  const clauses = [effects.flatMap(effectSources).join(", "), doers && `by ${doers}`, shared && "shared"];
  return `@Deed[${clauses.filter(Boolean).join("; ")}]{${escapeLinkText(text)}}`;
}
