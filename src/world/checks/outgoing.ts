// Adds to a chat message, just before it is created, what only its sender's client knows: that it is a check, an
// attempt or an insight roll, or whom it was spoken to.
import { setting } from "../../host/settings.ts";
import { peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { actionOf } from "../../rules/engine/check.ts";
import type { CheckAction } from "../../rules/sets/rule-set.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { canJudgeSystemRolls, recognise, recogniseInsight } from "../../systems/active.ts";
import type { Insight, RecognisedRoll } from "../../systems/adapter.ts";
import { awaitedFieldsFor, awaitSystemRoll, type CardFields } from "../chat/awaited-roll.ts";
import {
  attemptOn,
  cardFlags,
  changeIdOf,
  type CheckRequest,
  type InsightRoll,
  type Message,
  requestOn,
} from "../chat/card-data.ts";
import { gmIds } from "../chat/post.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { attemptFields, attemptFor } from "../influence/rolling.ts";
import { sightingsBy } from "../knowledge/meet.ts";
import { targetedNpcs } from "../people/lists.ts";
import { findPerson, peopleOf, personAt } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { aliasStamp, newRequest, stampRequest } from "./request.ts";
import { resultFor } from "./status.ts";

let lastDeleted: Message | null = null;

/** Has the system roll, and puts the request on the message that it posts. */
export function rollForRequest(request: CheckRequest, roll: () => Promise<unknown>): Promise<Message | null> {
  function isPostedAs(message: Message): boolean {
    const speaker = findPerson(message.speakerActor);
    return speaker !== null && keyOf(speaker) === request.roller && recognise(message)?.skill === request.skill;
  }
  return awaitSystemRoll({ isPostedAs, fields: () => checkFields(request) }, roll);
}

/**
 * Remembers the last message that this user deleted. A system's reroll deletes the first message and posts a second
 * with no link to it, so this is how the two are matched.
 */
export function rememberDeletedMessage(message: Message, userId: string): void {
  if (userId === game.userId) lastDeleted = message;
}

/**
 * Builds a reroll's request from that of the first roll. It returns null unless the roller and the skill are the same.
 */
function rerollOf(first: Message, roller: string | null, { skill }: RecognisedRoll): CheckRequest | null {
  const request = requestOn(first);
  if (!request || request instanceof Refusal || request.roller !== roller || request.skill !== skill) return null;
  const replaces = { ...request.replaces };
  let isTurnedDown = false;
  for (const npc of request.npcs.flatMap((key) => personAt(key) ?? [])) {
    const result = resultFor(first, request, npc);
    if (result?.status === "applied") replaces[keyOf(npc)] = changeIdOf(first, result.round);
    isTurnedDown ||= result?.status === "undone" || result?.status === "declined";
  }
  const needsGm = isTurnedDown || !canJudgeSystemRolls();
  return { ...request, replaces, auto: !needsGm && (request.auto || Object.keys(replaces).length > 0) };
}

export const inCombat = (): boolean => game.combats.some((combat) => combat.started && combat.active);

/** Gives the key of the NPC whom a roll names or, if it names nobody, the keys of those whom the user has targeted. */
const targetsOf = ({ target }: Insight, speaker: Person | null): string[] =>
  (target ? peopleOf([target]).filter(isNpc) : targetedNpcs()).filter((npc) => npc !== speaker).map(keyOf);

function insightFor(message: Message, insight: Insight): InsightRoll | null {
  const speaker = findPerson(message.speakerActor);
  const npcs = targetsOf(insight, speaker);
  return speaker && !isNpc(speaker)
    ? { roller: keyOf(speaker), ...aliasStamp(speaker), npcs, as: sightingsBy(speaker, npcs) }
    : null;
}

/**
 * Gives the keys of the NPCs whom a roll is made against. A system names only one target, so the user's other targets
 * are added if the action can be tried on a crowd of that size.
 */
function listenersTo(roll: RecognisedRoll, speaker: Person | null, { crowd }: CheckAction): string[] {
  const named = targetsOf(roll, speaker);
  const targeted = targetsOf({}, speaker);
  const isToAll = crowd && targeted.length <= crowd.most && named.some((key) => targeted.includes(key));
  return isToAll ? [...new Set([...named, ...targeted])] : named;
}

/**
 * Finds the rule set's rule for a system's roll. If the roll is a named action of the system, a rule for an action of
 * another name does not count.
 */
function ruleFor({ skill, goal = "improve", action: systemAction }: RecognisedRoll): CheckAction | null {
  const action = actionOf({ skill, goal }, rulesContext());
  return action?.slug && systemAction && systemAction !== action.slug ? null : action;
}

/** Tells whether the module does not know a roll as a check, so that only a GM could have made it one. */
export function isUnknownRoll(message: Message): boolean {
  const roll = recognise(message);
  return !roll || !ruleFor(roll);
}

/** Builds the request for a system's roll. It returns null if the rule set has no rule for the roll. */
function requestFor(message: Message, roll: RecognisedRoll): CheckRequest | null {
  const speaker = findPerson(message.speakerActor);
  const roller = speaker && keyOf(speaker);
  const reroll = roll.reroll && lastDeleted && rerollOf(lastDeleted, roller, roll);
  if (reroll) return reroll;

  const action = ruleFor(roll);
  if (!action) return null;
  const npcs = listenersTo(roll, speaker, action);
  const { goal = "improve" } = roll;
  const isNamedAction = Boolean(action.slug && roll.action);
  const isClear = (goal === "improve" || isNamedAction) && npcs.length > 0 && canJudgeSystemRolls();
  const auto = setting("autoApply") && isClear && !inCombat();
  return stampRequest(newRequest({ dice: "sheet", skill: roll.skill, goal, roller, npcs, auto }));
}

/** Tells whether this user is a player whose check against any of these NPCs must be blind. */
export const mustBeBlind = (npcs: readonly string[]): boolean =>
  !game.user.isGM && npcs.map(personAt).some((npc) => npc && unlessUnreadable(() => loadState(npc).traits.blind));

/**
 * Says who may see a check's dice, or returns null if the roller may choose. Whether a roll from the sheet is a secret
 * action is left to the system.
 */
export function secrecyOf(request: CheckRequest): "blind" | "gm" | null {
  if (request.dice !== "sheet" && actionOf(request, rulesContext())?.secret) return game.user.isGM ? "gm" : "blind";
  return mustBeBlind(request.npcs) ? "blind" : null;
}

/** Gives the fields of a message that carries a check. */
function checkFields(request: CheckRequest): CardFields {
  const secrecy = secrecyOf(request);
  return { flags: cardFlags({ check: request }), ...(secrecy && { blind: secrecy === "blind", whisper: gmIds() }) };
}

/**
 * Tells whether a message is a line spoken in character. In v14's "as character" mode a system's item cards are in
 * character too. They are told apart by having something in the system's flags, which pf2e also puts, empty, on every
 * other message.
 */
const isSpeech = ({ style, isRoll, type, flags }: Message): boolean =>
  style === CONST.CHAT_MESSAGE_STYLES.IC &&
  !isRoll &&
  type === "base" &&
  Object.keys(peek(flags, game.system.id) ?? {}).length === 0;

/** Adds the module's flags to a message that is about to be created, and hides its dice if the check calls for that. */
export function stampOutgoing(message: Message): void {
  if (attemptOn(message) || requestOn(message)) return;
  const awaited = awaitedFieldsFor(message);
  if (awaited) return void message.updateSource(awaited);
  // While an encounter runs, a roll at a guest is an attempt and no ordinary check.
  const attempt = attemptFor(message, lastDeleted, inCombat());
  if (attempt) return void message.updateSource(attemptFields(attempt));

  const roll = recognise(message);
  const insightRoll = roll ? null : recogniseInsight(message);
  const insight = insightRoll && insightFor(message, insightRoll);
  const request = roll && requestFor(message, roll);
  if (insight) message.updateSource({ flags: cardFlags({ insight }) });
  else if (request) message.updateSource(checkFields(request));
  else if (isSpeech(message)) {
    const heardBy = targetedNpcs().map(keyOf);
    if (heardBy.length > 0) message.updateSource({ flags: cardFlags({ heardBy }) });
  }
}
