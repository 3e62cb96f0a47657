// dnd5e's calendars, which word their own dates. Harptos has a day of festival at the end of some months.
import { type CalendarConfig, CalendarData, CORE_CALENDARS, type Formatter, pad } from "../client/calendar.ts";
import { i18n } from "../client/i18n.ts";

const monthName: Formatter = ({ months }, { month }) => i18n.localize(months?.values[month]?.name ?? "");
const yearOf: Formatter = ({ years }, { year }) => `${year + (years?.yearZero ?? 0)}`;

const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinal = (day: number): string =>
  `${day}${ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(day)]}`;

class CalendarData5e extends CalendarData {
  static formatMonthDayYear: Formatter = (calendar, parts) =>
    `${monthName(calendar, parts)} ${ordinal(parts.dayOfMonth + 1)}, ${yearOf(calendar, parts)}`;
  static formatHoursMinutes: Formatter = (_calendar, { hour, minute }) => `${pad(hour)}:${pad(minute)}`;
}

const HARPTOS_MONTHS = "Hammer Alturiak Ches Tarsakh Mirtul Kythorn Flamerule Eleasis Eleint Marpenoth Uktar Nightal";
const FESTIVALS: Record<string, string> = {
  Hammer: "Midwinter",
  Tarsakh: "Greengrass",
  Flamerule: "Midsummer",
  Eleint: "Highharvestide",
  Uktar: "Feast of the Moon",
};
const HARPTOS: CalendarConfig = {
  years: { yearZero: 1501 },
  months: { values: HARPTOS_MONTHS.split(" ").map((name) => ({ name, days: name in FESTIVALS ? 31 : 30 })) },
};

class CalendarHarptos extends CalendarData5e {
  static override formatMonthDayYear: Formatter = (calendar, parts) => {
    const month = monthName(calendar, parts);
    const day = parts.dayOfMonth < 30 ? `${parts.dayOfMonth + 1} ${month}` : FESTIVALS[month];
    return `${day}, ${yearOf(calendar, parts)} DR`;
  };
}

/** Any other name gives one of core's calendars, as when a calendar module has replaced dnd5e's. */
export function calendar5e(name = "harptos"): CalendarData | undefined {
  if (name === "harptos") return new CalendarHarptos(HARPTOS);
  const config = CORE_CALENDARS[name];
  return name === "gregorian" && config ? new CalendarData5e(config) : undefined;
}
