// The upgrade: storing a world of an earlier format in the current one.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadWorld } from "./stored-world.js";
import { formerRecord, keyOf, MODULE, openTable, plain } from "./table.js";

const WORLDS = { 1: "tests/fixtures/format-1/campaign/world.json", 2: "tests/fixtures/format-2/world.json" };

function openCampaign(format, options) {
  const table = openTable({ demo: false, ...options });
  loadWorld(table.world, WORLDS[format]);
  return table;
}

/** The module's flags on every actor, token and journal entry, by id. */
const storedFlags = ({ world }) =>
  Object.fromEntries(
    world.store
      .snapshot()
      .filter(({ address }) => ["Actor", "Token", "JournalEntry"].includes(address.type) && !address.pack)
      .flatMap(({ data }) => data.map(({ _id, flags, delta }) => [_id, (delta ?? { flags }).flags?.[MODULE]]))
      .filter(([, flags]) => flags && !flags.selfTest),
  );

const standings = ({ api, game }) => plain(game.actors.map((npc) => game.actors.map((each) => api.get(npc, each))));

async function cleanRun(format) {
  const table = openCampaign(format);
  const gm = await table.join();
  await table.settled();
  return { table, gm };
}

describe.each([1, 2])("a world of format %i", (format) => {
  test("is stored in format 3 and stamped, its chat is left alone, and the next GM writes nothing", async () => {
    const { table, gm } = await cleanRun(format);
    for (const [id, { relations, profile, ledger, talking, saved, ...flags }] of Object.entries(storedFlags(table))) {
      expect(flags.format, id).toMatchObject([{ v: 3 }]);
      expect(JSON.stringify(flags), id).not.toMatch(/"v":[12]\b/);
    }
    const before = JSON.parse(readFileSync(WORLDS[format], "utf8"));
    const requests = (messages) => messages.map(({ flags }) => flags[MODULE]?.check);
    const messages = before.tables.find(({ address }) => address.type === "ChatMessage").data;
    // The upgrade may add its own card, about short names.
    expect(requests(plain(gm.game.messages.contents)).slice(0, messages.length)).toEqual(requests(messages));
    expect(plain(gm.game.settings.get(MODULE, "factions"))).toEqual(before.settings[`${MODULE}.factions`]);

    const again = await table.join();
    await table.settled();
    expect(again.sandbox.stats.writes).toBe(0);
  });

  test("ends the same after a GM who drops out at any write", { timeout: 120_000 }, async () => {
    const { table: clean, gm: cleanGm } = await cleanRun(format);
    // A GM who arrives also applies the open cards, under their own name and by their own clock.
    const comparable = (table) =>
      JSON.parse(
        JSON.stringify(storedFlags(table), (key, value) => (key === "at" || key === "by" ? undefined : value)),
      );
    const expected = comparable(clean);
    expect(cleanGm.sandbox.stats.writes).toBeGreaterThan(3);
    for (let writes = 0; writes < cleanGm.sandbox.stats.writes; writes++) {
      const table = openCampaign(format);
      const first = await table.join("Gamemaster", { dropsAfter: writes });
      await first.dropped;
      const player = await table.join("Player1");
      expect(standings(player), `after ${writes}`).toEqual(standings(await clean.join("Player1")));
      await table.join("Assistant");
      await table.settled();
      expect(comparable(table), `after ${writes}`).toEqual(expected);
    }
  });

  test.each(["replace", "reject"])(
    "ends the same when two GMs upgrade it at once, and keeps an edit between them, where a taken id means %s",
    async (takenIds) => {
      const edit = async ({ api, marta, aria, game }) => {
        await api.set(marta, aria, "devoted");
        await api.setDefault(game.journal.getName("Town Watch"), "enraged");
      };
      const { gm: clean } = await cleanRun(format);
      await edit(clean);
      // The slow GM's writes wait from each of these on, and land after the quick GM has upgraded and edited.
      for (const type of ["JournalEntry", "Actor"]) {
        const table = openCampaign(format, { takenIds });
        const slow = await table.join("Gamemaster", {
          holds: ({ address, options }) =>
            address?.type === type && (type !== "Actor" || options[MODULE] === "upgrade"),
        });
        await slow.held;
        const quick = await table.join();
        await quick.api.exportData("json");
        await edit(quick);
        slow.release();
        await table.settled();
        expect([standings(slow), standings(quick)], type).toEqual([standings(clean), standings(clean)]);
        expect(slow.told() + quick.told()).not.toMatch(/could not|overwritten/);
      }
    },
  );

  test("keeps a record that a player writes while the upgrade is on its way", async () => {
    const table = openCampaign(format);
    const player = await table.join("Player1");
    const gm = await table.join("Gamemaster", { holds: ({ options }) => options?.[MODULE] === "upgrade" });
    await gm.held;
    await player.aria.setFlag(MODULE, "details.beauty", [{ v: 3, value: 10 }]);
    gm.release();
    await table.settled();
    expect(storedFlags(table)[player.aria.id]).toMatchObject({
      format: [{ v: 3 }],
      details: { beauty: [{ value: 10 }] },
    });
  });

  test("gives an actor that arrives from a compendium a year later the same attitudes, history and Undo", async () => {
    const { tables } = JSON.parse(readFileSync(WORLDS[format], "utf8"));
    const old = tables
      .find(({ address }) => address.type === "Actor" && !address.pack)
      .data.find(({ name }) => name.startsWith("Marta"));
    const { gm: original } = await cleanRun(format);
    const table = openTable();
    const gm = await table.join();
    await gm.game.time.set(original.game.time.worldTime);
    await gm.api.importData(
      (await original.api.exportData("json")).replace(/"people":\{.*\},"factions"/, '"people":{},"factions"'),
    );
    await gm.marta.delete();
    const marta = await gm.Actor.create(old, { keepId: true });
    await table.settled();
    expect(marta.flags[MODULE].format).toMatchObject([{ v: 3 }]);
    const answers = async ({ api, aria, borin, cass }, npc) =>
      plain([[aria, borin, cass].map((each) => api.get(npc, each)), await api.log({ npc })]);
    expect(await answers(gm, marta)).toEqual(await answers(original, original.marta));
    expect(await gm.api.undo(marta, gm.borin)).toBe(await original.api.undo(original.marta, original.borin));
    expect(await answers(gm, marta)).toEqual(await answers(original, original.marta));
  });
});

test("format 1's factions get one journal entry each, which no player can see, and a copy of one is no faction", async () => {
  const { table, gm } = await cleanRun(1);
  const player = await table.join("Player1");
  expect(plain(gm.game.journal.map(({ name }) => name)).sort()).toEqual(["Dawn Temple", "Night Market", "Town Watch"]);
  expect(plain(player.game.journal.map(({ visible }) => visible))).toEqual([false, false, false]);
  await gm.game.journal.contents[0].clone({ name: "Copy" }, { save: true });
  expect(Object.keys(JSON.parse(await gm.api.exportData("json")).factions)).toHaveLength(3);
});

test("an actor with a record that cannot be converted is not stamped or rewritten, and the rest of it is read", async () => {
  const table = openTable();
  const { marta, aria, borin } = await table.join("Player1");
  const relations = {
    [keyOf(aria)]: [formerRecord({ permanent: "smitten" })],
    [keyOf(borin)]: [formerRecord({ permanent: "hostile" })],
  };
  table.world.store.table({ type: "Actor" }).get(marta.id).flags[MODULE] = structuredClone({ relations });
  const gm = await table.join();
  await table.settled();
  expect([storedFlags(table)[marta.id], gm.api.get(gm.marta, gm.borin).degree]).toEqual([{ relations }, "hostile"]);
});

test("a token's stamp is its own, though its actor has been stamped", async () => {
  const table = openTable();
  const first = await table.join();
  await first.api.setDefault(first.guard, "friendly");
  const token = first.token("Door Guard");
  const stored = table.world.store.table(plain(token.address)).get(token.id);
  stored.delta.flags[MODULE] = { relations: { [keyOf(first.aria)]: [formerRecord({ permanent: "hostile" })] } };
  first.leave();
  const gm = await table.join();
  expect(gm.api.get(gm.doorGuard, gm.aria).degree).toBe("hostile");
  await table.settled();
  expect(stored.delta.flags[MODULE]).toMatchObject({ format: [{ v: 3 }], attitudes: { [keyOf(gm.aria)]: [{ v: 3 }] } });
});
