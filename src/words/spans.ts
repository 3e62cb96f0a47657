// Reads a length of time as people type it: "10 days", "two weeks", "a tenday", "3d", "tomorrow".
import { foldedName } from "./plain-name.ts";

export interface TypedSpan {
  count: number;
  /** A week, a month and a year are those of the game's calendar. */
  unit: "hour" | "day" | "week" | "month" | "year";
}

const SMALL_NUMBERS = `one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

const NUMBERS = new Map<string, number>([
  ...["a", "an", "next"].map((word) => [word, 1] as const),
  ...SMALL_NUMBERS.map((word, index) => [word, index + 1] as const),
  ...TENS.flatMap((tens, index) =>
    ["", ...SMALL_NUMBERS.slice(0, 9)].map((ones, more) => [`${tens} ${ones}`.trim(), 20 + 10 * index + more] as const),
  ),
]);

const UNITS: [spelling: RegExp, length: TypedSpan][] = [
  [/^(h|hrs?|hours?)$/, { count: 1, unit: "hour" }],
  [/^(d|days?|nights?)$/, { count: 1, unit: "day" }],
  [/^(w|wks?|weeks?)$/, { count: 1, unit: "week" }],
  [/^tendays?$/, { count: 10, unit: "day" }],
  [/^fortnights?$/, { count: 14, unit: "day" }],
  [/^months?$/, { count: 1, unit: "month" }],
  [/^years?$/, { count: 1, unit: "year" }],
];

const NAMED_DAYS = new Map([
  ["today", 0],
  ["tonight", 0],
  ["tomorrow", 1],
  ["day after tomorrow", 2],
]);

/** Tells whether a word is a unit of time, as "days" is. */
export const isUnitOfTime = (word: string): boolean =>
  word.length > 2 && UNITS.some(([spelling]) => spelling.test(word));

/** Reads a span that starts now, and gives null for any other text. */
export function readSpan(typed: string): TypedSpan | null {
  const text = foldedName(typed)
    .replace(/^the /, "")
    .replace(/(?:'s?)? (?:time|from now)$/, "");
  const days = NAMED_DAYS.get(text);
  if (days !== undefined) return { count: days, unit: "day" };
  const [, digits, words = "", unitWord = ""] = /^(?:(\d{1,5}) ?|([a-z -]{1,14}) )([a-z]+)$/.exec(text) ?? [];
  const count = digits ? Number(digits) : NUMBERS.get(words.replace("-", " "));
  const length = UNITS.find(([spelling]) => spelling.test(unitWord))?.[1];
  return length && count !== undefined ? { count: count * length.count, unit: length.unit } : null;
}
