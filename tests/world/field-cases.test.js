// Faults that GMs have met in modules like this one. Those that need a page are in browser/field-cases.spec.js.
import { expect, test } from "vitest";
import { MODULE, openTable, plain, refusal, stored } from "./table.js";

const DAY = 86_400;

test.each(["Assistant", "Gamemaster"])(
  "with a second GM seat as %s, a player's roll is one change and one history line",
  async (second) => {
    const table = openTable();
    const [gm, , player] = [await table.join(), await table.join(second), await table.join("Player1")];
    let heard = 0;
    gm.Hooks.on(`${MODULE}.change`, () => (heard += 1));
    await player.check(player.marta, player.aria, [9, 9]);
    await table.settled();
    expect(gm.api.get(gm.marta, gm.aria).degree).toBe("positive");
    expect(await gm.api.log()).toHaveLength(1);
    expect(heard).toBe(1);
  },
);

test.each([
  ["is duplicated", (gm) => gm.marta.clone({ name: "Copy" }, { save: true })],
  [
    "goes into a compendium and back",
    async (gm) =>
      gm.Actor.create({
        ...(await gm.game.packs.get("world.drafts").importDocument(gm.marta)).toObject(),
        name: "Copy",
      }),
  ],
])("an NPC that %s has the same attitudes, and is independent", async (_how, copyOf) => {
  const gm = await openTable().join();
  const { api, marta, aria } = gm;
  await api.set(marta, aria, "dislike");
  await gm.check(marta, aria, [10, 10], { skill: "deception" });
  const copy = await copyOf(gm);
  expect(plain(api.get(copy, aria))).toEqual(plain(api.get(marta, aria)));
  // What it has brought along is history only.
  expect((await refusal(() => api.undo(copy, aria))).code).toBe("nothingToUndo");
  await api.undo(marta, aria);
  expect([marta, copy].map((npc) => api.get(npc, aria).degree)).toEqual(["dislike", "negative"]);
  await api.set(copy, aria, "devoted");
  await api.undo(copy, aria);
  expect([api.get(copy, aria).degree, (await api.log({ npc: copy })).length]).toEqual(["negative", 3]);
});

test("a temporary degree cleared on an unlinked token stays cleared after a reload", async () => {
  const table = openTable();
  const gm = await table.join();
  await gm.api.set(gm.guard, gm.aria, "helpful", { temporary: true });
  await gm.api.endConversation(gm.doorGuard, gm.aria);
  const { api, doorGuard, barGuard, aria } = await table.join();
  expect([doorGuard, barGuard].map((npc) => api.get(npc, aria).degree)).toEqual(["neutral", "helpful"]);
});

test("a token follows its actor until it changes, and again once that is undone", async () => {
  const { api, guard, doorGuard, aria, borin } = await openTable().join();
  await api.set(doorGuard, aria, "hostile");
  for (const subject of [aria, borin]) await api.set(guard, subject, "friendly");
  expect([aria, borin].map((subject) => api.get(doorGuard, subject).degree)).toEqual(["hostile", "friendly"]);
  await api.undo(doorGuard, aria);
  expect(api.get(doorGuard, aria).degree).toBe("friendly");
});

test("a day forward, back and forward again gives the right degree each time, one step in all, and no write", async () => {
  const gm = await openTable().join();
  await gm.check(gm.marta, gm.aria, [9, 9], { skill: "intimidation" });
  gm.sandbox.resetStats();
  const degrees = [];
  for (const jump of [DAY, -DAY, DAY]) {
    await gm.game.time.advance(jump);
    degrees.push(gm.api.get(gm.marta, gm.aria).degree);
  }
  await gm.sandbox.settled();
  expect(degrees).toEqual(["negative", "helpful", "negative"]);
  expect(plain(gm.sandbox.writes.map(({ type }) => type))).toEqual(["Setting", "Setting", "Setting"]);
  await gm.api.outOfSight(gm.marta, gm.aria);
  expect(gm.api.get(gm.marta, gm.aria).permanent).toBe("negative");
});

test.each([900, -900])(
  "with the clock moved by %i years of 30-hour days, nothing is lost and days count",
  async (years) => {
    const gm = await openTable().join("Gamemaster", { hoursPerDay: 30 });
    const day = 30 * 3600;
    await gm.api.set(gm.marta, gm.aria, "dislike");
    await gm.game.time.set(years * 365 * day);
    const days = [];
    for (const wait of [day - 1, 1, day, day, day, 0]) {
      await gm.check(gm.marta, gm.aria, [10, 10]);
      days.push(gm.api.get(gm.marta, gm.aria).days);
      await gm.game.time.advance(wait);
    }
    expect(days).toEqual([1, 1, 2, 3, 4, 0]);
    expect(gm.api.get(gm.marta, gm.aria).permanent).toBe("negative");
  },
);

test("an edit and a roll that overlap on two relations of one NPC are both kept, on every client", async () => {
  const table = openTable();
  const [gm, assistant, player] = [await table.join(), await table.join("Assistant"), await table.join("Player1")];
  assistant.sandbox.holdWrites();
  const edit = assistant.api.set(assistant.marta, assistant.borin, "hostile");
  await player.check(player.marta, player.aria, [9, 9]);
  await expect.poll(() => gm.result(gm.marta)?.status).toBe("applied");
  assistant.sandbox.releaseWrites();
  await edit;
  await table.settled();
  for (const { marta, aria, borin } of [gm, assistant, player]) {
    expect([stored(marta, aria).value.temporary.degree, stored(marta, borin).value.permanent]).toEqual([
      "positive",
      "hostile",
    ]);
  }
});

test("changing one side of a relation leaves the other untouched", async () => {
  const { api, marta, silas } = await openTable().join();
  await api.set(silas, marta, "devoted");
  const before = stored(silas, marta);
  await api.set(marta, silas, "hostile");
  await api.rollChemistry(marta, silas);
  expect(stored(silas, marta)).toEqual(before);
  expect(api.get(silas, marta)).toMatchObject({ degree: "devoted", chemistry: null });
});

test("a change of degree alone reveals nothing to players", async () => {
  const table = openTable();
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const heard = [];
  player.Hooks.on(`${MODULE}.change`, (change) => heard.push(change));
  await gm.api.set(gm.marta, gm.aria, "enraged", { temporary: true });
  await gm.game.time.advance(300);
  await table.settled();
  const { api, marta, aria, game } = player;
  expect([
    heard,
    api.get(marta, aria),
    api.odds(marta, aria, { skill: "diplomacy" }),
    game.messages.size,
    player.told(),
  ]).toEqual([[], null, null, 0, ""]);
  expect(gm.token(marta.name).disposition).toBe(0);
});
