// What a migration is. Each turns one format into the next, and is pure: it changes nothing that it is given.
import type { Appearance } from "../../../rules/knowledge/appearances.ts";
import type { Flags } from "../../schemas/leaves.ts";

/** What converting a chat card needs to know of the world, since a card names people whom it says little about. */
export interface CardContext {
  /** Gives the raw flags of the person with a key. */
  rawFlagsAt(key: string): unknown;
  /** Guesses how a person looked, for a card that did not note it. */
  guessAppearance(key: string): Appearance;
}

export interface Migration {
  /** The number of the format that it reads. */
  from: number;
  /**
   * Converts the flags of the document with a key. They may hold records of later formats too, written while the
   * document had yet to be upgraded, and those must be left as they are.
   */
  flags(flags: Flags, key: string): Flags;
  /** Converts the flags of a chat message. */
  card(flags: Flags, context: CardContext): Flags;
  /** Converts the parsed JSON of an export. It may be anything, and is validated afterwards. */
  backup(file: Flags): Flags;
}
