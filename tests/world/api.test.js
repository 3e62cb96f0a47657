import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { REFUSAL_CODES } from "../../src/rules/basics/refusal.ts";
import { MODULE, openTable, plain, refusal, stored } from "./table.js";

/** Matches whatever has all of a value's members and items, and perhaps more. An empty list must stay empty. */
function atLeast(value) {
  if (Array.isArray(value)) return value.length > 0 ? expect.arrayContaining(value) : value;
  if (typeof value !== "object") return value;
  return expect.objectContaining(Object.fromEntries(Object.entries(value).map(([key, each]) => [key, atLeast(each)])));
}

test("the released public surface is a subset of what is offered", async () => {
  const gm = await openTable().join();
  const { api, game, marta, aria } = gm;
  const changes = [];
  gm.Hooks.on(`${MODULE}.change`, (change) => changes.push(change));
  const results = {
    check: await gm.check(marta, aria, [9, 9]),
    rollChemistry: await api.rollChemistry(aria, marta),
    get: api.get(marta, aria),
    change: changes[0],
  };
  const settings = [...game.settings.settings.values()].filter(({ namespace }) => namespace === MODULE);
  expect(Object.isFrozen(api)).toBe(true);
  const released = JSON.parse(readFileSync("tests/fixtures/public-api.json", "utf8"));
  // The one default that has changed since.
  released.settings.badges.default = true;
  expect(
    plain({
      methods: Object.keys(api),
      fields: Object.fromEntries(Object.entries(results).map(([name, result]) => [name, Object.keys(result)])),
      refusalCodes: REFUSAL_CODES,
      settings: Object.fromEntries(
        settings.map(({ key, scope, choices, default: usual }) => [
          key,
          { scope, default: usual, choices: choices && Object.keys(choices) },
        ]),
      ),
      keybindings: [...game.keybindings.actions.keys()],
      rules: Object.keys(await import("../../src/rules/index.ts")),
    }),
  ).toEqual(atLeast(released));
});

test("an actor may be an Actor, a Token, a TokenDocument or a UUID", async () => {
  const { api, token, marta, aria } = await openTable().join();
  await api.set(marta.uuid, token("Aria").object, "friendly");
  for (const npc of [marta, token(marta.name), token(marta.name).object, token(marta.name).uuid]) {
    expect(plain(api.get(npc, aria))).toEqual({
      degree: "friendly",
      label: "Friendly",
      permanent: "friendly",
      temporary: null,
      revertsAt: null,
      days: 0,
      lies: 0,
      resentful: false,
      chemistry: null,
    });
  }
});

test("checks, odds and Chemistry give the worked examples' numbers", async () => {
  const gm = await openTable().join();
  const { api, marta, silas, aria } = gm;
  expect(api.odds(marta, aria, { skill: "diplomacy" })).toBe(0.45);
  expect(api.odds(marta, aria, { skill: "performance", bonus: 9 })).toBe(0.81);
  expect(plain(await gm.check(marta, aria, [4, 5], { bonus: 3 }))).toEqual({
    total: 12,
    success: true,
    tn: 12,
    favour: 0,
  });
  expect(api.get(marta, aria)).toMatchObject({ degree: "positive", days: 1, revertsAt: gm.game.time.worldTime + 300 });

  gm.sandbox.dice([6, 5, 4, 4, 4, 6, 1, 2, 3, 3]);
  expect(plain(await api.rollChemistry(silas, aria, { beauty: 8 }))).toEqual({ score: 6, trust: 2 });
  expect(plain(await gm.check(silas, aria, [2, 7, 3], { goal: "other", trust: true }))).toEqual({
    total: 12,
    success: true,
    tn: 12,
    favour: 1,
  });
  gm.sandbox.dice([1, 2, 2]);
  expect(await api.rollAffinity(silas, aria)).toBe("dislike");
});

test("preChange can cancel, and change tells of edits and lapses", async () => {
  const { api, Hooks, game, marta, aria } = await openTable().join();
  const heard = [];
  Hooks.on(`${MODULE}.change`, ({ npc, subject, cause, from, to }) =>
    heard.push([npc.name, subject.name, cause, from, to].join()),
  );
  Hooks.on(`${MODULE}.preChange`, ({ changes }) => changes[0].to !== "devoted");
  expect(await refusal(() => api.set(marta, aria, "devoted"))).toMatchObject({ code: "cancelled" });
  expect(stored(marta, aria)).toBeNull();
  await api.set(marta, aria, "helpful", { temporary: true });
  await game.time.advance(300);
  expect(heard).toEqual([
    "Marta the Innkeeper,Aria,setTemporary,neutral,helpful",
    "Marta the Innkeeper,Aria,lapse,helpful,neutral",
  ]);
});

describe("a refusal names its cause, and nothing is rolled or written", () => {
  const check = (options) => (gm) => gm.api.check(gm.marta, gm.aria, { skill: "diplomacy", ...options });
  test.each([
    ["outOfRange", /-20 to 20, and not 21/, check({ favour: 21 })],
    ["outOfRange", /-1000 to 1000, and not 1001/, check({ bonus: 1001 })],
    ["outOfRange", /Target Number.*-1001/, check({ tn: -1001 })],
    ["outOfRange", /NaN/, check({ bonus: NaN })],
    ["outOfRange", /-30 to 30, and not 31/, (gm) => gm.api.rollChemistry(gm.marta, gm.aria, { dice: 31 })],
    ["outOfRange", /Beauty.*1 to 10/, (gm) => gm.api.rollChemistry(gm.marta, gm.aria, { beauty: 11 })],
    ["badValue", /skill.*juggling/, check({ skill: "juggling" })],
    ["badValue", /attitude.*smitten/, (gm) => gm.api.set(gm.marta, gm.aria, "smitten")],
    ["badValue", /format.*xml/, (gm) => gm.api.exportData("xml")],
    ["badImport", /5 MB/, (gm) => gm.api.importData("x".repeat(5 * 1024 * 1024 + 1))],
    ["aboutSelf", /about the NPC/, (gm) => check({ about: gm.marta })(gm)],
    ["aboutWithOther", /about someone else/, (gm) => check({ about: gm.silas, goal: "other" })(gm)],
    ["notNpc", /Aria is not an NPC/, (gm) => gm.api.set(gm.aria, gm.marta, "hostile")],
    ["sameActor", /Marta/, (gm) => gm.api.set(gm.marta, gm.marta, "hostile")],
    ["unknownActor", /Actor.nobody/, (gm) => gm.api.set("Actor.nobody", gm.aria, "hostile")],
    ["unknownActor", /undefined/, (gm) => gm.api.get()],
    ["noLie", /no open lie/, (gm) => gm.api.revealLie(gm.marta, gm.aria)],
    ["outOfRange", /steps.*1.5/, (gm) => gm.api.shift(gm.marta, gm.aria, 1.5)],
    ["notNpc", /Aria is not an NPC/, (gm) => gm.api.shift(gm.aria, gm.marta, 0)],
    ["tooLong", /reason.*2000.*2001/, (gm) => gm.api.shift(gm.marta, gm.aria, 1, { reason: "x".repeat(2001) })],
    ["notText", /reason must be text/, (gm) => gm.api.set(gm.marta, gm.aria, "hostile", { reason: {} })],
    ["nothingToUndo", /nothing to undo/, (gm) => gm.api.undoChange("nothing")],
    ["nothingToUndo", /nothing to undo/, (gm) => gm.api.undo(gm.marta, gm.aria)],
  ])("%s: %s", async (code, message, call) => {
    const gm = await openTable().join();
    expect(await refusal(() => call(gm))).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(gm.sandbox.stats.writes).toBe(0);
  });
});

test("a player can neither edit an NPC, name the TN, nor roll for someone else's character", async () => {
  const player = await openTable().join("Player1");
  const { api, marta, aria, borin } = player;
  const calls = [
    () => api.set(marta, aria, "devoted"),
    () => api.undo(marta, aria),
    () => api.rollChemistry(marta, aria),
    () => api.exportData("json"),
    () => api.shift(marta, aria, 1),
    () => api.log(),
    () => api.undoChange("any"),
    () => api.check(marta, aria, { skill: "diplomacy", tn: 2 }),
    () => api.check(marta, borin, { skill: "diplomacy" }),
  ];
  const codes = await Promise.all(calls.map(async (call) => (await refusal(call)).code));
  expect(codes).toEqual([...Array(8).fill("gmOnly"), "notOwner"]);
  expect(player.sandbox.stats.writes).toBe(0);
});

test("a rejected write is an error, and the next one works", async () => {
  const { api, sandbox, marta, aria } = await openTable().join();
  sandbox.rejectWrites();
  const [first, second] = [refusal(() => api.set(marta, aria, "hostile")), api.set(marta, aria, "friendly")];
  expect(await first).toMatchObject({ code: "writeFailed", message: expect.stringContaining("The server refused") });
  await second;
  expect(await api.log()).toHaveLength(1);
});

test("one change is one write of at most 1 KB, however long the past is", async () => {
  const table = openTable();
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const { api, sandbox, marta, aria } = gm;
  async function bytesAfter(changes, change) {
    for (let turn = 0; turn < changes; turn++) await api.set(marta, aria, turn % 2 ? "hostile" : "positive");
    sandbox.resetStats();
    await change();
    await table.settled();
    const [write, another] = sandbox.writes.filter(({ type }) => type === "Actor");
    expect(another).toBeUndefined();
    return write.bytes;
  }
  const set = () => api.set(marta, aria, "devoted");
  const [early, late] = [await bytesAfter(5, set), await bytesAfter(495, set)];
  expect(late / early).toBeLessThan(1.1);
  expect(late).toBeLessThanOrEqual(1000);
  await api.set(marta, aria, "friendly");
  // A meeting is written apart, on the character, and only when its time or place is new.
  await gm.check(marta, aria, [1, 1], { goal: "other" });
  await table.settled();
  expect(await bytesAfter(0, () => player.check(player.marta, player.aria, [9, 9]))).toBeLessThanOrEqual(1000);
});
