// The cards and windows of a campaign that release e8f78ee stored, against what it showed. The screens have been laid out
// and worded anew, so what is compared is the facts in them: names, attitudes, rolls, dates and all that was typed.
// tests/world/format-2.test.js has the exact answers.
import { readFileSync } from "node:fs";
import { withNamedDates } from "../released-dates.js";
import { TOURS, world } from "./format-2-questions.js";
import { expect, test } from "./table.js";

const ATTITUDES = /\b(Enraged|Hostile|Dislike|Negative|Neutral|Positive|Friendly|Helpful|Devoted)\b/g;
const PATTERNS = [
  ATTITUDES,
  /\b(Success|Failure|Backfired|Undone|A stranger)\b/g,
  /\d+ against \d+/g,
  /\d+ January/gi,
  /\w+ \(−?\d+\)/g,
];

/** Every name, reason, label and note in the stored world. */
const typed = new Set();
JSON.stringify(world, (key, value) => {
  const isTyped = ["name", "text", "label", "value", "place"].includes(key) && typeof value === "string";
  if (isTyped && /[A-Z ]/.test(value) && value.length > 2) typed.add(value.replace(/\s+/g, " "));
  return value;
});

function factsIn(text) {
  const found = PATTERNS.flatMap((pattern) => text.match(pattern) ?? []);
  const facts = [...found, ...[...typed].filter((words) => text.includes(words))];
  return [...new Set(facts.map((fact) => fact.toLowerCase()))].sort();
}

const replacing = (old, now) => (texts) => texts.map((text) => text.replace(old, now));

/** Where this release shows other facts on purpose, these turn the recorded texts into today's. */
const IMPROVED = {
  // The copy of Silas has a token with only a part of its actor's name, which a new card asks about.
  "chat cards": [(texts) => [...texts, "Silas the Fence (Copy)"]],
  "Player1: People we know": [
    // Crow is the second appearance in which Aria has met him, and an attitude is shown only under the first.
    replacing(/^(Crow .*Goose) Helpful .*life\./, "$1"),
    // Aria has met Marta since she was told an attitude, and been shown this one.
    replacing(/^(Marta .*Goose) Positive .* seemed 5 days ago\./, "$1 Neutral"),
  ],
};

/** The characters are named in headings now, such as "What Aria believes". */
const PARTY = ["aria", "borin", "cass"];
const isList = (label) => /cards|People we know|deeds/.test(label);

/** Lists a text's attitudes in order. One that is repeated counts once, since what the party shares is now said once. */
const attitudesIn = (text) => (text.match(ATTITUDES) ?? []).filter((each, index, all) => each !== all[index - 1]);

/** Tells whether all of one list comes in another, in the same order. */
const isWithin = (part, whole) => new RegExp(part.join(".*")).test(whole.join(" "));

/** Lists how today's texts differ from the release's. A GM may be shown more than they were, and a player may not. */
function differences(label, recorded, today) {
  if (today.length !== recorded.length) return [`${today.length} in place of ${recorded.length}`];
  return recorded.flatMap((text, index) => {
    const [before, now] = [text, today[index]].map(factsIn);
    const lost = before.filter((fact) => !now.includes(fact));
    const gained = label.startsWith("Player")
      ? now.filter((fact) => !before.includes(fact) && !PARTY.includes(fact))
      : [];
    // The order says whose each attitude is. Meet the party and three views have been given another on purpose.
    const isRearranged = /strongest first/i.test(today[index]) || /: (Dossier|Factions|Web)$/.test(label);
    const isInOrder = isRearranged || isWithin(attitudesIn(text), attitudesIn(today[index]));
    return [
      ...lost.map((fact) => `${index} lacks ${fact}`),
      ...gained.map((fact) => `${index} gains ${fact}`),
      ...(isInOrder ? [] : [`${index} has its attitudes in another order`]),
    ];
  });
}

for (const [name, tour] of Object.entries(TOURS)) {
  test(`the stored campaign shows all that it did in the release: ${name}`, async ({ table }) => {
    test.slow();
    const recorded = JSON.parse(
      withNamedDates(readFileSync(`tests/fixtures/format-2/answers/screen-${name}.json`, "utf8")),
    );
    const seen = [];
    await tour(table, async (label, read) => {
      seen.push(label);
      const texts = isList(label) ? recorded[label] : [recorded[label].join(" ")];
      const improved = (IMPROVED[label] ?? []).reduce((all, improve) => improve(all), texts);
      await expect.poll(async () => differences(label, improved, await read()), { message: label }).toEqual([]);
      // The grid has every NPC's attitude toward every character, so there they must match one for one.
      if (label === "board: People") expect((await read())[0].match(ATTITUDES)).toEqual(texts[0].match(ATTITUDES));
    });
    expect(seen).toEqual(Object.keys(recorded));
  });
}
