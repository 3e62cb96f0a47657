// The keys by which records name people, factions and aliases.

/** Turns a UUID into a key. Its dots become underscores, since Foundry would expand dots in a flag's name. */
export const keyOfUuid = (uuid: string): string => uuid.replaceAll(".", "_");
export const uuidOfKey = (key: string): string => key.replaceAll("_", ".");
export const isTokenKey = (key: string): boolean => key.startsWith("Scene_");
const FACTION_KEY_PREFIX = "JournalEntry_";
export const factionKey = (id: string): string => FACTION_KEY_PREFIX + id;
export const isFactionKey = (key: string): boolean => key.startsWith(FACTION_KEY_PREFIX);
/** Gives the id in a faction's key, or an empty string for any other key. */
export const factionIdIn = (key: string): string => (isFactionKey(key) ? key.slice(FACTION_KEY_PREFIX.length) : "");

const ALIAS_KEY_PREFIX = "Alias_";
/** Gives the key under which attitudes toward a character's alias are stored. An alias has no document of its own. */
export const aliasKey = (id: string): string => ALIAS_KEY_PREFIX + id;
export const isAliasKey = (key: string): boolean => key.startsWith(ALIAS_KEY_PREFIX);

/** Tells whether a key is that of an actor or an unlinked token, and not of a faction or an alias. */
export const isPersonKey = (key: string): boolean => key.startsWith("Actor_") || isTokenKey(key);
