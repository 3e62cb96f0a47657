import { expect, test, vi } from "vitest";
import { MODULE, openTable } from "./table.js";

async function threatened(platform) {
  const gm = await openTable(platform).join();
  await gm.check(gm.marta, gm.borin, [9, 9], { skill: "intimidation" });
  await gm.sandbox.settled();
  const after = async (work) => {
    await work;
    await gm.sandbox.settled();
    const { permanent, resentful } = gm.api.get(gm.marta, gm.borin);
    return resentful ? "waiting" : permanent;
  };
  return { gm, borin: gm.token("Borin"), after };
}

const BACK_ROOM = { x: 700, y: 0 };

test.each([
  ["behind a wall", (token) => token.update(BACK_ROOM)],
  ["hidden", (token) => token.update({ hidden: true })],
  ["gone from the scene", (token) => token.delete()],
])("resentment lands when the intimidator is %s", async (_how, leave) => {
  const { borin, after } = await threatened({ core: 13 });
  expect(await after(borin.update({ x: 300, y: 500 }))).toBe("waiting");
  expect(await after(leave(borin))).toBe("negative");
});

test("an Undo sticks until the intimidator is seen and lost again", async () => {
  const { gm, borin, after } = await threatened();
  await after(borin.update(BACK_ROOM));
  expect(await after(gm.api.undo(gm.marta, gm.borin))).toBe("waiting");
  expect(await after(borin.update({ x: 600, y: 0 }))).toBe("waiting");
  await after(borin.update({ x: 200, y: 800 }));
  expect(await after(borin.update(BACK_ROOM))).toBe("negative");
});

test.each([
  ["is back", "Gamemaster"],
  ["is replaced by another", "Assistant"],
])("a threat lands when the GM, who was away as the player left, %s", async (_how, user) => {
  const table = openTable();
  const [first, player] = [await table.join(), await table.join("Player2")];
  await first.check(first.marta, first.borin, [9, 9], { skill: "intimidation" });
  await table.settled();
  first.leave();
  await player.token("Borin").update(BACK_ROOM);
  const gm = await table.join(user);
  await table.settled();
  expect(gm.api.get(gm.marta, gm.borin)).toMatchObject({ permanent: "negative", resentful: false });

  await gm.api.undo(gm.marta, gm.borin);
  gm.leave();
  const again = await table.join();
  await table.settled();
  expect(again.api.get(again.marta, again.borin)).toMatchObject({ permanent: "neutral", resentful: true });
});

test("a threat from behind a wall waits, though an earlier one was made in plain sight", async () => {
  const { gm, borin, after } = await threatened();
  await after(gm.game.time.advance(300));
  await borin.update(BACK_ROOM);
  expect(await after(gm.check(gm.marta, gm.borin, [10, 10, 10], { skill: "intimidation" }))).toBe("waiting");
});

test("where sight is unknown it waits: on another Level, or in a scene that is not drawn", async () => {
  const { gm, borin, after } = await threatened({ core: 14 });
  expect(await after(borin.update({ ...BACK_ROOM, level: "cellar" }))).toBe("waiting");
  await (await gm.Scene.create({ name: "Elsewhere" })).view();
  expect(await after(borin.update({ level: null }))).toBe("waiting");
});

test("with no resentment pending, a move tests no wall and builds no actor", async () => {
  const gm = await openTable().join();
  let tests = 0;
  gm.CONFIG.Canvas.polygonBackends.sight.testCollision = () => (tests += 1);
  await gm.api.set(gm.marta, gm.borin, "helpful", { temporary: true });
  gm.sandbox.resetStats();
  await gm.token("Borin").update(BACK_ROOM);
  expect([tests, gm.sandbox.stats.actorBuilds, gm.sandbox.stats.writes]).toEqual([0, 0, 1]);
});

test("a change to one NPC tests nobody else's line of sight, and does not end the watch on it", async () => {
  const { gm, borin, after } = await threatened();
  const { sight } = gm.CONFIG.Canvas.polygonBackends;
  const testCollision = vi.spyOn(sight, "testCollision");
  await gm.api.set(gm.doorGuard, gm.aria, "helpful");
  expect(testCollision).not.toHaveBeenCalled();
  expect(await after(borin.update(BACK_ROOM))).toBe("negative");
});

test("a client finds a token's deadline without building its actor, and tells GMs once of a long skip", async () => {
  const table = openTable();
  const first = await table.join();
  for (const npc of [first.doorGuard, first.marta])
    await first.api.set(npc, first.aria, "helpful", { temporary: true });
  const gm = await table.join();
  const lapsed = [];
  gm.Hooks.on(`${MODULE}.change`, ({ npc }) => lapsed.push((npc.token ?? npc).name));
  await gm.game.time.advance(299);
  expect(gm.sandbox.stats.actorBuilds).toBe(0);
  await gm.game.time.advance(86_400);
  expect(lapsed.sort()).toEqual(["Door Guard", "Marta the Innkeeper"]);
  expect(gm.sandbox.notifications).toHaveLength(1);
});

test("disposition follows only when asked, and never overwrites Secret", async () => {
  const gm = await openTable().join();
  const dispositions = async () => (
    await gm.sandbox.settled(),
    ["Door Guard", "Bar Guard", "Old Brannoc"].map((name) => gm.token(name).disposition)
  );
  await gm.token("Bar Guard").update({ disposition: -2 });
  await gm.token("Old Brannoc").update({ disposition: -1 });
  await gm.api.setDefault(gm.guard, "hostile");
  expect(await dispositions()).toEqual([0, -2, -1]);
  await gm.set("syncDisposition", true);
  expect(await dispositions()).toEqual([-1, -2, -1]);
  for (const subject of [gm.aria, gm.borin]) await gm.api.set(gm.doorGuard, subject, "helpful", { temporary: true });
  expect(await dispositions()).toEqual([1, -2, -1]);
  await gm.game.time.advance(300);
  expect(await dispositions()).toEqual([-1, -2, -1]);
});
