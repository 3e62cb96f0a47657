// `npc-affinity/rules` against the answers that release ce6d9ed gave.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { appraise, newHolder, reduce, Refusal, standing } from "../../src/rules/index.ts";

const { fields, checks, stories } = JSON.parse(readFileSync("tests/fixtures/format-1/rules.json", "utf8"));

/** The released fields of an answer, in the fixture's order. Fields that were added since do not count. */
const row = (kind, answer) => fields[kind].map((field) => answer[field]);

const sortKeys = (_key, value) =>
  value && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

const hash = (holder) => createHash("sha256").update(JSON.stringify(holder, sortKeys)).digest("hex").slice(0, 8);

/** A value as a caller would store it and read it back, frozen because the rules never modify their input. */
const stored = (value) => JSON.parse(JSON.stringify(value), (_key, part) => Object.freeze(part));

function orCode(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error.code;
    throw error;
  }
}

test.each(stories)("the story $name goes as it did in the release", (story) => {
  let holder = stored({ ...newHolder(story.key), npc: story.npc });
  let context = {};
  for (const [changes, commands, answer, [subject, stands], [check, terms]] of story.steps) {
    const { bulk, ...lasting } = context;
    context = stored({ ...lasting, ...changes });
    const step = `${context.id} at ${context.now}: ${JSON.stringify(commands)} on ${JSON.stringify(holder)}`;

    const given = orCode(() => {
      const { holder: next, changed, events, outcome } = reduce(holder, stored(commands), context);
      holder = stored(next);
      return [hash(holder), changed, events.map((event) => row("event", event)), outcome && row("outcome", outcome)];
    });
    expect(given, step).toEqual(answer);
    expect(row("standing", standing(holder, subject, context)), step).toEqual(stands);
    const appraised = orCode(() => row("terms", appraise(holder, checks[check], context)));
    expect(appraised, step).toEqual(terms);
  }
  expect(holder).toEqual(story.holder);
});
