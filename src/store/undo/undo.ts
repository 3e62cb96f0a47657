// Undoes and redoes a change. Whether either is allowed on a document is decided in `store/commit/undoable.ts`, since a
// commit has to ask that too.
import { getOrCompute } from "../../host/caches.ts";
import { notify, runAndReport } from "../../host/notify.ts";
import { joinFirstSentences, t } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { Refusal, type RefusalCode } from "../../rules/basics/refusal.ts";
import type { Scope } from "../../rules/log/entry.ts";
import { failureLine } from "../commit/bulk.ts";
import { requireGm } from "../commit/permission.ts";
import {
  type Attempt,
  type CommitJob,
  type Failure,
  followersFirst,
  isFailedWrite,
  type Progress,
  runTurns,
  tokensFirst,
} from "../commit/turns.ts";
import { type AffinityDocument, isArchived, keyOf, liveDocumentAt, liveOrArchivedAt } from "../flags/documents.ts";
import { Log } from "../log/log.ts";
import { deleteCreatedDocuments, recreateDocuments } from "./created.ts";
import { dependentsOf, documentsChangedBy, isDeed, standingDependentsOf } from "./status.ts";
import { cutShortIntentsOf, markBlankDocuments, reopenIntentsOf, setAside } from "./unfinished.ts";
import { requireRedoable } from "./whole.ts";

export interface UndoResult {
  id: string;
  undone: AffinityDocument[];
  /** The documents on which the change is still in force, because a later change blocks it or the write failed. */
  left: AffinityDocument[];
  /** A sentence for each of those, and for each document that the change created and that has been kept. */
  problems: string[];
}

export interface RedoResult extends Omit<UndoResult, "undone"> {
  redone: AffinityDocument[];
}

export interface ReplayOptions {
  progress?: Progress | undefined;
  /** Limits it to some of the change's records. Without this, it reaches all of them. */
  scope?: Scope | undefined;
}

/** What undoing or redoing a change, and those that belong to it, has come to. */
class Tally {
  readonly changed = new Set<AffinityDocument>();
  /** Each document is named once, for the first change that failed on it. */
  readonly #failures = new Map<AffinityDocument, Failure>();
  readonly #direction: "undo" | "redo";
  /** Why there was nothing to do on the first document where that was so. */
  #whyNothing: unknown;

  constructor(direction: "undo" | "redo") {
    this.#direction = direction;
  }

  get #nothingToDo(): RefusalCode {
    return this.#direction === "undo" ? "nothingToUndo" : "nothingToRedo";
  }

  add({ changes, failed }: Attempt): void {
    for (const { doc } of changes) this.changed.add(doc);
    for (const failure of failed) {
      if (peek(failure.error, "code") === this.#nothingToDo) this.#whyNothing ??= failure.error;
      else getOrCompute(this.#failures, failure.doc, () => failure);
    }
  }

  /**
   * Tells the user who has been left as they were: as an error if a write failed, and otherwise as a warning.
   *
   * @throws {Refusal} If nothing was changed. The first failure is thrown, so the caller reports that one.
   */
  report(): Pick<UndoResult, "left" | "problems"> {
    const left = [...this.#failures.values()].sort(
      (a, b) => Number(isFailedWrite(b.error)) - Number(isFailedWrite(a.error)),
    );
    const problems = left.map(failureLine);
    const told = this.changed.size > 0 ? problems : problems.slice(1);
    const text = t(`${this.#direction}.left`, { names: joinFirstSentences(told) });
    if (told.length > 0) notify(isFailedWrite(left[0]?.error) ? "error" : "warn", text);
    if (this.changed.size === 0) throw left[0]?.error ?? this.#whyNothing ?? new Refusal(this.#nothingToDo);
    return { left: left.map(({ doc }) => doc), problems };
  }
}

/** Undoes or redoes one change on some documents. A deed may reach hundreds of actors, so they are one update. */
function replay(
  id: string,
  docs: readonly AffinityDocument[],
  job: Omit<CommitJob, "doc">,
  progress: Progress | undefined,
): Promise<Attempt> {
  const jobs = docs.map((doc) => ({ ...job, doc }));
  if (!isDeed(id, docs)) return runTurns(tokensFirst(jobs), { id, progress });
  // A deed is undone in the opposite order to the one in which it was stored.
  const turns = followersFirst(jobs);
  return runTurns(job.undo ? turns.reverse() : turns, { id, progress, inOneUpdate: true });
}

async function undoOn(
  id: string,
  given: readonly AffinityDocument[],
  { progress, scope }: ReplayOptions,
): Promise<UndoResult> {
  requireGm();
  const intents = scope ? [] : cutShortIntentsOf([id, ...dependentsOf(id, given, true)]);
  const blank = await markBlankDocuments(intents);
  const docs = [...given, ...blank];
  if (docs.length === 0 && intents.length > 0) {
    await setAside(intents);
    return { id, undone: [], left: [], problems: [] };
  }

  const tally = new Tally("undo");
  for (const dependent of standingDependentsOf(id, docs, !scope)) {
    const job = { undo: [dependent], undoneWith: id, scope };
    tally.add(await replay(dependent, documentsChangedBy(dependent), job, progress));
  }
  tally.add(await replay(id, docs, { undo: [id], scope }, progress));
  const { left, problems } = tally.report();
  const undone = [...tally.changed];
  const kept = scope ? [] : await deleteCreatedDocuments(id, undone);
  await runAndReport(() => setAside(intents, blank));
  return { id, undone, left, problems: [...problems, ...kept] };
}

/** The Undos that this client has under way, by the change's id. */
const running = new Map<string, Promise<UndoResult>>();

/**
 * Undoes a change on each document where no later change is in force on its records, and tells the user whom it has
 * left. Calling it again finishes what a failed write left. The changes that belong to it, such as a deed's news, are
 * undone first. Undoing all of an import deletes the actors and factions that it created.
 *
 * @throws {Refusal} If the change could not be undone on any document.
 */
export function undoChange(
  id: string,
  given: readonly AffinityDocument[] = documentsChangedBy(id),
  options: ReplayOptions = {},
): Promise<UndoResult> {
  const undoing = undoOn(id, given, options);
  const forget = (): unknown => running.get(id) === undoing && running.delete(id);
  running.set(id, undoing);
  undoing.then(forget, forget);
  return undoing;
}

/** Undoes a change that one document has a part in, on every document that it touched. */
export const undoFrom = (doc: AffinityDocument, id: string): Promise<UndoResult> =>
  undoChange(id, documentsChangedBy(id, doc));

/**
 * Puts an undone change back on each document where nothing has been changed since, and tells the user whom it has left.
 * Documents that the Undo deleted come back under their old ids, and whatever was undone along with it is redone too.
 *
 * @throws {Refusal} If the change could not be redone on any document.
 */
export async function redoChange(
  id: string,
  given: readonly AffinityDocument[] = documentsChangedBy(id),
  { progress, scope }: ReplayOptions = {},
): Promise<RedoResult> {
  requireGm();
  const undoing = running.get(id);
  if (undoing) {
    // That Undo may still be about to delete what this would put back.
    await Promise.allSettled([undoing]);
    const current = given.flatMap((doc) => liveOrArchivedAt(keyOf(doc)) ?? []);
    return redoChange(id, current, { progress, scope });
  }
  requireRedoable(id, given);
  await recreateDocuments(given);
  const docs = given.map((doc) => (isArchived(doc) && liveDocumentAt(doc.id)) || doc);

  const tally = new Tally("redo");
  tally.add(await replay(id, docs, { redo: id, scope }, progress));
  const dependents = tally.changed.size > 0 ? dependentsOf(id, docs, !scope) : [];
  for (const dependent of dependents) {
    const undoneAlong = documentsChangedBy(dependent).filter(
      (doc) => new Log(doc).ownEntry(dependent)?.undoneWith === id,
    );
    tally.add(await replay(dependent, undoneAlong, { redo: dependent, scope }, progress));
  }
  const report = tally.report();
  await runAndReport(() => reopenIntentsOf([id, ...dependents]));
  return { id, redone: [...tally.changed], ...report };
}
