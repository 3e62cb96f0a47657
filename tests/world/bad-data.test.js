import fc from "fast-check";
import { expect, test } from "vitest";
import { formerRecord, keyOf, MODULE, openTable, plain, refusal } from "./table.js";

const good = formerRecord({ permanent: "friendly" });

test.each([
  ["text", "damagedData", "relations", "friendly"],
  ["a bare object", "damagedData", "relations", { degree: "friendly" }],
  ["an unknown degree", "damagedData", "relations", [formerRecord({ permanent: "smitten" })]],
  ["a broken history", "damagedData", "relations", [{ ...good, history: [["x", 1, 99, 0, 0]] }]],
  ["no version", "damagedData", "relations", [{ name: "", attitude: good.attitude }]],
  ["a newer version", "newerData", "relations", [{ ...good, v: 4 }]],
  ["text", "damagedData", "attitudes", "friendly"],
  ["an unknown degree", "damagedData", "attitudes", [{ v: 2, value: { permanent: "smitten" } }]],
  ["resentment with no count", "damagedData", "attitudes", [{ v: 2, value: { resentful: true } }]],
  ["a newer version", "newerData", "attitudes", [{ v: 4, value: {} }]],
  ["text", "damagedData", "lies", "many"],
  ["a lie with no date", "damagedData", "lies", { first: [{ v: 2, value: {} }] }],
])(
  "a relation that holds %s is refused as %s (in %s) and left as it is, while others work",
  async (_what, code, group, damaged) => {
    const table = openTable();
    const first = await table.join();
    const path = `flags.${MODULE}.${group}.${keyOf(first.aria)}`;
    await first.marta.update({ [path]: damaged });

    const { api, game, foundry, marta, silas, aria, borin } = await table.join();
    for (const call of [
      () => api.get(marta, aria),
      () => api.set(marta, aria, "hostile"),
      () => api.undo(marta, aria),
      () => api.check(marta, aria, { skill: "diplomacy" }),
    ]) {
      expect(await refusal(call)).toMatchObject({ code, message: expect.stringContaining("Marta the Innkeeper") });
    }
    await api.set(marta, borin, "helpful", { temporary: true });
    await api.set(silas, aria, "hostile");
    await api.setDefault(marta, "negative");
    await game.time.advance(300);
    expect([api.get(marta, borin).degree, api.get(silas, aria).degree]).toEqual(["negative", "hostile"]);
    expect(plain(foundry.utils.getProperty(marta, path))).toEqual(damaged);
    expect(await api.exportData("json")).toContain(JSON.stringify(damaged.first ?? damaged));
  },
);

test("whatever is in an NPC's flags, the world opens, a refusal is coded, and other NPCs work", async () => {
  const table = openTable();
  const gm = await table.join();
  const paths = [
    "",
    ".profile",
    ".talking",
    ".relations",
    ".ledger",
    ".notes",
    ...["details", "details.default", "attitudes", "log", "log.first", "past.first", "reasons"].map(
      (path) => `.${path}`,
    ),
    ...["relations", "ledger", "attitudes", "lies", "attempts", "blanks"].map((group) => `.${group}.${keyOf(gm.aria)}`),
  ];
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.jsonValue({ maxDepth: 2 }).map((value) => [{ v: 1, attitude: value, traits: value }]),
    fc.jsonValue({ maxDepth: 2 }).map((value) => [{ v: 2, value }]),
  );
  const property = fc.asyncProperty(fc.constantFrom(...paths), junk, async (path, value) => {
    const npc = await gm.Actor.create({ name: "Odd", type: "npc", [`flags.${MODULE}${path}`]: value });
    await gm.check(npc, gm.aria, [9, 9]).catch((error) => expect(error.code).toMatch(/^(damagedData|newerData)$/));
    await gm.game.time.advance(300);
    expect(await gm.api.exportData("csv")).toContain("Silas the Fence,neutral");
    await gm.api.log({ npc });
    await gm.api.importData(await gm.api.exportData("json")).catch((error) => expect(error.code).toBe("badImport"));
    await npc.delete();
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
  const { api, silas, aria } = await table.join();
  await api.set(silas, aria, "helpful");
  expect(api.get(silas, aria).degree).toBe("helpful");
});

test("damaged factions stop only their members", async () => {
  const gm = await openTable().join();
  const traits = {
    default: null,
    faction: "guild",
    npc: null,
    beauty: null,
    dice: 0,
    skills: {},
    base: null,
    shown: null,
    blind: false,
  };
  await gm.silas.update({ [`flags.${MODULE}.profile`]: [{ v: 1, traits, undo: null }] });
  await gm.set("factions", [{ v: 1, factions: "?" }]);
  expect(await refusal(() => gm.api.get(gm.silas, gm.aria))).toMatchObject({
    code: "damagedData",
    message: expect.stringContaining("Factions"),
  });
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("neutral");
});
