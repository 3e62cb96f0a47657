// Runs the writes of one change to many documents, in turns. `bulk.ts` is the way in.
import { orThrow, Refusal } from "../../rules/basics/refusal.ts";
import { type AffinityDocument, isActor, isArchived, isJournal, tokenOf } from "../flags/documents.ts";
import { type Change, type Commands, commit, commitInOneUpdate, type CommitOptions } from "./commit.ts";

/** One document's part in a change. */
export interface CommitJob extends Pick<
  CommitOptions,
  "cause" | "put" | "award" | "mentions" | "adopt" | "undo" | "undoneWith" | "redo" | "scope" | "names" | "audience"
> {
  doc: AffinityDocument;
  /** If this is a function, it is called when the job's turn comes. */
  commands?: Commands;
}

export interface Failure {
  doc: AffinityDocument;
  error: unknown;
}

export type Progress = (done: number, total: number) => void;

export interface TurnOptions extends Pick<
  CommitOptions,
  "id" | "cause" | "time" | "reason" | "multiDocument" | "once" | "parent" | "unlessStored"
> {
  progress?: Progress | undefined;
  /** Stores each turn's world actors in one update. A failed write then holds up all later turns. */
  inOneUpdate?: boolean | undefined;
}

/** What one attempt has stored, and what it has not. */
export interface Attempt {
  /** The changes that stored something, in the order in which they did. */
  changes: Change[];
  failed: Failure[];
}

const WRITES_AT_ONCE = 8;

/** The update that stores a job together with others of its turn, while it is under way. */
type Batches = Map<CommitJob, ReturnType<typeof commitInOneUpdate>>;

interface Run extends Attempt {
  /** The options that every job's commit gets. */
  shared: CommitOptions;
  onJobDone: () => void;
  /**
   * The documents that must not be written in this attempt, each with the error that is the cause. A failed write to
   * anything but a token holds up no document in particular, and is kept under `undefined`.
   */
  heldUp: Map<AffinityDocument | null | undefined, unknown>;
}

export const isWorldActor = (doc: AffinityDocument): boolean => isActor(doc) && !doc.isToken && !doc.pack;

/** Tells whether an error is a write that the server did not accept, which may succeed if it is tried again. */
export const isFailedWrite = (error: unknown): boolean => error instanceof Refusal && error.code === "writeFailed";

/** Takes jobs until none is waiting. It commits each, or takes its result from its batch, and notes how that went. */
async function workThrough(run: Run, waiting: Iterable<CommitJob>, batches: Batches): Promise<void> {
  for (const job of waiting) {
    const { doc, commands = [], ...jobOptions } = job;
    const batch = batches.get(job);
    try {
      if (run.heldUp.has(doc)) throw run.heldUp.get(doc);
      const change = batch
        ? orThrow((await batch).get(doc))
        : await commit(doc, commands, { ...run.shared, ...jobOptions });
      if (change && (change.changed || job.undo || job.redo)) run.changes.push(change);
    } catch (error) {
      run.failed.push({ doc, error });
      // The token's actor has to wait too. Otherwise the retry would move the token on from its actor's new degree.
      if (isFailedWrite(error)) run.heldUp.set(tokenOf(doc)?.baseActor, error);
    }
    run.onJobDone();
  }
}

/** Starts the updates that each store many of a turn's jobs: one for the archive, and perhaps one for world actors. */
function startBatches(run: Run, jobs: readonly CommitJob[], inOneUpdate: boolean): Batches {
  const batches: Batches = new Map();
  if (inOneUpdate && run.heldUp.size > 0) {
    const [error] = run.heldUp.values();
    for (const { doc } of jobs) run.heldUp.set(doc, error);
    return batches;
  }
  for (const belongs of inOneUpdate ? [isArchived, isWorldActor] : [isArchived]) {
    const together = jobs.filter(({ doc }) => belongs(doc));
    if (together.length === 0) continue;
    const batch = commitInOneUpdate(together.map((job) => ({ ...run.shared, ...job })));
    // A failed batch is reported by each job that awaits it, so it must not count as an unhandled rejection meanwhile.
    batch.catch(() => null);
    for (const job of together) batches.set(job, batch);
  }
  return batches;
}

/** Makes one attempt at some turns. Each turn's jobs see what the turns before it have stored. */
export async function runTurns(turns: readonly (readonly CommitJob[])[], options: TurnOptions): Promise<Attempt> {
  const { progress, inOneUpdate = false, ...shared } = options;
  const total = turns.flat().length;
  let done = 0;
  function onJobDone(): void {
    done += 1;
    progress?.(done, total);
  }
  const run: Run = { shared, onJobDone, changes: [], failed: [], heldUp: new Map() };
  for (const jobs of turns) {
    const batches = startBatches(run, jobs, inOneUpdate);
    // The workers share one iterator, so each takes the next job that nobody has started.
    const waiting = jobs.values();
    await Promise.all(Array.from({ length: WRITES_AT_ONCE }, () => workThrough(run, waiting, batches)));
  }
  return { changes: run.changes, failed: run.failed };
}

/** Sorts jobs into two turns, since a token that follows its actor would move twice if the actor were written first. */
export const tokensFirst = (jobs: readonly CommitJob[]): CommitJob[][] => [
  jobs.filter(({ doc }) => tokenOf(doc)),
  jobs.filter(({ doc }) => !tokenOf(doc)),
];

/**
 * Sorts jobs into three turns: tokens, then actors, then factions. Each is then written before what it follows, and so
 * moves from where it stood.
 */
export function followersFirst(jobs: readonly CommitJob[]): CommitJob[][] {
  const tokens = jobs.filter(({ doc }) => tokenOf(doc));
  const actors = jobs.filter(({ doc }) => !isJournal(doc) && !tokenOf(doc));
  return [tokens, actors, jobs.filter(({ doc }) => isJournal(doc))];
}
