import type { Data } from "../common/objects.ts";
import { strict, unmodelled } from "../common/strict.ts";
import { Hooks } from "./hooks.ts";
import { settings } from "./settings.ts";

const MONTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const pad = (value: number, width = 2): string => (value < 0 ? "-" : "") + String(Math.abs(value)).padStart(width, "0");
const divide = (value: number, by: number): [number, number] => [Math.floor(value / by), ((value % by) + by) % by];

const WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

export const days = {
  values: WEEK.map((name, index) => ({ name, ordinal: index + 1 })),
  hoursPerDay: 24,
  minutesPerHour: 60,
  secondsPerMinute: 60,
  daysPerYear: 365,
};

function timeToComponents(
  seconds = 0,
): Record<"year" | "day" | "month" | "dayOfMonth" | "hour" | "minute" | "second", number> {
  const [minutes, second] = divide(Math.floor(seconds), days.secondsPerMinute);
  const [hours, minute] = divide(minutes, days.minutesPerHour);
  const [allDays, hour] = divide(hours, days.hoursPerDay);
  const [year, day] = divide(allDays, days.daysPerYear);
  let month = 0;
  let dayOfMonth = day;
  while (dayOfMonth >= (MONTHS[month] ?? Infinity)) dayOfMonth -= MONTHS[month++] ?? 0;
  return { year, day, month, dayOfMonth, hour, minute, second };
}

function format(seconds: number = worldTime, formatter = "timestamp"): string {
  if (formatter !== "timestamp") unmodelled(`the time formatter "${formatter}"`);
  const { year, month, dayOfMonth, hour, minute, second } = timeToComponents(seconds);
  return `${pad(year, 4)}-${pad(month + 1)}-${pad(dayOfMonth + 1)} ${pad(hour)}:${pad(minute)}:${pad(second)}`;
}

let worldTime = 0;

async function set(seconds: number, options: Data = {}): Promise<number> {
  if (!Number.isFinite(seconds)) unmodelled("a time that is not a number of seconds");
  await settings.set("core", "time", seconds, options);
  return worldTime;
}

export const time = strict("game.time", {
  get worldTime(): number {
    return worldTime;
  },
  calendar: strict("game.time.calendar", { days, format, timeToComponents }),
  set,
  advance: (delta: number, options?: Data): Promise<number> => set(worldTime + delta, options),
});

export function startClock(): void {
  settings.register("core", "time", {
    scope: "world",
    type: Number,
    default: 0,
    onChange(value, options, userId) {
      const delta = Number(value) - worldTime;
      worldTime = Number(value);
      Hooks.callAll("updateWorldTime", worldTime, delta, options, userId);
    },
  });
  worldTime = Number(settings.get("core", "time"));
}
