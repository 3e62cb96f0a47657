// Finds the Undo target of each Undo button: the change that a click on it would take back.
import { enqueue } from "../../host/queue.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { isOnChain, type LogEntry, narrowed, type Scope } from "../../rules/log/entry.ts";
import { detailPath, subjectOf } from "../../rules/log/records.ts";
import { requireGm } from "../commit/permission.ts";
import type { Progress } from "../commit/turns.ts";
import { latestEntry } from "../commit/undoable.ts";
import { type AffinityDocument, keyOf, liveOrArchivedAt } from "../flags/documents.ts";
import { loadState } from "../load.ts";
import { Log } from "../log/log.ts";
import { canRedo, documentsChangedBy } from "./status.ts";
import { redoChange, type RedoResult, undoChange, type UndoResult } from "./undo.ts";
import { requireUndoable } from "./whole.ts";

/** The change that an Undo button points at. */
export interface UndoTarget {
  entry: LogEntry;
  /** The document that the entry was found on. */
  doc: AffinityDocument;
  /** The documents to undo the change on. */
  docs: AffinityDocument[];
  reason: string;
  /** Whether the party may know the reason. */
  shared: boolean;
  /** For a button that stands beside only some of what the change touched, the records that it reaches. */
  scope?: Scope;
}

/** Gives the target for one document's part in a change. */
export function undoTargetOnDocument(doc: AffinityDocument, id: string): UndoTarget | null {
  const log = new Log(doc);
  const entry = log.ownEntry(id);
  return entry && { entry, doc, docs: [doc], reason: log.reason(id), shared: log.reasonRecord(id)?.shared === true };
}

/** Gives the target for a change on some of its documents. Null if there are none. */
export function undoTargetAcross(docs: AffinityDocument[], id: string): UndoTarget | null {
  const target = docs[0] && undoTargetOnDocument(docs[0], id);
  return target ? { ...target, docs } : null;
}

/** Gives the target for the whole of a change that a document has a part in. */
export function undoTargetFor(doc: AffinityDocument, id: string): UndoTarget | null {
  const target = undoTargetOnDocument(doc, id);
  return target?.entry.multiDocument ? { ...target, docs: documentsChangedBy(id, doc) } : target;
}

/** A part of a document that has Undo and Redo buttons of its own, such as one relation. They reach nothing else. */
export interface UndoPlace {
  doc: AffinityDocument;
  /** The subjects of the relations that it has. With none, it has only details. */
  subjects: readonly string[];
  scope: Scope;
}

/** Gives the place that is a document's relations toward some subjects, under any key that they have had. */
export function relationsPlace(doc: AffinityDocument, subjects: readonly string[]): UndoPlace {
  const log = new Log(doc);
  const keys = subjects.flatMap((subject) => log.keysOf(subject));
  return { doc, subjects, scope: (path) => keys.includes(subjectOf(path) ?? "") };
}

export const defaultPlace = (doc: AffinityDocument): UndoPlace => ({
  doc,
  subjects: [],
  scope: (path) => path === detailPath("default"),
});

export const detailsPlace = (doc: AffinityDocument): UndoPlace => ({
  doc,
  subjects: [],
  scope: (path) => path.startsWith("details/"),
});

function targetIn({ doc, subjects, scope }: UndoPlace, entry: LogEntry | null | undefined): UndoTarget | null {
  const target = entry && undoTargetOnDocument(doc, entry.id);
  if (!target) return null;
  const reason = new Log(doc).reasonRecord(entry.id, ...(subjects.length > 0 ? subjects : [null]));
  return { ...target, scope, reason: reason?.text ?? "", shared: reason?.shared === true };
}

/** Gives the target for the latest change in a place. */
export const undoTargetIn = (place: UndoPlace): UndoTarget | null =>
  targetIn(place, latestEntry(place.doc, place.subjects, place.scope));

/** Gives the target for the change that was last undone in a place, if nothing has been changed there since. */
export function redoTargetIn(place: UndoPlace): UndoTarget | null {
  const log = new Log(place.doc);
  for (const entry of log.entries(undefined, (id) => log.mayBeRedone(id))) {
    const isHere = Object.keys(entry.parts).some(place.scope);
    if (isHere && log.isOwn(entry) && canRedo(entry.id, [place.doc], place.scope)) return targetIn(place, entry);
  }
  return null;
}

/** Finds a target's documents as they are now. One may have been deleted, or made again, since the target was found. */
export const currentDocumentsOf = ({ docs }: UndoTarget): AffinityDocument[] =>
  docs.flatMap((doc) => (doc.pack ? doc : (liveOrArchivedAt(keyOf(doc)) ?? [])));

/** Takes back what a target points at. Unlike the API, which tells its caller whom it has left, it never halves a merge. */
export async function undoAt(target: UndoTarget, progress?: Progress): Promise<UndoResult> {
  const { entry, scope } = target;
  const docs = currentDocumentsOf(target);
  if (!scope) requireUndoable(entry.id, docs);
  return undoChange(entry.id, docs, { scope, progress });
}

/** Puts back what a target points at. */
export const redoAt = ({ entry, docs, scope }: UndoTarget, progress?: Progress): Promise<RedoResult> =>
  redoChange(entry.id, docs, { scope, progress });

/** Undoes the latest change to one relation, and nothing else that the change touched. */
export const undoLatest = (doc: AffinityDocument, subject: string): Promise<UndoResult> =>
  // Two quick calls take back two changes, so the second waits to see what the first has left.
  enqueue(`undo ${keyOf(doc)}`, async () => {
    requireGm();
    const target = await enqueue(keyOf(doc), async () => {
      // This throws if the relation cannot be read.
      loadState(doc, subject);
      return undoTargetIn(relationsPlace(doc, [subject]));
    });
    if (!target) throw new Refusal("nothingToUndo");
    return undoAt(target);
  });

/** Lists the changes in force in a place, newest first, from the latest back to the one with this id. */
export function changesBackTo(place: UndoPlace, id: string): UndoTarget[] {
  const log = new Log(place.doc);
  const targets: UndoTarget[] = [];
  for (const entry of log.entries(undefined, (other) => log.timestampOf(other) >= log.timestampOf(id))) {
    const here = narrowed(entry, (path) => place.scope(path) && !entry.parts[path]?.adopted);
    const target = log.isOwn(entry) && log.chainPositions(here).some(isOnChain) && targetIn(place, entry);
    if (target) targets.push(target);
    if (entry.id === id) break;
  }
  return targets;
}
