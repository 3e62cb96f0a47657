// Giving format 1's factions their documents.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadWorld } from "./stored-world.js";
import { MODULE, openTable, plain } from "./table.js";

const WORLD = "tests/fixtures/format-1/campaign/world.json";

function openCampaign(options) {
  const table = openTable({ demo: false, ...options });
  loadWorld(table.world, WORLD);
  return table;
}

/** All that the upgrade makes. */
const upgraded = ({ game }) =>
  plain({
    journal: game.journal
      .map(({ _source }) => ({ ..._source, ownership: _source.ownership.default }))
      .sort((a, b) => a._id.localeCompare(b._id)),
    folders: game.folders.filter(({ type }) => type === "JournalEntry").map(({ name }) => name),
    done: game.settings.get(MODULE, "upgradedFactions").toSorted(),
  });

const standings = ({ api, game }) => plain(game.actors.map((npc) => game.actors.map((each) => api.get(npc, each))));

async function cleanRun() {
  const table = openCampaign();
  const gm = await table.join();
  await table.settled();
  return { table, gm };
}

/** Joins with the first writes of the client's start-up already interfered with. */
async function joinHindered(table, user, hinder) {
  const { settings } = table.world.store;
  const { [`${MODULE}.factions`]: factions } = settings;
  settings[`${MODULE}.factions`] = [];
  const client = await table.join(user);
  settings[`${MODULE}.factions`] = factions;
  hinder(client.sandbox);
  return { client, start: () => client.set("factions", factions) };
}

test("it makes one entry for each faction, which no player owns, notes whom the party has met, and leaves the setting and every NPC alone", async () => {
  const { table, gm } = await cleanRun();
  const player = await table.join("Player1");
  expect(plain(gm.game.journal.map(({ name }) => name)).sort()).toEqual(["Dawn Temple", "Night Market", "Town Watch"]);
  expect(plain(player.game.journal.map(({ visible }) => visible))).toEqual([false, false, false]);
  const written = plain(gm.sandbox.writes.map(({ type }) => type)).sort();
  expect(written).toEqual(["Actor", "Actor", "Actor", "Folder", "JournalEntry", "Setting"]);
  const having = gm.game.actors.filter(({ flags }) => flags[MODULE]?.met).map(({ name }) => name);
  expect(plain(having)).toEqual(["Aria", "Borin", "Cass"]);
  expect(plain(gm.game.settings.get(MODULE, "factions"))).toEqual(
    JSON.parse(readFileSync(WORLD, "utf8")).settings[`${MODULE}.factions`],
  );
  const again = await table.join();
  await table.settled();
  expect(again.sandbox.stats.writes).toBe(0);
});

test.each(["Folder", "JournalEntry"])(
  "a run that fails at the %s gives the same answers, and the next GM finishes it",
  async (type) => {
    const { gm: clean } = await cleanRun();
    const table = openCampaign();
    const { client, start } = await joinHindered(table, "Gamemaster", (sandbox) => sandbox.rejectWrites({ type }));
    await start();
    await table.settled();
    expect([client.told(), client.game.journal.size]).toEqual([expect.stringContaining("could not be saved"), 0]);
    expect(standings(client)).toEqual(standings(clean));
    client.leave();
    const next = await table.join("Assistant");
    await table.settled();
    expect(upgraded(next)).toEqual(upgraded(clean));
  },
);

test("a run that stopped before recording that it had finished makes nothing twice", async () => {
  const { table, gm } = await cleanRun();
  const before = upgraded(gm);
  gm.leave();
  table.world.store.settings[`${MODULE}.upgradedFactions`] = [];
  const next = await table.join();
  await table.settled();
  expect([upgraded(next), plain(next.sandbox.writes.map(({ type }) => type))]).toEqual([before, ["Setting"]]);
});

test.each(["replace", "reject"])(
  "two runs at once end the same, with an edit between them kept, where a taken id means %s",
  async (takenIds) => {
    const table = openCampaign({ takenIds });
    const { client: slow, start } = await joinHindered(table, "Gamemaster", (sandbox) =>
      sandbox.holdWrites({ type: "JournalEntry" }),
    );
    await start();
    await expect.poll(() => slow.sandbox.writes.some(({ type }) => type === "JournalEntry")).toBe(true);

    const quick = await table.join();
    const file = JSON.parse(await quick.api.exportData("json"));
    for (const { records } of Object.values(file.factions)) records["details/default"] = "devoted";
    await quick.api.importData(JSON.stringify(file));
    const edited = upgraded(quick);
    slow.sandbox.releaseWrites();
    await table.settled();
    expect([upgraded(slow), upgraded(quick), slow.told()]).toEqual([edited, edited, ""]);
  },
);

test("a faction whose journal entry the GM deletes stays gone, and a copy of one is no faction", async () => {
  const { table, gm } = await cleanRun();
  const [first, second] = gm.game.journal.contents;
  await second.clone({ name: "Copy" }, { save: true });
  await first.delete();
  const next = await table.join();
  await table.settled();
  const { factions } = JSON.parse(await next.api.exportData("json"));
  expect(Object.keys(factions)).toEqual(plain(gm.game.journal.contents.slice(0, 2).map(({ id }) => id)));
});
