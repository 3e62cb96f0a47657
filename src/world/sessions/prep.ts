// Tells play from prep. Only play makes a session, and the chronicle and the recaps fold prep away until it is asked for.
//
// A cause that is in no list here counts as play, so a new one is never hidden by oversight.
import { cached } from "../../host/caches.ts";
import type { Cause } from "../../rules/basics/causes.ts";
import { subjectOf } from "../../rules/log/records.ts";
import { holdsAttitudes } from "../../store/load.ts";
import type { EntryHeader } from "../../store/log/headers.ts";
import { statusOn } from "../../store/undo/status.ts";
import { storyAt } from "../people/people.ts";

/** The changes that only keep the GM's records in order, and tell nothing of the campaign. */
const PREP_CAUSES = new Set<Cause>([
  // Setting people and factions up.
  "import",
  "peopleAdded",
  "factionAdded",
  "factionRenamed",
  "add",
  "role",
  "savedToActor",
  "aliasMade",
  "aliasEdited",
  "aliasRemoved",
  "track",
  "trackRemoved",
  // What is written about them.
  "details",
  "dossier",
  "emblem",
  "description",
  "goal",
  "title",
  "label",
  "knownAs",
  "factAdded",
  "factEdited",
  "factRemoved",
  "profile",
  // Tidying up after play.
  "conversationEnded",
  "marks",
  "lieDismissed",
  "readingDropped",
  "unmet",
  "noDisguise",
  "factHidden",
  "promiseEdited",
  "reason",
  "reasonShared",
  "session",
  // The table's rules.
  "ruleSet",
]);

/** The steps of an influence encounter. They happen at the table, but its end has the one line that sums them up. */
const SUMMED_UP_CAUSES = new Set<Cause>(["encounterStarted", "encounterEdited", "attempt", "influence"]);

/** The changes that a GM makes both at the table and alone. They are part of the story, but never make a session. */
const ARRANGING_CAUSES = new Set<Cause>([
  "default",
  "membership",
  "follow",
  "remove",
  "factionRemoved",
  "samePerson",
  "aliasKnown",
  "aliasForgotten",
  "clock",
]);

/** Tells whether a change is only prep. One that the GM has given a reason is part of the story. */
export const isPrep = ({ cause, reason }: Pick<EntryHeader, "cause" | "reason">): boolean =>
  !reason && PREP_CAUSES.has(cause);

/** Tells whether the chronicle and the GM's recaps leave a change out until they are asked for bookkeeping. */
export const isFoldedAway = (header: Pick<EntryHeader, "cause" | "reason">): boolean =>
  isPrep(header) || (!header.reason && SUMMED_UP_CAUSES.has(header.cause));

const isNpcOrFaction = cached(["people", "factions", "archive"], (key: string): boolean => {
  const doc = storyAt(key);
  return doc !== null && holdsAttitudes(doc);
});

/** Tells whether a change set only ties, which is how a GM draws the web before a game. */
const setsOnlyTies = ({ cause, parts }: EntryHeader): boolean =>
  cause === "set" &&
  Object.keys(parts).every((path) => {
    const subject = subjectOf(path);
    return subject === null || isNpcOrFaction(subject);
  });

/** Tells whether a change shows that the table was playing. One that has been undone was a slip, and does not. */
export function isPlay(header: EntryHeader): boolean {
  const { id, doc, cause, undone } = header;
  if ([PREP_CAUSES, SUMMED_UP_CAUSES, ARRANGING_CAUSES].some((causes) => causes.has(cause))) return false;
  if (setsOnlyTies(header)) return false;
  return !undone || statusOn(doc, id) !== "undone";
}
