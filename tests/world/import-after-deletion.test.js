// An import that makes a deleted NPC again starts from their story, even if the archive does not have that yet.
import { expect, test } from "vitest";
import { openTown } from "./town.js";

test("an import waits for a deleted NPC to be archived, and its Undo gives back what they held", async () => {
  const { gm: first, join, settled } = await openTown();
  await first.api.set(first.silas, first.aria, "hostile");
  const backup = await first.api.exportData("json");
  await first.api.set(first.silas, first.aria, "friendly");
  first.leave();
  const gm = await join("Gamemaster", { holds: ({ address }) => address?.type === "JournalEntry" });
  const assistant = await join("Assistant");
  await assistant.silas.delete();
  await gm.held;
  const { id } = await assistant.api.importData(backup, { create: true });
  gm.release();
  await settled();
  expect(gm.degrees([gm.silas])).toEqual(["hostile"]);
  await gm.api.undoChange(id);
  await settled();
  expect(gm.degrees([gm.silas])).toEqual(["friendly"]);
});
