// An upgrade is made from what its GM had seen. Whatever it overwrites on arriving is put back, by any GM who saw that.
import { describe, expect, test } from "vitest";
import { loadWorld } from "./stored-world.js";
import { formerRecord, keyOf, MODULE, openTable, plain } from "./table.js";

const WORLDS = { 1: "tests/fixtures/format-1/campaign/world.json", 2: "tests/fixtures/format-2/world.json" };

const isUpgradeOfActors = ({ address, options }) => address?.type === "Actor" && options?.[MODULE] === "upgrade";

/** Opens an old world, in which the GM's upgrade of the actors is on its way while an assistant is at the table. */
async function duringUpgrade(format) {
  const table = openTable({ demo: false });
  loadWorld(table.world, WORLDS[format]);
  const gm = await table.join("Gamemaster", { holds: isUpgradeOfActors });
  await gm.held;
  return { table, gm, assistant: await table.join("Assistant") };
}

describe.each([1, 2])("the upgrade of format %i, whose GM drops out as it arrives,", (format) => {
  test.each(
    Object.entries({
      "an Undo": ({ api, marta, borin }) => api.undo(marta, borin),
      "a change": ({ api, marta, borin }) => api.set(marta, borin, "enraged"),
    }),
  )("keeps %s that it crossed", async (_what, work) => {
    const { table, gm, assistant } = await duringUpgrade(format);
    const standing = () => plain(assistant.api.get(assistant.marta, assistant.borin));
    const before = standing();
    await work(assistant);
    const after = standing();
    expect(after).not.toEqual(before);
    gm.dropAfter(1);
    gm.release();
    gm.leave();
    await table.settled();
    expect([assistant.marta.flags[MODULE].format, standing()]).toMatchObject([[{ v: 3 }], after]);
  });
});

test("a change that was waiting when the upgrade arrived starts from what that has overwritten", async () => {
  const { table, gm } = await duringUpgrade(2);
  const isSlow = ({ data }) => JSON.stringify(data).includes("Waits");
  const assistant = await table.join("Assistant", { holds: isSlow });
  const { api, marta, aria, borin } = assistant;
  await api.set(marta, borin, "enraged");
  const waiting = [api.set(marta, aria, "devoted", { reason: "Waits" }), api.shift(marta, borin, 1)];
  await assistant.held;
  gm.dropAfter(1);
  gm.release();
  gm.leave();
  await expect.poll(() => marta.flags[MODULE].format).toBeTruthy();
  assistant.release();
  await Promise.all(waiting);
  await table.settled();
  expect(api.get(marta, borin).permanent).toBe("hostile");
});

test("a GM who joins after a change was made, and upgrades too, puts it back when the older upgrade arrives", async () => {
  const { table, gm, assistant } = await duringUpgrade(2);
  await assistant.api.set(assistant.marta, assistant.borin, "enraged");
  assistant.leave();
  const { api, marta, borin } = await table.join("Gamemaster");
  await expect.poll(() => marta.flags[MODULE].format).toBeTruthy();
  gm.dropAfter(1);
  gm.release();
  gm.leave();
  await table.settled();
  expect(api.get(marta, borin).permanent).toBe("enraged");
});

test("old records that an importer merges in while the upgrade is on its way are converted too", async () => {
  const { table, gm, assistant } = await duringUpgrade(1);
  const { id } = await assistant.Actor.create({ name: "Dara", type: "character" });
  const path = `relations.${keyOf(assistant.game.actors.get(id))}`;
  await assistant.marta.setFlag(MODULE, path, [formerRecord({ permanent: "hostile" })]);
  gm.release();
  await table.settled();
  expect(gm.api.get(gm.marta, gm.game.actors.get(id)).degree).toBe("hostile");
});

test(
  "an upgrade does not wait for ever on a character whose change must first settle an NPC",
  { timeout: 20_000 },
  async () => {
    const { table, assistant: first } = await duringUpgrade(2);
    await first.api.set(first.marta, first.aria, "neutral");
    await first.check(first.marta, first.aria, [10, 10], { skill: "intimidation", bonus: 9 });
    await first.api.joinFaction(first.silas, "Ferrymen");
    await first.game.time.advance(86_400);
    const gm = await table.join("Assistant", { holds: ({ address }) => address?.type === "Actor" });
    const wearing = gm.api.wearAlias(gm.aria, "The Heron");
    await gm.held;
    const joining = gm.api.joinFaction(gm.aria, "Ferrymen");
    const upgrading = gm.api.exportData("csv");
    await new Promise((resolve) => setImmediate(resolve));
    gm.release();
    await Promise.all([wearing, joining, upgrading]);
    expect(plain(gm.aria.flags[MODULE].details.faction[0].value)).toBeTruthy();
  },
);
