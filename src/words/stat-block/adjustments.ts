// Reads a paragraph of weaknesses or resistances into one line for each thing that changes a DC.
import { type StatLine, plainFacts } from "./lines.ts";
import { ITEM, PARAGRAPH, SENTENCE_END, cutAt, oneLine } from "./text.ts";

/** A change of this size or more is strong. */
const STRONG = 5;
const NUMBER_WORDS = "zero one two three four five six seven eight nine ten".split(" ");

const NUMBER = String.raw`(\d{1,2}|${NUMBER_WORDS.join("|")})\b`;
/** A number before one of these words counts something other than a DC. */
const OTHER_UNIT = String.raw`%|\s(?:influence|rounds?|minutes?|hours?|days?|years?|[gsc]p|gold|feet|or\smore|of)\b`;
const AMOUNT = String.raw`(?:\bby\s(?:an\s(?:additional|extra)\s|another\s)?|(?<![\p{L}\d])[+-])${NUMBER}(?!${OTHER_UNIT})`;
const VERB = String.raw`(?:increas|decreas|reduc|rais|lower|drop)(?:e|es|ed|s|ing)?\b`;

/** This finds "by 2", "+2" and "2 higher". */
const SIZE = new RegExp(String.raw`${AMOUNT}|\b${NUMBER}\s(?:higher|lower|harder|easier)\b`, "iu");
const UNSIZED_CHANGE = new RegExp(String.raw`\b${VERB}[^.]{0,60}\bdcs?\b|\(strong\)`, "i");
const SIZE_AT_END = String.raw`(?:(?:by\s|[+-])\d{1,2}(?:\s[Dd][Cc]s?)?|\))`;

const SENTENCE_BREAK = new RegExp(String.raw`(?<=${SENTENCE_END})\s|(?<=${SIZE_AT_END})\n(?=\p{Lu})`, "gu");
/** One sentence may describe two things, but "by 2, or by 5 if she is tired" describes one. */
const CLAUSE_BREAK = new RegExp(
  String.raw`(?<=;)\s|(?<=,)\s(?=(?:while|whereas|but)\s)|` +
    String.raw`(?:(?<=${SIZE_AT_END},)|(?<=${SIZE_AT_END})(?=\sand\s))\s(?!(?:and\s|but\s)?(?:or\b|by\b|the\s\S{1,20}\sdc|${VERB}))`,
  "giu",
);
/** A sentence that starts in this way says more about the one before it. */
const REFERS_BACK = /^(?:this|these|that|it|however|doing\sso)\b/i;

const changesDc = (words: string): boolean => SIZE.test(words) || UNSIZED_CHANGE.test(words);

/** A stated size decides, so that "Strong drink lowers the DC by 2" is not strong. */
function isStrong(label: string, text: string): boolean {
  const [, amount, comparison] = SIZE.exec(text) ?? [];
  const size = (amount ?? comparison)?.toLowerCase();
  if (size === undefined) return /\bstrong\b/i.test(`${label} ${text}`);
  return (NUMBER_WORDS.includes(size) ? NUMBER_WORDS.indexOf(size) : Number(size)) >= STRONG;
}

/** Groups some pieces so that each group has one change. A piece without one sets up the next, if there is a next. */
function groupByChange(pieces: string[]): string[] {
  const groups: string[][] = [];
  let waiting: string[] = [];
  for (const piece of pieces) {
    const last = groups.at(-1);
    if (changesDc(piece)) {
      groups.push([...waiting, piece]);
      waiting = [];
    } else if (last && waiting.length === 0 && REFERS_BACK.test(piece)) last.push(piece);
    else waiting.push(piece);
  }
  const closing = [...(groups.pop() ?? []), ...waiting];
  return [...groups, closing].map((group) => group.join(" "));
}

/** Splits a sentence only if it has several changes. */
function splitClauses(sentence: string): string[] {
  return groupByChange(cutAt(sentence, CLAUSE_BREAK));
}

/** Reads the section under a label such as "Weaknesses". Each bulleted item is read by itself. */
export function readAdjustments(type: "weakness" | "resistance", label: string, body: string): StatLine[] {
  const readItem = (item: string): StatLine[] =>
    groupByChange(cutAt(item, SENTENCE_BREAK).flatMap(splitClauses))
      .map(oneLine)
      .filter(Boolean)
      .map((text) => ({ type, text, strong: isStrong(label, text) }));
  return body.split(PARAGRAPH).flatMap((paragraph, index) =>
    // A later paragraph that changes no DC is most likely the GM's note about something else.
    index > 0 && !changesDc(paragraph) ? plainFacts(paragraph) : paragraph.split(ITEM).flatMap(readItem),
  );
}
