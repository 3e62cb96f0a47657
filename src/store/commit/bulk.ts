// Makes one change to many documents. Each document gets an entry of its own, and all the entries share one id.
//
// Which function to call:
// - `commitAll` for nearly everything. It orders the writes so that each document moves from where it stood.
// - `commitInTurns` to choose the order yourself, as when a faction must exist before anyone joins it.
// - `commit`, in `commit.ts`, for a change to one document.
//
// One document's failure does not stop the others. It is listed in the result, which the caller passes to
// `reportFailures` or `throwIfAnyFailed`. The change stores its intent first, so one that is cut short can be finished.
import { notify, runAndReport } from "../../host/notify.ts";
import { errorText, joinFirstSentences, t } from "../../host/text.ts";
import { Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import { features } from "../features.ts";
import { type AffinityDocument, isArchived, keyOf, liveOrArchivedAt } from "../flags/documents.ts";
import { CREATIONS } from "../schemas/own-kinds.ts";
import { type Change, newChangeId, resolveCommands, validateReason } from "./commit.ts";
import { createDocuments } from "./create.ts";
import { creationHashOf } from "./creation-hash.ts";
import { closeIntent, type Intent, type IntentOptions, openIntents, type PlannedJob, storeIntent } from "./intents.ts";
import { requireGm } from "./permission.ts";
import {
  type Attempt,
  type CommitJob,
  type Failure,
  isFailedWrite,
  type Progress,
  runTurns,
  tokensFirst,
} from "./turns.ts";

export interface BulkOptions extends IntentOptions {
  progress?: Progress | undefined;
}

/** A job for a document that exists, or by its key for one that the change is to make. */
export type BulkJob = CommitJob | PlannedJob;

export interface BulkResult {
  id: string;
  /** The documents on which something was stored. */
  changed: AffinityDocument[];
  /** What this attempt did to each of those that it wrote. */
  changes: Change[];
  /** A sentence for the user about each failure. */
  problems: string[];
  failed: Failure[];
  /** Whether something is left that `finishChange` can do. */
  isUnfinished: boolean;
}

/** Words a failure for the user. The document's name is put first, unless the error's text already has it. */
export function failureLine({ doc, error }: Failure): string {
  const name = features().nameOf(doc);
  const reason = errorText(error);
  const isNamed = error instanceof Refusal && error.details.name === name && reason.includes(name);
  return isNamed ? reason : t("bulk.failure", { name, reason });
}

const isPlanned = (job: BulkJob): job is PlannedJob => typeof job.doc === "string";

/** Gives a job as an intent stores it. Commands that depend on the state are worked out from the state as it is now. */
function planned(job: BulkJob): PlannedJob {
  if (isPlanned(job)) return job;
  const commands = unlessRefused(
    () => resolveCommands(job.commands ?? []),
    () => [],
  );
  return { ...job, doc: keyOf(job.doc), commands };
}

/** Finds a job's document. A new one is given the mark that tells Undo to delete it. */
export function resolveJob(job: BulkJob): CommitJob[] {
  if (!isPlanned(job)) return [job];
  const { isNew, ...rest } = job;
  const doc = liveOrArchivedAt(job.doc);
  if (!doc) return [];
  if (!isNew || isArchived(doc)) return [{ ...rest, doc }];
  const put = {
    ...job.put,
    ...features().firstRecordsOf(doc),
    ...CREATIONS.put(true, creationHashOf(doc, game.userId)),
  };
  return [{ ...rest, doc, put }];
}

/** The keys of the intents that this client is working on. */
const running = new Set<string>();

export const isRunningHere = (intentKey: string): boolean => running.has(intentKey);

/** Runs work on an intent, which meanwhile is not offered to be finished. */
export async function whileRunning<T>(key: string, work: () => Promise<T>): Promise<T> {
  running.add(key);
  try {
    return await work();
  } finally {
    running.delete(key);
    if (openIntents().some((open) => open.key === key)) features().afterCutShort();
  }
}

/** Makes a change's documents and stores its turns. It throws if it can store nothing at all. */
export async function attempt(turns: readonly (readonly BulkJob[])[], options: BulkOptions): Promise<Attempt> {
  const { create, isHandover, ending, signature, replan, ...turnOptions } = options;
  if (create) await createDocuments(create);
  const jobs = turns.map((turn) => turn.flatMap(resolveJob));
  if (!isHandover) return runTurns(jobs, turnOptions);
  const { changes, failed } = await runTurns(jobs.slice(0, 1), turnOptions);
  if (failed[0] && changes.length === 0) throw failed[0].error;
  if (failed[0]) return { changes, failed };
  const rest = await runTurns(jobs.slice(1), turnOptions);
  return { ...rest, changes: [...changes, ...rest.changes] };
}

/** Does what follows an attempt's writes, and closes the intent if nothing is left to do. */
export async function conclude(
  intentKey: string | null,
  { id, ending }: Intent["options"],
  { changes, failed }: Attempt,
  changedEarlier: readonly AffinityDocument[] = [],
): Promise<BulkResult> {
  const changed = [...new Set([...changedEarlier, ...changes.map(({ doc }) => doc)])];
  const problems = failed.map(failureLine);
  let isUnfinished = intentKey !== null && failed.some(({ error }) => isFailedWrite(error));
  try {
    const keys = { changed: changed.map(keyOf), failed: failed.map(({ doc }) => keyOf(doc)) };
    if (ending) await features().conclude(ending, { id, ...keys, isComplete: !isUnfinished });
  } catch (error) {
    problems.push(errorText(error));
    isUnfinished = true;
  }
  if (intentKey && !isUnfinished) await runAndReport(() => closeIntent(intentKey));
  return { id, changed, changes, problems, failed, isUnfinished };
}

/** Makes one change in turns, so that each turn's jobs see what the turns before it have stored. Only a GM may. */
export async function commitInTurns(
  turns: readonly (readonly BulkJob[])[],
  given: BulkOptions = {},
): Promise<BulkResult> {
  requireGm();
  validateReason(given.reason);
  const { progress, id = newChangeId(), multiDocument = turns.flat().length > 1, ...rest } = given;
  const options = { ...rest, id, multiDocument };
  const isOneWrite = turns.flat().length + Number(Boolean(options.ending)) <= 1 && !options.create;
  if (isOneWrite) return conclude(null, options, await attempt(turns, { ...options, progress }));

  const key = newChangeId();
  return whileRunning(key, async () => {
    // Making many documents can take seconds, before the first job is done.
    if (options.create) progress?.(0, turns.flat().length);
    await storeIntent({ key, timestamp: Date.now(), turns: turns.map((turn) => turn.map(planned)), options });
    const made = await attempt(turns, { ...options, progress, unlessStored: true }).catch(async (error: unknown) => {
      await runAndReport(() => closeIntent(key));
      throw error;
    });
    return conclude(key, options, made);
  });
}

/** Makes one change to many documents, each from where it stood. */
export const commitAll = (jobs: readonly CommitJob[], options?: BulkOptions): Promise<BulkResult> =>
  commitInTurns(tokensFirst(jobs), options);

/** Adds to a result the failures of documents that were left out before anything was written. */
export const withFailures = (result: BulkResult, failures: readonly Failure[]): BulkResult => ({
  ...result,
  failed: [...failures, ...result.failed],
  problems: [...failures.map(failureLine), ...result.problems],
});

/** Throws a result's first failure, if it has one. It suits a change to a few documents, which fails if any part does. */
export function throwIfAnyFailed(result: BulkResult): BulkResult {
  const [failure] = result.failed;
  if (failure) throw failure.error;
  reportFailures(result);
  return result;
}

/** Shows the user a result's failures, if it has any. */
export function reportFailures({ problems }: Pick<BulkResult, "problems">): void {
  if (problems.length > 0) notify("error", t("bulk.failed", { failures: joinFirstSentences(problems) }));
}
