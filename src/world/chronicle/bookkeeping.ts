// Tells the chronicle's story from its bookkeeping, which is hidden until the GM asks for it.
import type { Cause } from "../../rules/basics/causes.ts";
import type { ChronicleItem } from "./chronicle.ts";

/**
 * The kinds of change that only keep the GM's records in order, and tell nothing of the campaign. A kind that is
 * not listed is part of the story, so a new one is never hidden by oversight.
 */
const BOOKKEEPING_CAUSES = new Set<Cause>([
  // Setting people and factions up.
  "peopleAdded",
  "factionAdded",
  "factionRenamed",
  "add",
  "role",
  "savedToActor",
  // What is written about them.
  "details",
  "dossier",
  "emblem",
  "description",
  "goal",
  "title",
  "label",
  "knownAs",
  // Tidying up after play.
  "conversationEnded",
  "marks",
  "lieDismissed",
  "readingDropped",
  "unmet",
  "noDisguise",
  // The table's rules.
  "ruleSet",
]);

/** Tells whether a change is only bookkeeping. One that the GM has given a reason is part of the story. */
export const isBookkeeping = ({ cause, reason, headers }: ChronicleItem): boolean =>
  BOOKKEEPING_CAUSES.has(cause) && !reason && headers.every((header) => BOOKKEEPING_CAUSES.has(header.cause));
