// The one resolver of typed names, and the search that is built on it.
import { expect, test } from "vitest";
import { indexByName, NameIndex } from "../../src/words/name-index.ts";
import { holdsName } from "../../src/words/plain-name.ts";
import { searchAmong } from "../../src/words/search.ts";

const things = (names) => names.map((name) => ({ name }));
const find = (names, typed, loosest = "start") =>
  indexByName(things(names))
    .find(typed, loosest)
    .map(({ name }) => name);

test.each([
  ["eloise", "Éloïse"],
  ["Ogremoch", "Ogrémoch"],
  ["Петр", "Пётр"],
  ["ilker", "İlker"],
  ["isik", "Işık"],
  ["lukasz", "Łukasz"],
  ["STRASSE", "Straße"],
  ["bjorn", "Bjørn"],
  ["Éloïse".normalize("NFD"), "Eloise"],
])("%s finds %s, even where only a whole name will do", (typed, name) => {
  expect(find([name, "Marta"], typed, "letters")).toEqual([name]);
});

test("the marks of kana and Devanagari are no accents", () => {
  expect([find(["バン"], "ハン"), find(["किरण"], "करण")]).toEqual([[], []]);
});

test("a closer fit beats every looser one", () => {
  const names = ["Eloise", "Éloïse", "The Eloise", "Eloise the Red", "Eloisette"];
  expect(find(names, "éloïse")).toEqual(["Éloïse"]);
  expect(names.map((_, index) => find(names.slice(index), "eloise"))).toEqual(names.map((name) => [name]));
});

test("all who fit equally are given, so that the caller can ask", () => {
  expect(find(["Marta", "Marcus", "Omar"], "mar")).toEqual(["Marta", "Marcus"]);
  expect(find(["Marta", "Marcus"], "mar", "someWords")).toEqual([]);
});

test("a second name counts only where no first name fits as well", () => {
  const index = new NameIndex([
    { who: "token", name: "Beggar", isSecond: true },
    { who: "king", name: "Beggar King" },
    { who: "other token", name: "Beggar King", isSecond: true },
  ]);
  expect([index.find("beggar", "start"), index.find("beggar king", "start")]).toEqual([["token"], ["king"]]);
});

test("a name without letters is found by itself, and nothing is found by none", () => {
  expect([find(["???", "!!!"], "???"), find(["Marta"], "?"), find(["Marta"], " ")]).toEqual([["???"], [], []]);
});

test.each([
  ["Door Guard", "Guard", true],
  ["Guard (2)", "guard", true],
  ["Guardian", "Guard", false],
  ["Beggar", "Duke Varro (Beggar)", false],
  ["Duke Varro's Double", "Duke Varro", false],
  ["Beggar", "???", false],
])("whether %s holds %s is %s", (name, other, holds) => {
  expect(holdsName(name, other)).toBe(holds);
});

test("a search takes words in any order, lists the best first, and knows when one is clearly meant", () => {
  const search = searchAmong(things(["Omar", "Marta the Innkeeper", "Mar"]), ({ name }) =>
    name === "Omar" ? "innkeeper" : "",
  );
  const names = (typed) => [search(typed).items.map(({ name }) => name), search(typed).sole?.name];
  expect(names("mar")).toEqual([["Mar", "Omar", "Marta the Innkeeper"], "Mar"]);
  expect(names("innk márta")).toEqual([["Marta the Innkeeper"], "Marta the Innkeeper"]);
  expect(names("innkeeper")).toEqual([["Marta the Innkeeper", "Omar"], "Marta the Innkeeper"]);
  expect(names("")).toEqual([["Omar", "Marta the Innkeeper", "Mar"], undefined]);
});
