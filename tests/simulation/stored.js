// The referee's own reading of the stored formats. It shares no code with the module.
export const MODULE = "npc-affinity";

/** What an unlinked token holds where it has no record of its own. */
export const FOLLOWS = "follows";
export const TALKING = "details/talking";
export const NAME = "details/name";
/** The journal entry that has the archive in its flags. */
export const WORLD_JOURNAL = "JournalEntry_npcAffinityWorld";

/** The kinds of record that have chains, each with the number of keys in its paths. */
const KINDS = {
  ...{ attitudes: 1, lies: 2, details: 1, met: 1, known: 1, readings: 2, heirs: 1, word: 1, heard: 1 },
  ...{ facts: 1, told: 2, toldMember: 2, promises: 2, aliases: 2, knowsAlias: 1, mentions: 2, sessions: 1 },
  ...{ track: 1, points: 1, uncounted: 1, profileLines: 1, influence: 2, encounter: 1 },
};

export const keyOf = (doc) => (doc.token ?? doc).uuid.replaceAll(".", "_");
export const isToken = (key) => key.startsWith("Scene");
export const keyAt = ({ type, scene }, id) => (type === "Token" ? `Scene_${scene}_Token_${id}` : `${type}_${id}`);

export function sourceOf({ store }, key) {
  const [type, id, , token] = key.split("_");
  return token ? store.table({ type: "Token", scene: id }).get(token) : store.table({ type }).get(id);
}

/** The flags on a document itself. A token keeps its own when its actor is deleted. */
export const ownFlagsOf = (world, key) =>
  (isToken(key) ? sourceOf(world, key)?.delta : sourceOf(world, key))?.flags?.[MODULE] ?? {};

/** The archive's items, by key. */
export const archiveOf = (world) => ownFlagsOf(world, WORLD_JOURNAL).archive ?? {};

/** The key of an unlinked token's actor. */
export const baseOf = (world, key) =>
  sourceOf(world, key) ? `Actor_${sourceOf(world, key).actorId}` : archiveOf(world)[key]?.about?.[0].actor;

/** It has not been deleted, and nor has a token's actor. */
export const exists = (world, key) =>
  Boolean(sourceOf(world, key) && (!isToken(key) || sourceOf(world, baseOf(world, key))));

/** A document's flags, which are in the archive once it has been deleted. */
export const flagsOf = (world, key) =>
  exists(world, key) ? ownFlagsOf(world, key) : (archiveOf(world)[key]?.flags ?? {});

/** The keys of the world's actors, unlinked tokens and journal entries. */
export const liveKeysIn = (world) =>
  world.store
    .snapshot()
    .filter(({ address }) => !address.pack && ["Actor", "Token", "JournalEntry"].includes(address.type))
    .flatMap(({ address, data }) => data.filter(({ actorLink }) => !actorLink).map(({ _id }) => keyAt(address, _id)))
    .filter((key) => exists(world, key));

/** Those keys, and the archive's. */
export function keysIn(world) {
  const archive = archiveOf(world);
  return [...new Set([...liveKeysIn(world), ...Object.keys(archive).filter((key) => archive[key])])];
}

export const slotAt = (flags, path) => path.split("/").reduce((group, name) => group?.[name], flags)?.[0];

const pathsUnder = (group, path, depth) =>
  depth === 0
    ? [path]
    : Object.entries(group ?? {}).flatMap(([name, inner]) =>
        inner ? pathsUnder(inner, `${path}/${name}`, depth - 1) : [],
      );

/** The paths of the records in some flags, or in an update to them. */
export const pathsIn = (flags) =>
  Object.entries(KINDS).flatMap(([kind, depth]) => pathsUnder(flags[kind], kind, depth));

/** The ids on a record's chain, newest first. */
export function chainOf(flags, path) {
  const ids = [];
  for (let id = slotAt(flags, path)?.last; id && !ids.includes(id); id = flags.log?.[id]?.[path]?.[0].after)
    ids.push(id);
  return ids;
}

/** The header of a change that was made on a document, and not on one that it was copied from. */
export function headerOn(flags, key, id) {
  const header = flags.log?.[id]?.change?.[0];
  return header?.on === key ? header : undefined;
}

/** Those headers by id, without the entries that came with a restore or a merge which has been undone. */
export const headingsOn = (flags, key) =>
  Object.keys(flags.log ?? {})
    .map((id) => [id, headerOn(flags, key, id)])
    .filter(([, header]) => header && (!header.via || slotAt(flags, `adopted/${header.via}`)?.value));

/** On how many of its records' chains an entry is, and of how many. An adopted record keeps the chain that it came with. */
export function footing(flags, id) {
  const entry = flags.log[id];
  const paths = Object.keys(entry).filter(
    (path) => path.includes("/") && path !== TALKING && entry[path] && !entry[path][0].final,
  );
  const isOn = (path) => chainOf(flags, entry[path][0].adopted ? `adopted/${id}` : path).includes(id);
  return { on: paths.filter(isOn).length, of: paths.length };
}

/** The ids of the entries that a card has left on a document, first round first. */
export const roundsOf = (flags, key, stem) =>
  headingsOn(flags, key)
    .map(([id]) => id)
    .filter((id) => id.startsWith(stem) && /^\d*$/.test(id.slice(stem.length)))
    .sort((a, b) => a.slice(stem.length) - b.slice(stem.length));

/** Leaves out the fields that are empty, as the current format does. */
export const sparse = (fields) =>
  Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value != null && value !== false && value.length !== 0),
  );

const BONUSES = ["deception", "diplomacy", "intimidation", "performance", "animalHandling", "reaction"];

const journalIdFor = (faction) => `f${faction.length.toString(36)}${faction}`.padEnd(16, "0");

/** A person's records in format 1, by their current paths. */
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
  const none = Object.fromEntries(BONUSES.map((skill) => [skill, null]));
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

/** The records of each deleted person whom format 2 kept in the world journal, by key. A merge has emptied some. */
export function formerlyLost(world) {
  const { lost, log, heirs } = ownFlagsOf(world, WORLD_JOURNAL);
  return Object.entries(lost ?? {}).map(([key, [{ value, last }]]) => [
    key,
    value?.records ?? { ...log[last][`lost/${key}`][0].was.records, [`heirs/${key}`]: heirs?.[key]?.[0].value ?? key },
  ]);
}

/** The ids of the changes whose intent is on some GM's User, and has been neither undone nor closed on anybody's. */
export function openIntents({ store }) {
  const users = [...store.table({ type: "User" }).values()].map(({ flags }) => flags?.[MODULE] ?? {});
  return users
    .flatMap(({ intents }) => Object.entries(intents ?? {}))
    .filter(([key, intent]) => intent && !intent[0].undone && !users.some(({ closed }) => closed?.[key]))
    .map(([, [{ id }]]) => id);
}

/** Whether any record in some flags is still in an earlier format, or is there only in format 1's own flags. */
export const isOutdated = (flags, format) =>
  [...pathsIn(flags), ...Object.keys(formerValues(flags))].some((path) => slotAt(flags, path)?.v !== format);

/** The masks that format 2 kept on each character, and a character's own merge. The upgrade gives them to the world journal. */
export const formerMasks = (world) =>
  Object.fromEntries(
    liveKeysIn(world).flatMap((key) => {
      const flags = ownFlagsOf(world, key);
      const paths = pathsIn(flags).filter((path) => path.startsWith("known/") || path === `heirs/${key}`);
      return paths.map((path) => [path, slotAt(flags, path).value]);
    }),
  );
