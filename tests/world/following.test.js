// What follows something else: a token its actor, a member their faction, and a card what happened.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { simulatedCode } from "../simulation/simulation.js";
import { keyOf, MODULE, openTable, plain, refusal } from "./table.js";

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

test("another GM's change that arrives while a token is being settled is kept", async () => {
  const table = openTable();
  const [gm, other] = [await table.join(), await table.join("Assistant")];
  await threaten(gm, gm.doorGuard);
  await gm.game.time.advance(DAY);
  const { doorGuard } = gm;
  const update = doorGuard.update.bind(doorGuard);
  doorGuard.update = async (...args) => {
    await other.api.setDefault(other.guard, "hostile");
    return update(...args);
  };
  await gm.api.undoChange(await gm.api.setDefault(gm.guard, "helpful"));
  expect(gm.api.get(gm.guard, gm.aria).degree).toBe("hostile");
});

test("a failed check does not part a token from its actor", async () => {
  const gm = await openTable().join();
  await gm.api.set(gm.guard, gm.borin, "helpful", { temporary: true });
  await gm.game.time.advance(300);
  await gm.check(gm.doorGuard, gm.borin, [1, 1]);
  await gm.api.set(gm.guard, gm.borin, "hostile");
  expect(gm.api.get(gm.doorGuard, gm.borin).degree).toBe("hostile");
});

describe("a token that goes back to following its actor", () => {
  const join = () => openTable().join("Gamemaster", { code: simulatedCode });

  test("is announced with its actor's degree", async () => {
    const { api, Hooks, guard, doorGuard, aria } = await join();
    await api.set(guard, aria, "hostile");
    await api.set(doorGuard, aria, "friendly");
    const heard = [];
    Hooks.on(`${MODULE}.change`, ({ from, to }) => heard.push([from, to]));
    await api.undo(doorGuard, aria);
    expect(heard).toEqual([["friendly", "hostile"]]);
  });

  test("takes a card's new result from its actor's degree", async () => {
    const gm = await join();
    await gm.api.set(gm.guard, gm.aria, "friendly");
    await gm.check(gm.doorGuard, gm.aria, [10, 10, 10], { tn: 1 });
    const [message, first] = [gm.game.messages.contents.at(-1), gm.api.get(gm.doorGuard, gm.aria).degree];
    gm.sandbox.dice([9, 9, 9]);
    await message.update({ rolls: [JSON.stringify(await new gm.Roll(message.rolls[0].formula).evaluate())] });
    await gm.inside.apply(message);
    expect(plain(await gm.api.log({ npc: gm.doorGuard })).map(({ from, to, status }) => [from, to, status])).toEqual([
      ["friendly", first, "stands"],
      ["friendly", first, "undone"],
    ]);
  });

  test("by Save to actor has not changed its mind, and its past is told once", async () => {
    const { api, inside, doorGuard, aria } = await join();
    const id = await api.set(doorGuard, aria, "hostile");
    await inside.saveToActor(doorGuard);
    const rows = plain(await api.log());
    expect(rows.filter((row) => row.id === id)).toHaveLength(1);
    expect(rows.map(({ to }) => to)).not.toContain("neutral");
  });

  test("has back what it can when Save to actor is undone after a later change", async () => {
    const { api, inside, doorGuard, guard, aria, borin } = await join();
    await api.set(doorGuard, aria, "hostile");
    await api.set(doorGuard, borin, "friendly");
    const { id } = await inside.saveToActor(doorGuard);
    await api.set(doorGuard, aria, "enraged");
    await api.undoChange(id);
    const degrees = (npc) => [aria, borin].map((subject) => api.get(npc, subject).degree);
    expect([doorGuard, guard].map(degrees)).toEqual([
      ["enraged", "friendly"],
      ["neutral", "neutral"],
    ]);
  });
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

test("undoing an import from a relation leaves its factions, and undoing all of it takes them back", async () => {
  const gm = await openTable().join();
  const { id } = await gm.api.importData(readFileSync("tests/fixtures/format-1/export.json", "utf8"));
  const isThere = async () => (await gm.api.exportData("json")).includes('"details/listed":true');
  await gm.api.undo(gm.marta, gm.aria);
  expect([gm.api.get(gm.marta, gm.aria).permanent, await isThere()]).toEqual(["neutral", true]);
  await gm.api.undoChange(id);
  expect(await isThere()).toBe(false);
});

test("a player without permission learns only a disguised NPC's token name", async () => {
  const table = openTable({ core: 13 });
  const gm = await table.join();
  await gm.silas.update({ ownership: { default: 0 } });
  await gm.token("Silas the Fence").update({ name: "Hooded Stranger", displayName: 30 });
  await gm.check(gm.silas, gm.borin, [1, 1]);
  await gm.api.set(gm.silas, gm.aria, "enraged");
  const player = await table.join("Player1");
  await player.say("/social diplomacy vs hooded");
  await table.settled();
  expect(player.game.messages.map(({ flags }) => flags[MODULE].check[0].as[keyOf(gm.silas)].name)).toEqual(
    Array(2).fill("Hooded Stranger"),
  );
  expect((await refusal(() => player.check(player.silas, player.aria, [], { goal: "worsen" }))).message).toMatch(
    /^Hooded Stranger/,
  );
});
