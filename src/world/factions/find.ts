// Finds a faction by its name or its id.
import { cached } from "../../host/caches.ts";
import { shortListText } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Faction } from "../../rules/engine/state.ts";
import { factionJournal, type Journal } from "../../store/records/journals.ts";
import { indexByName } from "../../words/name-index.ts";
import { factions } from "../people/factions.ts";

const factionIndex = cached(["factions"], () => indexByName(factions()));

/** Lists the factions that fit a name best. "Dyers Guild" finds "The Dyers' Guild", unless another is spelt just so. */
export const factionsNamed = (name: string): Faction[] => factionIndex().find(name, "words");

/**
 * Finds the faction that a name means, if there is one.
 *
 * @throws {Refusal} If several fit equally well.
 */
export function factionNamed(name: string): Faction | undefined {
  const found = factionsNamed(name);
  if (found.length > 1)
    throw new Refusal("ambiguousName", { name, names: shortListText(found.map((each) => each.name)) });
  return found[0];
}

export function requireFaction(id: string, name = id): Journal {
  const journal = factionJournal(id);
  if (!journal) throw new Refusal("unknownFaction", { name });
  return journal;
}
