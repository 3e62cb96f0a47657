// Reads the factions as the rules need them, from their journal entries.
import { cached, cachedByDocument } from "../../host/caches.ts";
import { localiseRefusal } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { orThrow, Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import { factionByIdOrKey, parseMemberships } from "../../rules/engine/factions.ts";
import type { AffinityState, Faction } from "../../rules/engine/state.ts";
import { effectiveValues, type Records, stateFromValues } from "../../rules/log/records.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { factionJournals, type Journal } from "../../store/records/journals.ts";
import { readFlags, readRecords, storedSubjects } from "../../store/records/read.ts";
import { factionKey } from "../../store/schemas/keys.ts";
import { journalsToMake, OLD_FACTIONS } from "../../store/upgrade/implied.ts";
import { LISTED } from "./record-kinds.ts";

/** Builds a faction from its records. Null if it has been deleted. */
export function factionOf(id: string, name: string, records: Records): Faction | null {
  const values = effectiveValues(records);
  if (!values[LISTED.path()]) return null;
  const { traits, relations } = stateFromValues({ key: id, npc: true }, values);
  const degrees: Record<string, Degree> = {};
  for (const [subject, { permanent }] of Object.entries(relations)) if (permanent) degrees[subject] = permanent;
  return { id, key: factionKey(id), name, default: traits.default, degrees };
}

function readJournal(journal: Journal): Faction | Refusal | null {
  const read = (): Faction | null => {
    const { records, unreadable } = readRecords(journal, storedSubjects(journal));
    orThrow(Object.values(unreadable)[0]);
    return factionOf(journal.id ?? "", journal.name, records);
  };
  return unlessRefused(read, (refusal) => localiseRefusal(refusal, { name: journal.name, key: keyOf(journal) }));
}

interface FactionCache {
  factions: Faction[];
  /** Why a faction cannot be read, by its id, or under `OLD_FACTIONS` for all that have no journal entry yet. */
  problems: Map<string, Refusal>;
}

const factionInJournal = cachedByDocument(readJournal);

function readFactions(): FactionCache {
  const cache: FactionCache = { factions: [], problems: new Map() };
  function add(id: string, faction: Faction | Refusal | null): void {
    if (faction instanceof Refusal) cache.problems.set(id, faction);
    else if (faction) cache.factions.push(faction);
  }
  for (const journal of factionJournals()) add(journal.id ?? "", factionInJournal(journal));
  const waiting = journalsToMake();
  if (waiting instanceof Refusal) add(OLD_FACTIONS, waiting);
  else
    for (const { id, name, flags } of waiting)
      if (!game.journal.has(id)) add(id, factionOf(id, name, readFlags(flags).records));
  return cache;
}

const factionCache = cached(["factions"], readFactions);

/** Lists the factions that exist and can be read. */
export const factions = (): readonly Faction[] => factionCache().factions;

/** Lists the refusals for the factions that cannot be read. */
export const factionProblems = (): Refusal[] => [...factionCache().problems.values()];

/**
 * Refuses a state whose first faction cannot be read. Such a faction is missing from `factions()` just as a deleted one
 * is, so the person would otherwise inherit from their next by mistake.
 */
export function requireInheritable({ traits }: AffinityState): void {
  for (const { id } of parseMemberships(traits.faction)) {
    if (factionByIdOrKey(factions(), id)) return;
    orThrow(factionCache().problems.get(game.journal.has(id) ? id : OLD_FACTIONS));
  }
}
