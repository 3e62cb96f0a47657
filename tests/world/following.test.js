// What follows something else: a token its actor, a member their faction, and a card what happened.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { openTable, refusal } from "./table.js";

const DAY = 86_400;
const threaten = (gm, npc) => gm.check(npc, gm.borin, [10, 10], { skill: "intimidation" });

test("resentment that has lapsed on a token stays where it fell when its actor's default changes", async () => {
  const gm = await openTable().join();
  await threaten(gm, gm.doorGuard);
  await gm.game.time.advance(DAY);
  await gm.api.setDefault(gm.guard, "helpful");
  expect([gm.doorGuard, gm.barGuard].map((npc) => gm.api.get(npc, gm.borin).degree)).toEqual(["negative", "helpful"]);
});

test("and on a member when their faction changes", async () => {
  const gm = await openTable().join();
  const file = JSON.parse(readFileSync("tests/fixtures/format-1/export.json", "utf8"));
  await gm.api.importData(JSON.stringify(file));
  await threaten(gm, gm.silas);
  await gm.game.time.advance(DAY);
  file.factions[0].factions[0].default = "devoted";
  await gm.api.importData(JSON.stringify({ ...file, records: {} }));
  expect([gm.borin, gm.aria].map((subject) => gm.api.get(gm.silas, subject).degree)).toEqual(["hostile", "devoted"]);
});

test("a failed check does not part a token from its actor", async () => {
  const gm = await openTable().join();
  await gm.api.set(gm.guard, gm.borin, "helpful", { temporary: true });
  await gm.game.time.advance(300);
  await gm.check(gm.doorGuard, gm.borin, [1, 1]);
  await gm.api.set(gm.guard, gm.borin, "hostile");
  expect(gm.api.get(gm.doorGuard, gm.borin).degree).toBe("hostile");
});

test("an export keeps a token's own records, even those that look like nothing", async () => {
  const gm = await openTable().join();
  await gm.api.setDefault(gm.guard, "hostile");
  await gm.api.setDefault(gm.doorGuard, null);
  const fresh = await openTable().join();
  await fresh.api.importData(await gm.api.exportData("json"));
  expect([fresh.doorGuard, fresh.barGuard].map((npc) => fresh.api.get(npc, fresh.aria).degree)).toEqual([
    "neutral",
    "hostile",
  ]);
});

test("undoing an import from a relation takes its factions back too", async () => {
  const gm = await openTable().join();
  await gm.api.importData(readFileSync("tests/fixtures/format-1/export.json", "utf8"));
  const factions = async () => Object.keys(JSON.parse(await gm.api.exportData("json")).factions);
  expect(await factions()).not.toEqual([]);
  await gm.api.undo(gm.marta, gm.aria);
  expect(await factions()).toEqual([]);
});

test("a player without permission learns only a disguised NPC's token name", async () => {
  const table = openTable({ core: 13 });
  const gm = await table.join();
  await gm.silas.update({ ownership: { default: 0 } });
  await gm.token("Silas the Fence").update({ name: "Hooded Stranger" });
  await gm.check(gm.silas, gm.borin, [1, 1]);
  await gm.api.set(gm.silas, gm.aria, "enraged");
  const player = await table.join("Player1");
  await player.say("/social diplomacy vs hooded");
  await table.settled();
  expect(player.game.messages.map(({ flavor }) => flavor)).toEqual(
    Array(2).fill("Social check against Hooded Stranger"),
  );
  expect((await refusal(() => player.check(player.silas, player.aria, [], { goal: "worsen" }))).message).toMatch(
    /^Hooded Stranger/,
  );
});
