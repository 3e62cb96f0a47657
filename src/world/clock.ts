import { houseRules } from "../host/settings.ts";
import type { HouseRules } from "../rules/house-rules.ts";
import type { Moment } from "../rules/state.ts";
import { factions } from "./faction-store.ts";

let rules: HouseRules | null = null;

export function forgetRules(): void {
  rules = null;
}

export function dayLength(): number {
  const { hoursPerDay, minutesPerHour, secondsPerMinute } = game.time.calendar.days;
  return (hoursPerDay ?? 24) * (minutesPerHour ?? 60) * (secondsPerMinute ?? 60);
}

export function moment(): Moment {
  rules ??= houseRules();
  return { now: game.time.worldTime, dayLength: dayLength(), rules, factions: factions() };
}

export const dateOf = (time: number): string => game.time.calendar.format(time);
