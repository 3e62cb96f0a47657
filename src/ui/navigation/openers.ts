// Opens the board and a person's window without importing them, which would make a cycle. For example, a person's
// window imports the editor, and the editor has a button that opens that window. Every other window is opened by
// importing it.
import type { Person } from "../../store/flags/documents.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { requirePersonAt } from "../../world/people/people.ts";

interface Openers {
  /** Opens the board. Given a person's or a faction's key, it opens at the web around them. */
  board(web?: string): Promise<void>;
  /** Opens the board at one change's line in the chronicle. */
  chronicle(changeId: string): Promise<void>;
  /** Opens the board at a faction's page. */
  faction(key: string): Promise<void>;
  /** Opens a person's window. Given a subject, it opens at the history of that relation. */
  person(person: Person, subject?: string): Promise<void>;
}

export let openers: Openers;

/** Supplies the functions that open the windows. Call it once, at start-up. */
export function registerOpeners(implementations: Openers): void {
  openers = implementations;
}

/** Opens the page of the person or the faction with this key. */
export const visit = (key: string): Promise<void> =>
  isFactionKey(key) ? openers.faction(key) : openers.person(requirePersonAt(key));
