// Completes the Undo of a merge or a restore that another GM's write has crossed. That write was made from a record which
// had been adopted, and so brings its chain back. The chain's entries are hidden by then, so no Undo could reach it.
import { MODULE } from "../../host/module.ts";
import { runAndReport } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { peek } from "../../host/unknown-values.ts";
import type { RecordPath, StoredRecord } from "../../rules/log/records.ts";
import { archivedDocuments } from "../archive/items.ts";
import { eventsOption } from "../commit/events.ts";
import { features } from "../features.ts";
import { type AffinityDocument, allTokens, archivedAt, keyOf, liveOrArchivedAt } from "../flags/documents.ts";
import { keysAt, ownFlags, storedDeltaFlags, storedFlags } from "../flags/flags.ts";
import { broughtBy, isHidden } from "../log/brought.ts";
import { Log } from "../log/log.ts";
import { moduleJournals } from "../records/journals.ts";
import { lastKnownName } from "../records/raw-flags.ts";
import { ownRecord } from "../records/read.ts";
import { write } from "../records/write.ts";
import { ADOPTIONS } from "../schemas/own-kinds.ts";

/** Lists the records that are on a chain which an adoption brought, although that has been undone. */
const pathsLeftBy = (flags: unknown, id: string): RecordPath[] =>
  keysAt(flags, "log", id).filter((path) => {
    const part = peek(flags, "log", id, path, 0);
    const last = peek(part, "adopted") && peek(flags, ...path.split("/"), 0, "last");
    // A duplicate may have had the same chain before the adoption, and Undo has then rightly given that back.
    if (typeof last !== "string" || last === peek(part, "after")) return false;
    return isHidden(flags, last) && broughtBy(flags, last).includes(id);
  });

/** Lists the ids of the undone adoptions that have left a record behind. It validates nothing. */
const crossedUndosIn = (flags: unknown): string[] =>
  keysAt(flags, ADOPTIONS.name).filter(
    (id) => peek(flags, ADOPTIONS.name, id, 0, "value") !== true && pathsLeftBy(flags, id).length > 0,
  );

/** Puts back the records that an undone adoption has left behind, and keeps what they hold now for its Redo. */
const completeUndo = (key: string, id: string): Promise<void> =>
  enqueue(key, async () => {
    const doc = liveOrArchivedAt(key);
    const entry = doc && new Log(doc).ownEntry(id);
    if (!doc || !entry?.undone) return;
    const writes: Record<RecordPath, StoredRecord> = {};
    const redos: Record<RecordPath, StoredRecord> = {};
    for (const path of pathsLeftBy(ownFlags(doc), id)) {
      const part = entry.parts[path];
      const record = ownRecord(doc, path);
      if (!part?.before || !record?.last) continue;
      writes[path] = { ...part.before, last: part.previousId };
      redos[path] = record;
    }
    if (Object.keys(writes).length === 0) return;
    const nameOf = (subject: string): string | undefined =>
      features().subjectName(subject) ?? lastKnownName(ownFlags(doc), subject);
    await write(
      doc,
      { writes, entry: null, history: [], undone: { [id]: redos }, undoneWith: entry.undoneWith, unmarked: [], nameOf },
      eventsOption([{ id, doc, events: [] }]),
    );
  });

function completeUndosOn(docs: readonly AffinityDocument[]): void {
  for (const doc of docs)
    for (const id of crossedUndosIn(storedFlags(doc))) void runAndReport(() => completeUndo(keyOf(doc), id));
}

/** Call this when a document's flags have been updated. An update of the world journal may reach archived documents too. */
export function completeCrossedUndos(doc: AffinityDocument, changed: object): void {
  if (!game.user.isActiveGM || doc.pack) return;
  completeUndosOn([doc, ...keysAt(changed, "flags", MODULE, "archive").flatMap((key) => archivedAt(key) ?? [])]);
}

/** Call this when this client may have become the active GM's, since the one before may have left before completing one. */
export function completeAllCrossedUndos(): void {
  if (!game.user.isActiveGM) return;
  const tokens = allTokens().filter((token) => crossedUndosIn(storedDeltaFlags(token)).length > 0);
  const actors = [...game.actors, ...tokens.flatMap(({ actor }) => actor ?? [])];
  completeUndosOn([...actors, ...moduleJournals(), ...archivedDocuments()]);
}
