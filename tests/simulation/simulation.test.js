import { expect, test } from "vitest";
import { isAboutPoints, SETS, simulate, simulatedCode } from "./simulation.js";

const STEPS = 500;
const SEEDS = [1, 2, 3, 4, 5, 6];
const OTHER_SETS = [...SETS.slice(1).map((set) => [set]), SETS];

const played = new Map();

/** Plays a run once, however many tests ask for it. */
function play(seed, sets = ["unbound"]) {
  const name = `${seed} ${sets}`;
  if (!played.has(name)) played.set(name, simulate({ seed, steps: STEPS, sets }));
  return played.get(name);
}

test.each(SEEDS)(
  "seed %i ends with every card settled, every client agreed, each failure told, nothing lost, and all of it undone",
  async (seed) => {
    const { violations, counts } = await play(seed);
    expect(violations).toEqual([]);
    expect(counts["statuses compared: applied"]).toBeGreaterThan(10);
    expect(counts["relations restored"]).toBeGreaterThan(5);
    expect(counts["failed writes"]).toBeGreaterThan(0);
    const moves = isAboutPoints(seed) ? ["standings compared"] : ["facts added", "promises made", "aliases worn"];
    for (const name of moves) expect(counts[name], name).toBeGreaterThan(0);
    expect(counts.overlaps).toBeGreaterThan(0);
    expect(counts["lines compared after a restore"]).toBeGreaterThan(50);
  },
);

test.each(OTHER_SETS.map((sets) => [sets]))("so does a run under %j", async (sets) => {
  const { violations, counts } = await play(1, sets);
  expect(violations).toEqual([]);
  expect(counts["relations restored"]).toBeGreaterThan(5);
  expect(counts["statuses compared: applied"] > 0).toBe(sets[0] !== "reaction");
  expect(counts["changes of set"] > 0).toBe(sets.length > 1);
});

const named = (start, ends) => ends.map((end) => `${start}${end}`);

const SCORING_CAUSES = [
  ...["track", "trackRemoved", "points", "deed", "word", "membership", "clock", "profile"],
  ...["encounterStarted", "encounterEdited", "encounterEnded", "attempt", "influence"],
];

/** The moves that have to go through, and the things that the referee has to have checked. */
const SCORING = [
  ...named("tracks set", [": reputation", ": renown", ": status", ": Trust", " on factions", " on NPCs"]),
  ...["tracks edited", "tracks removed", "totals typed", "deeds with points", "news with points"],
  ...named("points added", [" to characters", " to aliases", " to pools", ": sized", ": plain"]),
  ...["deeds counted anyway", "characters who joined", "characters who left", "goal clocks changed"],
  ...["profiles saved", "profile lines removed", "rounds moved", "influence corrected", "guests named on cards"],
  ...named("encounters ", ["started", "edited", "ended"]),
  ...named("attempts ", ["from the room", "from sheets", "rerolled", "graded by their dice", "checked"]),
  ...["attempts applied: influence", "attempts applied: discovery", "rerolls applied"],
  ...named("undone: ", SCORING_CAUSES),
  ...named("redone: ", SCORING_CAUSES),
  ...named("awards checked: ", ["points", "deed", "word", "typed", "too small", "counted anyway"]),
  ...["discoveries checked: true", "discoveries checked: false", "standings compared", "influence compared"],
];

test("each move with points or influence goes through in some run", async () => {
  const runs = [];
  for (const seed of SEEDS) runs.push(await play(seed));
  for (const sets of OTHER_SETS) runs.push(await play(1, sets));
  const missing = () => SCORING.filter((name) => !runs.some(({ counts }) => counts[name] > 0));
  // Any change to the module deals the runs afresh, so a rare move gets a few more in which to come up.
  for (const seed of [4, 13, 16, 25]) if (missing().length > 0) runs.push(await play(seed, ["pf2e"]));
  expect(missing()).toEqual([]);
}, 360_000);

test("a seed plays the same way twice", async () => {
  const run = { seed: 3, steps: 150 };
  expect(await simulate(run)).toEqual(await simulate(run));
});

/** Some faults show only when a certain write is rejected, so they are looked for in short runs that reject many. */
const BAD_LINE = { steps: 200, rejections: 40 };

/** A name, the code to replace, its replacement, the violation to expect, and the first seed that is worth playing. */
const FAULTS = [
  ["an NPC forgets the cards that it has applied", "if (alreadyApplied) return", "if (false) return", /^applied twice/],
  ["a client does not queue its writes", "queues.get(name) ?? []", "[]", /^lost/],
  ["a failed write is not reported", /throwRefusal\((?=.*"writeFailed")/, "void (", /^untold/, BAD_LINE],
  ["a GM who joins does not catch up", /(?<=of cards\.sort.*)applyIfDue\(message, false\)/, "void 0", /^unsettled/],
  ["a card that is left open is not looked at again", "if (!isDue()) return", "return", /^unsettled/, BAD_LINE],
  ["a card does not ask the log", /if \(status !== "stands" && status !== "partlyUndone"\)/, "if (false)", /^misread/],
  [
    "a card's own word overrules the log",
    "if (!roller || isEditedByPlayer(message)) return",
    "if (true) return",
    /^misread/,
    { seed: 10 },
  ],
  [
    "Undo leaves a lie",
    "transaction.writeUnlogged(path, contentToRestore(path, before), previousId)",
    'transaction.writeUnlogged(path, path.startsWith("lies") ? { value: values[path] } : contentToRestore(path, before), previousId)',
    /^not restored/,
  ],
  ["a deleted person is not archived", "await addToArchive(itemsFor(losses))", "", /^not kept: .* of (Actor|Scene)/],
  [
    "a deleted journal entry is not made again",
    /(?<=function restoreJournals\(losses\) \{)/,
    "return;",
    /^not kept: .* of Journal/,
    { seed: 10 },
  ],
  [
    "a journal entry is not guarded",
    /if \(!isGuardedJournal\(.*?\)\) return/,
    "if (true) return",
    /^not guarded/,
    { seed: 10 },
  ],
  [
    "Finish does again what is stored",
    /(?<=turn\.filter\(\(job\) => !)isJobDone\(intent, job\)|options\.unlessStored/g,
    "false",
    /^stored twice/,
  ],
  ["Finish leaves its intent", /key(?=,\s*options,\s*await attempt\S*\(left)/, "null", /^left open/],
  ["a backup leaves out the log", "exported.log[id] = {", "({})[id] = {", /^restored differently/],
];

test.each(FAULTS)(
  "it is caught when %s",
  async (_fault, from, to, symptom, { seed: firstSeed = 1, ...options } = {}) => {
    const code = simulatedCode.replace(from, to);
    expect(code === simulatedCode, "the fault is planted").toBe(false);
    let caught = [];
    // Every third seed starts from the demo, which is the quickest world to play.
    for (let seed = firstSeed; seed <= 60 && caught.length === 0; seed += 3) {
      caught = (await simulate({ seed, steps: STEPS, code, symptom, ...options })).violations.filter((violation) =>
        symptom.test(violation),
      );
    }
    expect(caught).not.toEqual([]);
  },
  240_000,
);

test("without a planted fault, a run that rejects many writes leaves no card unsettled and no failure untold", async () => {
  const { violations, counts } = await simulate({ seed: 1, ...BAD_LINE });
  expect(violations).toEqual([]);
  expect(counts["failed writes"]).toBeGreaterThan(10);
});
