// Reads and validates a document's records.
import { dequal } from "dequal";
import { isPlainObject, peek } from "../../host/unknown-values.ts";
import { Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import {
  attitudePath,
  effectiveValues,
  followsActor,
  type RecordPath,
  type Records,
  type StoredRecord,
  subjectOf,
} from "../../rules/log/records.ts";
import { type AffinityDocument, isArchived, isJournal } from "../flags/documents.ts";
import { baseDocumentOf, baseFlags, keysAt, ownFlags } from "../flags/flags.ts";
import { unpackRecord } from "../schemas/entries.ts";
import { isTokenKey } from "../schemas/keys.ts";
import { allKinds, keysIn, kindAt, recordGroups } from "../schemas/kinds.ts";
import { lastKnownName, subjectsIn } from "./raw-flags.ts";

/** Tells whether a top-level flag is one that holds records or entries. */
export const holdsRecords = (name: string): boolean => name === "log" || recordGroups().has(name);

/** Tells whether a value can be read as a group of records. A missing group can. */
export const isGroup = (value: unknown): boolean => value == null || isPlainObject(value);

/**
 * Reads one record. Null if there is none.
 *
 * @throws {Refusal} If it is damaged, or newer.
 */
export const recordAt = (flags: unknown, path: RecordPath): StoredRecord | null =>
  unpackRecord(path, peek(flags, ...path.split("/")));

/** Tells whether a path is that of one record, and not of a group of them. One of no known kind counts as a record. */
export function isWholePath(path: RecordPath): boolean {
  const kind = kindAt(path);
  return kind ? keysIn(path).length >= kind.keys.length : path.includes("/");
}

/** Lists the paths of the records below a prefix, such as `lies` or `lies/<subject>`. */
export function pathsUnder(flags: unknown, prefix: RecordPath): RecordPath[] {
  const names = prefix.split("/");
  if (isWholePath(prefix)) return peek(flags, ...names) == null ? [] : [prefix];
  if (!isGroup(peek(flags, ...names))) throw new Refusal("damagedData");
  return keysAt(flags, ...names).flatMap((key) => pathsUnder(flags, `${prefix}/${key}`));
}

/** Lists the paths of all the records in some flags, leaving out any group that is damaged. */
export const allPathsIn = (flags: unknown): RecordPath[] =>
  keysAt(flags)
    .filter((group) => recordGroups().has(group))
    .flatMap((group) =>
      unlessRefused(
        () => pathsUnder(flags, group),
        () => [],
      ),
    );

/**
 * Reads the records at some paths.
 *
 * @throws {Refusal} If any is damaged, or newer.
 */
export function recordsAt(flags: unknown, paths: readonly RecordPath[]): Record<RecordPath, StoredRecord> {
  const records: Record<RecordPath, StoredRecord> = {};
  for (const path of paths) {
    const record = recordAt(flags, path);
    if (record) records[path] = record;
  }
  return records;
}

const relationRecords = (flags: unknown, subject: string): Record<RecordPath, StoredRecord> =>
  recordsAt(flags, [attitudePath(subject), ...pathsUnder(flags, `lies/${subject}`)]);

/**
 * Reads one of a document's own records. The GM can edit a setting or a faction's name in Foundry's own windows.
 * Foundry's value then wins, and the record's chain ends, so that Undo cannot overwrite the edit.
 */
export function ownRecord(doc: AffinityDocument, path: RecordPath): StoredRecord | null {
  const record = recordAt(ownFlags(doc), path);
  const value = isJournal(doc) ? kindAt(path)?.inFoundry?.read(doc, keysIn(path)) : undefined;
  return value === undefined || dequal(value, record?.value) ? record : { value, last: null };
}

export interface ParsedRecords {
  records: Records;
  /** Each subject's last known name. */
  names: Record<string, string>;
  /** Relations that are damaged or from a newer version. They are left exactly as they are. */
  unreadable: Record<string, Refusal>;
}

/**
 * Reads the details and some relations from raw flags, which may be a document's or a file's.
 *
 * @throws {Refusal} If a record that every relation depends on cannot be read.
 */
export function readFlags(flags: unknown, subjects: readonly string[] = subjectsIn(flags)): ParsedRecords {
  const parsed: ParsedRecords = { records: { own: {}, actorValues: null }, names: {}, unreadable: {} };
  if (flags == null) return parsed;
  if (!isGroup(flags) || !Object.entries(flags).every(([name, group]) => isGroup(group) || !holdsRecords(name)))
    throw new Refusal("damagedData");
  const own = recordsAt(flags, pathsUnder(flags, "details"));
  parsed.records.own = own;
  for (const subject of subjects) {
    unlessRefused(
      () => Object.assign(own, relationRecords(flags, subject)),
      (refusal) => {
        parsed.unreadable[subject] = refusal;
      },
    );
    const name = lastKnownName(flags, subject);
    if (name) parsed.names[subject] = name;
  }
  return parsed;
}

/** Lists the subjects that a document has any record of. For an unlinked token that includes its actor's. */
export const storedSubjects = (doc: AffinityDocument): string[] => [
  ...new Set([...subjectsIn(baseFlags(doc)), ...subjectsIn(ownFlags(doc))]),
];

/** Reads a document's details, its relations toward some subjects, and any other records that are named. */
export function readRecords(
  doc: AffinityDocument,
  subjects: readonly string[],
  others: readonly RecordPath[] = [],
): ParsedRecords {
  const parsed = readFlags(ownFlags(doc), subjects);
  const { records } = parsed;
  const keptByFoundry = isJournal(doc) ? allKinds().filter(({ inFoundry }) => inFoundry?.field) : [];
  for (const path of [...others, ...keptByFoundry.map(({ name }) => name)]) {
    const record = subjectOf(path) === null ? ownRecord(doc, path) : null;
    if (record) records.own[path] = record;
  }
  // A token whose actor is missing still follows it, and finds nothing there.
  if (!baseDocumentOf(doc) && !(isArchived(doc) && isTokenKey(doc.id))) return parsed;

  // The actor's relations are read even where the token has its own, since a change may make the token follow again.
  const onActor = readFlags(
    baseFlags(doc),
    subjects.filter((subject) => !parsed.unreadable[subject]),
  );
  const followed = others.filter((path) => subjectOf(path) === null && kindAt(path)?.tokenFollows);
  Object.assign(onActor.records.own, recordsAt(baseFlags(doc), followed));
  records.actorValues = effectiveValues(onActor.records);
  for (const [subject, refusal] of Object.entries(onActor.unreadable))
    if (followsActor(records, attitudePath(subject))) parsed.unreadable[subject] = refusal;
  return { ...parsed, names: { ...onActor.names, ...parsed.names } };
}
