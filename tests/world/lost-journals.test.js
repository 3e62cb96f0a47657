// A journal entry of the module's that has gone comes back as it was, whatever is done while it is on its way back.
import { expect, test } from "vitest";
import { MODULE, refusal } from "./table.js";
import { archiveOf, GUILD, openTown } from "./town.js";

const isCreation = ({ action, address }) => action === "create" && address.type === "JournalEntry";

/** Has an assistant delete a journal entry past the guard, while the active GM is slow to make it again. */
async function whileLost({ gm: first, join }, id) {
  first.leave();
  const gm = await join("Gamemaster", { holds: isCreation });
  const assistant = await join("Assistant");
  await assistant.game.journal.get(id).delete({ noHook: true });
  await gm.held;
  return { gm, assistant };
}

test("an import finds a faction whose entry is yet to be made again, and its Undo leaves the faction", async () => {
  const town = await openTown();
  await town.gm.api.set(GUILD, town.gm.aria, "hostile");
  const backup = await town.gm.api.exportData("json");
  await town.gm.api.set(GUILD, town.gm.aria, "friendly");
  const { gm, assistant } = await whileLost(town, town.gm.faction(GUILD).id);
  const { id } = await assistant.api.importData(backup);
  gm.release();
  await town.settled();
  expect(gm.degrees([gm.marta])).toEqual(["hostile"]);
  await gm.api.undoChange(id);
  expect(gm.degrees([gm.marta])).toEqual(["friendly"]);
});

test("a new faction does not take the place of its namesake, whose entry is yet to be made again", async () => {
  const town = await openTown();
  await town.gm.api.set(GUILD, town.gm.aria, "friendly");
  const { assistant } = await whileLost(town, town.gm.faction(GUILD).id);
  expect((await refusal(() => assistant.inside.addFaction("Guild"))).code).toBe("cancelled");
  expect(assistant.degrees([assistant.marta])).toEqual(["friendly"]);
});

test("a GM who needs the world journal before it has been made again makes it with all that it held", async () => {
  const town = await openTown();
  await town.gm.api.set(town.gm.silas, town.gm.aria, "hostile");
  await town.gm.silas.delete();
  await town.settled();
  const { assistant } = await whileLost(town, "npcAffinityWorld");
  await assistant.inside.addToRoom([assistant.marta]);
  expect(archiveOf(assistant)).toEqual(["Silas the Fence: deleted"]);
});

test("a faction that is replaced by an older copy gets its new name back, with the Undo of that", async () => {
  const { gm, settled } = await openTown();
  const older = gm.faction(GUILD).toObject();
  const put = { "details/name": { value: "Night Market" } };
  const { id } = await gm.inside.commit(gm.faction(GUILD), [], { cause: "factionRenamed", put });
  await gm.JournalEntry.create(older, { keepId: true });
  await settled();
  expect(gm.game.journal.get(older._id).name).toBe("Night Market");
  await gm.api.undoChange(id);
  expect(gm.game.journal.get(older._id).name).toBe("Guild");
});

test("a faction whose flags are put back keeps the name that the GM gave it in Foundry", async () => {
  const { gm, settled } = await openTown();
  const guild = gm.faction(GUILD);
  await gm.inside.commit(guild, [], { cause: "factionRenamed", put: { "details/name": { value: "Night Market" } } });
  await guild.update({ name: "Day Market" });
  await guild.update({ [`flags.-=${MODULE}`]: null });
  await settled();
  expect(Array.from(gm.inside.factions(), ({ name }) => name)).toEqual(["Day Market"]);
});
