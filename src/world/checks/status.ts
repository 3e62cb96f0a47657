// Says how a check's card stands on each of its NPCs. Wherever the card changed something, the NPC's log is believed
// over the card.
import { ruleSetOf } from "../../host/rule-set.ts";
import { thirdParty } from "../../rules/engine/check.ts";
import type { Outcome } from "../../rules/engine/resolve.ts";
import { standing } from "../../rules/engine/standing.ts";
import { type EntryStatus, type LogEntry, movesBySubject, onlyMentions, rollerIn } from "../../rules/log/entry.ts";
import { ruleSetField } from "../../rules/sets/in-use.ts";
import { isInForce } from "../../store/commit/undoable.ts";
import type { LoggedChange } from "../../store/features.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { Log } from "../../store/log/log.ts";
import { statusOn } from "../../store/undo/status.ts";
import {
  type CardResult,
  changeIdOf,
  type CheckRequest,
  isEditedByPlayer,
  type Message,
  resultOn,
} from "../chat/card-data.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { diceOn, roundOf } from "./request.ts";
import { noOpChecksBy } from "./roller-records.ts";

/**
 * How a card stands on one NPC. `unrecorded` means that it was applied, and the NPC has since lost the entry.
 * `rerolled` means that it was applied, and its dice have changed since.
 */
export type CardStatus = CardResult["status"] | "overwritten" | "unrecorded" | "rerolled";

/** Gives the status of one of a card's changes on a person. One that has been taken back counts as undone. */
function statusForCard(person: Person, id: string): EntryStatus | null {
  const log = new Log(person);
  return log.takenBackBy(id) ? "undone" : statusOn(person, id, log);
}

/** Gives the status of a change that a card says it made to a person. */
export const statusOfCardChange = (
  person: Person,
  id: string,
  { undoneIfMissing }: Pick<CardResult, "undoneIfMissing">,
): EntryStatus => statusForCard(person, id) ?? (undoneIfMissing ? "undone" : "unrecorded");

/**
 * Looks up a check in an NPC's records. It returns null if the NPC does not remember having it applied. The outcome is
 * missing where only the id is remembered, as for most of the no-op checks of earlier releases.
 */
export function recordedOutcome(
  log: Log,
  id: string,
  roller: string,
  about?: string | null,
): { outcome?: Outcome } | null {
  const entry = log.ownEntry(id);
  const noOps = noOpChecksBy(log, roller);
  if (!entry?.roll) {
    if (noOps?.ids.at(-1) === id) return { outcome: noOps.outcome };
    return entry || noOps?.ids.includes(id) ? {} : null;
  }
  const { roller: _roller, ...roll } = entry.roll;
  const subject = thirdParty({ about, roller }) ?? rollerIn(entry) ?? roller;
  const { degree } = standing(loadState(log.doc, subject), subject, rulesContext());
  const { from, to } = movesBySubject(entry).get(subject)?.[0] ?? { from: degree, to: degree };
  const favour = Object.values(roll.sources).reduce((sum, points) => sum + points, 0);
  return { outcome: { ...roll, favour, from, to, changed: !onlyMentions(entry), ...ruleSetField(ruleSetOf(entry)) } };
}

/** Tells whether the message's dice differ from those that a result was worked out from. */
function isRerolled(message: Message, request: CheckRequest, { outcome }: CardResult): boolean {
  const total = diceOn(message, request)?.total;
  return (
    outcome?.total !== undefined &&
    total !== undefined &&
    total !== outcome.total - outcome.trust - (outcome.crowd ?? 0)
  );
}

/**
 * Lists the rounds of a card that stand on an NPC, the latest first. Undo or Redo can bring one back beside a later
 * round that moved nothing, since the two share no chain. Only the one that moved something then counts.
 */
function roundsStanding(npc: Person, message: Message, roller: string): number[] {
  const rounds = roundsOn(npc, message, roller).filter(
    (round) => statusForCard(npc, changeIdOf(message, round)) === "stands",
  );
  if (rounds.length < 2) return rounds;
  const log = new Log(npc);
  const moving = rounds.filter((round) => !onlyMentions(log.ownEntry(changeIdOf(message, round)) ?? { parts: {} }));
  return moving.length > 0 ? moving : rounds;
}

/**
 * Gives a card's result for an NPC. The card is written after the NPC and may lag behind, so a round that stands in the
 * log overrules it.
 */
export function resultFor(message: Message, request: CheckRequest, npc: Person): CardResult | null {
  const onCard = resultOn(message, keyOf(npc));
  const { roller, about } = request;
  if (!roller || isEditedByPlayer(message)) return onCard;
  const standingRounds = roundsStanding(npc, message, roller);
  const [round] = standingRounds;
  const agreesWithLog = onCard?.status === "applied" && standingRounds.includes(onCard.round);
  if (round === undefined || agreesWithLog) return onCard;

  const recorded = unlessUnreadable(() => recordedOutcome(new Log(npc), changeIdOf(message, round), roller, about));
  const fromLog: CardResult = { round, status: "applied", ...recorded };
  // If the dice have changed since that round, a refusal on the card is about the new dice, and so is kept.
  return onCard?.code && isRerolled(message, request, fromLog) ? onCard : fromLog;
}

/** Says how a card stands on an NPC, or returns null if nothing has been done with it yet. */
export function cardStatus(message: Message, request: CheckRequest, npc: Person): CardStatus | null {
  const result = resultFor(message, request, npc);
  if (result?.status !== "applied") return result?.status ?? null;
  const { round, outcome } = result;
  const id = changeIdOf(message, round);

  // In earlier releases a check that changed nothing had no entry, and kept its status on its card.
  const status = outcome?.changed ? statusOfCardChange(npc, id, result) : (statusForCard(npc, id) ?? "stands");
  if (status !== "stands" && status !== "partlyUndone") return status;
  return isRerolled(message, request, result) ? "rerolled" : "applied";
}

/** Tells whether a roll counts already, so that Apply would count it twice. */
export const isCounted = (status: CardStatus | null): boolean => status === "applied" || status === "unrecorded";

const stillCounts = (log: Log, entry: LogEntry): boolean => isInForce(log, entry) && !log.takenBackBy(entry.id);

const followUpIn = (log: Log, id: string): LogEntry | null =>
  log.ownEntriesWith("parent", id).find((entry) => stillCounts(log, entry)) ?? null;

/** Finds the GM's backfire or step that is in force on the check with this id. */
export const followUpOn = (npc: Person, id: string): LogEntry | null => followUpIn(new Log(npc), id);

/** Finds the follow-up that has to be undone before a check that moved nothing. The two share no chain to say so. */
export function followUpInTheWay(log: Log, entry: LogEntry): LoggedChange | null {
  const followUp = entry.roll && onlyMentions(entry) ? followUpIn(log, entry.id) : null;
  return followUp && { log, id: followUp.id };
}

/**
 * Lists the rounds in which a card has been applied to an NPC, the latest first. They are read from the NPC, since a
 * player can edit the card.
 */
export function roundsOn(npc: Person, message: Message, roller: string): number[] {
  const log = new Log(npc);
  const ids = [...log.idsStartingWith(changeIdOf(message, 0)), ...(noOpChecksBy(log, roller)?.ids ?? [])];
  return ids.flatMap((id) => roundOf(message, id) ?? []).sort((a, b) => b - a);
}

/**
 * Lists the ids of those checks, and of their follow-ups, that are still in force on an NPC. They come in the order in
 * which to take them back: each follow-up before its check.
 */
export function checkChangesInForce(npc: Person, ids: readonly string[]): string[] {
  const log = new Log(npc);
  return ids.flatMap((id) => {
    const entry = log.ownEntry(id);
    const followUp = followUpOn(npc, id);
    const inForce = followUp ? [followUp.id] : [];
    if (entry && stillCounts(log, entry)) inForce.push(id);
    return inForce;
  });
}
