// The exact chance of each way that a roll can come out.
import type { Terms } from "./check.ts";
import { CHEMISTRY_TABLE, holdScore, type Pool } from "./chemistry.ts";
import { type Degree, readAs } from "./degrees.ts";
import { degreeRolled, formulaOf } from "./first-impression.ts";
import { type Grade, GRADES } from "./grades.ts";
import { attemptOf, d20Odds } from "./odds.ts";
import type { RuleSet } from "./sets/rule-set.ts";

/** The chance of each grade, in a set that has four. */
export function gradeOdds(terms: Terms, bonus: number, { checks }: RuleSet): Map<Grade, number> | null {
  if (!checks?.criticals) return null;
  const attempt = attemptOf(terms, bonus, checks, checks.die);
  return new Map(GRADES.map((grade) => [grade, d20Odds(attempt, (each) => each === grade)]));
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

/** A run of this many sixes on one die is rarer than a double can tell from zero. */
const LONGEST_RUN = 24;

/** The chance of each number of hits on some dice. */
function hitOdds(count: number, explode: boolean): number[] {
  // With exploding sixes, n hits are n − 1 sixes and then a 4 or 5, or n sixes and then a miss.
  const die = explode
    ? Array.from({ length: LONGEST_RUN }, (_, hits) => (hits === 0 ? 1 / 2 : (5 / 12) * (1 / 6) ** (hits - 1)))
    : [1 / 2, 1 / 2];
  let odds = [1];
  for (let rolled = 0; rolled < count; rolled++) {
    const next: number[] = [];
    odds.forEach((p, hits) => die.forEach((q, more) => (next[hits + more] = (next[hits + more] ?? 0) + p * q)));
    odds = next;
  }
  return odds;
}

/** The chance of each Chemistry score, lowest score first. */
export function chemistryOdds({ dice, penalty, explode }: Pool): Map<number, number> {
  const odds = new Map<number, number>(CHEMISTRY_TABLE.map(({ score }) => [score, 0]));
  const cancelling = hitOdds(penalty, explode);
  hitOdds(dice, explode).forEach((p, hits) =>
    cancelling.forEach((q, cancelled) => {
      const score = holdScore(hits - cancelled);
      odds.set(score, (odds.get(score) ?? 0) + p * q);
    }),
  );
  return odds;
}
