// Decides whether a name opens a page.
import { personOrFactionAt } from "../../world/people/people.ts";

/** Gives the key by which a name opens its page. A player is given none, and someone who has been deleted has none. */
export const pageAt = (key: string): string | null => (game.user.isGM && personOrFactionAt(key) ? key : null);
