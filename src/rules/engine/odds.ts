// The exact chance of each way that a roll can come out: a check, a first impression or Chemistry.
import { type Degree, readAs } from "../basics/degrees.ts";
import { failIfForced, type Grade, isSuccess } from "../basics/grades.ts";
import type { CheckDice, Fall } from "../sets/dice.ts";
import { degreeForTotal, formulaOf } from "../sets/first-impression.ts";
import { withDice } from "../sets/formula.ts";
import { addedToDice, isPassOrFail } from "../sets/grading.ts";
import type { CheckRules, RuleSet } from "../sets/rule-set.ts";
import { gradeOn, type Terms } from "./check.ts";
import { CHEMISTRY_TABLE, type ChemistryPool, clampScore } from "./chemistry.ts";

const waysIn = (falls: readonly Fall[]): number => falls.reduce((sum, { ways }) => sum + ways, 0);

/** Gives the chance that a check gets a grade that counts, by grading every way in which its dice can fall. */
function chanceOf(
  counts: (grade: Grade) => boolean,
  terms: Terms,
  bonus: number,
  checks: CheckRules,
  dice: CheckDice,
): number {
  const falls = dice.falls(terms.favour);
  const gradeOf = ({ total, kept }: Fall): Grade =>
    failIfForced(terms.unmet, gradeOn(terms, checks, total + addedToDice(checks, bonus), kept));
  return waysIn(falls.filter((fall) => counts(gradeOf(fall)))) / waysIn(falls);
}

/** Gives the chance that a check on these terms succeeds, from 0 to 1. `dice` may be a game system's own. */
export const oddsOf = (terms: Terms, bonus: number, checks: CheckRules, dice = checks.dice): number =>
  chanceOf(isSuccess, terms, bonus, checks, dice);

/** Gives the chance of each grade, worst first. Returns null in a rule set whose checks only succeed or fail. */
export function gradeOdds(
  terms: Terms,
  bonus: number,
  { checks }: RuleSet,
  dice?: CheckDice,
): Map<Grade, number> | null {
  if (!checks || isPassOrFail(checks)) return null;
  const chanceOfGrade = (grade: Grade): number =>
    chanceOf((rolled) => rolled === grade, terms, bonus, checks, dice ?? checks.dice);
  return new Map(checks.grades.map((grade) => [grade, chanceOfGrade(grade)]));
}

/** Gives the chance that a first impression comes out as each step of the rule set. */
export function firstImpressionOdds({ scale, firstImpression }: RuleSet, modifier = 0): Map<Degree, number> {
  const { dice, constant, takesModifier } = formulaOf(firstImpression);
  const ways = withDice(new Map([[constant + (takesModifier ? modifier : 0), 1]]), dice);
  const allWays = dice.reduce((product, faces) => product * faces);
  const waysTo = (step: Degree): number =>
    [...ways]
      .filter(([total]) => readAs(scale, degreeForTotal(firstImpression, total)) === step)
      .reduce((sum, [, count]) => sum + count, 0);
  return new Map(scale.map((step) => [step, waysTo(step) / allWays]));
}

/** How many sixes in a row are counted on one die. A longer run is too rare to change the result. */
const LONGEST_RUN = 24;

/** Gives the chance of each number of hits on some dice. */
function hitOdds(count: number, explode: boolean): number[] {
  // With exploding sixes, n hits are n − 1 sixes and then a 4 or 5, or n sixes and then a miss.
  const die = explode
    ? Array.from({ length: LONGEST_RUN }, (_, hits) => (hits === 0 ? 1 / 2 : (5 / 12) * (1 / 6) ** (hits - 1)))
    : [1 / 2, 1 / 2];
  let odds = [1];
  for (let rolled = 0; rolled < count; rolled++) {
    const next: number[] = [];
    for (const [hits, chance] of odds.entries()) {
      for (const [more, chanceOfMore] of die.entries())
        next[hits + more] = (next[hits + more] ?? 0) + chance * chanceOfMore;
    }
    odds = next;
  }
  return odds;
}

/** Gives the chance of each Chemistry score, lowest score first. */
export function chemistryOdds({ dice, penalty, explode }: ChemistryPool): Map<number, number> {
  const odds = new Map<number, number>(CHEMISTRY_TABLE.map(({ score }) => [score, 0]));
  const cancelling = hitOdds(penalty, explode);
  for (const [hits, chance] of hitOdds(dice, explode).entries()) {
    for (const [cancelled, chanceOfCancelled] of cancelling.entries()) {
      const score = clampScore(hits - cancelled);
      odds.set(score, (odds.get(score) ?? 0) + chance * chanceOfCancelled);
    }
  }
  return odds;
}
