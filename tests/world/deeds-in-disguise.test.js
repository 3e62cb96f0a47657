import { describe, expect, test } from "vitest";
import { MODULE, plain, stored } from "./table.js";
import { DAY, GUILD, openTown } from "./town.js";

const LADY = "Lady Rosznar";

/** Aria has an alias on, and Marta of the Guild has seen through it. */
async function openMasquerade() {
  const town = await openTown();
  const { gm } = town;
  await gm.api.wearAlias(gm.aria, LADY);
  await gm.api.seeThrough(gm.marta, gm.aria, LADY);
  const lady = { alias: LADY, of: gm.aria };
  const both = (holders) => [gm.degrees(holders, gm.aria), gm.degrees(holders, lady)];
  return { ...town, lady, both };
}

describe("a deed under an alias", () => {
  test("moves a faction and its followers toward the alias, and a member who knows it toward the character", async () => {
    const { gm, both } = await openMasquerade();
    const heard = [];
    gm.Hooks.on(`${MODULE}.deed`, ({ doers, aliases }) => heard.push(doers.map(({ name }, at) => [name, aliases[at]])));
    const holders = [GUILD, gm.brannoc, gm.marta];
    const before = both(holders);
    expect(before[0]).toEqual(["neutral", "neutral", "negative"]);

    const id = await gm.deed([GUILD, 2]);
    expect(both(holders)).toEqual([
      ["neutral", "neutral", "positive"],
      ["friendly", "friendly", "positive"],
    ]);
    expect(gm.degrees(holders, gm.borin)).toEqual(["friendly", "friendly", "friendly"]);
    expect(plain(heard)[0].slice(0, 2)).toEqual([
      ["Aria", LADY],
      ["Borin", null],
    ]);
    await gm.api.undoChange(id);
    expect(both(holders)).toEqual(before);
  });

  test("spares a member who knows the alias, if they are given 0 steps", async () => {
    const { gm, both } = await openMasquerade();
    await gm.deed([GUILD, -1], [gm.marta, 0], [gm.brannoc, 0]);
    expect(both([GUILD, gm.brannoc, gm.marta])).toEqual([
      ["neutral", "neutral", "negative"],
      ["negative", "neutral", "negative"],
    ]);
  });

  test("moves a token that has seen through it, and the actor that has not, once each", async () => {
    const { gm, both } = await openMasquerade();
    await gm.api.seeThrough(gm.doorGuard, gm.aria, LADY);
    await gm.deed([gm.guard, 2]);
    expect(both([gm.guard, gm.doorGuard])).toEqual([
      ["neutral", "positive"],
      ["friendly", "positive"],
    ]);
  });

  test("keeps the alias in its news, which reaches the character for whoever has seen through it meanwhile", async () => {
    const { gm, both } = await openMasquerade();
    const id = await gm.deed([GUILD, 2, DAY]);
    await gm.api.wearAlias(gm.aria, null);
    await gm.api.seeThrough(gm.brannoc, gm.aria, LADY);
    await gm.game.time.advance(DAY);
    await gm.inside.resolveDelayedEffect(`${id}W0`, true);
    expect(both([GUILD, gm.brannoc])).toEqual([
      ["neutral", "positive"],
      ["friendly", "positive"],
    ]);
  });
});

describe("a deed that moves nobody", () => {
  const text = "Hired us to find his brother";
  const rowsOf = async (gm, filter) => plain(await gm.api.log({ ...filter, text, all: true }));

  test.each([
    ["has 0 steps", (gm) => ({ who: gm.silas, steps: 0 })],
    ["has 0 steps and a delay", (gm) => ({ who: gm.silas, steps: 0, delay: DAY })],
    ["is at the end of the scale", (gm) => ({ who: gm.silas, steps: 1 })],
  ])("is in the history of someone who %s, and leaves the Undo on offer", async (_case, effectOf) => {
    const { gm } = await openTown();
    await gm.api.setDefault(gm.silas, "devoted");
    await gm.api.set(gm.silas, gm.borin, "devoted");
    const id = await gm.api.recordDeed({ text, doers: [gm.aria, gm.borin], effects: [effectOf(gm)] });
    expect((await rowsOf(gm, { npc: gm.silas })).map((row) => row.id)).toEqual([id, id]);
    expect([stored(gm.silas, gm.aria), gm.game.messages.size]).toEqual([null, 1]);
    expect(plain(await gm.api.log({ text }))).toEqual([]);

    await gm.api.undo(gm.silas, gm.borin);
    expect(stored(gm.silas, gm.borin).value).toBeNull();
    await gm.api.undoChange(id);
    await expect(gm.api.redoChange(id)).resolves.toBeDefined();
  });

  test.each([[undefined], [[]]])("is recorded with the effects %j, and can be undone", async (effects) => {
    const { gm } = await openTown();
    const id = await gm.api.recordDeed({ text, effects });
    expect([typeof id, gm.game.messages.size]).toEqual(["string", 1]);
    expect((await rowsOf(gm)).map((row) => row.id)).toContain(id);
    await expect(gm.api.undoChange(id)).resolves.toBeDefined();
  });
});
