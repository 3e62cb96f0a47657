import { expect, test } from "vitest";
import {
  chemistryOdds,
  firstImpressionOdds,
  GOALS,
  gradeOdds,
  keptDice,
  oddsOf,
  readAs,
  RULE_SETS,
} from "../../src/rules/index.ts";
import { commonDiceNamed, sumOfDice } from "../../src/rules/sets/dice.ts";
import { addedToDice } from "../../src/rules/sets/grading.ts";
import { EVERY_SET } from "./every-set.js";
import { refusal, newTable } from "./game-table.js";

const odds = (tn, favour, failsOnOne = false, dice = "2d10") =>
  oddsOf(
    { tn, favour, trust: 0, crowd: 0, action: { failsOnOne } },
    0,
    RULE_SETS.unbound.checks,
    commonDiceNamed(dice),
  );
const rolls = (count, faces) =>
  count === 0
    ? [[]]
    : rolls(count - 1, faces).flatMap((rest) => Array.from({ length: faces }, (_, i) => [...rest, i + 1]));
const share = (all, passes) => all.filter(passes).length / all.length;

test("the worked odds", () => {
  expect([odds(12, 0), odds(12, 1), odds(12, -1), odds(3, 0, true)]).toEqual([0.45, 0.71, 0.215, 0.81]);
  expect(chemistryOdds({ dice: 8, penalty: 0, explode: false }).get(4)).toBe(70 / 256);
});

test.each([-2, -1, 0, 1, 2])("with favour %i the odds equal a count of every roll", (favour) => {
  const d10s = rolls(2 + Math.abs(favour), 10).map((faces) => keptDice(faces, favour));
  const d20s = rolls(favour ? 2 : 1, 20).map((faces) => (favour > 0 ? Math.max(...faces) : Math.min(...faces)));
  for (let needed = 0; needed <= 22; needed++) {
    for (const one of [false, true]) {
      expect(odds(needed, favour, one)).toBe(share(d10s, ([a, b]) => a + b >= needed && !(one && a === 1)));
      expect(odds(needed, favour, one, "d20")).toBe(share(d20s, (face) => face >= needed && !(one && face === 1)));
    }
  }
});

test.each([
  ["2d6", false, 1, "3d6kh2"],
  ["2d6", false, -3, "3d6kl2"],
  ["d100", true, 1, "2d100kl1"],
  ["d100", true, -1, "2d100kh1"],
  ["3d4 + 1d6 - 2", false, 1, "4d4kh3 + 1d6 - 2"],
  ["3d4 + 1d6 - 2", true, 0, "3d4 + 1d6 - 2"],
])(
  "%s (under: %s) with favour %i rolls %s, and falls as a count of every roll does",
  (text, under, favour, formula) => {
    const dice = sumOfDice(text, under);
    expect(dice.formula(favour)).toBe(formula);
    const totals = keptIn(formula).map((kept) => kept.reduce((sum, face) => sum + face, dice.constant));
    const counted = {};
    for (const total of totals) counted[total] = (counted[total] ?? 0) + 1;
    expect(Object.fromEntries(dice.falls(favour).map(({ total, ways }) => [total, ways]))).toEqual(counted);
  },
);

/** Lists the faces that count, for every way in which the dice of a formula such as `3d10kh2 + 1d4` can fall. */
function keptIn(formula) {
  let falls = [[]];
  for (const [, count, faces, keep, kept] of formula.matchAll(/(\d+)d(\d+)(?:k([hl])(\d*))?/g)) {
    const pool = rolls(Number(count), Number(faces)).map((roll) =>
      roll.toSorted((a, b) => (keep === "h" ? b - a : a - b)).slice(0, keep ? kept || 1 : count),
    );
    falls = falls.flatMap((earlier) => pool.map((more) => [...earlier, ...more]));
  }
  return falls;
}

const tallies = new Map();

/** Lists each different set of faces that can count, with the number of ways in which the dice give it. */
function tallyOf(formula) {
  if (!tallies.has(formula)) {
    const tally = new Map();
    for (const kept of keptIn(formula)) tally.set(`${kept}`, { kept, ways: (tally.get(`${kept}`)?.ways ?? 0) + 1 });
    tallies.set(formula, [...tally.values()]);
  }
  return tallies.get(formula);
}

const waysIn = (outcomes) => outcomes.reduce((sum, { ways }) => sum + ways, 0);

test.each(EVERY_SET.filter(({ checks }) => checks))(
  "in $id the odds equal a count of the engine's outcomes",
  (ruleSet) => {
    const { scale, checks } = ruleSet;
    const tries = scale.flatMap((degree) =>
      checks.skills.flatMap((skill) =>
        GOALS.flatMap((goal) => [-9, 3, 15].map((bonus) => ({ degree, skill, goal, bonus }))),
      ),
    );
    let compared = 0;
    for (const { degree, bonus, ...aim } of tries) {
      const table = newTable({ degree, ruleSet });
      const { state } = table;
      const check = { roller: "pc", base: 16, skillValue: 50, listeners: bonus > 3 ? 2 : 1, ...aim };
      if (refusal(() => table.terms(check)) !== "accepted") continue;
      const terms = table.terms(check);
      const outcomes = tallyOf(checks.dice.formula(terms.favour)).map(({ kept, ways }) => {
        table.state = state;
        const dice = {
          kept,
          total: kept.reduce((sum, face) => sum + face, checks.dice.constant + addedToDice(checks, bonus)),
        };
        const { success, grade } = table.run([{ type: "check", check, dice }]).outcome;
        return { success, grade, ways };
      });
      const chanceOf = (passes) => waysIn(outcomes.filter(passes)) / waysIn(outcomes);
      expect(oddsOf(terms, bonus, checks)).toBe(chanceOf(({ success }) => success));
      for (const [grade, chance] of gradeOdds(terms, bonus, ruleSet) ?? [])
        expect(chance).toBe(chanceOf((outcome) => outcome.grade === grade));
      compared++;
    }
    expect(compared).toBeGreaterThanOrEqual(tries.length / 5);
  },
);

test.each(EVERY_SET)("in $id a first impression's odds equal a count of the engine's degrees", (ruleSet) => {
  const [, count, faces] = /(\d)d(\d+)/.exec(ruleSet.firstImpression.formula).map(Number);
  const steps = rolls(count, faces).map((dice) => {
    const table = newTable({ ruleSet });
    table.do("rollAffinity", { total: dice.reduce((sum, face) => sum + face) });
    return readAs(ruleSet.scale, table.get().permanent);
  });
  expect([...firstImpressionOdds(ruleSet)]).toEqual(
    ruleSet.scale.map((step) => [step, share(steps, (each) => each === step)]),
  );
});

test("a sure thing is 1 and a hopeless one 0, even with 22 dice", () => {
  expect([odds(2, 20), odds(2, -20), odds(21, 20)]).toEqual([1, 1, 0]);
});

test("penalty dice reach the lowest rows", () => {
  const distribution = chemistryOdds({ dice: 8, penalty: 2, explode: false });
  expect([distribution.get(-2), distribution.get(-1), distribution.get(9)]).toEqual([1 / 1024, 10 / 1024, 0]);
});

test("an exploding die hits twice on a six and then a 4 or 5, or two sixes and then a miss", () => {
  const one = chemistryOdds({ dice: 1, penalty: 0, explode: true });
  expect(one.get(2)).toBeCloseTo((1 / 6) * (2 / 6) + (1 / 36) * (3 / 6), 15);
  const many = [...chemistryOdds({ dice: 8, penalty: 30, explode: true }).values()];
  expect(many.reduce((sum, p) => sum + p)).toBeCloseTo(1, 12);
});
