// The exact odds of what a rule set rolls.
import type { Terms } from "./check.ts";
import { type Degree, readAs } from "./degrees.ts";
import { degreeRolled, formulaOf } from "./first-impression.ts";
import { type Grade, GRADES, isSuccess } from "./grades.ts";
import { attemptOf, d20Odds } from "./odds.ts";
import type { RuleSet } from "./sets/rule-set.ts";

/** The chance of each grade, in a set that has four. */
export function gradeOdds(terms: Terms, bonus: number, { checks }: RuleSet): Map<Grade, number> | null {
  if (!checks?.criticals) return null;
  const attempt = attemptOf(terms, bonus, checks, checks.die);
  const counted = (grade: Grade): Grade => (terms.unmet && isSuccess(grade) ? "failure" : grade);
  return new Map(GRADES.map((grade) => [grade, d20Odds(attempt, (each) => counted(each) === grade)]));
}

/** The chance that a first impression reads as each step. */
export function firstImpressionOdds({ scale, firstImpression }: RuleSet, modifier = 0): Map<Degree, number> {
  const { dice, constant, takesModifier } = formulaOf(firstImpression);
  let ways = new Map([[constant + (takesModifier ? modifier : 0), 1]]);
  for (const faces of dice) {
    const next = new Map<number, number>();
    for (const [total, count] of ways)
      for (let face = 1; face <= faces; face++) next.set(total + face, (next.get(total + face) ?? 0) + count);
    ways = next;
  }
  const all = dice.reduce((product, faces) => product * faces);
  const waysTo = (step: Degree): number =>
    [...ways]
      .filter(([total]) => readAs(scale, degreeRolled(firstImpression, total)) === step)
      .reduce((sum, [, count]) => sum + count, 0);
  return new Map(scale.map((step) => [step, waysTo(step) / all]));
}
