// What a feature says about a kind of record, and the list of all kinds. Validation, backups, Same person, Save to
// actor, the archive, the chronicle and search work from that list, and know no kind by name.
import * as v from "valibot";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Appearance } from "../../rules/knowledge/appearances.ts";
import type { RecordContent, RecordPath } from "../../rules/log/records.ts";

/**
 * What one part of a record's path is. A `person` may also be a faction or an alias. `self` is the key of the document
 * that stores the record, and comes first. Foundry copies flags along with an actor, but the copy has another key, so
 * such a record means nothing there: a duplicate of Marta is not owed what Marta is.
 */
type KeyType = "self" | "person" | "id";

/** The declaration of one kind of record. CONTRIBUTING.md has an example. */
export interface KindSpec<Value> {
  /** The start of its records' paths, such as `lies` or `details/wants`. Renaming it takes a migration. */
  name: string;
  /** What each further part of a path is. `lies/<liar>/<id>` has `["person", "id"]`. */
  keys?: readonly KeyType[];
  /** A field that names someone uses `personKey`, `anyKey` or `factionId`, and typed text uses `userText`. */
  schema: v.GenericSchema<unknown, Value>;
  /** Who may read it: GMs alone; players too, where it is on a player's character; or every client, for the rules. */
  seenBy: "gm" | "owner" | "rules";
  /** A player may change it on a character that they own. Otherwise that takes a GM. */
  ownerWrites?: true;
  /** Whether an unlinked token that has no such record takes its actor's. Save to actor saves those that it does. */
  tokenFollows: boolean;
  /** Describes a record that has a value, for its line in the chronicle. A kind without this has no line. */
  describe?(value: Value, keys: string[]): string;
  /** Tells what one change did to a record, where describing its new value would not say. Null is an empty record. */
  describeChange?(before: Value | null, after: Value | null, keys: string[]): string;
  /**
   * Picks the texts by which the GM's search finds whoever holds the record, given the ids of their factions. Without
   * this, it is all that was typed into it. With false, it is nothing.
   */
  foundBy?: false | ((value: Value, holder: { factions: readonly string[] }) => string[]);
  /** It is true of one actor or token only, such as being in conversation, so Same person does not pass it on. */
  staysBehind?: true;
  /** It tells of the past, so Same person leaves the keys in it as they are, and a search of people skips it. */
  isHistory?: true;
  /** It means nothing outside this world, so no backup has it. */
  isLocal?: true;
  /** Groups of fields that Same person takes from one side or the other by themselves. Otherwise it takes the whole. */
  fields?: readonly (readonly (keyof Value & string)[])[];
  /** Joins two values that are both kept, such as two lists of meetings. They then never clash. */
  join?(older: Value, newer: Value): Value;
  /** An actor's record counts for its unlinked tokens too, beside their own. Same person uses `join` to pass both on. */
  countsForTokens?: true;
  /** Ties to an appearance whatever in a value is about who its holder really is, since Same person changes who that is. */
  tiedTo?(value: Value, as: Appearance): Value;
  /** Adds to a value that Undo puts back whatever bookkeeping has added to the current one. */
  keepBookkeeping?(value: Value | null, current: Value | null): Value | null;
  /** For a value that Foundry keeps too and the GM can edit there, such as a setting: how to read and to save it. */
  inFoundry?: {
    read(doc: { name: string }, keys: string[]): unknown;
    /** The field of the document that holds it, if one does. */
    field?: "name";
    save?(value: Value, keys: string[]): Promise<unknown>;
  };
}

export interface RecordKind<Value = unknown> extends KindSpec<Value> {
  keys: readonly KeyType[];
  path(...keys: string[]): RecordPath;
  /** Makes the `put` of a change that gives one record a value or, with null, empties it. */
  put(value: Value | null, ...keys: string[]): Record<RecordPath, RecordContent>;
}

/** Declares a kind of record. The store learns of it from the list in `world/record-kinds.ts`. */
export function recordKind<Value>(spec: KindSpec<Value>): RecordKind<Value> {
  const path = (...keys: string[]): RecordPath => [spec.name, ...keys].join("/");
  return { keys: [], ...spec, path, put: (value, ...keys) => ({ [path(...keys)]: { value } }) };
}

/** A kind of record, whatever its value is. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- a kind both takes and gives its value, so `unknown` fits none
export type AnyKind = RecordKind<any>;

const kindsByName = new Map<string, AnyKind>();
const groups = new Set<string>();

export function registerKinds(kinds: readonly AnyKind[]): void {
  for (const kind of kinds) {
    kindsByName.set(kind.name, kind);
    groups.add(kind.name.split("/")[0] ?? "");
  }
}

export const allKinds = (): RecordKind[] => [...kindsByName.values()];

/** The names of the top-level flags that hold records. */
export const recordGroups = (): ReadonlySet<string> => groups;

/** Finds the kind of the record at a path. Undefined if no such kind is declared. */
export function kindAt(path: RecordPath): RecordKind | undefined {
  // This is asked of every record and every part of an entry, and splitting the path would be most of its cost.
  const firstSlash = path.indexOf("/");
  const upTo = (slash: number): string => (slash < 0 ? path : path.slice(0, slash));
  return kindsByName.get(upTo(firstSlash)) ?? kindsByName.get(upTo(path.indexOf("/", firstSlash + 1)));
}

/** Gives the parts of a path that follow its kind's name. */
export const keysIn = (path: RecordPath): string[] => path.slice(kindAt(path)?.name.length).split("/").slice(1);

/** Lists the keys of the people and factions whom a record's path names. */
export function peopleIn(path: RecordPath): string[] {
  const types = kindAt(path)?.keys ?? [];
  return keysIn(path).filter((_key, index) => types[index] !== "id");
}

/** Tells whether a record was only copied to the document with this key, and so is not that one's own. */
export const isLeftByCopying = (path: RecordPath, key: string): boolean =>
  kindAt(path)?.keys[0] === "self" && keysIn(path)[0] !== key;

/**
 * Checks a value against the schema of the record at a path, and gives it as parsed. Null is valid for every record.
 *
 * @throws {Refusal} If no such record can hold this value.
 */
export function validateValue(path: RecordPath, value: unknown): unknown {
  const kind = kindAt(path);
  const keys = keysIn(path);
  if (keys.length !== kind?.keys.length || !keys.every((key) => /^[^\W_]\w*$/.test(key)))
    throw new Refusal("damagedData");
  if (value === null) return null;
  const parsed = v.safeParse(kind.schema, value);
  if (!parsed.success) throw new Refusal("damagedData");
  return parsed.output;
}
