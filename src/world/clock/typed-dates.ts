// Reads a typed due date, such as "in 10 days" or "by 3 Mirtul", as a world time.
//
// Each game system words its dates in its own way, and none can read one back. So a date is found by naming the days to
// come, as the game's own clock does, until one fits. That knows festivals and leap days too.
import { foldedName } from "../../words/plain-name.ts";
import { readSpan, type TypedSpan } from "../../words/spans.ts";
import { isInAnyLanguage, VOCABULARIES, type Vocabulary } from "../../words/vocabulary.ts";
import { dayName, secondsIn, startOfDay, today } from "./calendar.ts";
import { dayLength } from "./rules-context.ts";

/** How far a date is looked for. One that has no year is the next of its name. */
const DAYS_AHEAD = 1100;
const DAYS_BACK = 400;
/** Every month has a day of this number, so "in a month" is plain up to it. */
const LAST_DAY_OF_ANY_MONTH = 28;
const SHORTEST_ABBREVIATION = 3;

const isNumber = (word: string): boolean => /^\d+$/.test(word);

function withoutOrdinal(word: string): string {
  const [, number, ending = ""] = /^0*(\d+)(\D*)$/.exec(word) ?? [];
  return number && (!ending || isInAnyLanguage("date.ordinal", ending)) ? number : word;
}

/**
 * Splits a date into its words and numbers: "the 3rd of Mirtul" has "3" and "mirtul". The clock may name a day in
 * another language than it is typed in, so the small words of every language are left out.
 */
const wordsOf = (date: string): string[] =>
  (foldedName(date).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [])
    .map(withoutOrdinal)
    .filter((word) => !isInAnyLanguage("date.filler", word));

interface NamedDay {
  /** The words that come round each year, such as "3" and "mirtul". */
  day: string[];
  /** The year's number, and its era. */
  year: string[];
}

/** The days that have been named, by their distance from today. Naming one is slow in some systems. */
let named = { today: "", days: new Map<number, NamedDay>() };

/** Gives a function that names the day which is some days from today. */
function dayNamer(): (offset: number) => NamedDay {
  const now = game.time.worldTime;
  if (named.today !== dayName(now)) named = { today: dayName(now), days: new Map() };
  return (offset) => {
    const known = named.days.get(offset);
    if (known) return known;
    const words = wordsOf(dayName(now + offset * dayLength()));
    const yearAt = words.findLastIndex(isNumber);
    const day = { day: words.slice(0, yearAt), year: words.slice(yearAt) };
    named.days.set(offset, day);
    return day;
  };
}

const fitsWord = (typed: string, word: string): boolean =>
  typed === word || (!isNumber(typed) && typed.length >= SHORTEST_ABBREVIATION && word.startsWith(typed));

/** Tells whether some typed words are a day's own, in any order, followed by nothing or by its year. */
const fitsDay = (typed: readonly string[], { day, year }: NamedDay): boolean =>
  day.length > 0 &&
  day.every((word) => typed.slice(0, day.length).some((each) => fitsWord(each, word))) &&
  typed.slice(day.length).every((word, index) => word === year[index]);

/** Counts the days until a date. Only one that has its year can be in the past. */
function daysUntilDate(date: string): number | null {
  const typed = wordsOf(date);
  const nameDay = dayNamer();
  for (let offset = 0; offset <= DAYS_AHEAD; offset++) if (fitsDay(typed, nameDay(offset))) return offset;
  for (let offset = -1; offset >= -DAYS_BACK; offset--) if (fitsDay(typed, nameDay(offset))) return offset;
  return null;
}

/** Counts the days until today's date comes round in a later month or year. Null if it might not. */
function daysUntilSameDate({ count, unit }: TypedSpan): number | null {
  const nameDay = dayNamer();
  const recurring = unit === "year" ? nameDay(0).day : nameDay(0).day.filter(isNumber);
  const isInEveryMonth = Number(recurring[0]) <= LAST_DAY_OF_ANY_MONTH && game.time.calendar.months;
  if (unit === "month" && !isInEveryMonth) return null;
  let left = count;
  for (let offset = 1; offset <= DAYS_AHEAD; offset++)
    if (recurring.every((word) => nameDay(offset).day.includes(word)) && --left === 0) return offset;
  return null;
}

/** A due date keeps the present time of day. One for today would then be due at once, and so has until midnight. */
function afterDays(days: number | null): number | null {
  if (days === null) return null;
  return days === 0 ? startOfDay(today() + 1) - 1 : game.time.worldTime + days * dayLength();
}

function afterSpan(span: TypedSpan): number | null {
  const { count, unit } = span;
  if (unit === "month" || unit === "year") return afterDays(daysUntilSameDate(span));
  return unit === "day" ? afterDays(count) : game.time.worldTime + count * secondsIn(unit);
}

function dueDateIn(words: Vocabulary, typed: string): number | null {
  const text = words.without("date.preposition", words.without("date.due", foldedName(typed)));
  const span = readSpan(text, words);
  return span ? afterSpan(span) : afterDays(daysUntilDate(text));
}

/** Gives the world time that a span or a date means in the first language that can read it, or null if none can. */
export function readDueDate(typed: string): number | null {
  for (const words of VOCABULARIES) {
    const time = dueDateIn(words, typed);
    if (time !== null) return time;
  }
  return null;
}

export const isDueDate = (typed: string, words: Vocabulary): boolean => dueDateIn(words, typed) !== null;
