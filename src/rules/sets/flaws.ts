// The ways in which the GM's own rule set can be wrong, and the refusal that names one.
import { RANGES } from "../basics/limits.ts";
import { Refusal, type RefusalDetails } from "../basics/refusal.ts";

/** Each has its text in the language file, under `flaw`. */
export const RULE_SET_FLAWS = [
  "shape",
  "oneStep",
  "noName",
  "tooLong",
  "sameName",
  "takenName",
  "number",
  "formula",
  "noBands",
  "backwards",
  "overlap",
  "gap",
  "checkFormula",
  "checkDifficulty",
  "fewGrades",
  "shift",
  "noBand",
  "gradeOrder",
  "gradeGap",
  "distanceGap",
] as const;

export function refuse(flaw: (typeof RULE_SET_FLAWS)[number], details: RefusalDetails = {}): never {
  throw new Refusal("badRuleSet", { flaw, ...details });
}

/** Refuses the numbers of a step or a grade unless they are whole, and within the limits. */
export function checkNumbers(name: string, numbers: readonly unknown[]): void {
  const [min, max] = RANGES.tn;
  const isInRange = (value: unknown): boolean =>
    Number.isInteger(value) && Number(value) >= min && Number(value) <= max;
  if (!numbers.every(isInRange)) refuse("number", { name, min, max });
}
