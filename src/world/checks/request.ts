// Builds and reads the request on a check's card.
import { reportError } from "../../host/notify.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { requireInRange } from "../../rules/basics/limits.ts";
import { Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import { actionOf, type Check, type Dice, thirdParty } from "../../rules/engine/check.ts";
import type { AffinityState } from "../../rules/engine/state.ts";
import { ruleSetField } from "../../rules/sets/in-use.ts";
import type { CheckAction } from "../../rules/sets/rule-set.ts";
import type { Person } from "../../store/flags/documents.ts";
import { detailOf } from "../../store/records/raw-flags.ts";
import { canJudgeSystemRolls, recognise, systemDefence } from "../../systems/active.ts";
import { diceOf, type RolledDice } from "../../systems/adapter.ts";
import { changeIdOf, type CheckRequest, type Message, resultOn } from "../chat/card-data.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { sightingsBy } from "../knowledge/meet.ts";
import { wornAlias } from "../people/aliases.ts";
import { peopleOf, personAt } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { unusualTokenName } from "../people/token-names.ts";
import { peopleInScene } from "../visibility/appearance.ts";
import { findWitnesses } from "./line-of-sight.ts";
import { sheetBonus } from "./roller-numbers.ts";

export const newRequest = (
  fields: Pick<CheckRequest, "dice" | "skill" | "roller" | "npcs"> & Partial<CheckRequest>,
): CheckRequest => ({
  goal: "improve",
  about: null,
  trust: false,
  favour: 0,
  tn: null,
  rolled: 0,
  extra: 0,
  auto: false,
  replaces: {},
  as: {},
  ...fields,
});

/** Refuses a check against more NPCs than a card can hold, whatever the rule set. */
export function requireFewListeners({ length }: readonly unknown[]): void {
  if (length > 0) requireInRange("listeners", length);
}

/**
 * A roll from a sheet is posted whatever its targets. If they are too many, the roller is told, and the card names none
 * of them and waits for the GM.
 */
function withinLimit(request: CheckRequest): CheckRequest {
  return unlessRefused(
    () => {
      requireFewListeners(request.npcs);
      return request;
    },
    (refusal) => {
      reportError(refusal);
      return { ...request, npcs: [], auto: false };
    },
  );
}

/** Makes the fields that say under what other name a character rolls: their alias, and an unusual name on their token. */
export function aliasStamp(roller: Person | null): Pick<CheckRequest, "alias" | "tokenName"> {
  if (!roller || isNpc(roller)) return {};
  const worn = wornAlias(roller);
  const tokenName = unusualTokenName(roller);
  return { ...(worn && { alias: worn.key }), ...(tokenName && { tokenName }) };
}

/**
 * Adds what only the roller's client knows at the time of the roll: the world time, the rule set, their alias, how the
 * people appeared, and who saw a threat. If the request names no NPC, any in the scene may have seen it.
 */
export function stampRequest(given: CheckRequest): CheckRequest {
  const request = withinLimit(given);
  const roller = personAt(request.roller ?? "");
  const npcs = (): Person[] =>
    request.npcs.length > 0 ? request.npcs.flatMap((key) => personAt(key) ?? []) : peopleInScene().filter(isNpc);
  const seen = roller && request.skill === "intimidation" ? findWitnesses(roller, npcs()) : undefined;
  const as = { ...sightingsBy(roller, [...request.npcs, request.about]), ...request.as };
  const time = game.time.worldTime;
  return { ...request, time, ...aliasStamp(roller), ...(seen && { seen }), as, ...ruleSetField(ruleSet()) };
}

/** Strips what a player may not choose, whatever their card says: the Target Number and added favour. */
export const asPlayersRequest = (request: CheckRequest): CheckRequest => ({ ...request, favour: 0, tn: null });

/** Gives a card's request as it will be applied, unless the GM edits it. */
export function trustedRequest(message: Message, request: CheckRequest): CheckRequest {
  if (message.author?.isGM) return request;
  const results = request.npcs.flatMap((key) => resultOn(message, key) ?? []);
  return { ...asPlayersRequest(request), tn: results.sort((a, b) => b.round - a.round)[0]?.named ?? null };
}

/** Reads the round from the id of one of a card's own changes. It returns null for any other id. */
export function roundOf(message: Message, id: string): number | null {
  const idPrefix = changeIdOf(message, 0);
  return id.startsWith(idPrefix) && /^\d*$/.test(id.slice(idPrefix.length)) ? Number(id.slice(idPrefix.length)) : null;
}

/** Reads the dice on a message: the roll that the GM picked, if any, and else as the system's adapter reads them. */
export function diceOn(message: Message, request: Pick<CheckRequest, "dice" | "roll">): RolledDice | null {
  if (request.dice === "own") return diceOf(message, 0, true);
  if (request.roll) return diceOf(message, request.roll);
  const recognised = recognise(message);
  const dice = diceOf(message);
  if (!recognised) return dice;
  const { total, kept, favour = dice?.favour ?? 0, graded, target } = recognised;
  return { faces: dice?.faces ?? [], total, kept, favour, graded, target };
}

/**
 * Tells whether the module knows what a message's total means. It does not for any other system's roll: a low total may
 * be the best, or the total may lack its bonuses. The GM then gives the grade, or says that the total is to be judged.
 */
export const isTotalKnown = (message: Message, { dice }: Pick<CheckRequest, "dice">): boolean =>
  dice !== "sheet" || (recognise(message) !== null && canJudgeSystemRolls());

/** Tells whether two NPCs have the same numbers against a card's action, on their sheets and under Details. */
function areAlike(npc: Person, other: Person, request: CheckRequest): boolean {
  const difficulty = actionOf(request, rulesContext())?.difficulty;
  return (
    difficulty?.against !== undefined &&
    systemDefence(npc, difficulty) === systemDefence(other, difficulty) &&
    detailOf(npc, "base") === detailOf(other, "base")
  );
}

/**
 * Gives the dice as they count against one NPC. A system's verdict is for the NPC whom it names and any who is like
 * them. If it names nobody, it is for all.
 */
export function diceFor(npc: Person, request: CheckRequest, { total, kept, graded, target }: RolledDice): Dice {
  if (!graded || !ruleSet().checks?.takesSystemGrade) return { total, kept };
  const isForThis = !target || peopleOf([target]).some((named) => named === npc || areAlike(npc, named, request));
  return { total, kept, graded: { ...graded, isForAnother: !isForThis } };
}

/** Tells whether the system has graded a roll against this NPC, or against one like them. */
export const isGradedBySystem = (npc: Person, request: CheckRequest, dice: RolledDice | null): boolean =>
  dice !== null && diceFor(npc, request, dice).graded?.isForAnother === false;

/** Gives the roller's number in a card's skill: the one that the module rolled with, or else the one on their sheet. */
function skillValueIn({ dice, skillValue, roller, skill }: CheckRequest): number | null {
  if (dice === "own") return skillValue ?? null;
  const person = personAt(roller ?? "");
  return person && sheetBonus(person, skill);
}

/** Gives an NPC's numbers for a check: the difficulty typed under Details, and the one that the system gives. */
export function difficultyNumbersOf(
  npc: Person,
  { traits }: AffinityState,
  action: CheckAction | null,
): Pick<Check, "base" | "defence"> {
  return { base: traits.base, defence: action && systemDefence(npc, action.difficulty) };
}

/** Turns a card's request into the check that the rules resolve against one NPC, who takes its roller for `roller`. */
export function checkOf(request: CheckRequest, npc: Person, state: AffinityState, roller: string): Check {
  const { skill, goal, trust, favour, tn, npcs } = request;
  const about = thirdParty(request);
  if (!roller) throw new Refusal("noCharacter");
  requireFewListeners(npcs);
  const action = actionOf(request, rulesContext());
  const numbers = {
    ...difficultyNumbersOf(npc, state, action),
    ...(action?.difficulty.isRollersSkill && { skillValue: skillValueIn(request) }),
  };
  return { roller, skill, goal, about, trust, favour, tn, ...numbers, listeners: npcs.length };
}

/** Tells whether only the GM can say what a roll had to reach. */
export function needsNamedTn(request: CheckRequest, npc: Person, dice: RolledDice | null): boolean {
  const difficulty = actionOf(request, rulesContext())?.difficulty;
  if (difficulty?.usual !== null) return false;
  if (difficulty.isRollersSkill) return skillValueIn(request) === null;
  return !isGradedBySystem(npc, request, dice) && detailOf(npc, "base") === null;
}
