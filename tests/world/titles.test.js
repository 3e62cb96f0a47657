// A member's titles and a faction's emblem. record-kinds.test.js covers what every kind of record does.
import { expect, test } from "vitest";
import { openTable, plain } from "./table.js";
import { GUILD, insideCode, openTown, WATCH } from "./town.js";

test("titles that are saved at once are both kept, and come through a backup to factions with other ids", async () => {
  const { gm } = await openTown();
  await gm.inside.addFaction("Watch");
  const [guild, watch] = [GUILD, WATCH].map((faction) => gm.faction(faction).id);
  await Promise.all([
    gm.inside.saveTitle(gm.marta, guild, " Treasurer "),
    gm.inside.saveTitle(gm.marta, watch, "Cook"),
  ]);

  const other = await openTable().join("Gamemaster", { code: insideCode });
  await other.inside.addFaction("Watch");
  await other.api.importData(await gm.api.exportData("json"));
  const titles = ["Guild", "Watch"].map((name) =>
    other.inside.titleOf(other.marta, other.game.journal.getName(name).id),
  );
  expect(titles).toEqual(["Treasurer", "Cook"]);
});

test("Same person keeps the titles of both identities, and its Undo parts them", async () => {
  const { gm } = await openTown();
  await gm.inside.addFaction("Watch");
  const ids = [GUILD, WATCH].map((faction) => gm.faction(faction).id);
  const titles = () => ids.map((id) => gm.inside.titleOf(gm.silas, id));
  await gm.inside.saveTitle(gm.marta, ids[0], "Treasurer");
  await gm.inside.saveTitle(gm.silas, ids[1], "Informer");
  const id = await gm.api.samePerson(gm.marta, gm.silas);
  expect(titles()).toEqual(["Treasurer", "Informer"]);
  await gm.api.undoChange(id);
  expect(titles()).toEqual(["", "Informer"]);
});

test("an icon and a colour that are chosen at once are both kept", async () => {
  const { gm } = await openTown();
  const guild = gm.faction(GUILD);
  await Promise.all([gm.inside.saveEmblem(guild, { icon: "paw" }), gm.inside.saveEmblem(guild, { colour: "olive" })]);
  expect(plain(gm.inside.emblemOf(guild))).toEqual({ img: null, icon: "paw", colour: "olive" });
});

test("however they are made, eleven factions share no colour and no icon, and a new name changes neither", async () => {
  const { gm } = await openTown();
  await gm.inside.addFaction("Watch");
  await gm.api.joinFaction(gm.marta, "Temple");
  const imported = ["Red", "Green", "Blue", "Grey", "Black", "White", "Gold", "Silver"];
  await gm.api.importData(`Name,Faction\n${imported.map((name) => `Mr ${name},${name} Hand`).join("\n")}`, {
    create: true,
  });
  const journals = [GUILD, WATCH, { faction: "Temple" }, ...imported.map((name) => ({ faction: `${name} Hand` }))].map(
    gm.faction,
  );
  const emblems = () => plain(journals.map(gm.inside.emblemOf));
  const before = emblems();
  expect(new Set(before.map(({ colour }) => colour)).size).toBe(11);
  expect(new Set(before.map(({ icon }) => icon)).size).toBe(11);
  await journals[1].update({ name: "The Night Watch" });
  expect(emblems()).toEqual(before);
});
