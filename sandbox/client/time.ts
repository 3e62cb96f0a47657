import type { Data } from "../common/objects.ts";
import { strict, unmodelled } from "../common/strict.ts";
import { CalendarData, CORE_CALENDARS, GREGORIAN_TEXTS } from "./calendar.ts";
import { Hooks } from "./hooks.ts";
import { addTranslations } from "./i18n.ts";
import { settings } from "./settings.ts";

let worldTime = 0;
let calendar: CalendarData;

async function set(seconds: number, options: Data = {}): Promise<number> {
  if (!Number.isFinite(seconds)) unmodelled("a time that is not a number of seconds");
  await settings.set("core", "time", seconds, options);
  return worldTime;
}

export const time = strict("game.time", {
  get worldTime(): number {
    return worldTime;
  },
  get calendar(): CalendarData {
    return calendar;
  },
  set,
  advance: (delta: number, options?: Data): Promise<number> => set(worldTime + delta, options),
});

/** Starts the clock, with the game system's calendar or else the one of core's that is named. */
export function startClock(name = "gregorian", systemCalendar?: CalendarData): void {
  addTranslations(GREGORIAN_TEXTS);
  calendar = systemCalendar ?? new CalendarData(CORE_CALENDARS[name] ?? unmodelled(`the calendar "${name}"`));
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
