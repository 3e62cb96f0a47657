// Rolls Chemistry for a whole crowd at once.
import { ruleSet } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { ruleSetField } from "../../rules/sets/in-use.ts";
import { type BulkResult, commitAll, withFailures } from "../../store/commit/bulk.ts";
import { dryRun } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import type { CommitJob, Failure, Progress } from "../../store/commit/turns.ts";
import type { Conclusion } from "../../store/features.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { type FirstImpressionRoll, firstImpressionsOn } from "../chat/card-data.ts";
import { warnOfBeauty } from "../settings/data-paths.ts";
import {
  impressionSubject,
  poolToward,
  postToGms,
  recordChemistryMeetings,
  rollPool,
  shiftIn,
  subjectFields,
  typedBeauty,
} from "./first-impressions.ts";

/** What follows a crowd's writes: its card, with these rolls. */
export interface CrowdEnding {
  type: "crowd";
  rolls: FirstImpressionRoll[];
}

/** Notes the meetings, and posts a card for the rolls that are stored and on no card yet. */
export async function concludeCrowd(ending: CrowdEnding, { id, changed }: Conclusion): Promise<void> {
  const onCards = game.messages.contents.flatMap((message) => {
    const posted = firstImpressionsOn(message);
    return posted && !(posted instanceof Refusal) && posted.id === id ? posted.rolls.map(({ holder }) => holder) : [];
  });
  const unposted = new Set(changed);
  for (const holder of onCards) unposted.delete(holder);
  const rolls = ending.rolls.filter(({ holder }) => unposted.has(holder));
  await recordChemistryMeetings(rolls);
  if (rolls.length > 0)
    await postToGms({ id, rolls, ...ruleSetField(ruleSet()) }, t("meeting.crowd", { count: rolls.length }));
}

/** Rolls Chemistry for every pair that has none yet, as one change with one card. */
export async function rollChemistryForCrowd(
  npcs: readonly Person[],
  others: readonly Person[],
  bothWays: boolean,
  progress?: Progress,
): Promise<BulkResult> {
  requireGm();
  const directions = npcs.map((npc) => [npc, others] as const);
  if (bothWays) directions.push(...others.map((other) => [other, npcs] as const));
  const jobs: CommitJob[] = [];
  const unrolled: Failure[] = [];
  const rolls: FirstImpressionRoll[] = [];

  for (const [person, subjects] of directions) {
    try {
      const rolled: (Omit<FirstImpressionRoll, "shift"> & { score: number })[] = [];
      for (const subject of subjects) {
        const key = impressionSubject(person, subject);
        if (subject === person || loadState(person, key).relations[key]?.chemistry != null) continue;
        const [, faces] = await rollPool(poolToward(subject), "blind");
        rolled.push({ ...faces, holder: keyOf(person), subject: key });
      }
      const commands = rolled.map(({ subject, score }) => ({ type: "rollChemistry", subject, score }) as const);
      const change = dryRun(person, commands);
      rolls.push(
        ...rolled.map((roll) => ({ ...roll, ...subjectFields(roll.subject), shift: shiftIn(change, roll.subject) })),
      );
      jobs.push({ doc: person, commands });
    } catch (error) {
      unrolled.push({ doc: person, error });
    }
  }

  const met = new Set(rolls.map(({ subject }) => subject));
  warnOfBeauty([...npcs, ...others].filter((person) => met.has(keyOf(person)) && typedBeauty(person) === null));

  const ending: CrowdEnding = { type: "crowd", rolls };
  return withFailures(await commitAll(jobs, { ending, progress }), unrolled);
}
