import fc from "fast-check";
import { expect, test } from "vitest";
import {
  affinitySource,
  deedSource,
  LINK_START_PATTERN,
  parseName,
  splitNames,
  parseAffinityLink,
  parseDeedLink,
  quoteName,
  linkAtStartOf,
} from "../../src/ui/journal-syntax/grammar.ts";

const linksIn = (text) => [...text.matchAll(LINK_START_PATTERN)].flatMap(([piece]) => linkAtStartOf(piece) ?? []);
const affinity = (text) => parseAffinityLink(linksIn(text)[0]);
const deed = (body) => parseDeedLink(linksIn(`@Deed[${body}]{Did it}`)[0]);
const effects = (body) => deed(body).effects.map(({ who, steps, delay }) => [parseName(who), steps, delay].join("|"));

function refusalOf(work) {
  try {
    return work();
  } catch ({ code, details }) {
    return [details.flaw ?? code, details.text].filter(Boolean).join(": ");
  }
}

test("links are found among other text, in any case, with pairs of brackets and braces inside", () => {
  const found = linksIn("a @affinity[Guard [night]]{the {other} one} b] @DEED[X +1] {Y} c} @Affinity[Z]. @Deeds[no]");
  expect(found.map(({ isDeed, body, label }) => [isDeed, body, label])).toEqual([
    [false, "Guard [night]", "the {other} one"],
    [true, "X +1", "Y"],
    [false, "Z", ""],
  ]);
});

test.each([
  ["Marta", "Marta", null],
  [" Marta  Towards\u00a0Aria ", "Marta", "Aria"],
  ["Marta vs. the party", "Marta", "the party"],
  ["Marta->Aria", "Marta", "Aria"],
  ["“Road toward Dawn” toward Aria", "“Road toward Dawn”", "Aria"],
])("@Affinity[%s]", (body, who, toward) => expect(affinity(`@Affinity[${body}]`)).toEqual({ who, toward }));

test.each([
  ["Dyers' Guild -2, Marta +1 in a day", ["Dyers' Guild|-2|", "Marta|1|day"]],
  ["Guild −2; Marta: + 1 step, in 3 days.", ["Guild|-2|", "Marta|1|3 day"]],
  ["Guild\u00a0–2 and Marta+1 (after two weeks),", ["Guild|-2|", "Marta|1|2 week"]],
  ["Guild-2 tomorrow, Marta +0 at dawn tomorrow", ["Guild|-2|day", "Marta|0|dawn"]],
  ["-2 to Guild, +1 Marta in an hour", ["Guild|-2|", "Marta|1|hour"]],
  ["Marta -1 by dawn, Silas +1 1 day later", ["Marta|-1|dawn", "Silas|1|day"]],
  ["Unit-7 +1, Guard 2 -1, Molly Day +1", ["Unit-7|1|", "Guard 2|-1|", "Molly Day|1|"]],
  ["Marta, the Innkeeper +1, Salt and Iron -1", ["Marta, the Innkeeper|1|", "Salt and Iron|-1|"]],
  ['"By the Sea; +1" -1, Public Notary +1', ["By the Sea; +1|-1|", "Public Notary|1|"]],
  ["Scene.a1.Token.b2 -1", ["Scene.a1.Token.b2|-1|"]],
])("the effects of @Deed[%s]", (body, expected) => expect(effects(body)).toEqual(expected));

test.each([
  ["Guild -2", null, false],
  ["Guild -2 by Aria shared", "Aria", true],
  ["Guild -2, by Aria, Borin and Cass, shared", "Aria, Borin and Cass", true],
  ["by Aria, Borin, Guild -2; private", "Aria, Borin", false],
  ["Shared; done by Aria: Guild -2", "Aria", true],
])("the doers and sharing of @Deed[%s]", (body, doers, shared) =>
  expect(deed(body)).toEqual({ effects: [{ who: "Guild", steps: -2, delay: "" }], doers, shared, text: "Did it" }),
);

test.each([
  ["Guild +2 points", [{ steps: null, award: { points: 2 } }]],
  ["Guild −1 Point in a day", [{ steps: null, award: { points: -1 }, delay: "day" }]],
  ["+3pts to Guild", [{ steps: null, award: { points: 3 } }]],
  ["Guild: Minor Gain", [{ steps: null, award: { points: 1, sized: true } }]],
  ["a moderate loss with Guild", [{ steps: null, award: { points: -2, sized: true } }]],
  ["by Aria, Guild major loss of 8", [{ steps: null, award: { points: -8, sized: true } }]],
  ["Guild +2, Guild major gain", [{ steps: 2 }, { steps: null, award: { points: 5, sized: true } }]],
])("the points of @Deed[%s], which are written back so that they read the same", (body, expected) => {
  const read = deed(body);
  expect(read.effects).toEqual(expected.map((effect) => ({ who: "Guild", delay: "", ...effect })));
  expect(parseDeedLink(linksIn(deedSource(read))[0])).toEqual(read);
});

test("a bare number is steps, even beside a name that starts like points or a size", () => {
  expect(effects("+1 Pointsman, Major Gaines -1")).toEqual(["Pointsman|1|", "Major Gaines|-1|"]);
});

test("a deed needs no effect", () => {
  expect(deed("")).toEqual({ effects: [], doers: null, shared: false, text: "Did it" });
  expect(deed(" by Aria; shared ")).toEqual({ effects: [], doers: "Aria", shared: true, text: "Did it" });
  expect(effects("Marta +0")).toEqual(["Marta|0|"]);
});

test.each([
  ["@Deed[Marta]{x}", "badEffect: Marta"],
  ["@Deed[Guild -2, Marta 1]{x}", "badEffect: Marta 1"],
  ["@Deed[Marta +1 in a fortnight, Guild -2]{x}", "badEffect: Marta +1 in a fortnight"],
  ["@Deed[Marta +1.5]{x}", "badEffect: Marta +1.5"],
  ["@Deed[Marta +1,5]{x}", "badEffect: Marta +1,5"],
  ["@Deed[Marta +1 -2]{x}", "badEffect: Marta +1 -2"],
  ["@Deed[Marta +1 in 0 days]{x}", "badEffect: Marta +1 in 0 days"],
  ["@Deed[Marta +1]", "noSentence"],
  ["@Deed[Marta +1]{Burned the ", "unclosed"],
  ["@Deed[Marta +1, ", "unclosed"],
  ["@Affinity[]", "badAffinity"],
  ["@Affinity[Marta toward ]", "badAffinity"],
  ["@Affinity[A toward B toward C]", "badAffinity"],
])("%s is refused", (text, expected) => {
  const [link] = linksIn(text);
  expect(refusalOf(() => (link.isDeed ? parseDeedLink : parseAffinityLink)(link))).toBe(expected);
});

test("long text that a player types into chat is refused quickly", () => {
  const started = performance.now();
  for (const piece of ["a ", ": ", "by a, ", '"', "“", "[", "+", "a+1 (", ". ", "\\"]) {
    for (const length of [1900, 50_000]) {
      const link = linksIn(`@Deed[x${piece.repeat(length / piece.length)} ?]{x}`)[0];
      expect(refusalOf(() => parseDeedLink(link))).toMatch(/badEffect|tooLong|unclosed/);
    }
  }
  expect(performance.now() - started).toBeLessThan(2000);
});

const PIECES = [
  ...`[]{},;|:.&"“”«\\+-−@1aé '`,
  "[[",
  "]]",
  " toward ",
  " and ",
  "by ",
  "shared",
  " in a day",
  "@UUID[",
  "https://",
];
const awkward = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join("").replace(/\s+/g, " ").trim())
  .filter(Boolean);

test("any names and sentence come back as they were written, with nothing that core would make a link or a roll of", () => {
  const effect = fc.record({
    who: awkward.map(quoteName),
    steps: fc.integer({ min: -8, max: 8 }),
    delay: fc.constantFrom("", "hour", "dawn", "day", "week", "3 day"),
  });
  const effects = fc.array(effect, { minLength: 1, maxLength: 3 });
  const roundTrip = (effects, names, shared, text) => {
    const [who, toward] = names.map(quoteName);
    const given = { effects, doers: `${who}, ${toward}`, shared, text };
    const page = `${deedSource(given)} and ${affinitySource({ who, toward })}`;
    const [first, second] = linksIn(page);
    expect(parseDeedLink(first)).toEqual(given);
    expect(parseAffinityLink(second)).toEqual({ who, toward });
    expect(splitNames(given.doers).map(parseName)).toEqual(names);
    expect(page).not.toMatch(/\[\[|@UUID\[|:\/\//);
  };
  fc.assert(fc.property(effects, fc.tuple(awkward, awkward), fc.boolean(), awkward, roundTrip), {
    seed: 1,
    numRuns: 2000,
  });
});

test("gaps around the brackets leave none of a deed for a player to read", () => {
  const text = "@Deed [Marta +1] \u00a0{The plot}";
  expect(text.replace(LINK_START_PATTERN, "")).toBe("");
  expect(parseDeedLink(linksIn(text)[0]).text).toBe("The plot");
});
