import { expect, test } from "./table.js";
import { button, openImport, openTab, told, windowOf } from "./ui.js";

const ROW = "Odo,smith\n";

test("a table of 10 MB is refused as a file and as a paste, and never reaches a field", async ({ table }) => {
  const gm = await table.join();
  const board = await openImport(gm);
  const file = { name: "town.csv", mimeType: "text/csv", buffer: Buffer.from(ROW.repeat(1_000_000)) };
  await board.locator("[type=file]").setInputFiles(file);
  await told(gm, "up to 5 MB");

  await gm.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await gm.evaluate((row) => game.clipboard.copyPlainText(row.repeat(1_000_000)), ROW);
  const refusals = () => gm.evaluate(() => sandbox.notifications.filter(({ message }) => /5 MB/.test(message)).length);
  await board.locator("textarea").press("ControlOrMeta+V");
  await expect.poll(refusals).toBe(2);
  await expect(board.locator("textarea")).toHaveValue("");

  await button(await openTab(gm, "People"), "Add people")
    .first()
    .click();
  const field = windowOf(gm, "add-people").locator("textarea");
  await field.press("ControlOrMeta+V");
  await expect.poll(refusals).toBe(3);
  await expect(field).toHaveValue("");
});
