// How a check can come out: its grade, and the effects that its card lists.

/** The grades of a check, worst first. A rule set has some of them, and most have only the middle two. */
export const GRADES = ["criticalFailure", "failure", "success", "criticalSuccess"] as const;
export type Grade = (typeof GRADES)[number];

export const isSuccess = (grade: Grade): boolean => grade === "success" || grade === "criticalSuccess";

/** The effects that say how the NPC responds. */
const NPC_RESPONSES = [
  "agrees",
  "onTerms",
  "refuses",
  "complies",
  "declines",
  "cowed",
  "noReprisal",
  "offended",
  "believes",
  "disbelieves",
] as const;

/**
 * What a card can say about a check, besides its grade. Cards and the log store these ids, so none is ever renamed.
 * `one` is a failure by rolling a 1, and `given` a grade that the GM gave. The last three say how a game system's own
 * verdict differed from the module's terms.
 */
export const CHECK_EFFECTS = [
  "one",
  "mayFailOutright",
  "failedOutright",
  "given",
  "marked",
  "wonOver",
  "lie",
  "resentful",
  ...NPC_RESPONSES,
  "wary",
  "barred",
  "tooSoon",
  "unmet",
  "withoutWary",
  "withoutCrowd",
  "otherTn",
] as const;

export type CheckEffect = (typeof CHECK_EFFECTS)[number];

export const isNpcResponse = (effect: CheckEffect): boolean => NPC_RESPONSES.some((response) => response === effect);

/** Turns a success into a plain failure, if the check must fail whatever the dice. */
export const failIfForced = (mustFail: boolean | undefined, grade: Grade): Grade =>
  mustFail && isSuccess(grade) ? "failure" : grade;
