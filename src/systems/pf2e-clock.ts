// Gives dates as pf2e's World Clock shows them: the real time at which the world was made, plus the world time, in UTC.
import { textLanguage } from "../host/language.ts";
import { peek } from "../host/unknown-values.ts";
import type { ClockConfig, DateTheme, GamePf2e } from "./pf2e-types.ts";

const DAY = 86_400;
const GOLARION_MONTHS: readonly DateTheme[] = ["AR", "IC", "AG"];

const clockSettings = (): GamePf2e["settings"]["worldClock"] => (peek(game, "pf2e") as GamePf2e).settings.worldClock;

/** Gives the time at which the world was made, in seconds since 1970. Null until pf2e has stored it. */
function createdAt(): number | null {
  const time = Date.parse(clockSettings().worldCreatedOn ?? "");
  return Number.isNaN(time) ? null : Math.floor(time / 1000);
}

export function dayOffset(): number | null {
  const created = createdAt();
  return created === null ? null : created % DAY;
}

export function date(time: number, dayOnly = false): string | null {
  const created = createdAt();
  if (created === null) return null;
  const { dateTheme, timeConvention } = clockSettings();
  const config = peek(CONFIG, "PF2E", "worldClock") as ClockConfig;
  const { Era, yearOffset } = config[dateTheme];
  const shown = new Date((created + time) * 1000);
  const month = config.AR.Months[shown.toLocaleString("en-US", { month: "long", timeZone: "UTC" })];
  const renamed: Partial<Record<Intl.DateTimeFormatPartTypes, string>> = {
    year: `${shown.getUTCFullYear() + yearOffset} ${game.i18n.localize(Era)}`,
    ...(month && GOLARION_MONTHS.includes(dateTheme) && { month: game.i18n.localize(month) }),
  };
  const hourCycle = timeConvention === 12 ? "h12" : "h23";
  return new Intl.DateTimeFormat(textLanguage(), {
    dateStyle: "long",
    timeStyle: dayOnly ? undefined : "short",
    timeZone: "UTC",
    hourCycle,
  })
    .formatToParts(shown)
    .map(({ type, value }) => renamed[type] ?? value)
    .join("");
}
