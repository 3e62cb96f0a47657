// Puts a length of time into words.
import { textLanguage } from "../../host/language.ts";

const SECONDS_PER = { hour: 3600, minute: 60 };

/** Words a number of seconds in the largest unit that divides it, such as "5 minutes" or "90 seconds". */
export function durationText(seconds: number): string {
  const whole = Object.entries(SECONDS_PER).find(([, unitSeconds]) => seconds % unitSeconds === 0);
  const [unit, length] = whole ?? ["second", 1];
  return new Intl.NumberFormat(textLanguage(), { style: "unit", unit, unitDisplay: "long" }).format(seconds / length);
}
