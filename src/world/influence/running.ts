// Starts an influence encounter, changes its guests and its rounds, and ends it.
import { enqueue } from "../../host/queue.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import { requireInRange } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type Appearance, copyAppearance, withNameTold, withNameUntold } from "../../rules/knowledge/appearances.ts";
import { type BulkResult, commitAll, commitInTurns, throwIfAnyFailed } from "../../store/commit/bulk.ts";
import { type Change, commit, newChangeId } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import type { CommitJob } from "../../store/commit/turns.ts";
import type { Conclusion } from "../../store/features.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { ensureWorldJournal } from "../../store/records/journals.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import type { Notice } from "../chat/card-data.ts";
import { postOnce } from "../chat/post.ts";
import { introductionRecords, sightingBy } from "../knowledge/meet.ts";
import { party } from "../people/lists.ts";
import { isGone } from "../people/roles.ts";
import { encounterGuests, runningEncounter } from "../room/encounter.ts";
import { ENCOUNTER, type Encounter } from "../room/record-kinds.ts";
import { skipTime } from "../timers/passing-time.ts";
import { usualAppearance } from "../visibility/appearance.ts";
import { nameOf } from "../visibility/names.ts";
import { influencePointsOf, nextOrder, thresholdsPassed, thresholdText } from "./points.ts";
import { INFLUENCE_EVENTS } from "./record-kinds.ts";

export interface EncounterPlan extends Pick<Encounter, "rounds" | "seconds"> {
  guests: readonly Person[];
  /** The guests whose points start again from 0. The rest keep theirs. */
  restarted?: readonly Person[] | undefined;
  /** Whether the players are told the guests' names. Otherwise a guest whose name they lack is a stranger to them. */
  tellsNames?: boolean | undefined;
}

/** Gives how a guest will appear to the players: as they do already, if they are a guest, and else as the party sees them. */
export function guestAppearance(npc: Person, tellsName = false): Appearance {
  const present = encounterGuests().find((guest) => guest.npc === npc)?.as;
  const seen = present ?? sightingBy(party()[0] ?? null, npc) ?? withNameUntold(usualAppearance(npc));
  return tellsName ? withNameTold(seen) : copyAppearance(seen);
}

/** Runs a GM's change to the encounter after the earlier ones, since each starts from how it stands then. */
const inOrder = <Result>(work: () => Promise<Result>): Promise<Result> =>
  enqueue("encounter", async () => {
    requireGm();
    return work();
  });

function requireRunning(): Encounter {
  const encounter = runningEncounter();
  if (!encounter) throw new Refusal("noEncounter");
  return encounter;
}

function validatePlan({ guests, rounds, seconds }: EncounterPlan): void {
  if (!ruleSet().checks) throw new Refusal("noChecks");
  if (guests.length === 0) throw new Refusal("noGuests");
  requireInRange("guests", guests.length);
  requireInRange("rounds", rounds);
  requireInRange("seconds", seconds);
  for (const npc of guests) {
    requireNpc(npc);
    if (isGone(npc)) throw new Refusal("gone", { name: nameOf(npc) });
  }
}

/** Starts an encounter, or changes the one that is running. The party meets the guests, in the same change. */
export const saveEncounter = (plan: EncounterPlan): Promise<BulkResult> =>
  inOrder(async () => {
    validatePlan(plan);
    const { rounds, seconds, restarted = [], tellsNames } = plan;
    const journal = await ensureWorldJournal();
    const id = newChangeId();
    const running = runningEncounter();
    const guests = [...new Set(plan.guests)].map((npc) => ({ key: keyOf(npc), as: guestAppearance(npc, tellsNames) }));
    const round = Math.min(running?.round ?? 1, rounds);
    const lengths = running?.lengths?.slice(0, round - 1) ?? [];
    const encounter = { id: running?.id ?? id, guests, rounds, seconds, round, lengths };

    const sightings = Object.fromEntries(guests.map(({ key, as }) => [key, as]));
    const meetings = party().map((doc): CommitJob => ({ doc, put: introductionRecords(doc, sightings) }));
    const restarts = restarted
      .filter((npc) => plan.guests.includes(npc) && influencePointsOf(npc) > 0)
      .map((doc): CommitJob => {
        const event = { order: nextOrder(doc), points: 0, restarts: true } as const;
        return { doc, put: INFLUENCE_EVENTS.put(event, keyOf(doc), id) };
      });
    const jobs = [{ doc: journal, put: ENCOUNTER.put(encounter) }, ...meetings, ...restarts];
    const storing = jobs.filter(({ put = {} }) => Object.keys(put).length > 0);
    return commitAll(storing, { id, cause: running ? "encounterEdited" : "encounterStarted" });
  });

/** Goes on to the next round or back to the one before, and moves the clock by the length of the round between. */
export const moveRound = (way: 1 | -1): Promise<Change> =>
  inOrder(async () => {
    const encounter = requireRunning();
    const round = requireInRange("round", encounter.round + way, [1, encounter.rounds]);
    const { seconds, lengths = [] } = encounter;
    const put = ENCOUNTER.put({ ...encounter, round, lengths: way > 0 ? [...lengths, seconds] : lengths.slice(0, -1) });
    const change = await commit(await ensureWorldJournal(), [], { cause: "encounterEdited", put });
    await skipTime(way > 0 ? seconds : -(lengths.at(-1) ?? seconds));
    return change;
  });

/** What follows the end of an encounter: its summary. */
export interface EncounterEnding {
  type: "encounter";
  card: Extract<Notice, { type: "encounter" }>;
}

/** Posts the summary to the GMs, once. It tells of thresholds, so players are not sent it. */
export async function concludeEncounter({ card }: EncounterEnding, { changed }: Conclusion): Promise<void> {
  if (changed.length > 0) await postOnce(card);
}

/** Ends the encounter. The guests keep their points, and Undo opens it again. */
export const endEncounter = (): Promise<BulkResult> =>
  inOrder(async () => {
    const encounter = requireRunning();
    const id = newChangeId();
    const guests = encounterGuests().map(({ npc }) => ({ npc, key: keyOf(npc), points: influencePointsOf(npc) }));
    const lines = guests.map(({ npc, key, points }) => ({
      key,
      text: t("influence.result", { name: nameOf(npc), count: points }),
      notes: thresholdsPassed(npc, 0, points).map(thresholdText),
    }));
    const ending: EncounterEnding = {
      type: "encounter",
      card: { type: "encounter", id, rounds: encounter.round, lines },
    };
    const put = ENCOUNTER.put({ ...encounter, results: guests.map(({ key, points }) => ({ key, points })) });
    const job = { doc: await ensureWorldJournal(), put };
    return throwIfAnyFailed(await commitInTurns([[job]], { id, cause: "encounterEnded", ending }));
  });
