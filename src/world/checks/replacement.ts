// Decides what a check takes the place of when it is applied to an NPC, and whether it may. A reroll replaces the first
// roll, which is on another card. A card that is applied again replaces its own earlier rounds.
import { orThrow, Refusal } from "../../rules/basics/refusal.ts";
import type { Check } from "../../rules/engine/check.ts";
import type { FirstRoll } from "../../rules/hold.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { statusOn } from "../../store/undo/status.ts";
import { type CheckRequest, type Message, resultOn } from "../chat/card-data.ts";
import { changeIdOf } from "./request.ts";
import { attemptsBy } from "./roller-records.ts";
import { checkChangesInForce, recordedOutcome, roundsOn } from "./status.ts";

export interface Replacement {
  /** The ids of the changes to take back before the check is applied, in order. */
  undo: string[];
  /** How the first roll stands. It is null unless the check is a reroll of one that the NPC remembers. */
  firstRollStatus: FirstRoll | null;
  /** The Target Number of the first roll, which a reroll has to reach too unless the GM names another. */
  inheritedTn: number | undefined;
}

/** Tells whether a card has the right to replace a check. A GM's may replace any, and a player's only their latest. */
function mayReplace(message: Message, log: Log, roller: string, id: string): boolean {
  const isGmsCard = message.author?.isGM === true;
  return isGmsCard || attemptsBy(log, roller)?.latest === id;
}

/** Tells whether the card says that what it would replace on an NPC cannot be taken back. */
const saysUnreplaceable = (message: Message, npcKey: string): boolean =>
  resultOn(message, npcKey)?.code === "changedSince";

/** Works out what a check replaces on one NPC, and refuses a reroll that has no right to replace its first roll. */
export function planReplacement(
  npc: Person,
  message: Message,
  { roller, about }: Check,
  { replaces }: CheckRequest,
  byGm: boolean,
): Replacement {
  const log = new Log(npc);
  const firstId = replaces[keyOf(npc)] ?? "";
  const firstRoll = firstId ? recordedOutcome(log, firstId, roller, about) : null;
  const firstRollInForce = firstRoll ? checkChangesInForce(npc, [firstId]) : [];

  const hasRight = mayReplace(message, log, roller, firstId);
  // The GM can apply a reroll that has no such right, as long as doing so takes nothing back.
  const isHarmless = byGm && firstRollInForce.length === 0;
  if (firstRoll && !hasRight && !isHarmless) throw new Refusal("changedSince");
  // The log notes any damage in the records that were read above.
  orThrow(log.problem);

  // A GM who has been told that the earlier roll cannot be taken back, and clicks again, applies this one on top of it.
  const goesOnTop = byGm && saysUnreplaceable(message, keyOf(npc));
  const earlierRounds = roundsOn(npc, message, roller).map((round) => changeIdOf(message, round));
  return {
    undo: goesOnTop ? [] : [...checkChangesInForce(npc, earlierRounds), ...firstRollInForce],
    firstRollStatus: firstRoll && (statusOn(npc, firstId) === "undone" ? "undone" : "stands"),
    inheritedTn: hasRight ? firstRoll?.outcome?.tn : undefined,
  };
}

/** Removes from a reroll's request each first roll that the GM has been told cannot be taken back. */
export function dropUnreplaceableRolls(message: Message, request: CheckRequest): CheckRequest {
  const replaces = Object.entries(request.replaces).filter(([key]) => !saysUnreplaceable(message, key));
  return { ...request, replaces: Object.fromEntries(replaces) };
}
