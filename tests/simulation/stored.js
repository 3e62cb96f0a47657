// The referee's own reading of the stored formats. It shares no code with the module.
export const MODULE = "npc-affinity";

/** What an unlinked token holds where it has no record of its own. */
export const FOLLOWS = "follows";
export const TALKING = "details/talking";
export const NAME = "details/name";

export const isToken = (key) => key.startsWith("Scene");
export const keyAt = ({ type, scene }, id) => (type === "Token" ? `Scene_${scene}_Token_${id}` : `${type}_${id}`);

export function sourceOf({ store }, key) {
  const [type, id, , token] = key.split("_");
  return token ? store.table({ type: "Token", scene: id }).get(token) : store.table({ type }).get(id);
}

/** The key of an unlinked token's actor. */
export const baseOf = (world, key) => `Actor_${sourceOf(world, key).actorId}`;

/** It has not been deleted, and nor has a token's actor. */
export const exists = (world, key) => Boolean(sourceOf(world, isToken(key) ? baseOf(world, key) : key));

export const flagsOf = (world, key) =>
  (isToken(key) ? sourceOf(world, key)?.delta : sourceOf(world, key))?.flags?.[MODULE] ?? {};

/** The keys of the world's actors, unlinked tokens and journal entries. */
export const keysIn = ({ store }) =>
  store
    .snapshot()
    .filter(({ address }) => !address.pack && ["Actor", "Token", "JournalEntry"].includes(address.type))
    .flatMap(({ address, data }) => data.filter(({ actorLink }) => !actorLink).map(({ _id }) => keyAt(address, _id)));

export const slotAt = (flags, path) => path.split("/").reduce((group, name) => group?.[name], flags)?.[0];

/** The paths of the relations, lies and details in some flags, or in an update to them. */
export const pathsIn = ({ attitudes = {}, lies = {}, details = {} }) => [
  ...Object.keys(attitudes).map((subject) => `attitudes/${subject}`),
  ...Object.entries(lies).flatMap(([subject, each]) => Object.keys(each).map((id) => `lies/${subject}/${id}`)),
  ...Object.keys(details).map((name) => `details/${name}`),
];

/** The ids on a record's chain, newest first. */
export function chainOf(flags, path) {
  const ids = [];
  for (let id = slotAt(flags, path)?.last; id && !ids.includes(id); id = flags.log?.[id]?.[path]?.[0].after)
    ids.push(id);
  return ids;
}

/** The headings of the changes that were made on a document, and not on one that it was copied from, by id. */
export const headingsOn = (flags, key) =>
  Object.entries(flags.log ?? {}).flatMap(([id, { change }]) => (change?.[0].on === key ? [[id, change[0]]] : []));

/** On how many of its records' chains an entry is, and of how many. */
export function footing(flags, id) {
  const paths = Object.keys(flags.log[id]).filter((path) => path.includes("/") && path !== TALKING);
  return { on: paths.filter((path) => chainOf(flags, path).includes(id)).length, of: paths.length };
}

/** The ids of the entries that a card has left on a document, first round first. */
export const roundsOf = (flags, key, stem) =>
  headingsOn(flags, key)
    .map(([id]) => id)
    .filter((id) => id.startsWith(stem) && /^\d*$/.test(id.slice(stem.length)))
    .sort((a, b) => a.slice(stem.length) - b.slice(stem.length));

/** Leaves out the fields that are empty, as format 2 does. */
export const sparse = (fields) =>
  Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value != null && value !== false && value.length !== 0),
  );

const journalIdFor = (faction) => `f${faction.length.toString(36)}${faction}`.padEnd(16, "0");

/** A person's records in format 1, by the paths of format 2. */
export function formerValues({ relations = {}, profile, talking }) {
  const values = {};
  for (const [subject, record] of Object.entries(relations)) {
    if (record === null) continue;
    const { lies = [], ...attitude } = record[0]?.attitude ?? {};
    values[`attitudes/${subject}`] = record[0] ? sparse(attitude) : null;
    for (const { id, ...lie } of lies) values[`lies/${subject}/${id}`] = lie;
  }
  if (talking) values[TALKING] = talking[0]?.since ?? null;
  if (!profile?.[0]) return values;
  const { skills, faction, dice, blind, ...traits } = profile[0].traits;
  const none = { deception: null, diplomacy: null, intimidation: null, performance: null };
  const details = {
    ...traits,
    ...none,
    ...skills,
    faction: faction && journalIdFor(faction),
    dice: dice || null,
    blind: blind || null,
  };
  for (const [name, value] of Object.entries(details)) values[`details/${name}`] = value;
  return values;
}

/** The records that each of format 1's factions is to have, by the key of its journal entry. */
export const formerFactions = ({ store }) =>
  (store.settings[`${MODULE}.factions`]?.[0]?.factions ?? []).map(({ id, name, default: usual, degrees }) => [
    `JournalEntry_${journalIdFor(id)}`,
    {
      [NAME]: name,
      "details/listed": true,
      "details/default": usual,
      ...Object.fromEntries(
        Object.entries(degrees).map(([subject, permanent]) => [`attitudes/${subject}`, { permanent }]),
      ),
    },
  ]);
