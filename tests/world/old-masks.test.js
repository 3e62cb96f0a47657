// Masks, merges and short names, as format 2 kept them on players' characters.
import { expect, test } from "vitest";
import { keyOf, MODULE, openTable, plain } from "./table.js";
import { insideCode } from "./town.js";

const INSIDE = { code: insideCode };
const old = (value) => [{ v: 2, value }];
const meeting = (name) => old([{ name, img: null, time: 0, how: "check" }]);

/** Makes a world that no GM has opened with this release. `flagsFor` gives Aria's old flags. */
async function oldWorld(flagsFor) {
  const table = openTable();
  const player = await table.join("Player1", INSIDE);
  table.world.store.settings[`${MODULE}.handedOver`] = false;
  await player.aria.update({ flags: { [MODULE]: flagsFor(player) } });
  player.leave();
  return table;
}

const knownTo = ({ inside, aria }) => plain(inside.peopleKnown(aria)).map(({ name }) => name);

test("an old mask holds with no GM online, once one has come, and when the party is gone", async () => {
  const table = await oldWorld(({ silas }) => ({
    met: { [keyOf(silas)]: meeting(silas.name) },
    known: { [keyOf(silas)]: old([{ was: silas.name, name: "The Broker", img: null }]) },
  }));
  const player = await table.join("Player1", INSIDE);
  expect(knownTo(player)).toEqual(["The Broker"]);
  const gm = await table.join("Gamemaster", INSIDE);
  await table.settled();
  expect(knownTo(player)).toEqual(["The Broker"]);
  await gm.aria.delete();
  await table.settled();
  expect(plain(player.inside.masksOf(player.silas))).toMatchObject([{ known: { name: "The Broker" } }]);
});

test("an old merge of a player's character holds with no GM online, and once one has come", async () => {
  const table = await oldWorld(({ aria, borin }) => ({ heirs: { [keyOf(aria)]: old(keyOf(borin)) } }));
  const player = await table.join("Player1", INSIDE);
  expect(plain(player.inside.named("aria"))).toEqual([]);
  const gm = await table.join();
  await table.settled();
  await gm.api.set(gm.marta, gm.aria, "hostile");
  expect(gm.api.get(gm.marta, gm.borin).degree).toBe("hostile");
});

test("players keep the names that they know, and one card lists those that now count as disguises", async () => {
  const table = await oldWorld(({ marta, silas, brannoc, doorGuard }) => ({
    met: Object.fromEntries(
      [
        [marta, "Marta"],
        [silas, "Old Beggar"],
        [brannoc, "Brannoc"],
        [doorGuard, "Door Guard"],
      ].map(([npc, name]) => [keyOf(npc), meeting(name)]),
    ),
  }));
  const gm = await table.join("Gamemaster", INSIDE);
  await table.join("Assistant");
  await table.settled();
  expect(knownTo(gm)).toEqual(["Marta", "Old Beggar", "Brannoc", "Door Guard"]);
  expect(plain(gm.game.messages.map(({ flags }) => flags[MODULE].notice[0].names.map(({ name }) => name)))).toEqual([
    ["Marta", "Brannoc"],
  ]);
});

test("a backup of format 2 brings its masks", async () => {
  const gm = await openTable().join("Gamemaster", INSIDE);
  const records = {
    [`met/${keyOf(gm.silas)}`]: meeting(gm.silas.name)[0].value,
    [`known/${keyOf(gm.silas)}`]: [{ was: gm.silas.name, name: "The Broker", img: null }],
  };
  const names = Object.fromEntries([gm.aria, gm.silas].map((each) => [keyOf(each), each.name]));
  const people = { [keyOf(gm.aria)]: { records, log: {} } };
  await gm.api.importData(
    JSON.stringify({
      module: MODULE,
      format: 2,
      worldTime: 0,
      settings: {},
      names,
      gone: {},
      npcs: [keyOf(gm.silas)],
      people,
      factions: {},
      notes: {},
      word: {},
    }),
  );
  expect(knownTo(gm)).toEqual(["The Broker"]);
});
