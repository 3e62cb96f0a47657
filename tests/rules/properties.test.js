import fc from "fast-check";
import { expect, test } from "vitest";
import { DEGREES, GOALS, SKILLS } from "../../src/rules/index.ts";
import { clearance, viewEvent, viewStanding } from "../../src/rules/view.ts";
import { DAY, refusal, scene } from "./scene.js";

const SUBJECTS = ["pc", "other", "boss"];
const subject = fc.constantFrom(...SUBJECTS);
const degree = fc.constantFrom(...DEGREES);
const of = (...types) => fc.constantFrom(...types);
const check = fc.record({
  roller: subject,
  skill: of(...SKILLS),
  goal: of(...GOALS),
  about: fc.option(subject, { freq: 2 }),
});
const dice = fc.record({
  total: fc.integer({ min: 2, max: 30 }),
  kept: fc.array(fc.integer({ min: 1, max: 10 }), { maxLength: 2 }),
});
const command = fc.oneof(
  { weight: 4, arbitrary: fc.record({ type: of("check"), check, dice }) },
  fc.record({ type: of("set"), subject, degree, temporary: fc.boolean() }),
  fc.record({ type: of("backfire", "interact", "outOfSight", "revealLie", "follow", "endConversation"), subject }),
  fc.record({ type: of("rollChemistry"), subject, score: fc.integer({ min: -2, max: 11 }) }),
  fc.record({ type: of("talk"), talking: fc.boolean() }),
  fc.record({ type: of("traits"), traits: fc.record({ default: degree }) }),
);
const story = fc.array(fc.tuple(of(0, 0, 100, 299, 300, -100, DAY, -DAY), command), { maxLength: 60, size: "max" });

function freeze(value) {
  if (value && typeof value === "object" && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

/** Plays random stories on frozen state, and calls back with each accepted command. */
function forEachStep(inspect) {
  const property = fc.property(story, (steps) => {
    const table = scene();
    for (const [seconds, next] of steps) {
      table.wait(seconds);
      const before = { holder: freeze(table.holder), standings: SUBJECTS.map((each) => table.get(each)) };
      let result;
      if (refusal(() => (result = table.run([next]))) === "accepted") inspect({ table, before, next, result });
    }
  });
  fc.assert(property, { seed: 2026, numRuns: 150 });
}

test("a standing is always coherent", () => {
  forEachStep(({ table }) => {
    for (const standing of SUBJECTS.map((each) => table.get(each))) {
      expect(standing.temporary).not.toBe(standing.permanent);
      expect(standing.degree).toBe(standing.temporary ?? standing.permanent);
      expect(standing.revertsAt === null).toBe(standing.temporary === null || table.holder.talking !== null);
      expect(standing.days).toBeLessThanOrEqual(7);
    }
  });
});

test("Undo restores every standing, apart from the restarted count", () => {
  forEachStep(({ table, before, result }) => {
    if (!result.changed) return;
    const { holder } = table;
    const records = (each) => [each.profile, ...Object.values(each.relations)];
    const old = records(before.holder).map(({ undo }) => undo?.id);
    const { id } = records(holder).find(({ undo }) => undo && !old.includes(undo.id)).undo;
    table.run([{ type: "undo", id }]);
    const untimed = ({ revertsAt, ...rest }) => rest;
    expect(SUBJECTS.map((each) => untimed(table.get(each)))).toEqual(before.standings.map(untimed));
    table.holder = holder;
  });
});

test("a check leaves every relation that it does not name as the very same record", () => {
  forEachStep(({ table, before, next }) => {
    if (next.type !== "check") return;
    for (const each of SUBJECTS.filter((one) => one !== next.check.roller && one !== next.check.about)) {
      expect(table.holder.relations[each]).toBe(before.holder.relations[each]);
    }
  });
});

test("time alone never raises a permanent degree, and lowers it by one step at most", () => {
  forEachStep(({ table }) => {
    const rank = () => DEGREES.indexOf(table.get().permanent);
    const now = rank();
    table.wait(100 * DAY);
    expect([0, 1]).toContain(now - rank());
    table.wait(-100 * DAY);
  });
});

test("what a player is shown of a hidden or masked NPC never depends on the truth", () => {
  const allowed = (shown, playersSee, ownsSubject = true) =>
    clearance({ gm: false, ownsSubject }, { shown, playersSee });
  const masked = allowed("friendly", "degree");
  const untouched = viewStanding(scene().get(), masked);
  forEachStep(({ table, result }) => {
    expect(viewStanding(table.get(), masked)).toEqual(untouched);
    expect(viewStanding(table.get(), allowed(null, "result"))).toBeNull();
    expect(viewStanding(table.get(), allowed("truth", "degree", false))).toBeNull();
    expect(result.events.filter((event) => viewEvent(event, masked))).toEqual([]);
  });
});
