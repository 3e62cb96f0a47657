// Decides whether a name opens a page.
import { keyBehind } from "../../world/people/aliases.ts";
import { personOrFactionAt } from "../../world/people/people.ts";

/**
 * Gives the key by which a name opens its page. An alias opens its character's. A player is given none, and someone who
 * has been deleted has none.
 */
export const pageAt = (key: string): string | null =>
  game.user.isGM && personOrFactionAt(keyBehind(key)) ? keyBehind(key) : null;
