// A check of the table's own: its odds, what its grades do, and what is refused.
import fc from "fast-check";
import { expect, test } from "vitest";
import { gradeOdds, oddsOf, ownRuleSet, RULE_SETS } from "../../src/rules/index.ts";
import { newTable, refusal } from "./game-table.js";
import { D100, TWO_D6, withCheck, withGrade } from "./own-checks.js";

const aim = { roller: "pc", skill: "diplomacy", goal: "improve" };
const tableWith = (check, degree) => newTable({ degree, ruleSet: ownRuleSet(withCheck(check)) });
const roll = (table, total, more) =>
  table.run([{ type: "check", check: { ...aim, ...more }, dice: { total, kept: [] } }]).outcome;
const gradesOf = (check, totals, more, degree) =>
  totals.map((total) => roll(tableWith(check, degree), total, more).grade);

function oddsIn(check, bonus, more) {
  const table = tableWith(check);
  return gradeOdds(table.terms({ ...aim, ...more }), bonus, table.ruleSet);
}

function flawOf(check) {
  try {
    return ownRuleSet(withCheck(check)) && null;
  } catch ({ code, details }) {
    expect(code).toBe("badRuleSet");
    return details;
  }
}

test("2d6 over gives 15, 15 and 6 in 36 at +0, and 10, 16 and 10 at +1, as the manual says", () => {
  expect([...oddsIn(TWO_D6, 0).values()]).toEqual([15 / 36, 15 / 36, 6 / 36]);
  expect([...oddsIn(TWO_D6, 1).values()]).toEqual([10 / 36, 16 / 36, 10 / 36]);
  for (const { grade, chances } of TWO_D6.grades)
    expect(chances).toEqual([0, 1].map((bonus) => `${Math.round(36 * oddsIn(TWO_D6, bonus).get(grade))} in 36`));
});

test("d100 under a skill of 60 gives 40%, 20% and 40%, as the manual says, and adds no bonus", () => {
  const odds = oddsIn(D100, 60, { skillValue: 60 });
  expect(Object.fromEntries(odds)).toEqual({ failure: 0.4, success: 0.2, criticalSuccess: 0.4 });
  for (const { grade, chances } of D100.grades) expect(chances).toEqual([`${100 * odds.get(grade)}%`]);
});

test("each grade moves the temporary degree by its steps, and a step up is a good day", () => {
  const after = (check, total) => {
    const table = tableWith(check);
    roll(table, total, { skillValue: 60 });
    const { degree, permanent, days } = table.get();
    return `${degree} ${permanent} ${days}`;
  };
  expect([6, 7, 9, 10].map((total) => after(TWO_D6, total))).toEqual([
    "negative neutral 0",
    "neutral neutral 0",
    "neutral neutral 0",
    "positive neutral 1",
  ]);
  expect([40, 41, 60, 61].map((total) => after(D100, total))).toEqual([
    "friendly neutral 1",
    "positive neutral 1",
    "positive neutral 1",
    "neutral neutral 0",
  ]);
});

const OVER_8 = {
  formula: "1d12",
  under: false,
  difficulty: 8,
  grades: [
    { grade: "criticalFailure", name: "Miss", by: "distance", from: null, to: -1, steps: -1 },
    { grade: "success", name: "Hit", by: "distance", from: 0, to: null, steps: 1 },
  ],
};
const UNDER_10 = {
  formula: "3d6",
  under: true,
  grades: [
    { grade: "criticalFailure", name: "Miss", by: "total", from: 11, to: 18, steps: 0 },
    { grade: "success", name: "Hit", by: "total", from: 3, to: 10, steps: 1 },
  ],
};

test.each([
  ["plain totals, over", TWO_D6, 10, 1],
  ["a difficulty", OVER_8, 8, 1],
  ["a skill", D100, 60, -1],
  ["plain totals, under", UNDER_10, 10, -1],
])("with %s, a penalty of 3 makes success harder by 3", (_name, check, edge, better) => {
  const succeeds = (total, degree) => roll(tableWith(check, degree), total, { skillValue: 60 }).success;
  expect([succeeds(edge), succeeds(edge - better)]).toEqual([true, false]);
  expect([succeeds(edge + 3 * better, "negative"), succeeds(edge + 2 * better, "negative")]).toEqual([true, false]);
});

test("a skill to roll under is never guessed, and an NPC's own difficulty does not stand in for it", () => {
  expect(refusal(() => roll(tableWith(D100), 1, { base: 15 }))).toBe("noSkill");
  expect(roll(tableWith(D100), 50, { base: 15, skillValue: 60 })).toMatchObject({ tn: 60, success: true });
  expect(roll(tableWith(D100), 50, { tn: 45 })).toMatchObject({ tn: 45, success: false });
  expect(roll(tableWith(OVER_8), 9, { base: 10 })).toMatchObject({ tn: 10, success: false });
});

test("a band of plain totals beside bands by distance is a fumble whatever the skill", () => {
  const fumble = { grade: "criticalFailure", name: "Fumble", by: "total", from: 96, to: 100, steps: -2 };
  const check = { ...D100, grades: [...D100.grades, fumble] };
  expect(gradesOf(check, [95, 96], { skillValue: 99 })).toEqual(["success", "criticalFailure"]);
  expect([...oddsIn(check, 0, { skillValue: 60 }).values()]).toEqual([0.05, 0.35, 0.2, 0.4]);
});

test("favour helps and slight hinders, whichever way the dice roll", () => {
  const chance = (check, favour) => {
    const table = tableWith(check);
    return oddsOf(table.terms({ ...aim, skillValue: 60, favour }), 0, table.ruleSet.checks);
  };
  expect([-1, 0, 1, 5].map((favour) => chance(D100, favour))).toEqual([0.36, 0.6, 0.84, 0.84]);
  expect([-1, 1].map((favour) => chance(TWO_D6, favour))).toEqual([11 / 216, 77 / 216]);
});

test("a bonus that carries a total past the outer bands stays in them", () => {
  const closed = withGrade(withGrade(TWO_D6, "success", { to: 12 }), "criticalFailure", { from: 2 });
  expect(gradesOf(closed, [-4, 40])).toEqual(["criticalFailure", "success"]);
});

test("it is the set's only check, in a copy of any set, and a threat leaves no resentment", () => {
  for (const game of Object.keys(RULE_SETS)) {
    const table = newTable({ ruleSet: ownRuleSet(withCheck(TWO_D6, game)) });
    expect(roll(table, 10, { skill: "intimidation" }).grade).toBe("success");
    expect(table.get()).toMatchObject({ resentful: false, permanent: "neutral" });
    for (const more of [{ goal: "other" }, { goal: "worsen" }, { about: "cass" }])
      expect(refusal(() => roll(table, 10, more))).toBe("noRule");
  }
});

test.each([
  [withGrade(TWO_D6, "failure", { to: 10 }), { flaw: "overlap", name: "Failure", other: "Success" }],
  [withGrade(TWO_D6, "failure", { from: 8 }), { flaw: "gradeGap", total: 7 }],
  [withGrade(TWO_D6, "success", { to: 11 }), { flaw: "gradeGap", total: 12 }],
  [withGrade(D100, "success", { to: 1 }), { flaw: "overlap" }],
  [withGrade(D100, "success", { from: -18 }), { flaw: "distanceGap", distance: -19 }],
  [withGrade(D100, "failure", { to: 40 }), { flaw: "distanceGap", distance: 41 }],
  [withGrade(TWO_D6, "failure", { from: 9, to: 7 }), { flaw: "backwards", name: "Failure" }],
  [withGrade(TWO_D6, "failure", { from: null, to: null }), { flaw: "noBand", name: "Failure" }],
  [withGrade(TWO_D6, "failure", { to: 9.5 }), { flaw: "number", name: "Failure" }],
  [withGrade(TWO_D6, "success", { to: 1001 }), { flaw: "number", max: 1000 }],
  [withGrade(TWO_D6, "success", { steps: 9 }), { flaw: "shift", name: "Success", max: 8 }],
  [withGrade(TWO_D6, "success", { name: " " }), { flaw: "noName" }],
  [withGrade(TWO_D6, "success", { name: "failure" }), { flaw: "sameName" }],
  [withGrade(TWO_D6, "success", { name: "x".repeat(41) }), { flaw: "tooLong" }],
  [withGrade(TWO_D6, "success", { grade: "failure" }), { flaw: "shape" }],
  [
    { ...TWO_D6, under: true },
    { flaw: "gradeOrder", name: "Success", other: "Failure" },
  ],
  [{ ...D100, grades: D100.grades.filter(({ grade }) => grade !== "failure") }, { flaw: "fewGrades" }],
  [{ ...OVER_8, difficulty: null }, { flaw: "checkDifficulty" }],
  ...["", "7", "d101", "31d6", "2d6 + @reaction", "5d6cs>4"].map((formula) => [
    { ...TWO_D6, formula },
    { flaw: "checkFormula" },
  ]),
])("a check that cannot work is refused with the cause: %#", (check, details) => {
  expect(flawOf(check)).toMatchObject(details);
});

test("with any one value spoilt, a check is refused, or gives every roll a grade", () => {
  const value = fc.oneof(fc.jsonValue(), fc.integer({ min: -25, max: 25 }), fc.constantFrom("total", "distance"));
  const field = fc.constantFrom(
    "formula",
    "under",
    "difficulty",
    "grades",
    "grade",
    "name",
    "by",
    "from",
    "to",
    "steps",
  );
  const spoilt = fc
    .tuple(fc.constantFrom(TWO_D6, D100, OVER_8, UNDER_10), fc.constantFrom("failure", "success"), field, value)
    .map(([check, id, key, given]) =>
      key in check ? { ...check, [key]: given } : withGrade(check, id, { [key]: given }),
    );
  const holds = (check, bonus) => {
    if (flawOf(check)) return;
    const odds = [...oddsIn(check, bonus, { skillValue: bonus }).values()];
    expect(odds.reduce((sum, each) => sum + each)).toBeCloseTo(1, 12);
  };
  fc.assert(fc.property(spoilt, fc.integer({ min: -99, max: 99 }), holds), { seed: 2026, numRuns: 2000 });
});

test("the most dice that are allowed have their odds, with favour too", () => {
  const table = tableWith({ ...OVER_8, formula: "30d100", difficulty: 0 });
  const chance = (favour) => oddsOf(table.terms({ ...aim, favour }), -1515, table.ruleSet.checks);
  expect(chance(0)).toBeCloseTo(0.5, 2);
  expect(chance(1)).toBeGreaterThan(chance(0));
});
