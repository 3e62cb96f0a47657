// Makes the rules for a check from a table: the dice, whether they roll over or under, and a band for each grade. The
// GM's own check is such a table, and a built-in set can use one too.
import { type Grade, GRADES, isSuccess } from "../basics/grades.ts";
import type { Skill } from "../basics/skills.ts";
import { isInBand } from "./bands.ts";
import { sumOfDice } from "./dice.ts";
import type { CheckAction, CheckRules, CheckTable, Difficulty, GradeBand, JudgedRoll } from "./rule-set.ts";

/** Gives the worst total that still succeeds, in a table whose bands are all plain totals. */
function totalToSucceed({ under, grades }: CheckTable): number {
  const edges = grades.filter(({ grade }) => isSuccess(grade)).flatMap(({ from, to }) => (under ? to : from) ?? []);
  return under ? Math.max(...edges) : Math.min(...edges);
}

/**
 * Gives a table's difficulty and its bands. A table of plain totals has no target, so the total that succeeds stands in
 * for one: 7 to 9 becomes 0 to 2 from a target of 7. A step's penalty then moves all its bands, as it moves any target.
 */
function aimedAtTarget(table: CheckTable): { difficulty: Difficulty; bands: readonly GradeBand[] } {
  if (table.grades.some(({ by }) => by === "distance")) {
    const difficulty = table.under ? { usual: null, isRollersSkill: true } : { usual: table.difficulty ?? null };
    return { difficulty, bands: table.grades };
  }
  const target = totalToSucceed(table);
  const fromTarget = (bound: number | null): number | null => (bound === null ? null : bound - target);
  return {
    difficulty: { usual: target },
    bands: table.grades.map((band) => ({
      ...band,
      by: "distance",
      from: fromTarget(band.from),
      to: fromTarget(band.to),
    })),
  };
}

/** Finds a roll's grade. A band of plain totals comes first, so that 96 to 100 can be a fumble whatever the target. */
function gradeIn(bands: readonly GradeBand[], { total, tn }: JudgedRoll): Grade {
  const band =
    bands.find((each) => each.by === "total" && isInBand(each, total)) ??
    bands.find((each) => each.by === "distance" && isInBand(each, total - tn));
  if (!band) throw new RangeError(`No grade has a total of ${total} against ${tn}`);
  return band.grade;
}

/** Makes the rules for a table's one check, which each skill can roll to improve the attitude toward the roller. */
export function bandedCheck(table: CheckTable, skills: readonly Skill[]): CheckRules {
  const { difficulty, bands } = aimedAtTarget(table);
  const action: CheckAction = {
    name: "improve",
    difficulty,
    ignores: ["mayFailOutright"],
    results: Object.fromEntries(bands.map(({ grade, steps }) => [grade, { steps, marks: steps > 0 }])),
  };
  return {
    table,
    dice: sumOfDice(table.formula, table.under),
    rollsUnder: table.under,
    grades: GRADES.filter((grade) => grade in action.results),
    grade: (roll) => gradeIn(bands, roll),
    skills,
    dailyRetries: true,
    action: ({ goal, about }) => (goal === "improve" && !about ? action : null),
  };
}
