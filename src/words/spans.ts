// Reads a length of time as people type it: "10 days", "two weeks", "a tenday", "3d", "tomorrow".
import { foldedName } from "./plain-name.ts";
import { ENGLISH, type Vocabulary, type WordKey } from "./vocabulary.ts";

export interface TypedSpan {
  count: number;
  /** A week, a month and a year are those of the game's calendar. */
  unit: "hour" | "day" | "week" | "month" | "year";
}

type SpanWords = [key: WordKey, length: TypedSpan][];

const UNITS: SpanWords = [
  ["date.hour", { count: 1, unit: "hour" }],
  ["date.day", { count: 1, unit: "day" }],
  ["date.week", { count: 1, unit: "week" }],
  ["date.tenday", { count: 10, unit: "day" }],
  ["date.fortnight", { count: 14, unit: "day" }],
  ["date.month", { count: 1, unit: "month" }],
  ["date.year", { count: 1, unit: "year" }],
];

const NAMED_SPANS: SpanWords = [
  ["date.today", { count: 0, unit: "day" }],
  ["date.tomorrow", { count: 1, unit: "day" }],
  ["date.dayAfterTomorrow", { count: 2, unit: "day" }],
  ["date.nextWeek", { count: 1, unit: "week" }],
  ["date.nextMonth", { count: 1, unit: "month" }],
  ["date.nextYear", { count: 1, unit: "year" }],
];

const spanAmong = (spans: SpanWords, typed: string, words: Vocabulary): TypedSpan | undefined =>
  spans.find(([key]) => words.has(key, typed))?.[1];

/** Reads a number below 100 that is written out, such as "a", "twelve" or "twenty-one". */
function numberNamed(typed: string, words: Vocabulary): number | undefined {
  if (words.has("date.one", typed)) return 1;
  const spaced = (number: string): string => foldedName(number).replaceAll("-", " ");
  const small = words.own("date.oneToNineteen");
  const fromTwenty = words
    .own("date.twentyToNinety")
    .flatMap((tens) => ["", ...small.slice(0, 9)].map((ones) => `${tens} ${ones}`));
  const index = [...small, ...fromTwenty].map(spaced).indexOf(spaced(typed));
  return index < 0 ? undefined : index + 1;
}

/** Tells whether a word is a unit of time, as "days" is. */
export const isUnitOfTime = (word: string, words: Vocabulary): boolean =>
  word.length > 2 && spanAmong(UNITS, word, words) !== undefined;

/** Reads a span that starts now, and gives null for any other text. */
export function readSpan(typed: string, words: Vocabulary): TypedSpan | null {
  const whole = words.without("whom.article", foldedName(typed));
  const ending = [...ENGLISH.own("date.fromNow"), ...words.own("date.fromNow")].find((each) =>
    whole.endsWith(` ${foldedName(each)}`),
  );
  const text = ending ? whole.slice(0, -foldedName(ending).length - 1).replace(/'s?$/, "") : whole;
  const named = spanAmong(NAMED_SPANS, text, words);
  if (named) return named;
  const [, digits, number = "", unit = ""] = /^(?:(\d{1,5}) ?|([\p{L} -]{1,24}) )(\p{L}+)$/u.exec(text) ?? [];
  const length = spanAmong(UNITS, unit, words);
  const count = length && (digits ? Number(digits) : numberNamed(number, words));
  return length && count !== undefined ? { count: count * length.count, unit: length.unit } : null;
}
