// Converts log entries to and from their stored form. An entry's header, each of its parts and its Undo mark are stored
// separately. When two clients apply one card at once, their writes then merge, and no chain loses a part that it runs
// through.
import * as v from "valibot";
import { isPlainObject, peek } from "../../host/unknown-values.ts";
import { DEFAULT_RULE_SET } from "../../rules/sets/in-use.ts";
import { orThrow, Refusal } from "../../rules/basics/refusal.ts";
import {
  ENTRY_STATUSES,
  type EntryStatus,
  type LogEntry,
  movesBySubject,
  type RecordChange,
} from "../../rules/log/entry.ts";
import {
  attitudePath,
  detailPath,
  FOLLOWS_ACTOR,
  type RecordPath,
  type StoredRecord,
} from "../../rules/log/records.ts";
import { validateValue } from "./kinds.ts";
import { CHANGE_FIELDS, type CopiedEntry, MoveSchema } from "./own-kinds.ts";
import { anyKey, changeId, optionalTrue, unwrap, wrap } from "./schemas.ts";

/** The fields of a header that link an entry to others. `LogEntry` says what each means. */
export const LINK_FIELDS = { parent: v.optional(changeId), once: v.optional(changeId), takenFrom: v.optional(anyKey) };

/** An entry's header, stored under `change`. `on` is the key of its document, and `wide` is `multiDocument`. */
const HeaderSchema = v.object({
  ...CHANGE_FIELDS,
  ...LINK_FIELDS,
  on: v.string(),
  wide: v.optional(v.boolean(), false),
  via: v.optional(v.array(changeId)),
  status: v.optional(v.picklist(ENTRY_STATUSES)),
});

/** A stored record. `last` is the id of its latest change, and `follows` says that a token takes its actor's value. */
const RecordSchema = v.object({
  value: v.optional(v.unknown(), null),
  follows: optionalTrue,
  last: v.optional(changeId),
});

/**
 * Validates a stored record and converts it. Null if there is none.
 *
 * @throws {Refusal} If it is damaged, or newer.
 */
export function unpackRecord(path: RecordPath, raw: unknown): StoredRecord | null {
  const parsed = orThrow(unwrap(RecordSchema, raw));
  if (!parsed) return null;
  return {
    value: validateValue(path, parsed.value),
    ...(parsed.follows && { follows: true }),
    last: parsed.last ?? null,
  };
}

export const packRecord = ({ value, follows, last }: StoredRecord, extra?: object): object[] =>
  wrap({ ...(follows ? { follows } : { value }), ...(last && { last }), ...extra });

/**
 * What a change did to one record, stored under the record's path. `was` is the old value, and `followed` says that a
 * token had none and followed its actor. `after` is the id of the record's previous change. `final` says that the old
 * value is not known, so that the part cannot be undone.
 */
const PartSchema = v.strictTuple([
  v.object({
    was: v.optional(v.unknown(), null),
    followed: optionalTrue,
    final: optionalTrue,
    adopted: optionalTrue,
    off: optionalTrue,
    after: v.nullish(changeId, null),
    moves: v.optional(v.array(MoveSchema), []),
  }),
]);

/** Tells whether a key of a stored entry is a record's path, as opposed to `change`, `undone` or `redo`. */
export const isPartKey = (key: string): boolean => key.includes("/");

/**
 * Validates a stored entry and converts it. Null if there is none.
 *
 * @throws {Refusal} If it is damaged, or newer.
 */
export function unpackEntry(id: string, raw: unknown): LogEntry | null {
  if (raw == null) return null;
  if (!isPlainObject(raw)) throw new Refusal("damagedData");
  const header = orThrow(unwrap(HeaderSchema, raw.change));
  const parts: Record<RecordPath, RecordChange> = {};
  for (const path of Object.keys(raw).filter((key) => isPartKey(key) && raw[key] !== null)) {
    const parsed = v.safeParse(PartSchema, raw[path]);
    if (!header || !parsed.success) throw new Refusal("damagedData");
    const [{ was, followed, final, adopted, off, after, moves }] = parsed.output;
    const before = followed ? FOLLOWS_ACTOR : { value: validateValue(path, was) };
    const redo = unpackRecord(path, peek(raw.redo, path));
    parts[path] = {
      ...(!final && { before }),
      previousId: after,
      moves,
      ...(adopted && { adopted }),
      ...(off && { off }),
      ...(redo && { redo }),
    };
  }
  if (!header) return null;
  const { at: timestamp, wide: multiDocument, ...fields } = header;
  const undoneWith = peek(raw.undone, 0, "with");
  return {
    id,
    ...fields,
    timestamp,
    multiDocument,
    parts,
    undone: raw.undone != null,
    ...(typeof undoneWith === "string" && { undoneWith }),
  };
}

/** Tells whether a value is missing, or is nothing but brackets, as `[]` and `{}` are. */
const isEmpty = (value: unknown): boolean => value == null || JSON.stringify(value).replace(/[[\]{}]/g, "") === "";

/** Leaves out the fields that read the same when they are missing, to keep the log small. */
const withoutEmptyFields = (fields: object): object =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value)));

function packPart({ before, previousId, moves, adopted, off }: RecordChange): object[] {
  const old = before?.follows ? { followed: true } : { was: before?.value };
  return [{ ...(before ? old : { final: true }), ...withoutEmptyFields({ after: previousId, moves, adopted, off }) }];
}

/** Builds the flags that mark an entry as undone and keep what Redo needs, by their dotted paths below the entry. */
export const packUndoMark = (
  redos: Record<RecordPath, StoredRecord>,
  undoneWith?: string,
): Record<string, object[]> => ({
  undone: wrap({ ...(undoneWith && { with: undoneWith }) }),
  ...Object.fromEntries(Object.entries(redos).map(([path, record]) => [`redo.${path}`, packRecord(record)])),
});

/** Converts an entry to its stored form: the header under `change`, and each part under its record's path. */
export function packEntry(entry: LogEntry): Record<string, object[]> {
  const { on, time, timestamp, by, cause, rules, multiDocument, roll, parent, once, via, takenFrom, status } = entry;
  const header = withoutEmptyFields({
    on,
    time,
    at: timestamp,
    by,
    cause,
    rules: rules === DEFAULT_RULE_SET.id ? null : rules,
    wide: multiDocument || null,
    roll: roll && withoutEmptyFields({ ...roll, trust: roll.trust || null }),
    parent,
    once,
    via,
    takenFrom,
    status,
  });
  const parts = Object.entries(entry.parts);
  const redos = Object.fromEntries(parts.flatMap(([path, { redo }]) => (redo ? [[path, redo] as const] : [])));
  return {
    change: wrap(header),
    ...Object.fromEntries(parts.map(([path, part]) => [path, packPart(part)])),
    ...(entry.undone && packUndoMark(redos, entry.undoneWith)),
  };
}

/** Reduces an entry to what is copied to another document or world: what happened, without the means to undo it. */
export function toCopiedEntry(entry: LogEntry, status: EntryStatus): CopiedEntry {
  const { time, timestamp, by, cause, rules, roll } = entry;
  const moves = [...movesBySubject(entry)].map(
    ([subject, subjectMoves]) => [subject ?? "default", subjectMoves] as const,
  );
  return { time, at: timestamp, by, cause, rules, ...(roll && { roll }), status, moves: Object.fromEntries(moves) };
}

/** Reads a copied entry as a log entry, so that the history can show it beside the document's own. */
export function fromCopiedEntry(id: string, { status, moves, at: timestamp, ...header }: CopiedEntry): LogEntry {
  const parts = Object.entries(moves).map(([subject, subjectMoves]): [RecordPath, RecordChange] => [
    subject === "default" ? detailPath("default") : attitudePath(subject),
    { previousId: null, moves: subjectMoves },
  ]);
  return {
    id,
    on: null,
    ...header,
    timestamp,
    multiDocument: false,
    parts: Object.fromEntries(parts),
    undone: status === "undone",
    status,
  };
}
