// Reads characters' aliases, and decides whom an NPC takes a character for.
//
// An alias is a subject like any other, under a key of its own. Say that Aria is wearing "Lady Rosznar". `subjectFor`
// then gives the alias's key for Marta, and Aria's own key for an accomplice who knows who the lady is.
import { cached } from "../../host/caches.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { subjectsHeld } from "../../store/load.ts";
import { findWorldJournal } from "../../store/records/journals.ts";
import { aliasKey, isAliasKey } from "../../store/schemas/keys.ts";
import { keysOfKind, recordValue } from "../../store/values.ts";
import { ALIASES, KNOWN_ALIASES, WORN_ALIAS } from "./record-kinds.ts";

export interface Alias {
  id: string;
  key: string;
  /** The key of the character whose alias it is. */
  of: string;
  name: string;
  img: string | null;
  removed: boolean;
}

const aliasesByKey = cached(["factions"], (): Map<string, Alias> => {
  const journal = findWorldJournal();
  const aliases = new Map<string, Alias>();
  if (!journal) return aliases;
  for (const of of keysOfKind(journal, ALIASES)) {
    for (const id of keysOfKind(journal, ALIASES, of)) {
      const stored = recordValue(journal, ALIASES, of, id);
      const key = aliasKey(id);
      if (stored) aliases.set(key, { id, key, of, name: stored.name, img: stored.img, removed: !!stored.removed });
    }
  }
  return aliases;
});

/** Finds the alias with a key, even if it has been removed. Null for any other key. */
export const aliasAt = (key: string): Alias | null => (isAliasKey(key) && aliasesByKey().get(key)) || null;

/** Lists every alias that there has been, the removed ones too. */
export const allAliases = (): Alias[] => [...aliasesByKey().values()];

/** Lists the aliases that a character can put on, oldest first. */
export const aliasesOf = (character: Person): Alias[] =>
  allAliases().filter(({ of, removed }) => of === keyOf(character) && !removed);

/** Gives the alias that a character has on, if any. */
export function wornAlias(character: Person): Alias | null {
  if (aliasesByKey().size === 0) return null;
  const alias = aliasAt(recordValue(character, WORN_ALIAS)?.alias ?? "");
  return alias?.of === keyOf(character) && !alias.removed ? alias : null;
}

/** Gives the key of the character behind an alias's key. Any other key is given back. */
export const keyBehind = (key: string): string => aliasAt(key)?.of ?? key;

/** Tells whether an NPC knows who is behind the alias with this key. A faction never does. */
export const knowsAlias = (holder: AffinityDocument, key: string): boolean =>
  isAliasKey(key) && recordValue(holder, KNOWN_ALIASES, key) !== null;

/** Gives the subject that a key means to an NPC or a faction: the same one, unless it is an alias that they know. */
export const subjectMeant = (holder: AffinityDocument, key: string): string =>
  knowsAlias(holder, key) ? keyBehind(key) : key;

/** Gives the key that a character goes by now: that of the alias which they have on, or else their own. */
export const keyWorn = (character: Person): string => wornAlias(character)?.key ?? keyOf(character);

/** Gives the subject that an NPC or a faction takes a character for now. */
export const subjectFor = (holder: AffinityDocument, character: Person): string =>
  subjectMeant(holder, keyWorn(character));

/**
 * Lists a character's aliases that are in use with an NPC or a faction, and so are worth showing beside the character:
 * the one that is worn, and any toward which they have an attitude. One that they know has no relation of its own.
 */
export function aliasesInUse(holder: AffinityDocument, character: Person): Alias[] {
  const aliases = aliasesOf(character);
  if (aliases.length === 0) return [];
  const inUse = [keyWorn(character), ...subjectsHeld(holder)];
  return aliases.filter(({ key }) => inUse.includes(key) && !knowsAlias(holder, key));
}
