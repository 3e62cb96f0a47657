// A check of the table's own, which the GM's own rule set can have in place of the copied ones. This file refuses one
// that cannot work.
import { DEGREES } from "../basics/degrees.ts";
import { GRADES, isSuccess } from "../basics/grades.ts";
import { RANGES } from "../basics/limits.ts";
import { checkBand, gapIn, hasBound, sortedBands, withOpenEnds } from "./bands.ts";
import { refuse } from "./flaws.ts";
import { type Formula, MAX_DICE, MAX_FACES, parseFormula, rangeOf } from "./formula.ts";
import { BAND_KINDS, type CheckTable, type GradeBand } from "./rule-set.ts";

export interface OwnGrade extends GradeBand {
  name: string;
}

/** The table's own check, as it is stored and exported. */
export interface OwnCheck extends CheckTable {
  grades: OwnGrade[];
}

const MAX_SHIFT = DEGREES.length - 1;

function isOwnGrade(row: Partial<OwnGrade> | null): boolean {
  const { grade, name, by } = row ?? {};
  return typeof name === "string" && GRADES.some((known) => known === grade) && BAND_KINDS.some((kind) => kind === by);
}

export function isOwnCheck(data: unknown): data is OwnCheck {
  const { formula, under, grades } = (data ?? {}) as Partial<OwnCheck>;
  return (
    typeof formula === "string" &&
    typeof under === "boolean" &&
    Array.isArray(grades) &&
    grades.every(isOwnGrade) &&
    new Set(grades.map(({ grade }) => grade)).size === grades.length
  );
}

/** Tells whether a check is rolled against a difficulty, which it then has to give. */
export const needsDifficulty = ({ under, grades }: CheckTable): boolean =>
  !under && grades.some(({ by }) => by === "distance");

function checkDice(text: string): Formula {
  const formula = parseFormula(text);
  return formula && !formula.takesModifier ? formula : refuse("checkFormula", { dice: MAX_DICE, faces: MAX_FACES });
}

function checkDifficulty(difficulty: number | null | undefined): number {
  const [min, max] = RANGES.tn;
  const isUsable =
    typeof difficulty === "number" && Number.isInteger(difficulty) && difficulty >= min && difficulty <= max;
  return isUsable ? difficulty : refuse("checkDifficulty", { min, max });
}

function checkGrade(row: OwnGrade): void {
  const { name, steps } = row;
  checkBand(row);
  if (!hasBound(row)) refuse("noBand", { name });
  if (!Number.isInteger(steps) || Math.abs(steps) > MAX_SHIFT) refuse("shift", { name, max: MAX_SHIFT });
}

/**
 * Puts the bands of one kind in order. It refuses them if a better roll would get a worse grade, since a penalty would
 * then help.
 */
function bandsInOrder({ under, grades }: OwnCheck, kind: GradeBand["by"]): OwnGrade[] {
  const bands = sortedBands(grades.filter(({ by }) => by === kind));
  const worstFirst = under ? bands.toReversed() : bands;
  for (const [index, band] of worstFirst.entries()) {
    const previous = worstFirst[index - 1];
    if (previous && GRADES.indexOf(previous.grade) > GRADES.indexOf(band.grade))
      refuse("gradeOrder", { name: previous.name, other: band.name });
  }
  return bands;
}

/**
 * Gives the table that a check is played by. Every roll must have a grade, so the bands by distance have to take every
 * distance. If there are none, the bands of plain totals have to take every total.
 *
 * @throws {Refusal} With the `flaw`, if the check cannot work.
 */
export function tableOf(check: OwnCheck): CheckTable {
  const formula = checkDice(check.formula);
  if (new Set(check.grades.map(({ grade }) => isSuccess(grade))).size < 2) refuse("fewGrades");
  check.grades.forEach(checkGrade);

  const range = rangeOf(formula);
  const totals = bandsInOrder(check, "total");
  const distances = bandsInOrder(check, "distance");
  if (distances.length > 0) {
    const distance = gapIn(distances, [-Infinity, Infinity]);
    if (distance !== null) refuse("distanceGap", { distance });
  } else {
    const total = gapIn(totals, range);
    if (total !== null) refuse("gradeGap", { total });
  }
  return {
    formula: formula.plain,
    under: check.under,
    difficulty: needsDifficulty(check) ? checkDifficulty(check.difficulty) : null,
    grades: [...withOpenEnds(totals, range), ...distances].map(({ grade, by, from, to, steps }) => ({
      grade,
      by,
      from,
      to,
      steps,
    })),
  };
}
