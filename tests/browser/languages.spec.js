// The main views in each translation, on a small laptop's screen.
import { readFileSync } from "node:fs";
import { watchLayout } from "./layout.js";
import { dice, expect, openSheet, ready, say, test } from "./table.js";
import { api, card, closeWindow, editor, MARTA, personWindow, setting, strip, windowOf } from "./ui.js";

test.use({ viewport: { width: 1366, height: 768 } });

const { languages } = JSON.parse(readFileSync("module.json", "utf8"));
const act = (within, action) => within.locator(`[data-affinity=${action}]`).first().click();
const showTab = (within, name) => within.locator(`[data-affinity=tab][value=${name}]`).first().click();

for (const { lang, name } of languages.filter(({ lang }) => lang !== "en")) {
  test(`the text fits in ${name}`, async ({ table }) => {
    test.slow();
    const gm = await table.join("Gamemaster", { lang });
    const look = watchLayout(gm);
    await dice(gm, [4, 1, 1, 2, 2, 3, 3, 3, 5, 6, 1, 9, 9, 9, 9, 2, 9, 4]);
    await api(gm, "rollChemistry", MARTA, "Cass", { beauty: 2 });
    await api(gm, "check", MARTA, "Aria", { skill: "diplomacy", bonus: 9 });
    await setting(gm, "playersSee", "degree");
    await api(gm, "set", MARTA, "Cass", "helpful", { reason: "A song for her daughter" });
    await api(gm, "joinFaction", MARTA, "The Watch");
    const sheet = await openSheet(gm, MARTA);
    await sheet.locator(".aff-face").nth(1).click();
    await look("the strip, the editor and a check's card");
    await act(editor(gm), "check");
    await api(gm, "check", MARTA, "Borin", { skill: "intimidation" });
    await look("the dialog for a check");
    await closeWindow(windowOf(gm, "check"));
    await act(strip(sheet), "window");
    for (const tab of ["relations", "history", "players", "details"]) {
      await showTab(personWindow(gm), tab);
      await look(`the tab ${tab}`);
    }
    for (const window of [personWindow(gm), sheet]) await closeWindow(window);

    await say(gm, "/promise Find his brother to Marta in 10 days");
    await say(gm, "/deed Robbed Marta and Silas");
    await expect(windowOf(gm, "deed").locator("[data-affinity=record]")).toBeVisible();
    await look("a deed");
    await act(windowOf(gm, "deed"), "record");
    await say(gm, "/affinity board");
    const board = windowOf(gm, "board");
    for (const tab of ["people", "briefing", "factions", "web", "chronicle"]) {
      await showTab(board, tab);
      await look(`the board's ${tab}`);
    }
    await act(board, "room");
    await closeWindow(board);
    await look("the room");

    const player = await table.join("Player1", { lang });
    await say(player, "/affinity");
    await expect(windowOf(player, "people")).toBeVisible();
    await watchLayout(player)("a player's cards and people");
  });
}

test("the sandbox's top bar changes the client's language", async ({ table }) => {
  const gm = await table.join();
  await gm.getByLabel("Language").selectOption("de");
  await gm.waitForURL(/lang=de/);
  await ready(gm);
  await say(gm, "/affinität Marta würfeln gegenüber Aria");
  await expect(card(gm)).toContainText("Zufallshaltung");
});
