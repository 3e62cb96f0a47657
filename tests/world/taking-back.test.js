// What has happened is kept: through two GMs' writes, an export, an adventure, and a roller who leaves.
import { describe, expect, test } from "vitest";
import { MODULE, openTable, plain } from "./table.js";

const BACK_ROOM = { x: 700, y: 0 };

describe("two GMs whose writes overlap", () => {
  /** Neither hears of the other's work before their own is sent. The Assistant's arrives last. */
  async function overlap(work) {
    const table = openTable();
    const gms = [await table.join(), await table.join("Assistant")];
    for (const gm of gms) gm.sandbox.holdWrites();
    const pending = gms.map((gm, index) => work[index](gm));
    await expect.poll(() => gms.every((gm) => gm.sandbox.stats.writes > 0)).toBe(true);
    const ids = [];
    for (const [index, gm] of gms.entries()) {
      gm.sandbox.releaseWrites();
      ids.push(await pending[index]);
    }
    await table.settled();
    return { gms, ids };
  }

  test("keep both a default and a relation of one NPC, each with its Undo", async () => {
    const { gms, ids } = await overlap([
      ({ api, marta }) => api.setDefault(marta, "dislike"),
      ({ api, marta, aria }) => api.set(marta, aria, "helpful"),
    ]);
    const degrees = ({ api, marta, aria, borin }) => [aria, borin].map((each) => api.get(marta, each).degree);
    for (const gm of gms) expect(degrees(gm)).toEqual(["helpful", "dislike"]);
    for (const id of ids) await gms[0].api.undoChange(id);
    expect(degrees(gms[0])).toEqual(["neutral", "neutral"]);
  });

  test("leave the later degree of one relation, and its Undo goes back to what was there before both", async () => {
    const { gms, ids } = await overlap(
      ["hostile", "helpful"].map((degree) => (gm) => gm.api.set(gm.marta, gm.aria, degree)),
    );
    for (const gm of gms) expect(gm.api.get(gm.marta, gm.aria).degree).toBe("helpful");
    const [{ api, marta, aria }] = gms;
    await expect(api.undoChange(ids[0])).rejects.toMatchObject({ code: "nothingToUndo" });
    await api.undoChange(ids[1]);
    expect(api.get(marta, aria).degree).toBe("neutral");
  });
});

describe("an export", () => {
  test("of 3,000 NPCs toward six characters can be imported", async () => {
    const first = await openTable().join();
    const more = ["Dara", "Emrys", "Fen"].map((name) => ({ name, type: "character" }));
    const party = [first.aria, first.borin, first.cass, ...(await first.Actor.createDocuments(more))];
    const degrees = ["enraged", "hostile", "dislike", "positive", "friendly", "devoted"];
    for (const [index, each] of party.entries()) await first.api.set(first.marta, each, degrees[index]);

    /** Stored before anyone joins, which is far quicker than 18,000 changes. */
    function campaign(flags) {
      const table = openTable();
      const insert = (source) => table.world.store.insert({ type: "Actor" }, plain(source));
      for (const each of party) insert(each.toObject());
      const npc = { ...first.marta.toObject(), flags };
      for (let index = 0; index < 3000; index++)
        insert({ ...npc, _id: `npc${String(index).padStart(13, "0")}`, name: `NPC ${index}` });
      return table.join();
    }
    const text = await (await campaign(first.marta.flags)).api.exportData("json");
    const { api, game } = await campaign({});
    expect(plain(await api.importData(text))).toMatchObject({ changed: 3000, skipped: [], failed: [] });
    for (const name of ["NPC 0", "NPC 2999"])
      expect(party.map(({ uuid }) => api.get(game.actors.getName(name), uuid).degree)).toEqual(degrees);
  }, 120_000);

  test("keeps the attitudes toward a deleted character, for when they come back", async () => {
    const gm = await openTable().join();
    await gm.api.set(gm.marta, gm.cass, "devoted");
    await gm.cass.delete();
    const text = await gm.api.exportData("json");
    expect(Object.values(JSON.parse(text).gone)).toEqual(["Cass"]);

    const fresh = await openTable().join();
    await fresh.api.importData(text);
    expect(fresh.api.get(fresh.marta, fresh.cass).degree).toBe("devoted");
  });

  test("keeps a token whose actor is gone, and the grid names it", async () => {
    const gm = await openTable().join();
    await gm.api.set(gm.doorGuard, gm.aria, "hostile");
    await gm.guard.delete();
    const text = await gm.api.exportData("json");
    await gm.api.exportData("csv");
    expect(gm.told()).toContain("leaves out Door Guard");
    expect(plain(await gm.api.importData(text))).toEqual({ changed: 0, skipped: [], failed: [] });

    const fresh = await openTable().join();
    await fresh.api.importData(text);
    expect(fresh.api.get(fresh.doorGuard, fresh.aria).degree).toBe("hostile");
  });
});

describe("resentment lands", () => {
  test("on a token whose actor is in conversation", async () => {
    const gm = await openTable().join();
    await gm.guard.setFlag(MODULE, "details.talking", [{ v: 2, value: gm.game.time.worldTime }]);
    for (const npc of [gm.doorGuard, gm.barGuard]) await gm.check(npc, gm.borin, [9, 9], { skill: "intimidation" });
    expect(gm.api.get(gm.doorGuard, gm.borin).resentful).toBe(true);
    await gm.game.time.advance(400);
    await gm.token("Borin").update({ hidden: true });
    await gm.sandbox.settled();
    for (const npc of [gm.doorGuard, gm.barGuard])
      expect(gm.api.get(npc, gm.borin)).toMatchObject({ permanent: "negative", resentful: false });
  });

  test.each([
    ["has gone behind a wall", (token) => token.update(BACK_ROOM), { permanent: "negative", resentful: false }],
    ["has left the scene", (token) => token.delete(), { permanent: "negative", resentful: false }],
    ["has left, and not if they stay", (token) => token.update({ x: 300, y: 500 }), { resentful: true }],
  ])("on applying a threat whose maker %s", async (_how, move, standing) => {
    const table = openTable();
    const [gm, player] = [await table.join("Gamemaster", { dice3d: true }), await table.join("Player2")];
    await player.check(player.marta, player.borin, [9, 9], { skill: "intimidation" });
    await table.settled();
    // The card is not applied while its dice are in the air.
    await move(gm.token("Borin"));
    expect(gm.result(gm.marta)).toBeNull();
    gm.sandbox.landDice();
    await table.settled();
    expect(gm.api.get(gm.marta, gm.borin)).toMatchObject(standing);
  });
});

test("an adventure that is imported again keeps attitudes, tokens' own too, and their Undo", async () => {
  const table = openTable();
  const gm = await table.join();
  const adventure = new gm.Adventure({
    name: "The Goose",
    actors: [gm.marta, gm.guard].map((actor) => actor.toObject()),
    scenes: [gm.game.scenes.active.toObject()],
  });
  await gm.api.set(gm.marta, gm.aria, "friendly", { reason: "Paid the bill" });
  await gm.api.setDefault(gm.guard, "dislike");
  await gm.api.set(gm.doorGuard, gm.aria, "helpful", { temporary: true });
  await adventure.import();
  await table.settled();

  const degrees = ({ api, marta, doorGuard, barGuard, aria }) =>
    [marta, doorGuard, barGuard].map((npc) => api.get(npc, aria).degree);
  for (const client of [gm, await table.join("Assistant")])
    expect(degrees(client)).toEqual(["friendly", "helpful", "dislike"]);
  expect(await gm.api.log({ text: "Paid the bill" })).toHaveLength(1);
  for (const npc of [gm.marta, gm.doorGuard]) await gm.api.undo(npc, gm.aria);
  expect(degrees(gm)).toEqual(["neutral", "dislike", "dislike"]);
});
