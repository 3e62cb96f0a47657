// How a pasted influence stat block is read.
import fc from "fast-check";
import { expect, test } from "vitest";
import { readStatBlock } from "../../src/words/stat-block.ts";

const discovery = (skill, dc, hint = "") => ({ type: "discovery", skill, dc, hint });
const influence = (skill, dc, hint = "") => ({ type: "influence", skill, dc, hint });
const threshold = (points, text) => ({ type: "threshold", points, text });
const weakness = (text, strong = false) => ({ type: "weakness", text, strong });
const resistance = (text, strong = false) => ({ type: "resistance", text, strong });
const bias = (text) => ({ type: "bias", text });
const fact = (label, text) => ({ type: "fact", label, text });

const SAMPLE = `Perception +8
Will +11
Discovery DC 14 Cooking Lore, DC 18 Perception, DC 16 Society
Influence Skills DC 15 Alcohol Lore (praising her cellar), DC 18 Crafting (mending the roof), DC 21 Diplomacy
Influence 2 She shares a rumour.
Influence 4 She lends the back room.
Resistances She hates flattery, which increases the DC by 2.
Weaknesses Asking after her son reduces the Diplomacy DC by 2.
Penalty A threat ends the talk a round early.`;

const SAMPLE_LINES = [
  fact("Perception", "+8"),
  fact("Will", "+11"),
  discovery("Cooking Lore", 14),
  discovery("Perception", 18),
  discovery("Society", 16),
  influence("Alcohol Lore", 15, "praising her cellar"),
  influence("Crafting", 18, "mending the roof"),
  influence("Diplomacy", 21),
  threshold(2, "She shares a rumour."),
  threshold(4, "She lends the back room."),
  resistance("She hates flattery, which increases the DC by 2."),
  weakness("Asking after her son reduces the Diplomacy DC by 2."),
  fact("Penalty", "A threat ends the talk a round early."),
];

/** Generates a block with a space or a line break, at random, between each of its words and the next. */
function brokenAnywhere(block) {
  const words = block.split(/\s/);
  return fc
    .array(fc.constantFrom(" ", "\n", " \r\n"), { minLength: words.length, maxLength: words.length })
    .map((breaks) => words.map((word, index) => word + breaks[index]).join(""));
}

/** This block's sentences and hints use the words of labels, which a line break may put at the start of a row. */
const AWKWARD = `Perception +12 (+14 against lies) Will +15
Discovery Skills DC 17 Pathfinder Society Lore, DC 19 Perception; DC 20 Arcana, Nature, or Occultism
Influence Skills DC 18 Sailing Lore or Survival (storms, reefs; or (at DC 20) his Background), DC 24 Diplomacy
Influence 3 He trades on his background and his Influence with the guild.
Influence 6 His blessing grants Will +1 for a day. If they reach Influence 8, he joins them.
Strengths He is vain. Appearance matters to him, so rags increase the Influence DC by 2. Threats increase it by 5.
Weaknesses He has one weakness: a sea song lowers the DC by 2. Singers also gain 1 Influence Point.
Biases He distrusts wizards.
Background Dr. Will Harrow was a ship's surgeon.
Personality Gruff, loyal`;

const AWKWARD_LINES = [
  fact("Perception", "+12 (+14 against lies)"),
  fact("Will", "+15"),
  discovery("Pathfinder Society Lore", 17),
  discovery("Perception", 19),
  discovery("Arcana", 20),
  discovery("Nature", 20),
  discovery("Occultism", 20),
  influence("Sailing Lore", 18, "storms, reefs; or (at DC 20) his Background"),
  influence("Survival", 18, "storms, reefs; or (at DC 20) his Background"),
  influence("Diplomacy", 24),
  threshold(3, "He trades on his background and his Influence with the guild."),
  threshold(6, "His blessing grants Will +1 for a day. If they reach Influence 8, he joins them."),
  resistance("He is vain. Appearance matters to him, so rags increase the Influence DC by 2."),
  resistance("Threats increase it by 5.", true),
  weakness("He has one weakness: a sea song lowers the DC by 2. Singers also gain 1 Influence Point."),
  bias("He distrusts wizards."),
  fact("Background", "Dr. Will Harrow was a ship's surgeon."),
  fact("Personality", "Gruff, loyal"),
];

test.each([
  ["a plain block", SAMPLE, SAMPLE_LINES],
  ["a block whose sentences use the words of labels", AWKWARD, AWKWARD_LINES],
])("%s is read the same wherever its lines break", (_, block, lines) => {
  expect(readStatBlock(block)).toEqual(lines);
  expect(readStatBlock(block.replaceAll("\n", " "))).toEqual(lines);
  expect(readStatBlock(block.replaceAll(" ", "\n"))).toEqual(lines);
  fc.assert(
    fc.property(brokenAnywhere(block), (broken) => {
      expect(readStatBlock(broken)).toEqual(lines);
    }),
  );
});

const LABEL = /^(Influence \w+|\w+)/gm;

test.each([
  ["colons", SAMPLE.replace(LABEL, "$1:")],
  ["dashes", SAMPLE.replace(LABEL, "$1 –")],
  ["bold labels", SAMPLE.replace(LABEL, "**$1**")],
  ["bullets", SAMPLE.replace(LABEL, "- **$1:**")],
  ["headings", SAMPLE.replace(LABEL, "## $1\n")],
  ["singular labels", SAMPLE.replace("Skills", "Skill").replace("tances", "tance").replace("nesses", "ness")],
  ["empty rows", `\n${SAMPLE.replaceAll(/\s/g, "\r\n\r\n")}\n\n`],
  ["non-breaking spaces", SAMPLE.replaceAll(" ", "\u00a0")],
  ["broken words", SAMPLE.replaceAll(/(Diplo|Influ|Cook|Alco|mend|Weak)/g, "$1-\n")],
])("a block with %s says the same", (_, block) => {
  expect(readStatBlock(block)).toEqual(SAMPLE_LINES);
});

test("letter case changes only the free text", () => {
  const folded = (lines) =>
    lines.map((line) => ({ ...line, text: line.text?.toLowerCase(), hint: line.hint?.toLowerCase() }));
  for (const block of [SAMPLE, SAMPLE.replaceAll("\n", " ")]) {
    expect(folded(readStatBlock(block.toLowerCase()))).toEqual(folded(SAMPLE_LINES));
    expect(folded(readStatBlock(block.toUpperCase()))).toEqual(folded(SAMPLE_LINES));
  }
});

test.each([
  ["Diplomacy DC 21, cooking lore DC 14 (pies)", [influence("Diplomacy", 21), influence("Cooking Lore", 14, "pies")]],
  ["Arcana or Nature: DC 18 (herbs)", [influence("Arcana", 18, "herbs"), influence("Nature", 18, "herbs")]],
  ["Arcana (DC 18, old books), Nature 16", [influence("Arcana", 18, "old books"), influence("Nature", 16)]],
  ["DC 14 Society, Diplomacy DC 21", [influence("Society", 14), influence("Diplomacy", 21)]],
  ["Society DC 14\nCooking Lore DC 12", [influence("Society", 14), influence("Cooking Lore", 12)]],
  ["DC 15 Arcana (books) or Nature (bees)", [influence("Arcana", 15, "books"), influence("Nature", 15, "bees")]],
  ["DC 15 Arcana, or DC 17 Nature.", [influence("Arcana", 15), influence("Nature", 17)]],
  ["DC 15 Sleight of Hand, DC 17 Streetwise", [influence("Sleight of Hand", 15), influence("Streetwise", 17)]],
  ["DC 15 Society to gossip, DC 17 Nature", [influence("Society", 15, "to gossip"), influence("Nature", 17)]],
  ["\n- Society DC 15 – gossip\n- **Nature** DC 17", [influence("Society", 15, "gossip"), influence("Nature", 17)]],
  ["DC 15 Society (well-\nknown names)", [influence("Society", 15, "well-known names")]],
  ["DC 15 Society (gossip, DC 17 Nature", [influence("Society", 15, "(gossip"), influence("Nature", 17)]],
  ["DC 15 Legal or Guild Lore", [influence("Legal Lore", 15), influence("Guild Lore", 15)]],
  ["DC 15 Lore (Cooking)", [influence("Cooking Lore", 15)]],
  ["@Check[type:diplomacy|dc:21] (calm)", [influence("Diplomacy", 21, "calm")]],
  ["@Check[cooking-lore|dc:14]{Cooking Lore}", [influence("Cooking Lore", 14)]],
  ["@Check[cooking|dc:14|traits:action:influence]{Bake a pie}", [influence("Cooking Lore", 14, "Bake a pie")]],
  [
    "@Check[arcana,nature|dc:18] Talk shop",
    [influence("Arcana", 18, "Talk shop"), influence("Nature", 18, "Talk shop")],
  ],
  ["@Check[arcana,nature|dc:18|adjustment:0,2]", [influence("Arcana", 18), influence("Nature", 20)]],
  ["@Check[arcana|dc:18] @Check[nature|dc:20]", [influence("Arcana", 18), influence("Nature", 20)]],
])("the skills of %j", (list, lines) => {
  expect(readStatBlock(`Influence Skills ${list}`)).toEqual(lines);
});

test.each([
  [
    "Gifts lower the DC by 2. Poems lower it by five.",
    [weakness("Gifts lower the DC by 2."), weakness("Poems lower it by five.", true)],
  ],
  [
    "Gifts lower the DC by 2; poems lower it by 5.",
    [weakness("Gifts lower the DC by 2"), weakness("poems lower it by 5.", true)],
  ],
  [
    "Gifts (−2), poems (–5), cake (strong)",
    [weakness("Gifts (-2)"), weakness("poems (-5)", true), weakness("cake (strong)", true)],
  ],
  ["Gifts -2 DC\nPoems -5 DC", [weakness("Gifts -2 DC"), weakness("Poems -5 DC", true)]],
  ["\n- Gifts\n- A strong liking for poems", [weakness("Gifts"), weakness("A strong liking for poems", true)]],
  ["She is lonely. A visit lowers the DC by 2.", [weakness("She is lonely. A visit lowers the DC by 2.")]],
  [
    "Gifts lower the DC by 2. This works once. Poems lower it by 2.",
    [weakness("Gifts lower the DC by 2. This works once."), weakness("Poems lower it by 2.")],
  ],
  ["Gifts lower the DC by 2, or by 5 if rare.", [weakness("Gifts lower the DC by 2, or by 5 if rare.")]],
  ["Strong drink lowers the DC by 2.", [weakness("Strong drink lowers the DC by 2.")]],
  ["Overpaying by 10 gp lowers the DC by 2.", [weakness("Overpaying by 10 gp lowers the DC by 2.")]],
  ["\n1. Gifts\n2. Poems", [weakness("Gifts"), weakness("Poems")]],
  ["None.", [fact("Weaknesses", "None.")]],
])("the weaknesses of %j", (paragraph, lines) => {
  expect(readStatBlock(`Weaknesses ${paragraph}`)).toEqual(lines);
});

test.each([
  "Influence 2: a rumour\nInfluence 4: a room",
  "**2 Influence** a rumour\n**4 Influence Points** a room",
  "Influence Thresholds\n2: a rumour\n4 points: a room",
  "Thresholds 2: a rumour; 4: a room",
])("the thresholds of %j", (block) => {
  expect(readStatBlock(block)).toEqual([threshold(2, "a rumour"), threshold(4, "a room")]);
});

test("a title and other rows that are not understood become facts", () => {
  const block = `# Will Harrow
UNIQUE MEDIUM HUMAN
Perception +8, Will –1
He keeps bees.
Discovery DC 16 Society
His sister needs a DC 20 Medicine check.
Influence Skills whatever seems fair
Weaknesses Honey lowers the DC by 2.
Voice: hoarse.

Bring the map.`;
  expect(readStatBlock(block)).toEqual([
    fact("", "Will Harrow"),
    fact("", "UNIQUE MEDIUM HUMAN"),
    fact("Perception", "+8"),
    fact("Will", "-1"),
    fact("", "He keeps bees."),
    discovery("Society", 16),
    fact("", "His sister needs a DC 20 Medicine check."),
    fact("Influence Skills", "whatever seems fair"),
    weakness("Honey lowers the DC by 2."),
    fact("Voice", "hoarse."),
    fact("", "Bring the map."),
  ]);
});

test("hasty notes need no signs, capitals or DCs", () => {
  expect(readStatBlock("perception 8\ndiscovery: society 16, perception 18\ninfluence: nature 12")).toEqual([
    fact("Perception", "8"),
    discovery("Society", 16),
    discovery("Perception", 18),
    influence("Nature", 12),
  ]);
});

test("an empty paste has no lines", () => {
  expect(readStatBlock(" \r\n\n")).toEqual([]);
});

test("a stray word is never lost, wherever it stands", () => {
  const piece = fc.constantFrom(...AWKWARD.split(/\s/), "\n", "\n\n", "\n-", "(", ")", ":", "**", "(DC 12)");
  const pieces = fc.array(piece, { maxLength: 40 });
  fc.assert(
    fc.property(pieces, pieces, fc.constantFrom("walrus", "Walrus", "(walrus)"), (before, after, stray) => {
      expect(JSON.stringify(readStatBlock([...before, stray, ...after].join(" ")))).toMatch(/walrus/i);
    }),
  );
});
