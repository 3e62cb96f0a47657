// Finishes a change to many documents that was cut short, from its intent.
import { dequal } from "dequal";
import { runAndReport } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { attitudePath, type RecordContent, type RecordPath } from "../../rules/log/records.ts";
import { features } from "../features.ts";
import { type AffinityDocument, isJournal, keyOf, liveOrArchivedAt } from "../flags/documents.ts";
import { ownFlags } from "../flags/flags.ts";
import { Log } from "../log/log.ts";
import { recordAt } from "../records/read.ts";
import { awaitWrite } from "../records/write.ts";
import { keysIn, kindAt } from "../schemas/kinds.ts";
import { type KeyMap, rekeyPath, rekeyValue } from "../schemas/rekey.ts";
import { attempt, type BulkJob, type BulkResult, conclude, isRunningHere, whileRunning } from "./bulk.ts";
import { closeIntent, type Intent, openIntents, type PlannedJob, type Signature } from "./intents.ts";
import { requireGm } from "./permission.ts";
import type { Progress } from "./turns.ts";
import { isInForce } from "./undoable.ts";

/** Tells whether an intent's job has been stored, even if it has been undone since. */
export function isJobDone({ options, timestamp }: Intent, job: PlannedJob): boolean {
  const doc = liveOrArchivedAt(job.doc);
  const log = doc && new Log(doc);
  const entry = log?.ownEntry(options.id);
  return !!log && !!entry && (entry.timestamp >= timestamp || isInForce(log, entry));
}

/** Leaves out of a job whatever would overwrite a change that has been made since its intent was stored. */
function withoutOutdated({ timestamp }: Intent, job: PlannedJob): PlannedJob {
  const doc = liveOrArchivedAt(job.doc);
  if (!doc) return job;
  const log = new Log(doc);
  const isCurrent = (path: RecordPath): boolean => log.timestampOf(log.latestIdOn(path)) <= timestamp;
  const current = <T>(records: Record<RecordPath, T> = {}): Record<RecordPath, T> =>
    Object.fromEntries(Object.entries(records).filter(([path]) => isCurrent(path)));
  // A step is taken from wherever the relation stands by now, but a degree that is set would replace it.
  const commands = (job.commands ?? []).filter((command) => {
    if (command.type === "traits") return Object.keys(command.traits).every((trait) => isCurrent(`details/${trait}`));
    return command.type !== "set" || isCurrent(attitudePath(command.subject));
  });
  return {
    ...job,
    commands,
    put: current(job.put),
    adopt: job.adopt && { ...job.adopt, records: current(job.adopt.records) },
  };
}

/** Gives a job with the keys of whom its people have been merged into since it was planned. */
function withCurrentKeys(job: PlannedJob): PlannedJob {
  // A backup's history names people as they were, and so stays with whom it was for.
  if (job.adopt) return job;
  const current: KeyMap = (key) => features().currentKeyOf(key);
  const commands = job.commands?.map((command) =>
    "subject" in command && command.subject ? { ...command, subject: current(command.subject) } : command,
  );
  const put = Object.entries(job.put ?? {}).map(([path, content]): [RecordPath, RecordContent] =>
    kindAt(path)?.isHistory
      ? [path, content]
      : [rekeyPath(path, current), { ...content, value: rekeyValue(path, content.value, current) }],
  );
  const award = job.award && {
    ...job.award,
    subjects: job.award.subjects.map(current),
    party: job.award.party.map(current),
  };
  return { ...job, doc: current(job.doc), ...(commands && { commands }), award, put: Object.fromEntries(put) };
}

/** Gives the jobs that are left of an intent, as they are to be done now. */
function jobsLeft(intent: Intent): BulkJob[][] {
  const { turns, options } = intent;
  if (options.replan !== undefined)
    return features()
      .replan(options.replan)
      .map((turn) => turn.filter(({ doc }) => !isJobDone(intent, { doc: keyOf(doc) })));
  return turns.map((turn) =>
    turn.filter((job) => !isJobDone(intent, job)).map((job) => withoutOutdated(intent, withCurrentKeys(job))),
  );
}

/** Saves each setting that a change has stored its entry for, and that still has its earlier value in Foundry. */
async function saveLostSettings(doc: AffinityDocument, id: string): Promise<void> {
  const entry = new Log(doc).ownEntry(id);
  for (const [path, { before }] of Object.entries(entry?.undone ? {} : (entry?.parts ?? {}))) {
    const { read, save } = kindAt(path)?.inFoundry ?? {};
    const value = save && recordAt(ownFlags(doc), path)?.value;
    if (save && value != null && dequal(read?.(doc, keysIn(path)), before?.value))
      await awaitWrite(doc.name, save(value, keysIn(path)));
  }
}

/**
 * Does the rest of a change that was cut short. Nothing that has been stored is done again.
 *
 * @throws {Refusal} If the change has been finished or undone already.
 */
export const finishChange = (id: string, progress?: Progress): Promise<BulkResult> =>
  enqueue(`finish ${id}`, async () => {
    requireGm();
    const intent = openIntents()
      .find((open) => open.id === id)
      ?.read();
    if (!intent) throw new Refusal("nothingToFinish");
    const { key, turns, options } = intent;
    const left = jobsLeft(intent);
    const changedEarlier = turns
      .flat()
      .filter((job) => isJobDone(intent, job))
      .flatMap(({ doc }) => liveOrArchivedAt(doc) ?? []);
    return whileRunning(key, async () => {
      for (const journal of changedEarlier.filter(isJournal)) await saveLostSettings(journal, id);
      const result = await conclude(
        key,
        options,
        await attempt(left, { ...options, progress, unlessStored: true }),
        changedEarlier,
      );
      // Two GMs who redid the change at once have each opened its intent again.
      const twins = openIntents().filter(
        (other) => other.key !== key && other.id === id && other.read().timestamp === intent.timestamp,
      );
      for (const twin of result.isUnfinished ? [] : twins) await runAndReport(() => closeIntent(twin.key));
      return result;
    });
  });

/** Finds the intent of a change on this topic that was cut short. */
export const unfinishedOn = (topic: string): Intent | undefined =>
  openIntents()
    .filter(({ key }) => !isRunningHere(key))
    .map(({ read }) => read())
    .find(({ options }) => options.signature?.topic === topic);

/**
 * Finishes a change that was cut short, if this asks for it again. Null if nothing on its topic is unfinished.
 *
 * @throws {Refusal} If something else is, since making both could move someone twice.
 */
export function finishIfAskedAgain({ topic, details }: Signature, progress?: Progress): Promise<BulkResult> | null {
  const options = unfinishedOn(topic)?.options;
  if (!options) return null;
  if (details !== undefined && details !== options.signature?.details) throw new Refusal("unfinished");
  return finishChange(options.id, progress);
}

/** Tells whether a change has been cut short, or is still under way on another GM's client. */
export const isCutShort = (id: string): boolean =>
  openIntents().some((open) => open.id === id && !isRunningHere(open.key));
