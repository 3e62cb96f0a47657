// Keeps the module's records when an adventure is imported again, so that they are never gone, even for a moment.
import { MODULE } from "../../host/module.ts";
import { isPlainObject, peek } from "../../host/unknown-values.ts";
import { storedDeltaFlags } from "../flags/flags.ts";

/** Puts a copy of the module's flags into a document's raw data. */
function putFlags(data: unknown, flags: unknown): void {
  if (isPlainObject(data) && flags != null)
    data.flags = { ...(data.flags as object), [MODULE]: foundry.utils.deepClone(flags) };
}

const listAt = (data: unknown, key: string): unknown[] => {
  const list = peek(data, key);
  return Array.isArray(list) ? list : [];
};

const idOf = (data: unknown): string => String(peek(data, "_id"));

/**
 * Writes the world's own records into the data that an adventure is about to import. Importing an adventure again would
 * otherwise replace its documents' flags.
 */
export function keepThroughAdventureImport(toUpdate: unknown): void {
  for (const [name, collection] of [
    ["Actor", game.actors],
    ["JournalEntry", game.journal],
  ] as const) {
    for (const data of listAt(toUpdate, name)) putFlags(data, peek(collection.get(idOf(data)), "flags", MODULE));
  }
  for (const scene of listAt(toUpdate, "Scene")) {
    for (const data of listAt(scene, "tokens")) {
      const token = game.scenes.get(idOf(scene))?.tokens.get(idOf(data));
      if (!token || !isPlainObject(data)) continue;
      putFlags(data, peek(token, "flags", MODULE));
      if (storedDeltaFlags(token) == null) continue;
      data.delta ??= {};
      putFlags(data.delta, storedDeltaFlags(token));
    }
  }
}
