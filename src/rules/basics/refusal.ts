// The error with which the module turns a request down, whichever part of it does so.

/** Why a request can be turned down. Programs match on these codes, so none is ever renamed or reused. */
export const REFUSAL_CODES = [
  "aboutSelf",
  "aboutWithOther",
  "alreadyCounted",
  "alreadyDone",
  "alreadyMet",
  "alreadySame",
  "alreadySettled",
  "alwaysPermanent",
  "aliasTaken",
  "ambiguousName",
  "atLimit",
  "badCard",
  "badCommand",
  "badImport",
  "badLink",
  "badPromise",
  "badDate",
  "aliasNotWorn",
  "badRecord",
  "badRuleSet",
  "badTrack",
  "badValue",
  "cancelled",
  "cannotRedo",
  "madeAgain",
  "changedSince",
  "damagedData",
  "gmOnly",
  "gone",
  "allGone",
  "inCompendium",
  "locked",
  "nameTaken",
  "newerData",
  "noBonus",
  "noCharacter",
  "noChecks",
  "noText",
  "noGoodDays",
  "noChemistry",
  "noDc",
  "noDeed",
  "noEncounter",
  "noGrade",
  "noGuest",
  "noGuests",
  "noDifficulty",
  "noSteps",
  "noLie",
  "noModifier",
  "noNpc",
  "noReason",
  "severalReasons",
  "noRule",
  "noSkill",
  "noTie",
  "noTrack",
  "notDue",
  "notMasked",
  "notCharacter",
  "notEarner",
  "notNpc",
  "notOwner",
  "notText",
  "notTime",
  "nothingToFinish",
  "unfinished",
  "nothingToRedo",
  "nothingToUndo",
  "otherRules",
  "outOfRange",
  "sameActor",
  "sameThreshold",
  "tooLong",
  "tooLongInFile",
  "tooManyLines",
  "tooManyRanks",
  "unknownActor",
  "unknownAlias",
  "unknownFact",
  "unknownFaction",
  "unknownPromise",
  "writeFailed",
] as const;

export type RefusalCode = (typeof REFUSAL_CODES)[number];
export type RefusalDetails = Readonly<Record<string, string | number>>;

/** A request that was turned down. Nothing has changed when one is thrown. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly code: RefusalCode;
  readonly details: RefusalDetails;

  constructor(code: RefusalCode, details: RefusalDetails = {}) {
    super(code);
    this.code = code;
    this.details = details;
  }
}

/** Does some work and returns its result. If it is refused, returns what `instead` gives. Other errors pass through. */
export function unlessRefused<T, U>(work: () => T, instead: (refusal: Refusal) => U): T | U {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return instead(error);
    throw error;
  }
}

/** Returns a value, or throws it if it is a refusal. */
export function orThrow<T>(result: T | Refusal): T {
  if (result instanceof Refusal) throw result;
  return result;
}
