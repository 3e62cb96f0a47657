// Builds the commands that set or step an NPC's degree toward one subject, toward each member of the party, or toward
// everyone who has no degree of their own (the default).
import { ruleSet, stepOf } from "../../host/rule-set.ts";
import { type Degree, stepOn } from "../../rules/basics/degrees.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Duration } from "../../rules/engine/edits.ts";
import { inheritedDegree } from "../../rules/engine/factions.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { standing } from "../../rules/engine/standing.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { party, selectedPeople } from "../people/lists.ts";
import { isNpc } from "../people/roles.ts";

export const PARTY = "party";
export const DEFAULT = "default";

/** A subject's key, `PARTY` or `DEFAULT`. */
export type Toward = string;

export const isOnePerson = (toward: Toward): boolean => toward !== PARTY && toward !== DEFAULT;

/** Lists the keys of the subjects that are meant. There are none for `DEFAULT`, since a default is no relation. */
export function subjectsOf(toward: Toward): string[] {
  if (isOnePerson(toward)) return [toward];
  return toward === PARTY ? party().map(keyOf) : [];
}

export const selectedCharacters = (): Person[] => selectedPeople().filter((person) => !isNpc(person));

/**
 * Builds the commands that set a degree. A degree that is a step of the rule set stands for any degree that reads as
 * that step. Any other is stored as it is.
 */
export function degreeCommands(toward: Toward, degree: Degree, temporary: boolean, seconds?: Duration): Command[] {
  const asStep = ruleSet().scale.includes(degree);
  if (toward === DEFAULT) {
    if (temporary) throw new Refusal("alwaysPermanent");
    return [{ type: "traits", traits: { default: degree }, asStep }];
  }
  const subjects = subjectsOf(toward);
  if (subjects.length === 0) throw new Refusal("noCharacter");
  return subjects.map((subject) => ({ type: "set", subject, degree, temporary, seconds, asStep }));
}

/** Gives the degree that a step starts from: the permanent one or, for a temporary step, the one in force. */
export function stepOrigin(npc: AffinityDocument, toward: Toward, temporary: boolean): Degree {
  if (toward === DEFAULT) return stepOf(inheritedDegree(loadState(npc), "", rulesContext()).degree);
  const { degree, permanent } = standing(loadState(npc, toward), toward, rulesContext());
  return temporary ? degree : permanent;
}

/**
 * Builds the commands that move each relation from where it stands. One at the end of the scale is left alone. Unless
 * it is given a duration, a temporary step keeps the one that is running.
 */
export function stepCommands(
  npc: AffinityDocument,
  toward: Toward,
  steps: number,
  temporary: boolean,
  seconds: Duration = "running",
): Command[] {
  return (toward === PARTY ? subjectsOf(toward) : [toward]).flatMap((subject) => {
    const from = stepOrigin(npc, subject, temporary);
    const to = stepOn(ruleSet().scale, from, steps);
    return to === from ? [] : degreeCommands(subject, to, temporary, seconds);
  });
}
