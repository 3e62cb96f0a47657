// Deletes the documents that an undone change made, and makes them again when it is redone.
import { MODULE } from "../../host/module.ts";
import { notify } from "../../host/notify.ts";
import { errorText, joinFirstSentences, t } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { aboutArchived, addToArchive, type NewArchiveItem, ON_PURPOSE, removeFromArchive } from "../archive/items.ts";
import { hasLostFlags } from "../archive/put-back.ts";
import { type ActorData, createDocuments } from "../commit/create.ts";
import { features } from "../features.ts";
import {
  type AffinityDocument,
  archivedAt,
  archiveItemAt,
  isActor,
  isArchived,
  isJournal,
  keyOf,
  liveDocumentAt,
  type Person,
} from "../flags/documents.ts";
import { keysAt, ownFlags } from "../flags/flags.ts";
import { removeModuleFolderIfEmpty } from "../records/folders.ts";
import type { Journal } from "../records/journals.ts";
import { factionIdIn, isFactionKey } from "../schemas/keys.ts";
import { kindAt } from "../schemas/kinds.ts";
import { CREATIONS } from "../schemas/own-kinds.ts";

/** Picks out the documents in the world that a change made. */
export const createdBy = (id: string, docs: readonly AffinityDocument[]): AffinityDocument[] =>
  docs.filter((doc) => !isArchived(doc) && keysAt(ownFlags(doc), "log", id).some((path) => kindAt(path) === CREATIONS));

function archiveItemFor(doc: Person | Journal): NewArchiveItem {
  const { flags, ...fields } = doc.toObject();
  const { [MODULE]: own, ...others } = flags;
  const source = JSON.stringify({ ...fields, flags: others });
  const about = isActor(doc) ? ({ role: "npc", img: doc.img } as const) : ({ role: "faction" } as const);
  return { key: keyOf(doc), flags: ownFlags(doc), about: { ...about, name: doc.name, why: "undone", source } };
}

/** Archives some documents and then deletes them, and resolves to a sentence on each that stays. */
async function deleteDocuments(docs: readonly (Person | Journal)[]): Promise<string[]> {
  const idsOf = (some: readonly AffinityDocument[]): string[] => some.flatMap(({ id }) => id ?? []);
  const failures: string[] = [];
  const note = (error: unknown): unknown => failures.push(errorText(error));
  try {
    await addToArchive(docs.map(archiveItemFor));
    await Promise.all([
      Actor.implementation.deleteDocuments(idsOf(docs.filter(isActor)), ON_PURPOSE).catch(note),
      JournalEntry.deleteDocuments(idsOf(docs.filter(isJournal)), ON_PURPOSE).catch(note),
    ]);
  } catch (error) {
    note(error);
  }
  // Another GM's write may have reached a document between its archiving and its deletion.
  const isBehind = (doc: Person | Journal): boolean =>
    !liveDocumentAt(keyOf(doc)) && hasLostFlags(ownFlags(doc), peek(archiveItemAt(keyOf(doc)), "flags"));
  await addToArchive(docs.filter(isBehind).map(archiveItemFor)).catch(note);
  const remaining = docs.filter((doc) => liveDocumentAt(keyOf(doc)));
  await removeFromArchive(remaining.map(keyOf).filter(archivedAt)).catch(note);
  await removeModuleFolderIfEmpty("Actor").catch(note);
  return [...failures, ...remaining.map(({ name }) => t("undo.notDeleted", { name }))];
}

/** Deletes those of the `undone` documents that the change made and nobody uses. Resolves to a sentence on each other. */
export async function deleteCreatedDocuments(id: string, undone: readonly AffinityDocument[]): Promise<string[]> {
  const created = createdBy(id, undone);
  if (created.length === 0) return [];
  // A document that the Undo has had to leave may still name those that it made.
  const { unused, kept } = features().sortCreated(id, created, true);
  const sentences = [...(await deleteDocuments(unused.filter((doc) => isActor(doc) || isJournal(doc)))), ...kept];
  if (sentences.length > 0) notify("warn", joinFirstSentences(sentences));
  return sentences;
}

/** Makes again, under their old ids, whichever of some documents an Undo has deleted. */
export async function recreateDocuments(docs: readonly AffinityDocument[]): Promise<void> {
  const deleted = docs.filter(isArchived).flatMap((doc) => {
    const { source, name } = aboutArchived(doc);
    return source ? { key: doc.id, name, source: JSON.parse(source) as ActorData } : [];
  });
  await createDocuments({
    actors: deleted.filter(({ key }) => !isFactionKey(key)).map(({ source }) => source),
    journals: deleted
      .filter(({ key }) => isFactionKey(key))
      .map(({ key, name, source }) => ({ id: factionIdIn(key), name, source, patch: {} })),
  });
}
