// Names dates and measures spans of time by the game's own calendar.
import { daysAgo, t } from "../../host/text.ts";
import { dayOf } from "../../rules/engine/standing.ts";
import { systemDate } from "../../systems/active.ts";
import { dayLength, dayOffset, rulesContext } from "./rules-context.ts";

/** A year below this is worded as "year 12", since "3 May 12" would not read as a date. */
const FIRST_PLAIN_YEAR = 100;

/** Words a day by Foundry's calendar. Foundry's own format has no names of months, and leaves out the first year. */
function calendarDay(time: number): string {
  const { calendar } = game.time;
  const parts = calendar.timeToComponents(time);
  const year = parts.year + (calendar.years?.yearZero ?? 0);
  const month = calendar.months?.values[parts.month]?.name;
  if (!month) return t("time.dayOfYear", { day: parts.day + 1, year });
  const words = { day: parts.dayOfMonth + 1, month: game.i18n.localize(month), year };
  return t(year < FIRST_PLAIN_YEAR ? "time.earlyDate" : "time.date", words);
}

function timeOfDay(time: number): string {
  const { hour, minute } = game.time.calendar.timeToComponents(time);
  return [hour, minute].map((part) => String(part).padStart(2, "0")).join(":");
}

/** Names the day of a time, as the game's own clock does: "3 Mirtul, 1501 DR". */
export const dayName = (time: number): string => systemDate(time, true) ?? calendarDay(time);

/** Names the day of a time, and its time of day. */
export const dateOf = (time: number): string =>
  systemDate(time) ?? t("time.dateAndTime", { date: calendarDay(time), time: timeOfDay(time) });

export const SPANS = ["hour", "dawn", "day", "week"] as const;
export type Span = (typeof SPANS)[number];

/**
 * Gives the length of a span that starts now. The calendar has no dawn, so that is a quarter of the way into tomorrow.
 */
export function secondsIn(span: Span): number {
  const context = rulesContext();
  const day = dayLength();
  const { hoursPerDay, values } = game.time.calendar.days;
  if (span === "dawn") return Math.ceil((dayOf(context) + 1.25) * day - dayOffset() - context.now);
  if (span === "week") return values.length * day;
  return span === "day" ? day : day / (hoursPerDay ?? 24);
}

/** Gives the world time at which a day starts, by the day's number. */
export const startOfDay = (day: number): number => day * dayLength() - dayOffset();

/** Gives the number of the day that it is now. */
export const today = (): number => dayOf(rulesContext());

/** Counts the midnights between a time and now. It is negative for a day that is still to come. */
export const daysSince = (time: number): number => today() - dayOf({ ...rulesContext(), now: time });

export const daysAgoText = (time: number): string => daysAgo(daysSince(time));
