// Restores a backup into a world that has the same people and users, and compares what everyone reads in the two.
import { isDeepStrictEqual as same } from "node:util";
import { charactersOf, npcsOf } from "./actions.js";
import { readIntrigue } from "./intrigue.js";
import { Network } from "./network.js";
import { readPoints } from "./points.js";
import { MODULE } from "./stored.js";

const COPIED = ["User", "Folder", "Actor", "Scene", "Token", "Wall"];

/** Gives an empty world another's users, actors, scenes and clock, with nothing of the module's. */
function copyWithoutModule({ store }, empty) {
  for (const { address, data } of structuredClone(store.snapshot())) {
    for (const source of COPIED.includes(address.type) ? data : []) {
      for (const holder of [source, source.delta]) delete holder?.flags?.[MODULE];
      empty.store.table(address).set(source._id, source);
    }
  }
  for (const [key, value] of Object.entries(store.settings))
    if (!key.startsWith(MODULE)) empty.store.settings[key] = value;
}

/** What a user reads, as lists of lines by subject. The change with the id `except` is left out. */
async function readBy(realm, except) {
  const { api, game, inside } = realm;
  const characters = charactersOf(realm);
  const isWanted = ({ id }) => id !== except;
  const standings = npcsOf(realm).flatMap((npc) => characters.map((each) => [npc.uuid, each.uuid, api.get(npc, each)]));
  const known = characters
    .filter(({ isOwner }) => isOwner)
    .flatMap((each) => inside.peopleKnown(each).map((row) => [each.uuid, row]));
  const lists = { standings, "people known": known, intrigue: await readIntrigue(realm, npcsOf(realm), characters) };
  lists.points = readPoints(realm, npcsOf(realm), characters);
  if (game.user.isGM) {
    const factions = inside.factions().map(({ id }) => `JournalEntry.${id}`);
    standings.push(
      ...factions.flatMap((faction) => characters.map((each) => [faction, each.uuid, api.get(faction, each)])),
    );
    lists.log = (await api.log()).filter(isWanted);
    lists.chronicle = inside
      .chronicle()
      .filter(isWanted)
      .map((item) => ({ ...item, lines: item.lines.toSorted() }));
  }
  // The documents of one change come in the order in which Foundry lists them, which a backup does not keep.
  return Object.entries(lists).map(([name, lines]) => [name, Array.from(lines, (line) => JSON.stringify(line)).sort()]);
}

/** `seats` has a client of the played world for each user to compare, by name. The first is a GM. */
export async function differencesAfterRestore(network, seats, empty, count) {
  const [[gmName, gm]] = seats;
  const backup = await network.finish(gm.realm.api.exportData("json"));
  copyWithoutModule(network.world, empty);
  const other = new Network(empty, network.options);
  const restorer = await other.join(gmName);
  await other.rest();
  const { id, skipped, failed } = await other.finish(restorer.realm.api.importData(backup, { skipBadRows: true }));
  await other.rest();

  const found = [...skipped, ...failed].map((problem) => `not in the restore: ${problem}`);
  for (const [user, { realm }] of seats) {
    const restored = new Map(await readBy((user === gmName ? restorer : await other.join(user)).realm, id));
    for (const [name, lines] of await readBy(realm)) {
      const others = restored.get(name);
      count("lines compared after a restore", lines.length);
      if (same(lines, others)) continue;
      const [was, is] = [lines.find((line) => !others.includes(line)), others.find((line) => !lines.includes(line))];
      found.push(`restored differently: ${name} for ${user} has ${is}, and had ${was}`);
    }
  }
  network.errors.push(...other.errors);
  return found;
}
