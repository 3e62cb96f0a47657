// The sandbox's own sidebar and notifications, without the module.
import { expect, test } from "./table.js";
import { deleteActor, deleteJournalEntry, deleteJournalFolder, deleteScene, removeJournalFolder } from "./ui.js";

let gm;
test.beforeEach(async ({ table }) => void (gm = await table.join("Gamemaster", { module: "none" })));

const names = (collection) => gm.evaluate((key) => game[key].map(({ name }) => name), collection);

test("a GM deletes an actor, a journal entry, a folder and a scene, and is asked first", async () => {
  await deleteActor(gm, "Guard", "No");
  expect(await names("actors")).toContain("Guard");
  await deleteActor(gm, "Guard");
  expect(await names("actors")).not.toContain("Guard");

  await gm.evaluate(async () => {
    for (const name of ["Spared", "Doomed"]) {
      const folder = await Folder.create({ name, type: "JournalEntry" });
      await JournalEntry.create({ name: `${name} entry`, folder: folder.id });
    }
  });
  await removeJournalFolder(gm, "Spared");
  await deleteJournalFolder(gm, "Doomed");
  await expect(gm.locator("#journal li")).toHaveText(["Spared entry"]);
  await deleteJournalEntry(gm, "Spared entry");
  expect(await names("journal")).toEqual([]);

  for (const name of await names("scenes")) await deleteScene(gm, name);
  expect(await names("scenes")).toEqual([]);
  await expect(gm.locator("#stage")).toBeHidden();
});

test("a progress notification shows its bar until it is full", async () => {
  const progress = await gm.evaluateHandle(() => ui.notifications.info("Starting", { progress: true }));
  const toast = gm.locator("#notifications .progress");
  await progress.evaluate((each) => each.update({ pct: 0.5, message: "Half way" }));
  await expect(toast).toHaveText("Half way");
  await expect(toast.getByRole("progressbar")).toHaveAttribute("value", "0.5");
  await progress.evaluate((each) => each.update({ pct: 1 }));
  await expect(toast).toHaveCount(0);
});
