// Reads the influence encounter that is running in the room. Every client may, since players have a view of it too.
import { cached } from "../../host/caches.ts";
import type { Appearance } from "../../rules/knowledge/appearances.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { findWorldJournal } from "../../store/records/journals.ts";
import { recordValue } from "../../store/values.ts";
import { currentKeyOf, personAt } from "../people/people.ts";
import { ENCOUNTER, type Encounter } from "./record-kinds.ts";

/** Gives the encounter that is running, if one is. A write to the world journal counts as a change to "factions". */
export const runningEncounter = cached(["factions"], (): Encounter | null => {
  const journal = findWorldJournal();
  const encounter = journal && recordValue(journal, ENCOUNTER);
  return encounter && !encounter.results ? encounter : null;
});

export interface Guest {
  npc: Person;
  /** How they appear to the players. */
  as: Appearance;
}

/** Lists the guests of the running encounter who still exist, in the GM's order. */
export const encounterGuests = cached(["people", "tokens", "factions"], (): Guest[] => {
  const guests = (runningEncounter()?.guests ?? []).flatMap(({ key, as }) => {
    const npc = personAt(currentKeyOf(key));
    return npc ? { npc, as } : [];
  });
  return guests.filter(({ npc }, index) => guests.findIndex((other) => other.npc === npc) === index);
});

/** Finds the guest whom a person is. An unlinked token stands for its actor, unless it is a guest itself. */
export function guestFor(person: Person): Guest | undefined {
  const find = (key: string): Guest | undefined => encounterGuests().find(({ npc }) => keyOf(npc) === key);
  const actor = person.token?.baseActor;
  return find(keyOf(person)) ?? (actor ? find(keyOf(actor)) : undefined);
}
