// Reads a guest's influence points and the attempts that made them, and lets the GM correct them.
import { cached, cachedByDocument } from "../../host/caches.ts";
import { notify } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { t } from "../../host/text.ts";
import { type ThresholdLine, thresholdsIn } from "../../rules/influence/profile.ts";
import { runningTotals } from "../../rules/influence/results.ts";
import { type Change, commitWithinQueue, newChangeId } from "../../store/commit/commit.ts";
import { isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { keysOfKind, recordValue } from "../../store/values.ts";
import { profileOf, type StoredLine } from "../facts/profile.ts";
import { documentsWith } from "../people/lists.ts";
import { nameOf } from "../visibility/names.ts";
import { type Attempt, INFLUENCE_EVENTS, type InfluenceEvent } from "./record-kinds.ts";

export interface CountedEvent extends InfluenceEvent {
  /** The key of its record. */
  id: string;
  /** The guest's points before and after it. */
  from: number;
  to: number;
}

/** Lists all that has moved a guest's points, oldest first. */
export const eventsOf = cachedByDocument((npc: Person): readonly CountedEvent[] => {
  const events = keysOfKind(npc, INFLUENCE_EVENTS, keyOf(npc)).flatMap((id) => {
    const event = recordValue(npc, INFLUENCE_EVENTS, keyOf(npc), id);
    return event ? { ...event, id } : [];
  });
  events.sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1));
  const totals = runningTotals(events);
  return events.map((event, index) => ({ ...event, from: totals[index - 1] ?? 0, to: totals[index] ?? 0 }));
});

export const influencePointsOf = (npc: Person): number => eventsOf(npc).at(-1)?.to ?? 0;

/** Gives the place of a new event, which is after all others even if another GM's clock is ahead. */
export const nextOrder = (npc: Person): number => Math.max(Date.now(), (eventsOf(npc).at(-1)?.order ?? 0) + 1);

export type AttemptOn = CountedEvent & { npc: Person; attempt: Attempt };

/** Lists the attempts that stand on anyone, oldest first. */
export const allAttempts = cached(["people", "tokens", "actorRecords"], (): readonly AttemptOn[] =>
  documentsWith(INFLUENCE_EVENTS)
    .filter(isActor)
    .flatMap((npc) => eventsOf(npc).flatMap(({ attempt, ...event }) => (attempt ? { ...event, npc, attempt } : [])))
    .sort((a, b) => a.order - b.order),
);

/** Lists the attempts in the encounter with this id, oldest first. Those on a guest who has left count too. */
export const attemptsIn = (encounter: string): AttemptOn[] =>
  allAttempts().filter(({ attempt }) => attempt.encounter === encounter);

/** Lists the thresholds that a guest's points pass on the way up from one total to another. */
export const thresholdsPassed = (npc: Person, from: number, to: number): (StoredLine & ThresholdLine)[] =>
  thresholdsIn(profileOf(npc)).filter(({ points }) => from < points && points <= to);

export const thresholdText = ({ points, text }: ThresholdLine): string =>
  t("record.fact", { label: t("influence.line.threshold", { points }), text });

/** Runs work that may move a guest's points, after any other on them, and tells this GM of each threshold that it passes. */
export const withThresholdsTold = <Result>(npc: Person, work: () => Promise<Result>): Promise<Result> =>
  enqueue(keyOf(npc), async () => {
    const before = influencePointsOf(npc);
    const result = await work();
    for (const threshold of thresholdsPassed(npc, before, influencePointsOf(npc)))
      notify("info", t("influence.reached", { name: nameOf(npc), threshold: thresholdText(threshold) }));
    return result;
  });

/** Moves a guest's points by hand, as for a gift or a blunder that took no roll. */
export const correctInfluence = (npc: Person, points: number): Promise<Change> =>
  withThresholdsTold(npc, () => {
    const id = newChangeId();
    const moves = points > 0 || influencePointsOf(npc) > 0;
    const put = moves ? INFLUENCE_EVENTS.put({ order: nextOrder(npc), points }, keyOf(npc), id) : {};
    return commitWithinQueue(npc, [], { id, cause: "influence", put });
  });
