// Writes records and log entries to a document's flags.
import { dequal } from "dequal";
import { MODULE } from "../../host/module.ts";
import { errorText, shortListText } from "../../host/text.ts";
import { isPlainObject, peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { LogEntry } from "../../rules/log/entry.ts";
import { attitudePath, type RecordPath, type StoredRecord, subjectOf } from "../../rules/log/records.ts";
import { type AffinityDocument, isArchived, isJournal, tokenOf, WORLD_JOURNAL_ID } from "../flags/documents.ts";
import { storedFlags } from "../flags/flags.ts";
import { STAMP } from "../migrations/convert.ts";
import { packEntry, packRecord, packUndoMark } from "../schemas/entries.ts";
import { keysIn, kindAt } from "../schemas/kinds.ts";
import { leavesOf, mapLeaves } from "../schemas/leaves.ts";

/** All that one change is about to store on one document. */
export interface PendingWrite {
  writes: Record<RecordPath, StoredRecord>;
  entry: LogEntry | null;
  /** Entries that were made elsewhere, and that the change brings to this document. */
  history: readonly LogEntry[];
  /** The entries to mark as undone, by id, each with the records that Redo would put back. */
  undone: Record<string, Record<RecordPath, StoredRecord>>;
  /** The id of the change that they are undone along with, if any. */
  undoneWith: string | undefined;
  /** The ids of the entries that stand again, and whose marks are to be cleared. */
  unmarked: readonly string[];
  /** Gives a subject's name, which is stored with the attitude in case the subject is deleted. */
  nameOf(subject: string): string | undefined;
}

/** Flags to write, by their dotted paths below the module's scope. */
export type Patch = Record<string, unknown>;

function patchFor({ writes, entry, history, undone, undoneWith, unmarked, nameOf }: PendingWrite): Patch {
  const patch: Patch = {};
  function addToLog(id: string, flags: Patch): void {
    for (const [key, flag] of Object.entries(flags)) patch[`log.${id}.${key}`] = flag;
  }
  for (const [path, record] of Object.entries(writes)) {
    const subject = subjectOf(path);
    const name = subject !== null && path === attitudePath(subject) && nameOf(subject);
    patch[path.replaceAll("/", ".")] = packRecord(record, name ? { name } : {});
  }
  for (const id of unmarked) addToLog(id, { undone: null });
  for (const added of entry ? [...history, entry] : []) addToLog(added.id, packEntry(added));
  for (const [id, redos] of Object.entries(undone)) addToLog(id, packUndoMark(redos, undoneWith));
  return patch;
}

/** Every update that the module makes has an option under its name, which may also carry something. */
const AS_OWN_WRITE = { [MODULE]: true };

export const isOwnWrite = (options: unknown): boolean => peek(options, MODULE) !== undefined;

/** Waits for a write, and turns its failure into a `writeFailed` refusal that names what was being written. */
export const awaitWrite = <T>(name: string, write: Promise<T>): Promise<T> =>
  write.catch((error: unknown) => {
    throw new Refusal("writeFailed", { name, reason: errorText(error) });
  });

/**
 * Completes a patch for a document. The first write stamps it with the format. A token's delta keeps only what differs
 * from its actor, so each of a token's records is given `own`, which makes it differ.
 */
function completed(doc: AffinityDocument, patch: Patch): Patch {
  const stamped = storedFlags(doc) == null ? { ...STAMP, ...patch } : patch;
  if (!tokenOf(doc)) return stamped;
  const asOwn = (leaf: unknown): unknown =>
    Array.isArray(leaf) && leaf.length === 1 && isPlainObject(leaf[0]) ? [{ ...leaf[0], own: true }] : leaf;
  return mapLeaves(stamped, asOwn);
}

function updateFor(doc: AffinityDocument, patch: Patch): object {
  const scope = isArchived(doc) ? `flags.${MODULE}.archive.${doc.id}.flags` : `flags.${MODULE}`;
  return Object.fromEntries(Object.entries(patch).map(([path, value]) => [`${scope}${path && "."}${path}`, value]));
}

/** Gives the document that is updated to write a document's flags. For an archived one, that is the world journal. */
const updatedFor = (doc: AffinityDocument): Actor.Implementation =>
  (isArchived(doc) ? game.journal.get(WORLD_JOURNAL_ID, { strict: true }) : doc) as Actor.Implementation;

/**
 * Tells whether a document already has all of a patch. Foundry gives the same answer when another module cancels an
 * update as when there was nothing to change, and this tells the two apart. The patch is compared as it would be
 * stored: as JSON, which leaves out a field that is undefined, and leaf by leaf, since Foundry merges objects.
 */
const isStored = (doc: AffinityDocument, patch: Patch): boolean =>
  Object.entries(leavesOf(JSON.parse(JSON.stringify(patch)))).every(([path, value]) =>
    dequal(peek(storedFlags(doc), ...path.split(".").filter(Boolean)) ?? null, value),
  );

/**
 * Writes flags, and any other fields of the document, in one update.
 *
 * @throws {Refusal} If the write fails, or another module cancels it.
 */
export async function writeFlags(
  doc: AffinityDocument,
  flags: Patch,
  fields: object = {},
  options: object = {},
): Promise<void> {
  const { name } = tokenOf(doc) ?? doc;
  const patch = completed(doc, flags);
  // The document's sheet shows none of the flags, and redrawing it would cost the user their place in its form.
  const update = updatedFor(doc).update(
    { ...updateFor(doc, patch), ...fields },
    { render: "name" in fields, ...AS_OWN_WRITE, ...options },
  );
  const updated = await awaitWrite(name, update);
  if (!updated && !isStored(doc, patch)) throw new Refusal("cancelled", { name });
}

/**
 * Writes the flags of many documents in one update, and resolves to those whose part was cancelled. They must all be
 * world actors, or all be in the archive.
 */
export async function writeFlagsInOneUpdate(
  given: readonly (readonly [AffinityDocument, Patch])[],
  options: object,
): Promise<AffinityDocument[]> {
  const patches = given
    .filter(([, patch]) => Object.keys(patch).length > 0)
    .map(([doc, patch]) => [doc, completed(doc, patch)] as const);
  const [first] = patches[0] ?? [];
  if (!first) return [];
  const updates = patches.map(([doc, patch]) => ({ _id: doc.id, ...updateFor(doc, patch) }));
  const names = shortListText(patches.map(([{ name }]) => name));
  const update: Promise<unknown> = isArchived(first)
    ? updatedFor(first).update(Object.fromEntries(updates.flatMap(({ _id, ...flags }) => Object.entries(flags))), {
        render: false,
        ...AS_OWN_WRITE,
      })
    : Actor.implementation.updateDocuments(updates, { render: false, ...AS_OWN_WRITE, ...options });
  const updated = new Set([await awaitWrite(names, update)].flat());
  return patches.filter(([doc, patch]) => !updated.has(updatedFor(doc)) && !isStored(doc, patch)).map(([doc]) => doc);
}

/** Stores the records of many documents in one update, as `writeFlagsInOneUpdate` does their flags. */
export const writeInOneUpdate = (
  pendingWrites: readonly (readonly [AffinityDocument, PendingWrite])[],
  options: object,
): Promise<AffinityDocument[]> =>
  writeFlagsInOneUpdate(
    pendingWrites.map(([doc, pending]) => [doc, patchFor(pending)]),
    options,
  );

/** Stores records, with their change's entry, in one update. `options` reach every client's hooks. */
export async function write(doc: AffinityDocument, pending: PendingWrite, options: object): Promise<void> {
  const patch = patchFor(pending);
  if (Object.keys(patch).length === 0) return;
  const inFoundry = Object.entries(isJournal(doc) ? pending.writes : {}).map(([path, { value }]) => ({
    ...kindAt(path)?.inFoundry,
    value,
    keys: keysIn(path),
  }));
  const fields = Object.fromEntries(
    inFoundry.flatMap(({ field, value }) => (field && value !== null ? [[field, value]] : [])),
  );
  const saveRecords = (): Promise<void> => writeFlags(doc, patch, fields, isArchived(doc) ? {} : options);

  async function saveSettings(): Promise<void> {
    for (const { save, value, keys } of inFoundry) if (save) await awaitWrite(doc.name, save(value, keys));
  }

  // Each setting is a separate write. A change stores its entry first, and an Undo its mark last. Whichever write
  // fails, a setting that has changed then has an entry in force, and can be undone.
  if (Object.keys(pending.undone).length === 0) {
    await saveRecords();
    await saveSettings();
  } else {
    await saveSettings();
    await saveRecords();
  }
}
