import { unmodelled } from "../common/strict.ts";

export type Components = Record<"year" | "day" | "month" | "dayOfMonth" | "hour" | "minute" | "second", number>;
export type Formatter = (calendar: CalendarData, components: Components) => string;

export interface CalendarConfig {
  years: { yearZero: number } | null;
  /** A month's name is a language key. */
  months: { values: { name: string; days: number }[] } | null;
}

const MONTHS = "January February March April May June July August September October November December".split(" ");
const LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

export const GREGORIAN_TEXTS = { CALENDAR: { GREGORIAN: Object.fromEntries(MONTHS.map((name) => [name, name])) } };

const months = { values: LENGTHS.map((days, index) => ({ name: `CALENDAR.GREGORIAN.${MONTHS[index]}`, days })) };

/** Core's own calendar, one that starts in another year, and one with the least that Foundry allows. */
export const CORE_CALENDARS: Record<string, CalendarConfig> = {
  gregorian: { years: { yearZero: 0 }, months },
  "1925": { years: { yearZero: 1925 }, months },
  bare: { years: null, months: null },
};

export const days = {
  values: WEEK.map((name, index) => ({ name, ordinal: index + 1 })),
  hoursPerDay: 24,
  minutesPerHour: 60,
  secondsPerMinute: 60,
  daysPerYear: 365,
};

export const pad = (value: number, width = 2): string =>
  (value < 0 ? "-" : "") + String(Math.abs(value)).padStart(width, "0");
const divide = (value: number, by: number): [number, number] => [Math.floor(value / by), ((value % by) + by) % by];

/** As in Foundry, this counts years from the calendar's start, and leaves out its `yearZero`. */
const timestamp: Formatter = (_calendar, { year, month, dayOfMonth, hour, minute, second }) =>
  `${pad(year, 4)}-${pad(month + 1)}-${pad(dayOfMonth + 1)} ${pad(hour)}:${pad(minute)}:${pad(second)}`;

/** It has no leap years. */
export class CalendarData {
  readonly days = days;
  readonly years: CalendarConfig["years"];
  readonly months: CalendarConfig["months"];

  constructor({ years, months }: CalendarConfig) {
    this.years = years;
    this.months = months;
  }

  timeToComponents(seconds = 0): Components {
    const [minutes, second] = divide(Math.floor(seconds), days.secondsPerMinute);
    const [hours, minute] = divide(minutes, days.minutesPerHour);
    const [allDays, hour] = divide(hours, days.hoursPerDay);
    const [year, day] = divide(allDays, days.daysPerYear);
    const lengths = this.months?.values.map((month) => month.days) ?? [];
    let month = 0;
    let dayOfMonth = day;
    while (dayOfMonth >= (lengths[month] ?? Infinity)) dayOfMonth -= lengths[month++] ?? 0;
    return { year, day, month, dayOfMonth, hour, minute, second };
  }

  format(seconds: number, formatter: string | Formatter = timestamp): string {
    if (typeof formatter === "string") return unmodelled(`the time formatter "${formatter}"`);
    return formatter(this, this.timeToComponents(seconds));
  }
}
