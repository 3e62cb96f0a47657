// What must hold after every command, in random stories under every rule set.
import assert from "node:assert/strict";
import { test } from "vitest";
import { DEGREES, readAs, RULE_SETS } from "../../src/rules/index.ts";
import { decideVisibility, visibleEvent, visibleStanding } from "../../src/rules/knowledge/visibility.ts";
import { EVERY_SET } from "./every-set.js";
import { DAY, newTable } from "./game-table.js";
import { forEachStep, RULE_SETS_PLAYED, SUBJECTS } from "./stories.js";

const playerVisibility = (shown, playersSee, ownsSubject = true) =>
  decideVisibility({ gm: false, ownsSubject }, { shown, playersSee, shownUnderAppearance: () => "truth" });
const MASKED = playerVisibility("friendly", "degree");
const RESULT_ONLY = playerVisibility(null, "result");
const NOT_THEIR_CHARACTER = playerVisibility("truth", "degree", false);
const MASKED_AT_START = visibleStanding(newTable().get(), MASKED);

/** The properties share one playing of the stories, which is most of the work. Each leaves the table as it was. */
const PROPERTIES = Object.entries({
  "a standing is always coherent"({ table }) {
    for (const subject of SUBJECTS) {
      const { degree, permanent, temporary, revertsAt, days } = table.get(subject);
      assert.notEqual(temporary, permanent);
      assert.equal(degree, temporary ?? permanent);
      assert.equal(revertsAt === null, temporary === null || table.state.talking !== null);
      assert.ok(Number.isInteger(days) && days <= 7);
    }
  },

  "a check leaves every relation that it does not name as the very same record"({ table, before, command }) {
    if (command.type !== "check") return;
    const { roller, about } = command.check;
    for (const subject of SUBJECTS.filter((other) => other !== roller && other !== about))
      assert.equal(table.state.relations[subject], before.relations[subject]);
  },

  "time alone never raises a permanent degree, and lowers it no further than the rule of its resentment"({ table }) {
    const { permanent, resentful } = table.get();
    const { scale, floor } = table.state.relations.pc?.resents ?? { scale: DEGREES };
    const stepBelow = scale?.[scale.indexOf(readAs(scale, permanent)) - 1];
    table.wait(100 * DAY);
    const later = table.get().permanent;
    table.wait(-100 * DAY);
    assert.ok([permanent, ...(resentful ? [floor, stepBelow] : [])].includes(later));
    assert.ok(DEGREES.indexOf(later) <= DEGREES.indexOf(permanent));
  },

  "what a player is shown of a hidden or masked NPC never depends on the truth"({ table, result }) {
    const truth = table.get();
    assert.deepEqual(visibleStanding(truth, MASKED), MASKED_AT_START);
    assert.equal(visibleStanding(truth, RESULT_ONLY), null);
    assert.equal(visibleStanding(truth, NOT_THEIR_CHARACTER), null);
    for (const event of result.events) assert.equal(visibleEvent(event, MASKED), null);
  },

  "reading a relation gives the same under any set"({ table }) {
    const played = table.ruleSet;
    const readUnder = (ruleSet) => Object.assign(table, { ruleSet }).get();
    const expected = readUnder(RULE_SETS.unbound);
    for (const ruleSet of EVERY_SET) assert.deepEqual(readUnder(ruleSet), expected);
    table.ruleSet = played;
  },

  "a check moves only to a step or back to the permanent degree, and never within one step"(step) {
    const { table, command } = step;
    const { outcome } = step.result;
    if (!outcome || outcome.from === outcome.to) return;
    const { scale } = table.ruleSet;
    const { permanent } = table.get(command.check.about ?? command.check.roller);
    if (outcome.to === permanent) return;
    assert.ok(scale.includes(outcome.to));
    assert.notEqual(readAs(scale, outcome.from), outcome.to);
  },
});

test.each(RULE_SETS_PLAYED)("under %s, every property holds after each command", (_name, sets) => {
  forEachStep(sets, newTable, (step) => {
    for (const [name, inspect] of PROPERTIES) {
      try {
        inspect(step);
      } catch (cause) {
        throw new Error(`It is not true that ${name}.`, { cause });
      }
    }
  });
});
