// The sandbox's own promises. The self-test holds it to the rest of what the module assumes.
import { expect, test } from "vitest";
import { openTable, plain, refusal } from "./table.js";

test("a script written for Foundry's console runs in an empty world", async () => {
  const { game, Actor, CONFIG, Roll, api, say } = await openTable({ demo: false }).join();
  expect([game.ready, game.users.size, game.actors.size]).toEqual([true, 4, 0]);
  const [npc, hero] = await Actor.createDocuments([
    { name: "Miller", type: "npc" },
    { name: "Hero", type: "character" },
  ]);
  const draws = [0.001, 0.999];
  CONFIG.Dice.randomUniform = () => draws.shift() ?? 0.001;
  expect(plain((await new Roll("2d10").evaluate()).dice[0].results.map(({ result }) => result))).toEqual([10, 1]);
  expect((await api.check(npc, hero, { skill: "diplomacy" })).total).toBe(20);
  await say("/r 1d6");
  expect(game.messages.contents.at(-1).rolls[0].total).toBe(6);
});

test("flags merge, dotted keys expand, and unsetting one on a token brings the actor's back", async () => {
  const { guard, doorGuard } = await openTable().join();
  await guard.setFlag("world", "a", { kept: 1 });
  await guard.setFlag("world", "a", { "Actor.x": 2 });
  expect(plain(guard.flags.world.a)).toEqual({ kept: 1, Actor: { x: 2 } });
  await doorGuard.setFlag("world", "a.kept", 5);
  expect([guard, doorGuard].map((actor) => actor.getFlag("world", "a.kept"))).toEqual([1, 5]);
  await doorGuard.unsetFlag("world", "a");
  expect(doorGuard.getFlag("world", "a.kept")).toBe(1);
});

test("a player's write to an NPC or the clock is refused, and what is not modelled throws", async () => {
  const { marta, game } = await openTable().join("Player1");
  for (const write of [() => marta.update({ name: "Mine" }), () => game.time.advance(1)]) {
    expect((await refusal(write)).message).toContain("lacks permission");
  }
  expect(() => game.playlists).toThrow("does not model game.playlists");
});

test("modifiers whose letters run together lose their number", async () => {
  const { Roll, sandbox } = await openTable().join();
  const total = async (formula) => (sandbox.dice([6, 1, 5]), (await new Roll(formula).evaluate()).total);
  expect([await total("2d6xcs>=5"), await total("2d6x6cs>=5")]).toEqual([0, 2]);
});
