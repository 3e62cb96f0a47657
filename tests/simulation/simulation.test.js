import { expect, test } from "vitest";
import { moduleCode } from "../world/headless.js";
import { simulate } from "./simulation.js";

test.each([1, 2, 3, 4, 9, 15])(
  "seed %i ends with every client agreed, no roll doubled or lost, and each failure told",
  async (seed) => {
    const { violations, counts } = await simulate({ seed, steps: 500 });
    expect(violations).toEqual([]);
    expect(counts.applied).toBeGreaterThan(20);
    expect(counts.failedWrites).toBeGreaterThan(0);
    expect(counts.overlaps).toBeGreaterThan(0);
  },
);

const FAULTS = [
  ["an NPC forgets the cards that it has applied", "ledger?.applied.includes(id)", "false", /^applied twice/],
  ["a client does not queue its writes", "queues.get(name) ?? Promise.resolve()", "Promise.resolve()", /^lost/],
  ["a failed write is not reported", /throwRefusal\((?=.*"writeFailed")/, "void (", /^untold/],
  ["a GM who joins does not catch up", "applyIfDue(message, false)", "void 0", /^unsettled/],
];

test.each(FAULTS)("it is caught when %s", async (_fault, from, to, symptom) => {
  const code = moduleCode.replace(from, to);
  expect(code === moduleCode, "the fault is planted").toBe(false);
  let caught = [];
  for (let seed = 1; seed <= 6 && caught.length === 0; seed++) {
    caught = (await simulate({ seed, steps: 500, code })).violations.filter((violation) => symptom.test(violation));
  }
  expect(caught).not.toEqual([]);
});
