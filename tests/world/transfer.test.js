import { readFileSync } from "node:fs";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { loadWorld } from "./stored-world.js";
import { openTable, plain, refusal } from "./table.js";
import { insideCode } from "./town.js";

const fixture = (name) => readFileSync(`tests/fixtures/${name}`, "utf8");

/** Every NPC's standing toward every actor, by name. */
function standings({ api, game }) {
  const tokens = game.scenes.contents[0].tokens.filter(({ actorLink }) => !actorLink);
  const npcs = [...game.actors.filter(({ type }) => type === "npc"), ...tokens];
  return plain(
    Object.fromEntries(
      npcs.flatMap((npc) => game.actors.map((subject) => [`${npc.name} > ${subject.name}`, api.get(npc, subject)])),
    ),
  );
}

describe("format 1", () => {
  const expected = JSON.parse(fixture("format-1/standings.json"));

  test("a stored world opens whole, and Undo still works", async () => {
    const table = openTable({ demo: false });
    loadWorld(table.world, "tests/fixtures/format-1/world.json");
    const gm = await table.join();
    await gm.sandbox.settled();

    expect(standings(gm)).toMatchObject(expected);
    await gm.api.undo(gm.marta, gm.borin);
    expect(gm.api.get(gm.marta, gm.borin)).toMatchObject({ degree: "neutral", resentful: false });
  });

  test("an export imports whole, and a second time changes nothing", async () => {
    const gm = await openTable().join();
    const text = fixture("format-1/export.json");
    await gm.game.time.set(JSON.parse(text).worldTime);
    await gm.api.importData(text);
    expect(standings(gm)).toMatchObject(expected);
    gm.sandbox.resetStats();
    await gm.api.importData(`\uFEFF${text}`);
    expect(gm.sandbox.stats.writes).toBe(0);
  });

  test("people are found by name in a world where their ids differ", async () => {
    const gm = await openTable().join();
    const text = fixture("format-1/export.json").replace(/(Actor|Token)_(\w{4})/g, "$1_X$2");
    await gm.game.time.set(JSON.parse(text).worldTime);
    await gm.api.importData(text);
    expect(standings(gm)).toMatchObject(expected);
  });

  test("the records of someone who is missing wait in the archive, and the rest are imported", async () => {
    const gm = await openTable().join();
    const { uuid } = await gm.silas.delete();
    expect(plain(await gm.api.importData(fixture("format-1/export.json")))).toMatchObject({ skipped: [], failed: [] });
    expect(gm.api.get(gm.marta, gm.cass).lies).toBe(1);
    const silas = await gm.Actor.create({ name: "Silas", type: "npc" });
    await gm.api.samePerson(uuid, silas);
    expect(gm.api.get(silas, gm.aria).permanent).toBe("dislike");
  });

  test.each([
    [(text) => text.slice(0, 500), /not valid JSON/],
    [(text) => text.replace(/"format": ?1/, '"format":4'), /newer version.*format 4/],
    [() => '{"name":"Marta"}', /not an export of this module/],
    [() => " \n", /no text/],
  ])("a broken file is refused: %#", async (spoil, message) => {
    const gm = await openTable().join();
    expect(await refusal(() => gm.api.importData(spoil(fixture("format-1/export.json"))))).toMatchObject({
      code: "badImport",
      message: expect.stringMatching(message),
    });
  });

  test("with any one value spoilt, an import is refused with nothing written, or leaves a readable world", async () => {
    const gm = await openTable().join();
    const file = JSON.parse(fixture("format-1/export.json"));
    const paths = (value, path = []) => [
      path,
      ...(value && typeof value === "object"
        ? Object.keys(value).flatMap((key) => paths(value[key], [...path, key]))
        : []),
    ];
    const property = fc.asyncProperty(
      fc.constantFrom(...paths(file).slice(1)),
      fc.jsonValue({ maxDepth: 1 }),
      async (path, value) => {
        const spoilt = structuredClone(file);
        path.slice(0, -1).reduce((inner, key) => inner[key], spoilt)[path.at(-1)] = value;
        gm.sandbox.resetStats();
        await gm.api
          .importData(JSON.stringify(spoilt))
          .catch((error) => expect([error.code, gm.sandbox.stats.writes]).toEqual(["badImport", 0]));
        expect(Object.values(standings(gm))).not.toContain(null);
      },
    );
    await fc.assert(property, { seed: 3, numRuns: 300 });
  });
});

describe("CSV", () => {
  const CLEAN = "NPC,Aria,Borin\nMarta the Innkeeper,friendly,hostile\nSilas the Fence,,dislike\n";
  const gridOf = ({ api, marta, silas, aria, borin }) =>
    [marta, silas].flatMap((npc) => [aria, borin].map((subject) => api.get(npc, subject).permanent));

  test.each(
    Object.entries({
      clean: CLEAN,
      "a byte order mark and CRLF": `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`,
      "old Mac line ends": CLEAN.replaceAll("\n", "\r"),
      "semicolons and a separator line": `sep=;\n${CLEAN.replaceAll(",", ";")}`,
      "cells pasted with a blank corner": CLEAN.replace("NPC", "").replaceAll(",", "\t"),
      "title rows with commas": `Attitudes, spring, year 2\n\nTavern,,\n${CLEAN.replaceAll(",", ";")}`,
      "empty rows and margins": `,,,,\n${CLEAN.replace(/^(.+)$/gm, ",$1,\n,,,,")}`,
      "case and spaces": CLEAN.toUpperCase().replaceAll(",", " , ").replace("THE ", "THE\u00a0 "),
      "quotes after spaces": CLEAN.replace(/[^,\n]+/g, '"$&"').replaceAll(",", ", "),
      "a repeated header, a section title and a dash": CLEAN.replace(
        "Silas the Fence,",
        "NPC,Aria,Borin\nBack room\nSilas the Fence,–",
      ),
      "the names last, and a column of notes":
        "Borin,Notes,Aria,NPC\nhostile,Owed 5 gp,friendly,Marta the Innkeeper\ndislike,,,Silas the Fence",
      "row numbers": ",NPC,Aria,Borin\n1,Marta the Innkeeper,friendly,hostile\n2,Silas the Fence,,dislike",
    }),
  )("%s", async (_form, text) => {
    const gm = await openTable().join();
    await gm.api.importData(text);
    expect(gridOf(gm)).toEqual(["friendly", "hostile", "neutral", "dislike"]);
  });

  test.each([
    ["Old Brannoc,chummy,helpful", /Row 4: The attitude must be .*“chummy”/],
    ["Nobody,helpful,", /Row 4: No actor was found for “Nobody”/],
    ["Zo\uFFFD,helpful,", /Row 4: .*CSV UTF-8/],
    ["Twin,helpful,", /Row 4: “Twin” fits more than one: Twin and twin/],
    ["Cass,helpful,", /Row 4: Cass is not an NPC/],
    [",helpful,", /Row 4: .*no NPC's name/],
    ["Silas the Fence,devoted,helpful", /Row 4: Silas the Fence toward Borin is given twice/],
  ])("the row %s is named, and is skipped only on request", async (row, message) => {
    const gm = await openTable().join();
    await gm.Actor.createDocuments([
      { name: "Twin", type: "npc" },
      { name: "twin", type: "npc" },
    ]);
    gm.sandbox.resetStats();
    expect((await refusal(() => gm.api.importData(CLEAN + row))).message).toMatch(message);
    expect(gm.sandbox.stats.writes).toBe(0);
    expect(await gm.api.importData(CLEAN + row, { skipBadRows: true })).toMatchObject({
      changed: 2,
      skipped: [expect.stringMatching(message)],
    });
    expect(gridOf(gm)).toEqual(["friendly", "hostile", "neutral", "dislike"]);
  });

  test("an attitude in a column with no heading is named, and that column is skipped only on request", async () => {
    const gm = await openTable().join();
    const text = `${CLEAN}Old Brannoc,helpful,,hostile`;
    expect((await refusal(() => gm.api.importData(text))).message).toMatch(/Row 4: “hostile” is in a column/);
    await gm.api.importData(text, { skipBadRows: true });
    expect([gm.aria, gm.cass].map((each) => gm.api.get(gm.brannoc, each).permanent)).toEqual(["helpful", "neutral"]);
  });

  test("an import is one Undo, and leaves alone what is already so", async () => {
    const gm = await openTable().join();
    await gm.check(gm.brannoc, gm.aria, [9, 9]);
    const { id } = await gm.api.importData(`${CLEAN}Old Brannoc,neutral,`);
    expect(gm.api.get(gm.brannoc, gm.aria)).toMatchObject({ temporary: "positive", days: 1 });
    await gm.api.undoChange(id);
    expect(gridOf(gm)).toEqual(Array(4).fill("neutral"));
  });

  test("any names survive the round trip, and none becomes a formula", async () => {
    const odd = [
      "=1+1",
      "+A",
      "-2",
      "@x",
      " =cmd",
      "=a\nb",
      'Jo, "the Red"',
      "Twin",
      "Twin",
      "Aria",
      "'=1+1",
      "Friendly",
      "A [b]",
      "a;b|c",
    ];
    const names = [...odd, ...fc.sample(fc.string({ minLength: 1, unit: "grapheme" }), { seed: 4, numRuns: 40 })];
    const gm = await openTable().join();
    const npcs = await gm.Actor.createDocuments(names.map((name) => ({ name, type: "npc" })));
    await gm.api.set(gm.doorGuard, gm.aria, "enraged");
    for (const [index, npc] of npcs.entries()) await gm.api.set(npc, gm.aria, index % 2 ? "helpful" : "dislike");
    const csv = await gm.api.exportData("csv");
    expect(
      Papa.parse(csv, { delimiter: "," })
        .data.flat()
        .filter((cell) => /^\s*[=+\-@]/.test(cell)),
    ).toEqual([]);
    for (const npc of [...npcs, gm.doorGuard]) await gm.api.undo(npc, gm.aria);
    await gm.api.importData(csv);
    expect(
      npcs
        .filter((npc, index) => gm.api.get(npc, gm.aria).degree !== (index % 2 ? "helpful" : "dislike"))
        .map(({ name }) => name),
    ).toEqual([]);
    expect(await gm.api.exportData("csv")).toBe(csv);
  });

  test("any text is imported or refused with nothing written", async () => {
    const gm = await openTable().join();
    const piece = fc.oneof(
      fc.string(),
      fc.constantFrom(",", ",", ";", "\t", "\n", "\n", '"', "Aria", "Guard", "friendly", "[Actor.x]", "{"),
    );
    const property = fc.asyncProperty(
      fc.constantFrom("", "NPC,Aria\n"),
      fc.array(piece, { size: "medium" }),
      async (start, pieces) => {
        gm.sandbox.resetStats();
        await gm.api
          .importData(start + pieces.join(""))
          .catch((error) => expect([error.code, gm.sandbox.stats.writes]).toEqual(["badImport", 0]));
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 1000 });
  });
});

test("a relation follows its own default, its faction's degree, its faction's default, then Neutral", async () => {
  const gm = await openTable().join("Gamemaster", { code: insideCode });
  await gm.api.importData(fixture("format-1/export.json"));
  const degrees = () => [gm.aria, gm.cass].map((subject) => gm.api.get(gm.silas, subject).permanent);
  expect(degrees()).toEqual(["dislike", "friendly"]);
  await gm.api.setDefault(gm.silas, "positive");
  expect(degrees()).toEqual(["positive", "positive"]);
  await gm.api.setDefault(gm.silas, null);
  for (const { id } of gm.inside.factions()) await gm.inside.removeFaction(id);
  expect(degrees()).toEqual(["neutral", "neutral"]);
});
