import type { Terms } from "./check.ts";
import { type Grade, gradeOf, gradeUnless, isSuccess } from "./grades.ts";
import type { CheckDie, Checks } from "./sets/rule-set.ts";

export interface Attempt {
  die: CheckDie;
  /** What the kept dice must total: the TN less every bonus. */
  needed: number;
  favour: number;
  failsOnOne?: boolean | undefined;
  /** On a d20: ten over or under is critical, and a natural 20 or 1 moves the grade. */
  criticals?: boolean | undefined;
  /** It fails whatever the dice. */
  unmet?: boolean | undefined;
}

const gradeOn = (attempt: Attempt, kept: readonly number[]): Grade =>
  gradeUnless(
    attempt.unmet,
    gradeOf(
      kept.reduce((margin, face) => margin + face, -attempt.needed),
      kept,
      attempt,
    ),
  );

export function attemptOf(terms: Terms, bonus: number, { criticals }: Checks, die: CheckDie): Attempt {
  const { tn, trust, crowd, favour, action, unmet } = terms;
  return { die, needed: tn - bonus - trust - crowd, favour, failsOnOne: action.failsOnOne, criticals, unmet };
}

/** The exact chance of a check on these terms, with the set's own dice or a game system's. */
export const oddsOf = (terms: Terms, bonus: number, checks: Checks, die = checks.die): number =>
  checkOdds(attemptOf(terms, bonus, checks, die));

/** The exact chance that a check succeeds, from 0 to 1. */
export const checkOdds = (attempt: Attempt): number =>
  attempt.die === "d20" ? d20Odds(attempt, isSuccess) : twoD10Odds(attempt);

/** The exact chance of the grades that count. On a d20 favour does not stack: any amount is one more die. */
export function d20Odds(attempt: Attempt, counts: (grade: Grade) => boolean): number {
  const { favour } = attempt;
  let ways = 0;
  for (let face = 1; face <= 20; face++) {
    if (counts(gradeOn(attempt, [face]))) ways += favour === 0 ? 20 : favour > 0 ? 2 * face - 1 : 41 - 2 * face;
  }
  return ways / 400;
}

function twoD10Odds(attempt: Attempt): number {
  const { favour } = attempt;
  const count = 2 + Math.abs(favour);
  // Worst two of some dice are the best two of the same dice with their faces reversed.
  const face = (value: number): number => (favour < 0 ? 11 - value : value);
  let ways = 0;
  let all = 0;
  for (let best = 1; best <= 10; best++) {
    for (let second = 1; second <= best; second++) {
      const rolls =
        best === second
          ? best ** count - (best - 1) ** count - count * (best - 1) ** (count - 1)
          : count * (second ** (count - 1) - (second - 1) ** (count - 1));
      all += rolls;
      if (isSuccess(gradeOn(attempt, [face(best), face(second)]))) ways += rolls;
    }
  }
  return ways / all;
}
