// Loads a person or a faction as the rules see them. This is the usual way to read an attitude.
//
// There are three ways, because validating every record is too slow for a question that is asked of thousands of NPCs:
// - This file validates, and builds the whole state. Use it for anything that is changed, or shown in detail.
// - `records/permanent-degrees.ts` validates only what a degree needs, and gives up on anyone with a timer or a lie.
// - `records/raw-flags.ts` validates nothing, and tells who is worth loading.
import { localiseRefusal } from "../host/text.ts";
import { peek } from "../host/unknown-values.ts";
import { orThrow, unlessRefused } from "../rules/basics/refusal.ts";
import type { AffinityState } from "../rules/engine/state.ts";
import {
  effectiveValues,
  type RecordPath,
  stateFromValues,
  type StoredRecord,
  TALKING_PATH,
} from "../rules/log/records.ts";
import { features } from "./features.ts";
import {
  type AffinityDocument,
  archiveItemAt,
  isActor,
  isArchived,
  keyOf,
  type Person,
  WORLD_JOURNAL_ID,
} from "./flags/documents.ts";
import { baseFlags, ownFlags } from "./flags/flags.ts";
import { hasOwnOrActorsRelation, lastKnownName, mayBeActive } from "./records/raw-flags.ts";
import { allPathsIn, type ParsedRecords, readRecords, recordsAt, storedSubjects } from "./records/read.ts";
import { kindAt } from "./schemas/kinds.ts";

export interface LoadedDocument extends ParsedRecords {
  state: AffinityState;
}

/** Tells whether a document is an NPC or a faction, or was one before it went to the archive. */
export function holdsAttitudes(doc: AffinityDocument): boolean {
  if (isActor(doc)) return features().isNpc(doc);
  if (doc.id === WORLD_JOURNAL_ID) return false;
  return !isArchived(doc) || ["npc", "faction"].includes(String(peek(archiveItemAt(doc.id), "about", 0, "role")));
}

/**
 * Reads and validates a document's details, its relations toward some subjects (all of them, by default), and any other
 * records that are named. A relation that cannot be read is listed in `unreadable`.
 *
 * @throws {Refusal} If a record that every relation depends on cannot be read.
 */
export function loadDocument(
  doc: AffinityDocument,
  subjects: readonly string[] = storedSubjects(doc),
  others?: readonly RecordPath[],
): LoadedDocument {
  const key = keyOf(doc);
  const localise = <E>(error: E): E => localiseRefusal(error, { name: features().nameOf(doc), key });
  try {
    const parsed = readRecords(doc, subjects, others);
    const state = stateFromValues({ key, npc: holdsAttitudes(doc) }, effectiveValues(parsed.records));
    features().requireInheritable(state);
    Object.values(parsed.unreadable).forEach(localise);
    return { ...parsed, state };
  } catch (error) {
    throw localise(error);
  }
}

/** Throws the refusal of the first of these relations that could not be read. */
export function requireReadable(
  { unreadable }: LoadedDocument,
  subjects: readonly (string | null | undefined)[],
): void {
  for (const subject of subjects) if (subject) orThrow(unreadable[subject]);
}

/**
 * Loads a document's state with only its relations toward these subjects.
 *
 * @throws {Refusal} If any of them cannot be read.
 */
export function loadState(doc: AffinityDocument, ...subjects: (string | null | undefined)[]): AffinityState {
  const loaded = loadDocument(
    doc,
    subjects.filter((subject) => subject != null),
  );
  requireReadable(loaded, subjects);
  return loaded.state;
}

/**
 * Runs work for one person among many, and gives null if it throws a refusal. It is meant for unreadable data, which is
 * reported where that person is shown and must not stop the work for anyone else. It swallows every other refusal too,
 * so do not use it around work whose refusal the user has to see.
 */
export const unlessUnreadable = <T>(work: () => T): T | null => unlessRefused(work, () => null);

/** Lists the subjects toward whom a document has an attitude or an unreadable record. It validates nothing. */
export const subjectsHeld = (person: AffinityDocument): string[] =>
  storedSubjects(person).filter((subject) => hasOwnOrActorsRelation(person, subject));

/** Lists the records in which an unlinked token differs from its actor, and which could be saved to the actor. */
export function savableRecords(token: Person): [RecordPath, StoredRecord][] {
  const flags = ownFlags(token);
  const paths = allPathsIn(flags).filter((path) => kindAt(path)?.tokenFollows && path !== TALKING_PATH);
  return Object.entries(recordsAt(flags, paths)).filter(([, { follows }]) => !follows);
}

export const hasOwnRecords = (token: Person): boolean =>
  (unlessUnreadable(() => savableRecords(token)) ?? []).length > 0;

/** Lists the subjects toward whom a timer may be running or a lie may be open. It validates nothing. */
export const subjectsMaybeActive = (person: Person): string[] =>
  storedSubjects(person).filter((subject) => mayBeActive(person, subject));

/** Gives the last known name of every subject that a document has a record of, by key. Removed relations count too. */
export const subjectsRecorded = (person: AffinityDocument): Record<string, string> =>
  Object.fromEntries(
    storedSubjects(person).map((subject) => [
      subject,
      lastKnownName(ownFlags(person), subject) ?? lastKnownName(baseFlags(person), subject) ?? "",
    ]),
  );
