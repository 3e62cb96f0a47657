// Gives a document that is in the world the records that it had before it was deleted or overwritten.
import { dequal } from "dequal";
import { notify } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { shortListText, t } from "../../host/text.ts";
import { isPlainObject, peek } from "../../host/unknown-values.ts";
import { features } from "../features.ts";
import { type AffinityDocument, keyOf, liveDocumentAt } from "../flags/documents.ts";
import { keysAt, ownFlags, storedFlags } from "../flags/flags.ts";
import { FlagsLog } from "../log/log.ts";
import { convertFlags, STAMP } from "../migrations/convert.ts";
import { writeFlags } from "../records/write.ts";
import { kindAt } from "../schemas/kinds.ts";
import { formatOfLeaf, leavesOf } from "../schemas/leaves.ts";
import { aboutArchived, archiveContents, removeFromArchive } from "./items.ts";

/** A change is stamped by its own client's clock, which may be this far behind. */
const CLOCK_SKEW_MS = 30_000;

/** Tells whether flags lack anything that earlier ones had, or have it in an older format. The module deletes nothing. */
export function hasLostFlags(earlier: unknown, later: unknown): boolean {
  return Object.entries(leavesOf(earlier)).some(([path, leaf]) => {
    const now = peek(later, ...path.split("."));
    return leaf !== null && (now === undefined || Number(formatOfLeaf(now)) < Number(formatOfLeaf(leaf)));
  });
}

/**
 * Makes a test of whether a record in a document's `current` flags has had a change since the real time `since`, or an
 * Undo, which some `kept` flags do not know of. The test takes the record's dotted path.
 */
export function newerThanKept(key: string, current: unknown, kept: unknown, since: number): (path: string) => boolean {
  const log = new FlagsLog(current, key);
  const keptLog = new FlagsLog(kept, key);
  const isRecent = (timestamp: unknown): boolean => Number(timestamp) > since - CLOCK_SKEW_MS;

  function isChanged(names: readonly string[]): boolean {
    const last = peek(current, ...names, 0, "last");
    return typeof last === "string" && peek(kept, "log", last) == null && isRecent(log.ownEntry(last)?.timestamp);
  }

  function isUndone(names: readonly string[]): boolean {
    if (peek(kept, ...names, 0, "last") === undefined) return false;
    const path = names.join("/");
    // Redo leaves a null in place of the mark, so an entry with neither has never been undone.
    const wasNeverUndone = (id: string): boolean =>
      peek(kept, "log", id, "change", 0, "on") === key && peek(kept, "log", id, "undone") === undefined;
    return keptLog.idsOn(path).some((id) => peek(current, "log", id, "redo", path) != null && wasNeverUndone(id));
  }

  /** Judges an archived document's record by that document's own log. A path with no `part` is of a removed item. */
  function isNewerInArchive([itemKey = "", part, ...names]: readonly string[]): boolean {
    if (part === undefined) return isRecent(peek(current, "archive", itemKey, "about", 0, "at"));
    const flagsIn = (journalFlags: unknown): unknown => peek(journalFlags, "archive", itemKey, part);
    return newerThanKept(itemKey, flagsIn(current), flagsIn(kept), since)(names.join("."));
  }

  return (path) => {
    const names = path.split(".");
    return names[0] === "archive" ? isNewerInArchive(names.slice(1)) : isChanged(names) || isUndone(names);
  };
}

/**
 * Writes kept flags over a document's, and resolves to whether any was missing. Whatever the document has beside them
 * stays, and so does a record that has been changed here since the real time `since`. It waits for this client's
 * changes to the document, and to each archived document that the flags hold.
 *
 * `fields` are those that the document had along with the flags. One that goes with a record, as a faction's name does,
 * is put back when that record is.
 */
export const putFlagsBack = (
  doc: AffinityDocument,
  kept: unknown,
  since: number,
  fields: { name?: string } = {},
): Promise<boolean> =>
  enqueue([keyOf(doc), ...keysAt(kept, "archive")], async () => {
    const stored = storedFlags(doc);
    const current = isPlainObject(stored) ? convertFlags(stored, keyOf(doc)) : {};
    const isNewerHere = newerThanKept(keyOf(doc), current, kept, since);
    const differs = ([path, leaf]: [string, unknown]): boolean =>
      !dequal(peek(stored, ...path.split(".")) ?? null, leaf);
    const missing = Object.entries(leavesOf(kept)).filter((leaf) => !isNewerHere(leaf[0]) && differs(leaf));
    if (missing.length === 0) return false;
    // What came in may be in an older format, and must be converted before the stamp says that it needs no converting.
    const converted = Object.entries(leavesOf(current)).filter(
      ([path, leaf]) => differs([path, leaf]) && peek(kept, ...path.split(".")) === undefined,
    );
    const fieldsOfMissing = missing.map(([path]) => kindAt(path.replaceAll(".", "/"))?.inFoundry?.field);
    const keptFields = Object.entries(fields).filter(([name]) => fieldsOfMissing.some((field) => field === name));
    const patch = { ...Object.fromEntries([...converted, ...missing]), ...STAMP };
    await writeFlags(doc, patch, Object.fromEntries(keptFields));
    return true;
  });

/** Puts the archive's records back on every document that is in the world again, and takes them out of the archive. */
export async function returnArchivedRecords(): Promise<void> {
  const returned: string[] = [];
  const names: string[] = [];
  try {
    for (const archived of archiveContents()) {
      const doc = liveDocumentAt(archived.id);
      if (!doc) continue;
      const { at = 0, why } = aboutArchived(archived);
      // Undo archives what it is about to delete, and Redo takes that out again.
      if (why === "undone") continue;
      if (await putFlagsBack(doc, ownFlags(archived), at)) names.push(features().nameOf(doc));
      if (liveDocumentAt(archived.id)) returned.push(archived.id);
    }
  } finally {
    if (names.length > 0) notify("info", t("archive.putBack", { names: shortListText(names) }));
    await removeFromArchive(returned);
  }
}
