// The reasons for which an attitude or another record can change.
import { SKILLS } from "./skills.ts";

/**
 * Why something changed. The log stores these ids, so none is ever renamed. `word` is a deed's delayed effect being
 * applied, `wordDropped` is one being dropped, and `marks` is an edit of the good days. Format 1 stored a cause by its
 * position, so a new one goes at the end.
 */
export const CAUSES = [
  "set",
  "setTemporary",
  "affinityRoll",
  "chemistry",
  "deception",
  "diplomacy",
  "intimidation",
  "performance",
  "backfire",
  "wonOver",
  "resentment",
  "lieRevealed",
  "lieDismissed",
  "conversationEnded",
  "marks",
  "follow",
  "default",
  "import",
  "add",
  "remove",
  "details",
  "membership",
  "savedToActor",
  "reason",
  "factionAdded",
  "factionRenamed",
  "factionRemoved",
  "reasonShared",
  "introduced",
  "unmet",
  "knownAs",
  "unmasked",
  "reading",
  "readingDropped",
  "role",
  "gone",
  "returned",
  "samePerson",
  "animalHandling",
  "offended",
  "ruleSet",
  "deed",
  "word",
  "wordDropped",
  "downtime",
  "peopleAdded",
  "label",
  "dossier",
  "nameTold",
  "noDisguise",
  "toldGone",
  "takenBack",
  "takenBackForGood",
  "emblem",
  "description",
  "goal",
  "title",
  "factAdded",
  "factEdited",
  "factRemoved",
  "factRevealed",
  "factHidden",
  "promiseMade",
  "promiseEdited",
  "promiseKept",
  "promiseBroken",
  "promiseDropped",
  "aliasMade",
  "aliasEdited",
  "aliasRemoved",
  "aliasWorn",
  "aliasTakenOff",
  "aliasKnown",
  "aliasForgotten",
  "seenThrough",
  "session",
  "track",
  "trackRemoved",
  "points",
  "clock",
  "profile",
  "encounterStarted",
  "encounterEdited",
  "attempt",
  "influence",
  "encounterEnded",
] as const;

export type Cause = (typeof CAUSES)[number];

/** The causes for which the history shows how the permanent degree moved. For others it shows the degree in force. */
export const PERMANENT_CAUSES: readonly Cause[] = [
  "set",
  "affinityRoll",
  "chemistry",
  "wonOver",
  "takenBackForGood",
  "resentment",
  "lieRevealed",
  "offended",
  "follow",
  "deed",
  "word",
  "downtime",
  "promiseKept",
  "promiseBroken",
  "seenThrough",
  "points",
];

/**
 * The causes of changes that count as one thing, so that even the Undo beside one relation takes back all of it. A
 * check has its lie and its third party, a settled promise its step, and a revealed lie or alias its cost.
 */
export const INDIVISIBLE_CAUSES: readonly Cause[] = [
  ...SKILLS,
  "takenBack",
  "lieRevealed",
  "promiseKept",
  "promiseBroken",
  "seenThrough",
];

/** Tells whether a change is a deed, or a deed's delayed effect being applied or dropped. */
export const isDeedCause = (cause: Cause | undefined): boolean =>
  cause === "deed" || cause === "word" || cause === "wordDropped";
