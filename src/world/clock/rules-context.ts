// Gathers what the rules need to know of the world: the clock, the house rules, the rule set and the factions.
import { cached } from "../../host/caches.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { houseRules } from "../../host/settings.ts";
import type { RulesContext } from "../../rules/engine/state.ts";
import { systemDayOffset } from "../../systems/active.ts";
import { factions } from "../people/factions.ts";
import { publicFactionOf } from "../people/memberships.ts";

const currentHouseRules = cached(["settings"], houseRules);

export function dayLength(): number {
  const { hoursPerDay, minutesPerHour, secondsPerMinute } = game.time.calendar.days;
  return (hoursPerDay ?? 24) * (minutesPerHour ?? 60) * (secondsPerMinute ?? 60);
}

/**
 * Gives how many seconds into a day world time 0 falls. It is never negative, so that a day which was marked without an
 * offset is never in the future, where it would not count.
 */
export function dayOffset(): number {
  const length = dayLength();
  return (((systemDayOffset() ?? 0) % length) + length) % length;
}

export function rulesContext(): RulesContext {
  return {
    now: game.time.worldTime,
    dayLength: dayLength(),
    dayOffset: dayOffset(),
    rules: currentHouseRules(),
    ruleSet: ruleSet(),
    factions: factions(),
    publicFactionOf,
  };
}
