import { readFileSync } from "node:fs";

/** Puts a stored world, a JSON file of `{ settings, tables }`, into a world that no client has joined yet. */
export function loadWorld(world, path) {
  const { settings, tables } = JSON.parse(readFileSync(path, "utf8"));
  Object.assign(world.store.settings, settings);
  for (const { address, data } of tables) for (const source of data) world.store.table(address).set(source._id, source);
}
