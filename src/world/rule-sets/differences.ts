// Works out what in the world would read differently under another rule set.
import { degreeName, listText, shortListText, t } from "../../host/text.ts";
import { type Degree, DEGREES } from "../../rules/basics/degrees.ts";
import { actionOf } from "../../rules/engine/check.ts";
import { applyElapsedTime } from "../../rules/engine/standing.ts";
import type { Traits } from "../../rules/engine/state.ts";
import { attitudePath, detailPath, followsActor } from "../../rules/log/records.ts";
import { choiceOf } from "../../rules/sets/choice.ts";
import { areSameChecks } from "../../rules/sets/grading.ts";
import { countsGoodDays } from "../../rules/sets/in-use.ts";
import type { RuleSet } from "../../rules/sets/rule-set.ts";
import type { Person } from "../../store/flags/documents.ts";
import { loadDocument, unlessUnreadable } from "../../store/load.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { factions } from "../people/factions.ts";
import { peopleWithData } from "../people/lists.ts";
import { nameOf } from "../visibility/names.ts";

/** What a world has stored that each rule set reads in its own way. */
export interface StoredDegrees {
  /** How often each degree is stored: permanent, temporary, default or shown in place of the truth. */
  counts: ReadonlyMap<string, number>;
  /** The names of the people who have a difficulty typed under Details. */
  typed: string[];
}

/** Lists the degrees that a person stores. What a token takes from its actor is left out. */
function degreesStoredOn(person: Person): { degrees: (string | null | undefined)[]; isTyped: boolean } {
  const { state, records } = loadDocument(person);
  const trait = <Name extends "default" | "shown" | "base">(name: Name): Traits[Name] | null =>
    followsActor(records, detailPath(name)) ? null : state.traits[name];
  const ownSubjects = Object.keys(state.relations).filter((subject) => !followsActor(records, attitudePath(subject)));
  const attitudes = ownSubjects.map((subject) => applyElapsedTime(state, subject, rulesContext()));
  return {
    degrees: [
      trait("default"),
      trait("shown"),
      ...attitudes.flatMap(({ permanent, temporary }) => [permanent, temporary?.degree]),
    ],
    isTyped: trait("base") !== null,
  };
}

export function countStoredDegrees(): StoredDegrees {
  const counts = new Map<string, number>();
  const typed: string[] = [];
  const count = (degrees: readonly (string | null | undefined)[]): void => {
    for (const degree of degrees) if (degree) counts.set(degree, (counts.get(degree) ?? 0) + 1);
  };
  for (const person of peopleWithData()) {
    const stored = unlessUnreadable(() => degreesStoredOn(person));
    count(stored?.degrees ?? []);
    if (stored?.isTyped) typed.push(nameOf(person));
  }
  for (const faction of factions()) count([faction.default, ...Object.values(faction.degrees)]);
  return { counts, typed };
}

export interface Difference {
  degree: Degree;
  /** How often the degree is stored. It is null for Neutral, which is also the degree of all who have none stored. */
  count: number | null;
}

/** Lists the degrees in use that have another name under the rule set `to`. */
export const degreeDifferences = ({ counts }: StoredDegrees, from: RuleSet, to: RuleSet): Difference[] =>
  DEGREES.filter(
    (degree) => (degree === "neutral" || counts.has(degree)) && degreeName(degree, from) !== degreeName(degree, to),
  ).map((degree) => ({ degree, count: degree === "neutral" ? null : (counts.get(degree) ?? 0) }));

/** Says in sentences what will be different, besides the names of degrees. */
export function ruleSetConsequences({ typed }: StoredDegrees, from: RuleSet, to: RuleSet): string[] {
  const [hadDays, hasDays] = [from, to].map((set) => countsGoodDays({ ...rulesContext(), ruleSet: set }));
  const notes: string[] = [];
  if (from.checks && !to.checks) notes.push(t("ruleSets.checksEnd"));
  if (hadDays !== hasDays) notes.push(t(hasDays ? "ruleSets.daysBegin" : "ruleSets.daysEnd"));
  const hasOtherChecks = to.checks && !areSameChecks(to.checks, from.checks);
  if (hasOtherChecks && !to.checks?.rollsUnder && typed.length > 0)
    notes.push(t("ruleSets.typedStays", { people: shortListText(typed) }));
  const [wasUnder, isUnder] = [from, to].map(
    (set) =>
      actionOf({ skill: "diplomacy", goal: "improve" }, { ...rulesContext(), ruleSet: set })?.difficulty
        .isRollersSkill === true,
  );
  if (to.checks && wasUnder !== isUnder) notes.push(t(isUnder ? "ruleSets.underBegins" : "ruleSets.underEnds"));
  return [...notes, t("ruleSets.rewritesNothing")];
}

/** Sums up all the differences in one text, for a rule set that has just been put to use. */
export function differencesText(from: RuleSet, to: RuleSet): string {
  const stored = countStoredDegrees();
  const lines = degreeDifferences(stored, from, to).map(({ degree, count }) => {
    const names = { from: degreeName(degree, from), to: degreeName(degree, to) };
    return count === null ? t("ruleSets.readsAs", names) : t("ruleSets.someReadAs", { ...names, count });
  });
  return [
    t("welcome.taken", { name: t(`settings.ruleSet.${choiceOf(to)}`) }),
    lines.length > 0 ? t("ruleSets.summary", { list: listText(lines) }) : t("ruleSets.alike"),
    ...ruleSetConsequences(stored, from, to),
  ].join(" ");
}
