// What all of the module's windows do: close on Escape, stay on the screen, and open beside a detached window.
import { expect, openSheet, say, test } from "./table.js";
import { button, edit, MARTA, openPerson, personWindow, windowOf } from "./ui.js";

async function detach(gm, window) {
  await button(window, "Toggle controls").click();
  const [popup] = await Promise.all([gm.waitForEvent("popup"), gm.getByText("Detach window").click()]);
  return popup;
}

test("Escape closes the window that has the focus and no other, even if it is held down", async ({ table }) => {
  const gm = await table.join();
  const sheet = await openSheet(gm, MARTA);
  const person = await openPerson(sheet);
  await say(gm, "/chemistry");
  const chemistry = windowOf(gm, "chemistry");
  await chemistry.getByRole("combobox").first().selectOption({ label: "Someone else…" });
  await expect(windowOf(gm, "picker").getByRole("searchbox")).toBeFocused();

  for (let repeats = 0; repeats < 3; repeats++) await gm.keyboard.down("Escape");
  await gm.keyboard.up("Escape");
  await expect(windowOf(gm, "picker")).toHaveCount(0);
  await expect(chemistry.getByRole("combobox").first()).toBeFocused();
  await gm.keyboard.press("Escape");
  await expect(chemistry).toHaveCount(0);

  await button(person, "Close window").press("Escape");
  await expect(person).toHaveCount(0);
  await expect(sheet).toBeVisible();
});

test("text that was being typed is saved when Escape closes its window", async ({ table }) => {
  const gm = await table.join();
  const person = await openPerson(await openSheet(gm, MARTA));
  await person.getByRole("textbox", { name: "Wants" }).fill("A quiet night");
  await gm.keyboard.press("Escape");
  await expect(person).toHaveCount(0);
  await expect
    .poll(async () => JSON.stringify(await gm.evaluate((name) => game.actors.getName(name).flags, MARTA)))
    .toContain("A quiet night");
});

for (const height of [650, 380]) {
  test(`a window that grows stays on a screen ${height} px high, with its button in view`, async ({ table }) => {
    const gm = await table.join();
    await gm.setViewportSize({ width: 1366, height });
    await gm.evaluate(() => ui.chat.processMessage("/chemistry"));
    const chemistry = windowOf(gm, "chemistry");
    await chemistry.getByRole("combobox").first().selectOption({ label: MARTA });
    await chemistry.getByRole("combobox").last().selectOption({ label: "Aria" });
    await expect(chemistry.getByRole("table")).toBeVisible();
    await expect(chemistry).toBeInViewport({ ratio: 0.99 });
    await expect(button(chemistry, "Roll")).toBeInViewport({ ratio: 1 });
  });
}

test("a dialog and its picker open in the detached window that they were asked for in", async ({ table }) => {
  const gm = await table.join();
  const popup = await detach(gm, await openSheet(gm, MARTA));
  await button(await edit(popup, "Aria"), "Check").click();
  const check = windowOf(popup, "check");
  await expect(check).toBeInViewport({ ratio: 1 });
  await check.getByRole("combobox").first().selectOption({ label: "Someone else…" });
  await expect(windowOf(popup, "picker").getByRole("searchbox")).toBeFocused();
  await button(windowOf(popup, "picker"), "Borin").click();
  await expect(check.getByRole("combobox").first()).toBeFocused();
  await expect(check.getByRole("combobox").first().locator(":checked")).toHaveText("Borin");
  await expect(gm.locator(".npc-affinity-window")).toHaveCount(0);

  await say(gm, "/chemistry");
  await expect(windowOf(gm, "chemistry")).toBeVisible();
});

test("a window that stands by itself opens in the main one, and outlives a detached sheet", async ({ table }) => {
  const gm = await table.join();
  const popup = await detach(gm, await openSheet(gm, MARTA));
  await popup.locator("[data-affinity=window]").click();
  await gm.evaluate((name) => game.actors.getName(name).sheet.close(), MARTA);
  await expect(personWindow(gm)).toBeVisible();
});
