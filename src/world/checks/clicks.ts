// Carries out the GM's clicks on a check's card: Apply, a grade, Decline, Undo, the follow-ups, and turning a message
// into a check.
import { dequal } from "dequal";
import { groupBy } from "../../host/lists.ts";
import { enqueue } from "../../host/queue.ts";
import { ruleSet, ruleSetOf } from "../../host/rule-set.ts";
import type { RequestSize } from "../../rules/basics/asks.ts";
import type { Grade } from "../../rules/basics/grades.ts";
import { requireInRange } from "../../rules/basics/limits.ts";
import { orThrow, Refusal } from "../../rules/basics/refusal.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { gradeOfOutcome } from "../../rules/engine/resolve.ts";
import { commit, dryRun } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { canUndo, statusOn } from "../../store/undo/status.ts";
import { undoChange } from "../../store/undo/undo.ts";
import { stepCommands } from "../attitudes/toward.ts";
import {
  type CardResult,
  changeIdOf,
  type CheckRequest,
  isEditedByPlayer,
  type Message,
  npcsWithResults,
  requestOn,
  resultOn,
  writeCard,
} from "../chat/card-data.ts";
import { sightingsBy } from "../knowledge/meet.ts";
import { findPerson, peopleOf, personAt } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { sceneViewedBy, tokenInView } from "../visibility/appearance.ts";
import { applyCard, previewApply, requirePersonOnCard, throwRefusal, writeResults } from "./apply.ts";
import { aliasStamp, diceOn, needsNamedTn, newRequest, requireFewListeners, trustedRequest } from "./request.ts";
import { rollerFor } from "./roller-alias.ts";
import { cardStatus, checkChangesInForce, followUpOn, isCounted, resultFor, roundsOn } from "./status.ts";

/** Runs a GM's click on a card after any earlier one, so that a double click finds its work done. */
function onClick(message: Message, work: (request: CheckRequest) => Promise<void>): Promise<void> {
  return enqueue(`card ${message.id}`, async () => {
    requireGm();
    const request = orThrow(requestOn(message));
    if (!request) throw new Refusal("badCard");
    await work(request);
  });
}

const npcsOf = ({ npcs }: CheckRequest): Person[] => npcs.flatMap((key) => personAt(key) ?? []);

/** Lists the NPCs on whom the card stands applied, each with their result. */
function appliedTo(message: Message, request: CheckRequest): [Person, CardResult][] {
  return npcsOf(request).flatMap((npc) => {
    const result = resultFor(message, request, npc);
    return result && cardStatus(message, request, npc) === "applied" ? [[npc, result]] : [];
  });
}

/** Lists the ids of the changes by which a card stands applied. */
export const appliedChangeIds = (message: Message, request: CheckRequest): string[] => [
  ...new Set(appliedTo(message, request).map(([, { round }]) => changeIdOf(message, round))),
];

/**
 * Picks a round that the card has not used on any of its NPCs. They all share it, so that a speech to a crowd is one
 * change.
 */
function nextRound(message: Message, request: CheckRequest): number {
  const onCard = npcsWithResults(message).flatMap((key) => {
    const result = resultOn(message, key);
    if (!result) return [];
    const isUsedUp = result.status === "applied" || result.status === "undone";
    return isUsedUp ? result.round + 1 : result.round;
  });
  const onNpcs = npcsOf(request).flatMap((npc) => roundsOn(npc, message, request.roller ?? ""));
  return Math.max(0, ...onCard, ...onNpcs.map((round) => round + 1));
}

/**
 * Notes in a request which NPCs the GM has added in the roller's view. Players are told how the roll went with those,
 * though never who they are, and are told nothing of the other added NPCs.
 */
function withAddedNpcs(request: CheckRequest, stored: CheckRequest): CheckRequest {
  const scene = sceneViewedBy(personAt(request.roller ?? ""));
  const sightings = stored.as;
  const added = npcsOf(request).filter((npc) => !sightings[keyOf(npc)] && tokenInView(npc, scene));
  return request.npcs.every((key) => sightings[key]) ? request : { ...request, as: sightings, added: added.map(keyOf) };
}

/** Refuses the GM's edits to a request, if no check could be made of them. */
function requireUsable({ npcs, tn }: CheckRequest): void {
  if (npcs.length === 0) throw new Refusal("noNpc");
  requireFewListeners(npcs);
  requireInRange("tn", tn ?? 0);
}

/** Writes the GM's edits on a card, and applies it to some of its NPCs in a new round. */
async function applyEdited(
  message: Message,
  stored: CheckRequest,
  edited: CheckRequest,
  npcs: readonly Person[],
  grade?: Grade,
): Promise<void> {
  const request = withAddedNpcs(edited, stored);
  const round = nextRound(message, request);
  // Whether or not this succeeds, the queue must not apply the card again.
  if (!dequal(request, stored) || (isEditedByPlayer(message) && request.auto))
    await writeCard(message, { check: { ...request, auto: false } });
  const application = { request, dice: diceOn(message, request), byGm: true, grade };
  throwRefusal(await applyCard(message, npcs.map(keyOf), round, application));
}

/** Applies a card by its dice, with the GM's edits to its request, to every NPC on whom the roll does not count yet. */
export const applyByClick = (message: Message, edited: CheckRequest): Promise<void> =>
  onClick(message, async (stored) => {
    requireUsable(edited);
    const uncounted = npcsOf(edited).filter((npc) => !isCounted(cardStatus(message, stored, npc)));
    if (uncounted.length === 0) return;
    const dice = diceOn(message, edited);
    if (edited.tn === null && uncounted.some((npc) => needsNamedTn(edited, npc, dice)))
      throw new Refusal("noDifficulty");
    await applyEdited(message, stored, edited, uncounted);
  });

/**
 * Applies a card with the grade that the GM gives it, in place of any result that it has. It is for all of the card's
 * NPCs, or for the one with the key `only`.
 */
export const gradeByClick = (message: Message, edited: CheckRequest, grade: Grade, only?: string): Promise<void> =>
  onClick(message, async (stored) => {
    requireUsable(edited);
    const regraded: Person[] = [];
    for (const npc of npcsOf(edited).filter((each) => keyOf(each) === (only ?? keyOf(each)))) {
      const outcome = isCounted(cardStatus(message, stored, npc)) && resultFor(message, stored, npc)?.outcome;
      if (outcome && ruleSetOf(outcome) === ruleSet() && gradeOfOutcome(outcome) === grade) continue;
      // Refuse before the card is written, so that a result that stands is not replaced by a refusal.
      if (outcome) previewApply(npc, message, { request: edited, dice: null, grade });
      regraded.push(npc);
    }
    if (regraded.length > 0) await applyEdited(message, stored, edited, regraded, grade);
  });

/** Turns down a roll that was held for the GM, who can still apply it later. */
export const declineHeldRoll = (message: Message): Promise<void> =>
  onClick(message, async ({ npcs }) => {
    const declined = npcs.flatMap((key): [string, CardResult][] => {
      const result = resultOn(message, key);
      return result?.status === "waiting" ? [[key, { round: result.round, status: "declined" }]] : [];
    });
    if (declined.length > 0) await writeResults(message, Object.fromEntries(declined));
  });

/** Undoes a card. An earlier release's no-op check has no entry to undo, so it is only marked as undone on the card. */
export const undoByClick = (message: Message): Promise<void> =>
  onClick(message, async (request) => {
    const applied = appliedTo(message, request).map(([npc, result]) => ({
      npc,
      result,
      id: changeIdOf(message, result.round),
    }));
    const logged = applied.filter(({ npc, id }) => statusOn(npc, id) !== null);
    const byChange = groupBy(logged, ({ id }) => id);
    for (const [id, items] of byChange) {
      const npcs = items.map(({ npc }) => npc);
      // A card's only change is tried even if it cannot be undone, so that the GM is told why.
      if (canUndo(id, npcs) || byChange.size === 1) await undoChange(id, npcs);
    }
    const noOps = applied.filter((item) => !logged.includes(item) && !followUpOn(item.npc, item.id));
    const undone = noOps.map(({ npc, result: { round, named } }): [string, CardResult] => [
      keyOf(npc),
      { round, status: "undone", named },
    ]);
    if (undone.length > 0) await writeResults(message, Object.fromEntries(undone));
  });

/**
 * Makes a check fail whatever the dice, because a Hostile or Enraged NPC will not hear the request. With `fails` false,
 * it applies the check by its dice again.
 */
export const failOutright = (message: Message, key: string, fails: boolean): Promise<void> =>
  onClick(message, async (stored) => {
    const npc = requirePersonOnCard(key);
    const result = resultFor(message, stored, npc);
    if (!result?.outcome || result.outcome.effects.includes("failedOutright") === fails) return;
    // Refuse before the card is written, so that the result that stands is replaced neither by a refusal nor by another
    // rule set's verdict.
    if (ruleSetOf(result.outcome) !== ruleSet()) throw new Refusal("otherRules");
    const inForce = checkChangesInForce(npc, [changeIdOf(message, result.round)]);
    dryRun(npc, [], { undo: inForce });
    const request = trustedRequest(message, stored);
    const application = { request, dice: diceOn(message, request), byGm: true, failOutright: fails };
    throwRefusal(await applyCard(message, [key], nextRound(message, request), application));
  });

/** Stores the GM's follow-up to a check, which is toward its roller. A check has at most one in force. */
const addFollowUp = (
  message: Message,
  key: string,
  commandsFor: (npc: Person, roller: string) => Command[],
): Promise<void> =>
  onClick(message, async (request) => {
    const npc = requirePersonOnCard(key);
    const roller = rollerFor(message, request, npc);
    const checkId = changeIdOf(message, resultFor(message, request, npc)?.round ?? 0);
    if (!roller || followUpOn(npc, checkId)) return;
    // Each follow-up is a change of its own, and two GMs who click at once make the same one. For example,
    // `a1b2c3d4B2n0` is the first follow-up (n0) on the card's third NPC (B2) to the check `a1b2c3d4`.
    const earlierCount = new Log(npc).ownEntriesWith("parent", checkId).length;
    const id = `${checkId}B${request.npcs.indexOf(key)}n${earlierCount}`;
    await commit(npc, () => commandsFor(npc, roller), { id, parent: checkId });
  });

/** Follows a check up with a backfire, which lowers the temporary degree toward the roller by one step. */
export const backfire = (message: Message, key: string): Promise<void> =>
  addFollowUp(message, key, (_npc, subject) => [{ type: "backfire", subject }]);

/** Follows a check up by moving the NPC's degree toward the roller by some steps. */
export const stepAfterCheck = (message: Message, key: string, steps: number, temporary: boolean): Promise<void> =>
  addFollowUp(message, key, (npc, roller) => stepCommands(npc, roller, steps, temporary));

/** Stores how much a check asks of the NPC. The GM may say so before or after it is applied. */
export const setRequestSize = (message: Message, asks: RequestSize | undefined): Promise<void> =>
  onClick(message, (request) => writeCard(message, { check: { ...request, asks } }));

/**
 * Guesses who made a message's roll, under the alias that they have on now, and against whom: the GM's targets if there
 * are any, and else the author's.
 */
function guessRollerAndNpcs(message: Message): Pick<CheckRequest, "roller" | "alias" | "tokenName" | "npcs"> {
  const roller = findPerson(message.speakerActor) ?? findPerson(message.author?.character);
  const targets = peopleOf(game.user.targets.size > 0 ? game.user.targets : (message.author?.targets ?? []));
  const npcs = targets.filter((npc) => isNpc(npc) && npc !== roller).map(keyOf);
  return { roller: roller && keyOf(roller), ...aliasStamp(roller), npcs };
}

/** Makes any message in the chat a check, for the GM to set up and grade. */
export function useAsCheck(message: Message): Promise<void> {
  const guessed = guessRollerAndNpcs(message);
  const { roller, npcs } = guessed;
  // A player has seen whom they have targeted, so the check is a meeting, as it is when they roll it themselves.
  const targeted = message.author?.isGM ? [] : peopleOf(message.author?.targets ?? []).map(keyOf);
  const seen = npcs.filter((key) => targeted.includes(key));
  const as = sightingsBy(personAt(roller ?? ""), seen);
  // Until now nothing has watched what its author wrote on the message, so no result on it can be trusted.
  const results = Object.fromEntries(npcsWithResults(message).map((key) => [key, null]));
  return writeCard(message, { check: newRequest({ dice: "sheet", skill: "diplomacy", ...guessed, as }), results });
}

/** Marks any roll as one to tell what someone feels. With false, it makes it an ordinary roll again. */
export const useAsInsight = (message: Message, isInsight = true): Promise<void> =>
  writeCard(message, { insight: isInsight ? { ...guessRollerAndNpcs(message), as: {} } : null });

/** Makes a check an ordinary message again, unless it stands applied on any NPC. */
export const dropCheck = (message: Message): Promise<void> =>
  onClick(message, async (request) => {
    if (appliedTo(message, request).length === 0) await writeCard(message, { check: null });
  });
