// Answers quick questions from raw flags, such as "has this NPC a timer?". They are asked of everyone
// in the world, so nothing here validates, and the answers mostly decide who is worth loading. To read an attitude
// itself, use `store/load.ts`, or `permanent-degrees.ts` for the degrees of thousands.
import { peek } from "../../host/unknown-values.ts";
import { isTimed } from "../../rules/engine/state.ts";
import type { Detail } from "../../rules/log/records.ts";
import type { AffinityDocument } from "../flags/documents.ts";
import { baseFlags, keysAt, ownFlags } from "../flags/flags.ts";
import type { AnyKind } from "../schemas/kinds.ts";

/** Gives a detail's raw value: null if it is empty, and undefined if these flags leave it to the token's actor. */
function detailIn(flags: unknown, detail: Detail | AnyKind): unknown {
  if (flags == null) return undefined;
  const record = peek(flags, "details", typeof detail === "string" ? detail : detail.name.slice("details/".length), 0);
  return !record || peek(record, "follows") ? undefined : (peek(record, "value") ?? null);
}

/** Gives the raw value of a detail that a document stores itself, or null. */
export const ownDetail = (doc: AffinityDocument, detail: Detail | AnyKind): unknown =>
  detailIn(ownFlags(doc), detail) ?? null;

/** Gives the raw value of a detail, or null. An unlinked token that has none of its own gets its actor's. */
export function detailOf(doc: AffinityDocument, detail: Detail | AnyKind): unknown {
  const own = detailIn(ownFlags(doc), detail);
  return own === undefined ? (detailIn(baseFlags(doc), detail) ?? null) : own;
}

const attitudeIn = (flags: unknown, subject: string): unknown => peek(flags, "attitudes", subject, 0, "value");

/** Tells whether a document stores a relation toward a subject itself. */
export const hasOwnRelation = (doc: AffinityDocument, subject: string): boolean =>
  attitudeIn(ownFlags(doc), subject) != null;

export const hasChemistry = (doc: AffinityDocument, subject: string): boolean =>
  peek(attitudeIn(ownFlags(doc), subject), "chemistry") != null;

/** Lists the subjects that some flags have any record of, including removed relations. */
export const subjectsIn = (flags: unknown): string[] => [
  ...new Set([...keysAt(flags, "attitudes"), ...keysAt(flags, "lies")]),
];

/**
 * Tells whether a document, or the actor that it follows, has ever been given a relation, or has a default or a
 * faction.
 */
export const holdsAffinity = (doc: AffinityDocument): boolean =>
  [ownFlags(doc), baseFlags(doc)].some(
    (flags) => subjectsIn(flags).length > 0 || (detailIn(flags, "default") ?? detailIn(flags, "faction")) != null,
  );

export interface Deadlines {
  /** The world times at which a degree in force may change. */
  times: number[];
  /** The world time of the last resentment drop, unless a conversation delays it. */
  resentfulUntil: number | null;
}

type RawRecords = Record<string, { value?: { until?: unknown } }[] | undefined> | undefined;

/**
 * Lists the subjects whose relations may have a timer. Start-up runs this over every relation, so the loop avoids
 * `peek`.
 */
function subjectsWithTimer(flags: unknown): string[] {
  const subjects: string[] = [];
  const records = peek(flags, "attitudes") as RawRecords;
  for (const subject in records) if (records[subject]?.[0]?.value?.until != null) subjects.push(subject);
  return subjects;
}

export const hasTimer = (flags: unknown): boolean => subjectsWithTimer(flags).length > 0;

/** Finds the world times at which the timers in some flags need attention. */
export function deadlinesIn(flags: unknown): Deadlines {
  const deadlines: Deadlines = { times: [], resentfulUntil: null };
  for (const subject of subjectsWithTimer(flags)) {
    const attitude = attitudeIn(flags, subject);
    const until = peek(attitude, "until");
    if (typeof until !== "number") continue;
    for (const end of ["since", "lasts"]) {
      const time = peek(attitude, "temporary", end);
      if (typeof time === "number") deadlines.times.push(time);
    }
    if (isTimed(attitude as object)) deadlines.times.push(until);
    if (peek(attitude, "resentful")) deadlines.resentfulUntil = Math.max(deadlines.resentfulUntil ?? until, until);
  }
  return deadlines;
}

/**
 * Tells whether a document has a relation toward a subject, its own or its actor's. An unreadable record counts as one.
 */
export function hasOwnOrActorsRelation(doc: AffinityDocument, subject: string): boolean {
  for (const flags of [ownFlags(doc), baseFlags(doc)]) {
    if (keysAt(flags, "lies", subject).some((id) => peek(flags, "lies", subject, id, 0, "value"))) return true;
    const record = peek(flags, "attitudes", subject);
    if (record == null || peek(record, 0, "follows")) continue;
    return peek(record, "length") !== 0 && peek(record, 0, "value") !== null;
  }
  return false;
}

/**
 * Gives the key of whom a person has been merged into. The record is stored under the person's own key, so a duplicate
 * of their actor is not merged with anyone.
 */
export function mergedKeyIn(flags: unknown, getOwnKey: () => string): string | null {
  const merges = peek(flags, "heirs");
  const mergedInto = merges && peek(merges, getOwnKey(), 0, "value");
  return typeof mergedInto === "string" ? mergedInto : null;
}

/** Gives the name that a subject had when the relation toward them was last written. */
export function lastKnownName(flags: unknown, subject: string): string | undefined {
  const name = peek(flags, "attitudes", subject, 0, "name");
  return typeof name === "string" ? name : undefined;
}

/** Tells whether a relation has, or once had, a timer or a lie. */
export const mayBeActive = (doc: AffinityDocument, subject: string): boolean =>
  [ownFlags(doc), baseFlags(doc)].some(
    (flags) => peek(attitudeIn(flags, subject), "until") != null || peek(flags, "lies", subject) != null,
  );
