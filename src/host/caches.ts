// Caches of values that are worked out from the world, and dropped whole when it changes. A cache says which parts of
// the world it is made from, `world/upkeep.ts` says which part has changed, and neither has to know of the other.
//
// Two other things are remembered elsewhere. An index that is updated item by item, such as the timers' deadlines, is
// kept by its own feature. What only one window needs is kept by that window.

/** A part of the world that a cached value can be made from. */
export type CacheSource =
  /** The module's settings. */
  | "settings"
  /** Which actors and users exist, and each actor's name, owners and role. */
  | "people"
  /** Which tokens exist, and whose they are. */
  | "tokens"
  /** The module's flags on any actor. */
  | "actorRecords"
  /** Which factions exist, and what they and the world journal hold. */
  | "factions"
  /** Who has been deleted, and what the archive holds. */
  | "archive";

const caches: { sources: readonly CacheSource[]; values: Map<unknown, unknown> }[] = [];
const documentCaches: WeakMap<object, unknown>[] = [];

interface KeyedStore<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** Gives the value that a map has for a key, and computes and stores it the first time that it is asked for. */
export function getOrCompute<Key, Value>(
  values: KeyedStore<Key, Value>,
  key: Key,
  compute: (key: Key) => Value,
): Value {
  if (!values.has(key)) values.set(key, compute(key));
  return values.get(key) as Value;
}

/**
 * Makes a function that remembers its answer, for each argument if it takes one, until one of its sources changes.
 * For example, `cached(["people"], findParty)` finds the party again only after someone has come, gone or changed hands.
 */
export function cached<Value, Key = void>(
  sources: readonly CacheSource[],
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const values = new Map<Key, Value>();
  caches.push({ sources, values });
  return (key) => getOrCompute(values, key, compute);
}

/** Makes a function that remembers its answer for each document, until that one document changes. */
export function cachedByDocument<Doc extends object, Value>(compute: (doc: Doc) => Value): (doc: Doc) => Value {
  const values = new WeakMap<Doc, Value>();
  documentCaches.push(values);
  return (doc) => getOrCompute(values, doc, compute);
}

/** Drops everything that was made from a part of the world and, if one is given, from the document that changed. */
export function invalidate(source: CacheSource, doc?: object): void {
  for (const { sources, values } of caches) if (sources.includes(source)) values.clear();
  if (doc) for (const values of documentCaches) values.delete(doc);
}
