// What an import has left in a world.
import { MODULE, plain } from "./table.js";

/** What the module holds on each actor that has details, by name, with factions by their names. */
export function details({ game }) {
  const factionsOf = (stored) =>
    (typeof stored === "string" ? [{ id: stored }] : stored)
      .map(({ id, secret }) => game.journal.get(id).name + (secret ? "*" : ""))
      .join(" + ");
  const of = (actor) =>
    Object.entries(plain(actor.flags[MODULE]?.details ?? {}))
      .filter(([, [{ value }]]) => value !== null)
      .map(([name, [{ value }]]) => [name, name === "faction" ? factionsOf(value) : value]);
  return Object.fromEntries(game.actors.contents.map((actor) => [actor.name, Object.fromEntries(of(actor))]));
}

export const names = (collection) => plain(collection.map(({ name }) => name)).sort();

export const toward = ({ api, aria, borin, cass }, npc) =>
  [aria, borin, cass].map((each) => api.get(npc, each).permanent);

/** Someone's written facts, as lines. */
export const factsOn = (doc) =>
  Object.values(plain(doc.flags[MODULE]?.facts ?? {})).flatMap(([{ value }]) =>
    value ? `${value.label}: ${value.text}${value.isFalse ? " (false)" : ""}` : [],
  );
