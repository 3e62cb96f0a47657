// Gives a document the records and the log of another: one in a backup, or an earlier identity of the same person.
//
// A record that has no history here yet is adopted with its chain, so that it reads, and can be undone, just as it did
// where it came from. Where the document has a history of its own, that stays, and the other's entries are history only.
import { unlessRefused } from "../../rules/basics/refusal.ts";
import {
  chainedPaths,
  type EntryStatus,
  isOnChain,
  type LogEntry,
  narrowed,
  type RecordChange,
} from "../../rules/log/entry.ts";
import type { RecordPath, StoredRecord } from "../../rules/log/records.ts";
import { allPathsIn, recordAt } from "../records/read.ts";
import { kindAt } from "../schemas/kinds.ts";
import { ADOPTIONS } from "../schemas/own-kinds.ts";
import { type KeyMap, rekeyEntry, rekeyPath, rekeyValue } from "../schemas/rekey.ts";
import type { FlagsLog, Log } from "./log.ts";

/** A document's records and entries, away from any document. Each entry comes with its status where it was. */
export interface Story {
  records: Record<RecordPath, StoredRecord>;
  entries: { entry: LogEntry; status: EntryStatus }[];
}

/** Notes which parts of a partly undone entry are not in force, since it may arrive as history only, on no chain. */
function withOffParts(log: FlagsLog, entry: LogEntry): LogEntry {
  if (entry.status || log.status(entry) !== "partlyUndone") return entry;
  const parts = Object.entries(entry.parts).map(([path, { off, ...part }]): [RecordPath, RecordChange] => [
    path,
    isOnChain(log.positionOn(path, entry)) ? part : { ...part, off: true },
  ]);
  return { ...entry, parts: Object.fromEntries(parts) };
}

/** Reads all of a story that can be read from some flags, oldest entry first. Local kinds of record are left out. */
export function storyIn(flags: unknown, log: FlagsLog): Story {
  const travels = (path: RecordPath): boolean => !kindAt(path)?.isLocal;
  const records: Story["records"] = {};
  for (const path of allPathsIn(flags).filter(travels)) {
    const record = unlessRefused(
      () => recordAt(flags, path),
      () => null,
    );
    if (record) records[path] = record;
  }
  const entries = [...log.entries()]
    .filter(({ on }) => on !== null)
    .map(({ via, ...entry }) => ({
      entry: withOffParts(log, narrowed(entry, travels)),
      status: log.status(entry),
    }));
  return { records, entries: entries.reverse() };
}

/** Gives a story with new keys for everyone in it. */
export const rekeyStory = ({ records, entries }: Story, newKeyOf: KeyMap): Story => ({
  records: Object.fromEntries(
    Object.entries(records).map(([path, record]) => [
      rekeyPath(path, newKeyOf),
      { ...record, value: rekeyValue(path, record.value, newKeyOf) },
    ]),
  ),
  entries: entries.map(({ entry, status }) => ({ entry: rekeyEntry(entry, newKeyOf), status })),
});

/** What a change adopts: records with their chains, and the entries that the document lacks. */
export interface Adoption {
  records: Record<RecordPath, StoredRecord>;
  entries: LogEntry[];
}

/** Tells whether a record's latest change, if it has any, was made on some other document. Only then can it adopt a chain. */
const hasNoHistory = (log: Log | null, path: RecordPath): boolean => !log?.ownEntry(log.latestIdOn(path) ?? "");

/** Tells whether a log has no entry for a change, or only the copy that a duplicate has of another document's. */
function isMissingFrom(log: Log | null, { id, on }: LogEntry): boolean {
  const here = log?.entry(id);
  return !here || (here.on !== on && !log?.isOwn(here));
}

/**
 * Works out how much of a story a document can adopt. Without a log, the document is yet to be made. Only the records
 * that `isWanted` accepts are adopted, and the caller decides what to do about the rest.
 */
export function planAdoption(log: Log | null, story: Story, isWanted: (path: RecordPath) => boolean): Adoption {
  const missing = story.entries.filter(({ entry }) => isMissingFrom(log, entry));
  const missingIds = new Set(missing.map(({ entry }) => entry.id));
  const isAdoptable = (path: RecordPath, { last }: StoredRecord): boolean =>
    missingIds.size > 0 && isWanted(path) && hasNoHistory(log, path) && (last === null || missingIds.has(last));
  const records = Object.fromEntries(
    Object.entries(story.records).filter(([path, record]) => isAdoptable(path, record)),
  );

  const entries = missing.map(({ entry, status }) => {
    // An earlier adoption cannot be taken back from inside a later one.
    const isAdoption = entry.cause === "samePerson" || ADOPTIONS.path(entry.id) in entry.parts;
    // A backup leaves out a record whose every change has been undone, and there is then no chain to keep.
    const keepsChain = (path: RecordPath): boolean => path in records || (entry.undone && !(path in story.records));
    const keepsChains = !isAdoption && chainedPaths(entry).every(keepsChain);
    return keepsChains ? entry : { ...entry, status };
  });
  return { records, entries };
}

/**
 * Gives what is left of an adoption when its turn comes, which may be long after it was planned. A record that has had a
 * change here keeps it. An entry that has arrived meanwhile is not brought again, since Undo would then hide it, and a
 * record whose chain starts there is only put in place.
 */
export function stillToAdopt(log: Log, planned: Adoption | undefined): Adoption {
  const entries = (planned?.entries ?? []).filter((entry) => isMissingFrom(log, entry));
  const brought = new Set<string | null>(entries.map(({ id }) => id));
  const records = Object.entries(planned?.records ?? {})
    .filter(([path]) => hasNoHistory(log, path))
    .map(([path, record]) => [path, brought.has(record.last) ? record : { ...record, last: null }] as const);
  return { entries, records: Object.fromEntries(records) };
}
