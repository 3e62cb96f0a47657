// Which names a sentence has in it.
import { expect, test } from "vitest";
import { mentionsAmong } from "../../src/words/mentions.ts";

const NAMES = [
  ...["Aria of the Vale", "Éloïse", "Marta the Innkeeper", "Marta Reed", "Old Brannoc", "Пётр", "Q"],
  ...["Dyers' Guild", "Thieves' Guild", "The Black Lantern", "Door Guard", "Guard", "Guard 2", "???"],
  ...["Die Rote Hand", "La Garde Noire"],
];
const mentionsIn = mentionsAmong(NAMES.map((name) => ({ name })));

test.each([
  ["ARIA saved the dyers guild's ledgers", ["Aria of the Vale", "Dyers' Guild"]],
  ["Took eloise's ring to Петр and Q", ["Éloïse", "Пётр", "Q"]],
  ["Paid Marta the Innkeeper, and fled the Black Lantern", ["Marta the Innkeeper", "The Black Lantern"]],
  ["Bribed the door guard", ["Door Guard"]],
  ["Sang an arias to 2 of the guardians", []],
  ["Die Färberei niedergebrannt, et brûlé la taverne", []],
  ["Rote Hand bestohlen, et trahi la Garde Noire", ["Die Rote Hand", "La Garde Noire"]],
  ["", []],
])("“%s” clearly means %j", (sentence, names) => {
  expect(mentionsIn(sentence).map(({ meant }) => meant?.name)).toEqual(names);
});

test.each([
  ["Gave Marta the key", ["Marta the Innkeeper", "Marta Reed"]],
  ["Robbed the guild", ["Dyers' Guild", "Thieves' Guild"]],
  ["Hit a guard", ["Guard", "Door Guard", "Guard 2"]],
  ["Woke Brannoc", ["Old Brannoc"]],
  ["Flooded the vale", ["Aria of the Vale"]],
])("“%s” only may mean %j", (sentence, names) => {
  expect(mentionsIn(sentence)).toEqual([
    { fitting: names.map((name) => ({ name })), meant: undefined, isOpening: false },
  ]);
});
