// Between an actor's flags and the rules' Holder.
import { isRecord, peek } from "../../host/module.ts";
import { localised } from "../../host/text.ts";
import { Refusal } from "../../rules/refusal.ts";
import { type Holder, NO_PROFILE, type Snapshot } from "../../rules/state.ts";
import { readFactions } from "./factions.ts";
import { baseFlags, ownFlags, rawRecord } from "./flags.ts";
import { isNpc, keyOf, nameAt, nameOf, type Person } from "../people/people.ts";
import { orThrow, packRelation, ProfileSchema, RelationSchema, TalkingSchema, unwrap, wrap } from "./schemas.ts";

export interface Stored {
  holder: Holder;
  /** Each subject's last known name. */
  names: Record<string, string>;
  /** Relations that are damaged or from a newer version. They are left exactly as they are. */
  unreadable: Record<string, Refusal>;
}

const GROUPS = ["relations", "ledger", "notes"];
const isGroup = (value: unknown): boolean => value == null || isRecord(value);

export const storedSubjects = (person: Person): string[] =>
  Object.keys({ ...(peek(baseFlags(person), "relations") ?? {}), ...(peek(ownFlags(person), "relations") ?? {}) });

export const isOwnRecord = (person: Person, ...path: string[]): boolean => peek(ownFlags(person), ...path) != null;

/**
 * Reads and validates a person's records: all their relations, or only those asked for.
 *
 * @throws {Refusal} If a record that every relation depends on cannot be read.
 */
export function load(person: Person, subjects?: readonly string[]): Stored {
  const name = nameOf(person);
  /** A token cannot undo what was done to its base actor. */
  const undoOf = <T>(record: { undo: T }, ...path: string[]): T | null =>
    isOwnRecord(person, ...path) ? record.undo : null;
  try {
    for (const flags of [ownFlags(person), baseFlags(person)]) {
      if (!isGroup(flags) || !GROUPS.every((group) => isGroup(peek(flags, group)))) throw new Refusal("damagedData");
    }
    const profile = orThrow(unwrap(ProfileSchema, rawRecord(person, "profile"))) ?? NO_PROFILE;
    if (profile.traits.faction) orThrow(readFactions());
    const holder: Holder = {
      key: keyOf(person),
      npc: isNpc(person),
      profile: { traits: profile.traits, undo: undoOf(profile, "profile") },
      talking: orThrow(unwrap(TalkingSchema, rawRecord(person, "talking")))?.since ?? null,
      relations: {},
    };
    const stored: Stored = { holder, names: {}, unreadable: {} };
    for (const subject of subjects ?? storedSubjects(person)) {
      const record = unwrap(RelationSchema, rawRecord(person, "relations", subject));
      if (record instanceof Refusal) stored.unreadable[subject] = localised(record, { name });
      else if (record) {
        const { attitude, history } = record;
        holder.relations[subject] = { attitude, history, undo: undoOf(record, "relations", subject) };
        stored.names[subject] = record.name;
      }
    }
    return stored;
  } catch (error) {
    throw localised(error, { name });
  }
}

export function requireReadable({ unreadable }: Stored, subjects: readonly (string | null | undefined)[]): void {
  for (const subject of subjects) if (subject) orThrow(unreadable[subject]);
}

/** A holder with just these relations, all of which could be read. */
export function loadHolder(person: Person, ...subjects: (string | null | undefined)[]): Holder {
  const stored = load(
    person,
    subjects.filter((subject) => subject != null),
  );
  requireReadable(stored, subjects);
  return stored.holder;
}

interface Undoable {
  undo: Snapshot<unknown> | null;
}

/** The flags to write so that a person holds `after`: only the records that differ, each whole. */
export function patchFor(person: Person, { holder: before, names }: Stored, after: Holder): Record<string, unknown> {
  const patch: Record<string, unknown> = {};

  function put<T extends Undoable>(
    path: string[],
    old: T | undefined,
    next: T | undefined,
    pack: (record: T) => object,
  ): void {
    if (old === next) return;
    if (person.isToken && next?.undo && !isOwnRecord(person, ...path))
      next = { ...next, undo: { ...next.undo, inherited: true } };
    const followsBaseAgain = person.isToken && old?.undo?.inherited && next?.undo === null;
    patch[path.join(".")] = followsBaseAgain ? null : wrap(next ? pack(next) : null);
  }

  put(["profile"], before.profile, after.profile, (profile) => profile);
  for (const subject of Object.keys({ ...before.relations, ...after.relations })) {
    const [old, next] = [before.relations[subject], after.relations[subject]];
    // Settling what has lapsed is no change, so a token goes on following its actor.
    const onlySettled = old && next && !next.undo && next.attitude.until === null;
    if (person.isToken && onlySettled && !isOwnRecord(person, "relations", subject)) continue;
    put(["relations", subject], old, next, (relation) => packRelation(relation, nameAt(subject, names[subject])));
  }
  if (before.talking !== after.talking) patch.talking = wrap(after.talking === null ? null : { since: after.talking });
  return patch;
}

export function noteOn(person: Person, id: string): string {
  const note = rawRecord(person, "notes", id);
  return typeof note === "string" ? note : "";
}
