// What a GM sees in systems that have ways of their own. tests/world/other-systems.test.js has the rest.
import { expect, reload, test } from "./table.js";
import { button, card, openTab, windowOf } from "./ui.js";

async function openAddPeople(gm) {
  await button(await openTab(gm, "People"), "Add people").click();
  return windowOf(gm, "add-people");
}

test("in WFRP, Add people asks nothing, and remembers the type of actor that the GM chose", async ({ table }) => {
  const gm = await table.join("Gamemaster", { system: "wfrp4e" });
  const form = await openAddPeople(gm);
  await expect(form.getByLabel("Type of actor").locator(":checked")).toHaveText("NPC");
  await form.locator("textarea").fill("Wat\nPip");
  // Add is pressed before the choice has reached the server.
  await gm.evaluate(() => sandbox.holdWrites({ count: 1 }));
  await form.getByLabel("Type of actor").selectOption("Creature");
  await form.locator("[data-affinity=add]").click();
  await gm.evaluate(() => sandbox.releaseWrites());
  await expect(form).toHaveCount(0);
  await expect(windowOf(gm, "board").getByText("Pip", { exact: true })).toBeVisible();
  expect(await gm.evaluate(() => game.actors.getName("Wat").type)).toBe("creature");

  await reload(gm);
  await expect((await openAddPeople(gm)).getByLabel("Type of actor")).toHaveValue("creature");
});

test("the card that offers D&D 2024 says so if the world is set to the 2014 rules", async ({ table }) => {
  const gm = await table.join("Gamemaster", { system: "dnd5e" });
  await expect(button(card(gm), /^Use /)).toBeVisible();
  await expect(card(gm)).not.toContainText("2014");
  await gm.evaluate(() => game.settings.set("dnd5e", "rulesVersion", "legacy"));
  await reload(gm);
  await expect(card(gm)).toContainText("set to D&D's 2014 rules");
});
