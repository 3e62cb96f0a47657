import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readStatBlock } from "../../src/words/stat-block.ts";

const discovery = (skill, dc, hint = "") => ({ type: "discovery", skill, dc, hint });
const influence = (skill, dc, hint = "") => ({ type: "influence", skill, dc, hint });
const threshold = (points, text) => ({ type: "threshold", points, text });
const weakness = (text, strong = false) => ({ type: "weakness", text, strong });
const resistance = (text, strong = false) => ({ type: "resistance", text, strong });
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

describe("a printed stat block", () => {
  it("is read line by line", () => {
    expect(readStatBlock(SAMPLE)).toEqual(SAMPLE_LINES);
  });

  it("is read the same wherever its lines break", () => {
    fc.assert(fc.property(brokenAnywhere(SAMPLE), (block) => void expect(readStatBlock(block)).toEqual(SAMPLE_LINES)));
  });
});
