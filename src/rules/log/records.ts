// How a document's state is stored: as many small records, each under a path such as `attitudes/<subject>`. Two people
// who edit different things then write different records, and do not overwrite each other.
//
// This file has the paths of the records that the engine reads and writes. Every kind of record, these included, is
// declared by the feature that owns it: see `store/schemas/kinds.ts`.
import { BONUSES } from "../basics/skills.ts";
import {
  type AffinityState,
  type Attitude,
  isTimed,
  type Lie,
  NO_ATTITUDE,
  NO_TRAITS,
  type Traits,
} from "../engine/state.ts";

/** A record's name: its kind and its keys, with slashes between. */
export type RecordPath = string;

/** The values of some records, by path. Null means that the record is empty. */
export type RecordValues = Record<RecordPath, unknown>;

export interface RecordContent {
  value: unknown;
  /** On an unlinked token: it has no value of its own, and follows its actor's. */
  follows?: true;
}

/** A record as it is stored. */
export interface StoredRecord extends RecordContent {
  /** The id of the record's latest change. */
  last: string | null;
}

/** One document's records. */
export interface Records {
  own: Record<RecordPath, StoredRecord>;
  /** For an unlinked token, its actor's values. Otherwise null. */
  actorValues: RecordValues | null;
}

export const FOLLOWS_ACTOR: RecordContent = { value: null, follows: true };

const TRAITS = ["default", "faction", "npc", "beauty", "dice", "base", "shown", "blind"] as const;

/** The records that the engine reads about a person or a faction as a whole. */
export type Detail = (typeof TRAITS)[number] | (typeof BONUSES)[number] | "talking";

export const detailPath = (detail: Detail): RecordPath => `details/${detail}`;
export const attitudePath = (subject: string): RecordPath => `attitudes/${subject}`;
const liePath = (subject: string, id: string): RecordPath => `lies/${subject}/${id}`;

/** The path of resentment that took effect with time, after the change with this id. */
export const resentmentDropPath = (subject: string, changeId: string | null): RecordPath =>
  `landings/${subject}/${changeId ?? "none"}`;

/**
 * The path of a mention: the record that lists a change in the history of a relation which it left as it was. A mention
 * is no part of the relation and has a chain of its own, so the Undo beside the relation never reaches it.
 */
export const mentionPath = (subject: string, changeId: string): RecordPath => `mentions/${subject}/${changeId}`;
export const isMention = (path: RecordPath): boolean => path.startsWith("mentions/");

export const TALKING_PATH = detailPath("talking");

/** The records that decide which degree a relation follows when it has none of its own. */
export const INHERITANCE_PATHS = [detailPath("default"), detailPath("faction")];

/** Gives the subject of the relation that a record is part of. Null for any other record. */
export function subjectOf(path: RecordPath): string | null {
  const [kind, subject] = path.split("/");
  return kind === "attitudes" || kind === "lies" ? (subject ?? null) : null;
}

/** Gives the subject of the relation in whose history a record's changes are listed. Null if there is none. */
export const subjectConcerned = (path: RecordPath): string | null =>
  isMention(path) ? (path.split("/")[1] ?? null) : subjectOf(path);

/**
 * An attitude as it is stored: without its lies, or any field that is empty.
 *
 * A stored timer, `until`, may have nothing left to time. When a change ends a temporary degree the timer is kept, and
 * later interactions go on restarting it. If the change is undone, the degree comes back with the time that it would
 * have had left.
 */
export type AttitudeValue = Partial<Omit<Attitude, "lies">>;

/** Turns an attitude into the value of its record. `until` is the timer to store, if not the attitude's own. */
export function attitudeValue(attitude: Attitude, until = attitude.until): AttitudeValue {
  const { permanent, temporary, resentful, resents, wary, marks, chemistry, barred, label } = attitude;
  return {
    ...(permanent && { permanent }),
    ...(temporary && { temporary }),
    ...(resentful && { resentful }),
    ...(resents && { resents }),
    ...(wary && { wary }),
    ...(until !== null && { until }),
    ...(marks.length > 0 && { marks }),
    ...(chemistry !== null && { chemistry }),
    ...(barred && { barred }),
    ...(label && { label }),
  };
}

/** Turns one relation into the values of its records: one for the attitude, and one for each lie. */
export function relationValues(subject: string, attitude: Attitude, until = attitude.until): RecordValues {
  const lies = attitude.lies.map(({ id, time, about }): [RecordPath, unknown] => [
    liePath(subject, id),
    { time, about },
  ]);
  return { [attitudePath(subject)]: attitudeValue(attitude, until), ...Object.fromEntries(lies) };
}

// A state is built for every read, so these paths are put together only once.
const TRAIT_PATHS = TRAITS.map((name) => [name, detailPath(name)] as const);
const BONUS_PATHS = BONUSES.map((skill) => [skill, detailPath(skill)] as const);

/** Turns traits into the values of their records. A trait that is not set is null. */
export function traitValues(traits: Traits): RecordValues {
  const values: RecordValues = {};
  for (const [name, path] of TRAIT_PATHS) values[path] = traits[name] === NO_TRAITS[name] ? null : traits[name];
  for (const [skill, path] of BONUS_PATHS) values[path] = traits.skills[skill] ?? null;
  return values;
}

/** Tells whether an unlinked token takes this record from its actor. */
export const followsActor = ({ own, actorValues }: Records, path: RecordPath): boolean =>
  actorValues !== null && (!own[path] || own[path].follows === true);

/**
 * Gives the values in force. A token has its actor's lies only for as long as it follows the relation that they are in.
 */
export function effectiveValues(records: Records): RecordValues {
  const values: RecordValues = {};
  for (const [path, value] of Object.entries(records.actorValues ?? {})) {
    const subject = subjectOf(path);
    if (subject === null || followsActor(records, attitudePath(subject))) values[path] = value;
  }
  for (const [path, record] of Object.entries(records.own)) if (!record.follows) values[path] = record.value;
  return values;
}

/** Builds the state that the engine works on from the values of a document's records. */
export function stateFromValues({ key, npc }: Pick<AffinityState, "key" | "npc">, values: RecordValues): AffinityState {
  const traits: Traits = { ...NO_TRAITS, skills: {} };
  for (const [name, path] of TRAIT_PATHS) if (values[path] != null) Object.assign(traits, { [name]: values[path] });
  for (const [skill, path] of BONUS_PATHS) traits.skills[skill] = (values[path] as number | undefined) ?? null;

  const relations: AffinityState["relations"] = {};
  for (const [path, value] of Object.entries(values)) {
    const subject = value === null ? null : subjectOf(path);
    if (subject === null) continue;
    relations[subject] ??= { ...NO_ATTITUDE, lies: [] };
    const attitude = relations[subject];
    const lieId = path.split("/")[2];
    if (lieId !== undefined) attitude.lies.push({ id: lieId, ...(value as Omit<Lie, "id">) });
    else Object.assign(attitude, value);
    if (!isTimed(attitude)) attitude.until = null;
  }
  return { key, npc, traits, talking: (values[TALKING_PATH] as number | undefined) ?? null, relations };
}
