// The changes that were cut short, by a refused write, a reload or a GM who dropped out, and what Undo and Redo do to them.
import type { Cause } from "../../rules/basics/causes.ts";
import { removeFromArchive } from "../archive/items.ts";
import { isRunningHere, resolveJob } from "../commit/bulk.ts";
import { isJobDone } from "../commit/finish.ts";
import { closeIntent, markIntent, type OpenIntent, openIntents, undoneIntents } from "../commit/intents.ts";
import { runTurns } from "../commit/turns.ts";
import { type AffinityDocument, archivedAt, keyOf } from "../flags/documents.ts";
import { keysAt, ownFlags } from "../flags/flags.ts";
import { documentsChangedBy, standsOnAny } from "./status.ts";

export interface UnfinishedChange {
  id: string;
  cause: Cause | undefined;
  reason: string;
  /** The name of the GM who began it. */
  by: string;
  /** On how many documents it has been stored, and of how many. */
  done: number;
  total: number;
}

/** Lists the changes that this GM can finish or undo. One that another GM is still online with is theirs to deal with. */
export function unfinishedChanges(): UnfinishedChange[] {
  const offered = openIntents().filter(
    ({ key, user }) => game.user.isGM && !isRunningHere(key) && (user === game.user || !user.active),
  );
  return offered.map(({ id, user, read }) => {
    const intent = read();
    const { cause, reason = "" } = intent.options;
    const jobs = intent.turns.flat();
    return {
      id,
      cause,
      reason,
      by: user.name,
      done: jobs.filter((job) => isJobDone(intent, job)).length,
      total: jobs.length,
    };
  });
}

/** Finds the intents of those of some changes that were cut short. */
export const cutShortIntentsOf = (ids: readonly string[]): OpenIntent[] =>
  openIntents().filter(({ id, key }) => ids.includes(id) && !isRunningHere(key));

/** Gives changes that were cut short an entry on each document that they made and left blank, so that Undo deletes it. */
export async function markBlankDocuments(intents: readonly OpenIntent[]): Promise<AffinityDocument[]> {
  const marked: AffinityDocument[] = [];
  for (const intent of intents.map(({ read }) => read())) {
    const blank = intent.turns.flat().filter((job) => job.isNew && !isJobDone(intent, job));
    const jobs = blank.flatMap(({ doc }) => resolveJob({ doc, isNew: true }));
    const { id, cause } = intent.options;
    const { changes, failed } = await runTurns([jobs], { id, cause, multiDocument: true });
    if (failed[0]) throw failed[0].error;
    for (const { doc } of changes) marked.push(doc);
  }
  return marked;
}

/**
 * Ends the offer to finish some changes, once they are undone. An intent is kept if a Redo could bring part of its change
 * back. The `blank` documents are not kept for that, since finishing the change makes them again.
 */
export async function setAside(intents: readonly OpenIntent[], blank: readonly AffinityDocument[] = []): Promise<void> {
  const hasNoOtherStory = (key: string): boolean => {
    const archived = archivedAt(key);
    return !!archived && keysAt(ownFlags(archived), "log").length === 1;
  };
  await removeFromArchive(blank.map(keyOf).filter(hasNoOtherStory));
  for (const intent of intents)
    await (documentsChangedBy(intent.id).length > 0 ? markIntent(intent, true) : closeIntent(intent.key));
}

/** Offers some changes to be finished again, if they were undone while unfinished and have now been redone. */
export async function reopenIntentsOf(ids: readonly string[]): Promise<void> {
  for (const intent of undoneIntents())
    if (ids.includes(intent.id) && standsOnAny(intent.id, documentsChangedBy(intent.id)))
      await markIntent(intent, false);
}
