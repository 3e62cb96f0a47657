// Gives dates as dnd5e's calendar shows them, with its festivals and the name of its era.
import { t } from "../host/text.ts";
import { peek } from "../host/unknown-values.ts";

type Formatter = foundry.data.CalendarData.TimeFormatter;

/** Null if the calendar has no such formatter, as where a module has put in a calendar of its own. */
function format(time: number, name: "formatMonthDayYear" | "formatHoursMinutes"): string | null {
  const { calendar } = game.time;
  const formatter = peek(calendar.constructor, name);
  return typeof formatter === "function" ? calendar.format(time, formatter as Formatter) : null;
}

export function date(time: number, dayOnly: boolean): string | null {
  const day = format(time, "formatMonthDayYear");
  if (dayOnly || !day) return day;
  const clock = format(time, "formatHoursMinutes");
  return clock && t("time.dateAndTime", { date: day, time: clock });
}
