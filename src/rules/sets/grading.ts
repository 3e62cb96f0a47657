// What rule sets share in how they roll and grade a check.
import { dequal } from "dequal";
import type { Grade } from "../basics/grades.ts";
import { type CheckDice, commonDiceNamed } from "./dice.ts";
import { withBonus } from "./formula.ts";
import type { CheckRules } from "./rule-set.ts";

const PLAIN_GRADES: readonly Grade[] = ["failure", "success"];

/** The grading of most games: a roll succeeds if it reaches the Target Number, and otherwise it fails. */
export const PASS_OR_FAIL: Pick<CheckRules, "grades" | "grade"> = {
  grades: PLAIN_GRADES,
  grade: ({ total, tn }) => (total >= tn ? "success" : "failure"),
};

/** Tells whether a check only succeeds or fails, so that its grade says nothing more. */
export const isPassOrFail = ({ grades }: CheckRules): boolean => dequal(grades, PLAIN_GRADES);

/** Gives what a roller's number in a skill adds to the dice. It adds nothing to a roll under. */
export const addedToDice = ({ rollsUnder }: CheckRules, bonus: number): number => (rollsUnder ? 0 : bonus);

/** Gives the formula to roll for a check. For example, one favour and a bonus of 3 give `3d10kh2 + 3` in Unbound. */
export const checkFormula = (checks: CheckRules, favour: number, bonus: number): string =>
  withBonus(checks.dice.formula(favour), addedToDice(checks, bonus));

/**
 * Tells whether the total of a game system's skill roll can be judged by these rules. `name` is what its adapter says
 * that it rolls. An adapter that does not say is taken to roll the common dice of a d20 or 2d10 game.
 */
export function judgesSystemDice({ dice, anyDice, rollsUnder }: CheckRules, name: string | null): boolean {
  if (rollsUnder) return false;
  return anyDice === true || (name === null ? commonDiceNamed(dice.name) === dice : name === dice.name);
}

/** Finds the dice by which to work out the odds of a game system's roll. Null if they are not known. */
export function systemDiceNamed({ dice }: CheckRules, name: string | null): CheckDice | null {
  if (name === null) return null;
  return name === dice.name ? dice : (commonDiceNamed(name) ?? null);
}

/** Tells whether two rule sets roll and judge their checks alike, so that a roll made under one counts in the other. */
export const areSameChecks = (a: CheckRules | null, b: CheckRules | null): boolean =>
  a === b || (a?.table !== undefined && dequal(a.table, b?.table));
