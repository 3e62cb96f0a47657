import { expect, test } from "vitest";
import { checkOdds, chemistryOdds, keptDice } from "../../src/rules/index.ts";

const odds = (needed, favour, failsOnOne = false, die = "2d10") => checkOdds({ die, needed, favour, failsOnOne });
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
