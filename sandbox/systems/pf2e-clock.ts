// pf2e's World Clock: its setting, and the names that it gives to years and months.
import { addTranslations } from "../client/i18n.ts";
import { settings } from "../client/settings.ts";

const EARTH = "January February March April May June July August September October November December".split(" ");
const GOLARION = "Abadius Calistril Pharast Gozran Desnus Sarenith Erastus Arodus Rova Lamashan Neth Kuthona".split(
  " ",
);
const YEAR_OFFSETS = { AR: 2700, IC: 5200, AD: -95, CE: 0 };
const KEY = "PF2E.WorldClock";

const themes = Object.entries(YEAR_OFFSETS).map(([era, yearOffset]) => [era, { yearOffset, Era: `${KEY}.${era}.Era` }]);

/** `CONFIG.PF2E.worldClock`, whose texts are language keys. */
export const clockConfig = Object.fromEntries(themes) as Record<string, object>;
clockConfig.AR = { ...clockConfig.AR, Months: Object.fromEntries(EARTH.map((m) => [m, `${KEY}.AR.Months.${m}`])) };

export function startWorldClock(): void {
  const eras = Object.fromEntries(Object.keys(YEAR_OFFSETS).map((Era) => [Era, { Era }]));
  const Months = Object.fromEntries(EARTH.map((month, index) => [month, GOLARION[index]]));
  addTranslations({ PF2E: { WorldClock: { ...eras, AR: { ...eras.AR, Months } } } });
  // A real world is made at any hour, so the clock's midnight is no multiple of a day.
  const usual = { dateTheme: "AR", timeConvention: 24, worldCreatedOn: "2025-09-03T19:30:00.250Z" };
  settings.register("pf2e", "worldClock", { scope: "world", default: usual });
}
