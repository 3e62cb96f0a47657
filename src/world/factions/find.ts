// Finds a faction by its name or its id.
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Faction } from "../../rules/engine/state.ts";
import { factionJournal, type Journal } from "../../store/records/journals.ts";
import { plainName } from "../../words/plain-name.ts";
import { factions } from "../people/factions.ts";

export const factionNamed = (name: string): Faction | undefined =>
  factions().find((faction) => plainName(faction.name) === plainName(name));

export function requireFaction(id: string, name = id): Journal {
  const journal = factionJournal(id);
  if (!journal) throw new Refusal("unknownFaction", { name });
  return journal;
}
