// Converts format 1's relations and details to records. Format 1 stored a whole relation, or all of the details, as one
// flag, together with the one change to it that could be undone.
import { dequal } from "dequal";
import { isPlainObject, peek } from "../../../host/unknown-values.ts";
import { NO_TRAITS, type Traits } from "../../../rules/engine/state.ts";
import type { RecordChange } from "../../../rules/log/entry.ts";
import {
  attitudePath,
  FOLLOWS_ACTOR,
  type RecordPath,
  type RecordValues,
  relationValues,
  type StoredRecord,
  traitValues,
} from "../../../rules/log/records.ts";
import { factionIdFor, ProfileSchema, readFormer, RelationSchema, SavedSchema, type Snapshot } from "./schemas.ts";

/** One relation, or all the details: the unit in which format 1 stored and undid. */
export interface Unit {
  /** Its records, by path. */
  slots: Record<RecordPath, StoredRecord>;
  /** Its pending Undo, as the parts of an entry. */
  pending: (Snapshot & { parts: Record<RecordPath, RecordChange> }) | null;
}

/** Builds a unit from its values. `undo` is its pending Undo, in which `was` has the values from before that change. */
export function unitOf(values: RecordValues, undo?: Snapshot & { was: RecordValues }): Unit {
  const slots: Unit["slots"] = {};
  const parts: Record<RecordPath, RecordChange> = {};
  for (const path of Object.keys({ ...undo?.was, ...values })) {
    const value = values[path] ?? null;
    const was = undo?.was[path] ?? null;
    const isPart = undo && (undo.inherited === true || !dequal(value, was));
    if (isPart) parts[path] = { before: undo.inherited ? FOLLOWS_ACTOR : { value: was }, previousId: null, moves: [] };
    slots[path] = { value, last: isPart ? undo.id : null };
  }
  return { slots, pending: undo ? { ...undo, parts } : null };
}

/** Reads a unit that a token gave up by Save to actor. Its records follow the actor's, and Undo gives them back. */
function unitSavedToActor(flags: unknown, flag: string, read: (raw: unknown) => Unit): Unit {
  const saved = readFormer(SavedSchema, peek(flags, "saved"));
  const raw = saved?.records.find(([savedFlag]) => savedFlag === flag)?.[1];
  if (!saved || raw == null) return unitOf({});
  const slots = Object.entries(read(raw).slots);
  const parts = slots.map(([path, { value }]): [RecordPath, RecordChange] => [
    path,
    { before: { value }, previousId: null, moves: [] },
  ]);
  return {
    slots: Object.fromEntries(slots.map(([path]) => [path, { ...FOLLOWS_ACTOR, last: saved.id }])),
    pending: { id: saved.id, bulk: "", parts: Object.fromEntries(parts) },
  };
}

export function formerRelation(flags: unknown, subject: string): Unit {
  function read(raw: unknown): Unit {
    const record = readFormer(RelationSchema, raw);
    if (!record) return unitOf({ [attitudePath(subject)]: null });
    const { attitude, undo } = record;
    return unitOf(
      relationValues(subject, attitude),
      undo ? { ...undo, was: relationValues(subject, undo.before) } : undefined,
    );
  }
  const raw = peek(flags, "relations", subject);
  return raw == null ? unitSavedToActor(flags, `relations.${subject}`, read) : read(raw);
}

/** Reads the traits, which format 1 stored together as the `profile`. */
export function formerProfile(flags: unknown): Unit {
  const valuesOf = (traits: Traits): RecordValues =>
    traitValues({ ...traits, faction: typeof traits.faction === "string" ? factionIdFor(traits.faction) : null });
  function read(raw: unknown): Unit {
    const { traits, undo } = readFormer(ProfileSchema, raw) ?? { traits: NO_TRAITS };
    return unitOf(valuesOf(traits), undo ? { ...undo, was: valuesOf(undo.before) } : undefined);
  }
  const raw = peek(flags, "profile");
  return raw == null ? unitSavedToActor(flags, "profile", read) : read(raw);
}

export function formerKeys(flags: unknown, group: "relations" | "ledger" | "notes"): string[] {
  const records = peek(flags, group);
  return isPlainObject(records) ? Object.keys(records) : [];
}
