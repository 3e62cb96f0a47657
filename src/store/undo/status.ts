// Finds the documents that a change was made on, and tells whether it is still in force on them.
import { isDeedCause } from "../../rules/basics/causes.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { EntryStatus, Scope } from "../../rules/log/entry.ts";
import { attitudePath } from "../../rules/log/records.ts";
import { archivedDocuments } from "../archive/items.ts";
import { openIntents, undoneIntents } from "../commit/intents.ts";
import { isInForce, redoablePart, undoablePart } from "../commit/undoable.ts";
import { features } from "../features.ts";
import { type AffinityDocument, allTokens, keyOf } from "../flags/documents.ts";
import { deltaFlags, ownFlags } from "../flags/flags.ts";
import { hasEntryFor, takenFrom } from "../log/brought.ts";
import { Log } from "../log/log.ts";
import { moduleJournals } from "../records/journals.ts";

/** Finds every document that a change was made on. Passing one of them spares the search if the change touched no other. */
export function documentsChangedBy(id: string, oneOfThem?: AffinityDocument): AffinityDocument[] {
  if (oneOfThem && (oneOfThem.pack || !new Log(oneOfThem).ownEntry(id)?.multiDocument)) return [oneOfThem];
  const hasEntry = (doc: AffinityDocument): boolean => hasEntryFor(ownFlags(doc), doc, id);
  const tokens = allTokens().filter((token) => hasEntryFor(deltaFlags(token), token, id));
  const found = [
    ...[...game.actors, ...moduleJournals()].filter(hasEntry),
    ...tokens.flatMap(({ actor }) => actor ?? []),
    ...archivedDocuments().filter(hasEntry),
  ];
  const [first] = found;
  if (!first || new Log(first).ownEntry(id)?.multiDocument) return found;
  // Old data may not say whom a change to one person was made on, so that a duplicate of the actor seems to have it too.
  // The original is the older of the two, and comes first. An heir does have it, while Same person is only partly undone.
  return found.filter((doc) => doc === first || takenFrom(ownFlags(doc), id) === keyOf(first));
}

/** Gives a change's status on one document. Null if the document has no entry of its own for it. */
export function statusOn(doc: AffinityDocument, id: string, log = new Log(doc)): EntryStatus | null {
  const entry = log.ownEntry(id);
  return entry && log.status(entry);
}

/** Tells whether a change can be undone on at least one of some documents. */
export const canUndo = (id: string, docs: readonly AffinityDocument[]): boolean =>
  docs.some((doc) => !(undoablePart(new Log(doc), id) instanceof Refusal));

/** Tells whether a change can be redone on at least one of some documents. */
export const canRedo = (id: string, docs: readonly AffinityDocument[], scope?: Scope): boolean =>
  docs.some((doc) => {
    const log = new Log(doc);
    return log.mayBeRedone(id) && !(redoablePart(log, id, { scope }) instanceof Refusal);
  });

/** Tells whether a change is still in force on at least one of some documents. */
export const standsOnAny = (id: string, docs: readonly AffinityDocument[]): boolean =>
  docs.some((doc) => {
    const log = new Log(doc);
    const entry = log.ownEntry(id);
    return entry !== null && isInForce(log, entry);
  });

/** Lists the ids of the changes that belong to one, such as its news. One that was cut short is known by its intent. */
export function dependentsOf(id: string, docs: readonly AffinityDocument[], isWhole: boolean): string[] {
  const cutShort = isWhole
    ? [...openIntents(), ...undoneIntents()].filter(({ read }) => read().options.parent === id)
    : [];
  return [...new Set([...cutShort.map((intent) => intent.id), ...features().dependentsOf(id, docs, isWhole)])];
}

/** Lists those of them that are still in force anywhere. */
export const standingDependentsOf = (id: string, docs: readonly AffinityDocument[], isWhole = true): string[] =>
  dependentsOf(id, docs, isWhole).filter((dependent) => standsOnAny(dependent, documentsChangedBy(dependent)));

/** Tells whether Undo has anything left to take back of a change: the change itself, or one that belongs to it. */
export const hasPartInForce = (id: string, docs: readonly AffinityDocument[]): boolean =>
  standsOnAny(id, docs) || standingDependentsOf(id, docs).length > 0;

/** Tells whether a change is the latest on a document's attitude toward a subject. */
export const isLatestOn = (doc: AffinityDocument, subject: string, id: string): boolean =>
  new Log(doc).latestIdOn(attitudePath(subject)) === id;

/** Tells whether a change is a deed, or resolved one of a deed's delayed effects. */
export const isDeed = (id: string, [doc]: readonly AffinityDocument[]): boolean =>
  doc !== undefined && isDeedCause(new Log(doc).ownEntry(id)?.cause);
