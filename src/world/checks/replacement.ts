// Decides what a check takes the place of when it is applied to an NPC, and whether it may. A reroll replaces the first
// roll, which is on another card. A card that is applied again replaces its own earlier rounds.
import { orThrow, Refusal } from "../../rules/basics/refusal.ts";
import type { Check } from "../../rules/engine/check.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import type { FirstRoll } from "../../rules/hold.ts";
import type { Reason } from "../../rules/knowledge/visibility.ts";
import type { LogEntry } from "../../rules/log/entry.ts";
import { type RecordContent, type RecordPath, subjectConcerned } from "../../rules/log/records.ts";
import { undoablePart } from "../../store/commit/undoable.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { TAKEN_BACK } from "../../store/schemas/own-kinds.ts";
import { statusOn } from "../../store/undo/status.ts";
import { changeIdOf, type CheckRequest, type Message } from "../chat/card-data.ts";
import { takeBackCommands } from "./earlier-check.ts";
import { attemptsBy } from "./roller-records.ts";
import { checkChangesInForce, recordedOutcome, roundsOn } from "./status.ts";

export interface Replacement {
  /** The ids of the changes to undo before the check is applied, in order. */
  undo: string[];
  /** The change that takes back what is left of those that a later change keeps Undo from reaching, if any. */
  takeBack: { commands: Command[]; put: Record<RecordPath, RecordContent> } | null;
  /** How the first roll stands. It is null unless the check is a reroll of one that the NPC remembers. */
  firstRollStatus: FirstRoll | null;
  /** The Target Number of the first roll, which a reroll has to reach too unless the GM names another. */
  inheritedTn: number | undefined;
  /** The reason that the GM gave for the latest result, which the new one keeps. For a lie, it is what was claimed. */
  inheritedReason: Reason | null;
}

/** Tells whether a card has the right to replace a check. A GM's may replace any, and a player's only their latest. */
function mayReplace(message: Message, log: Log, roller: string, id: string): boolean {
  const isGmsCard = message.author?.isGM === true;
  return isGmsCard || attemptsBy(log, roller)?.latest === id;
}

/** Tells whether an entry is a check on the relation toward its roller, or toward its third party. */
const isCheckLike = (entry: LogEntry | null, { roller, about }: Check): boolean =>
  entry?.roll !== undefined &&
  Object.keys(entry.parts).some((path) => [roller, about ?? roller].includes(subjectConcerned(path) ?? ""));

/** Sorts some changes into those that Undo can reach, and those that have to be taken back by commands. */
function undoOrTakeBack(log: Log, ids: readonly string[]): Pick<Replacement, "undo" | "takeBack"> {
  const undo: string[] = [];
  const commands: Command[] = [];
  const put = {};
  for (const entry of ids.flatMap((id) => log.ownEntry(id) ?? [])) {
    if (undoablePart(log, entry.id, { undoneFirst: undo }) instanceof Refusal) {
      commands.push(...takeBackCommands(log, entry, undo));
      Object.assign(put, TAKEN_BACK.put(true, entry.id));
    } else undo.push(entry.id);
  }
  return { undo, takeBack: commands.length > 0 ? { commands, put } : null };
}

/**
 * Works out what a check replaces on one NPC. A player's reroll applies by itself only if it replaces their latest
 * check and nothing has changed since. Any other is refused, and waits for the GM's click.
 */
export function planReplacement(
  npc: Person,
  message: Message,
  check: Check,
  request: CheckRequest,
  byGm: boolean,
): Replacement {
  const { replaces, about } = request;
  // An NPC remembers a character's attempts under their own key, whatever alias they had on.
  const roller = request.roller ?? "";
  const log = new Log(npc);
  const firstId = replaces[keyOf(npc)] ?? "";
  const firstRoll = firstId ? recordedOutcome(log, firstId, roller, about) : null;
  const hasRight = mayReplace(message, log, roller, firstId);
  if (firstRoll && !hasRight && !byGm) throw new Refusal("changedSince");
  // A player can write any id on their card, so not even the GM's click takes back what is no check of theirs.
  const replacesFirst = firstRoll !== null && (hasRight || isCheckLike(log.ownEntry(firstId), check));
  // The log notes any damage in the records that were read above.
  orThrow(log.problem);

  const earlierRounds = roundsOn(npc, message, roller).map((round) => changeIdOf(message, round));
  const earlierIds = [...earlierRounds, ...(replacesFirst ? [firstId] : [])];
  const inForce = checkChangesInForce(npc, earlierIds);
  return {
    ...(byGm ? undoOrTakeBack(log, inForce) : { undo: inForce, takeBack: null }),
    firstRollStatus:
      firstRoll && (statusOn(npc, firstId) === "undone" || log.takenBackBy(firstId) ? "undone" : "stands"),
    inheritedTn: replacesFirst ? firstRoll.outcome?.tn : undefined,
    inheritedReason: earlierIds[0] ? log.reasonRecord(earlierIds[0]) : null,
  };
}
