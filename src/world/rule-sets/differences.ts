// What would read differently under another rule set.
import { degreeName, listed, t } from "../../host/text.ts";
import { type Degree, DEGREES } from "../../rules/degrees.ts";
import { attitudePath, detailPath, follows } from "../../rules/log/records.ts";
import type { RuleSet } from "../../rules/sets/rule-set.ts";
import { settle } from "../../rules/standing.ts";
import { load, unlessUnreadable } from "../people/holder.ts";
import { holders, type Keeper } from "../people/people.ts";
import { factions } from "../storage/factions.ts";
import { moment } from "../time/clock.ts";

export type Census = ReadonlyMap<Degree, number>;

/** A token counts only for the relations that are its own. */
function degreesOn(keeper: Keeper): (Degree | null | undefined)[] {
  const { holder, records } = load(keeper);
  const own = Object.keys(holder.relations).filter((subject) => !follows(records, attitudePath(subject)));
  const attitudes = own.map((subject) => settle(holder, subject, moment()));
  return [
    follows(records, detailPath("default")) ? null : holder.traits.default,
    ...attitudes.flatMap(({ permanent, temporary }) => [permanent, temporary?.degree]),
  ];
}

/** How often each degree is stored: permanent and temporary degrees and defaults, of people and of factions. */
export function census(): Census {
  const counts = new Map<Degree, number>();
  const stored = [
    ...holders().flatMap((keeper) => unlessUnreadable(() => degreesOn(keeper)) ?? []),
    ...factions().flatMap((faction) => [faction.default, ...Object.values(faction.degrees)]),
  ];
  for (const degree of stored) if (degree) counts.set(degree, (counts.get(degree) ?? 0) + 1);
  return counts;
}

export interface Difference {
  degree: Degree;
  count: number;
}

export const differences = (counts: Census, from: RuleSet, to: RuleSet): Difference[] =>
  DEGREES.filter((degree) => counts.has(degree) && degreeName(degree, from) !== degreeName(degree, to)).map(
    (degree) => ({ degree, count: counts.get(degree) ?? 0 }),
  );

/** The same, in a sentence. */
export function differencesText(from: RuleSet, to: RuleSet): string {
  const lines = differences(census(), from, to).map(({ degree, count }) =>
    t("ruleSets.readsAs", { from: degreeName(degree, from), to: degreeName(degree, to), count }),
  );
  return lines.length > 0 ? t("ruleSets.summary", { list: listed(lines) }) : t("ruleSets.alike");
}
