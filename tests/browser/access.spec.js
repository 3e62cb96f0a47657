import axe from "axe-core";
import { dice, expect, openSheet, say, settled, test, token } from "./table.js";
import {
  advance,
  api,
  button,
  card,
  editor,
  face,
  fromMenu,
  MARTA,
  openBoard,
  personWindow,
  setting,
  shown,
  unfold,
  windowOf,
} from "./ui.js";

/** Shows each part of the interface in a busy state, and calls `look` with its name. Text is found by its start. */
async function tour(table, gm, look) {
  const act = (within, action) => within.locator(`[data-affinity=${action}]`).first().click();
  async function visit(id, prepare) {
    await expect(windowOf(gm, id).locator(".aff-view > *").first()).toBeVisible();
    await prepare?.(windowOf(gm, id));
    await look(id);
    await button(windowOf(gm, id), "Close window").click();
  }
  await setting(gm, "systemDice", false);
  await dice(gm, [4, 1, 1, 2, 2, 3, 3, 3, 5, 6, 1, 9, 9, 9, 9, 2, 9, 4]);
  await api(gm, "rollChemistry", MARTA, "Cass", { beauty: 2 });
  await api(gm, "check", MARTA, "Aria", { skill: "diplomacy", bonus: 9 });
  await api(gm, "check", MARTA, "Borin", { skill: "intimidation" });
  await api(gm, "check", MARTA, "Cass", { skill: "deception", favour: -1 });
  await api(gm, "rollChemistry", "Aria", MARTA);
  await setting(gm, "playersSee", "degree");
  await gm.evaluate((name) => canvas.scene.tokens.getName(name).update({ name: "A cook" }), MARTA);
  await api(gm, "introduce", MARTA);
  await api(gm, "shareReason", await api(gm, "set", MARTA, "Aria", "helpful", { reason: "A song for her daughter" }));
  await api(gm, "set", "Old Brannoc", "Aria", "friendly");
  await api(gm, "giveReading", MARTA, "Borin", { degree: "devoted" });
  await say(gm, "/r 1d20");
  await fromMenu(gm, "Use as a reading");
  await card(gm).locator("[data-affinity=roller]").selectOption("Borin");
  await card(gm).locator("[data-affinity=npc]").selectOption(MARTA);
  await say(gm, "/r 2d10");
  await fromMenu(gm, "Use as a social check");
  await card(gm).locator("[data-affinity=addNpc]").selectOption("Old Brannoc");
  await unfold(card(gm));
  await card(gm).locator("details [data-affinity=addNpc]").selectOption("Silas the Fence");

  const sheet = await openSheet(gm, MARTA);
  const editAt = async (index) => {
    if (await editor(gm).count()) await act(editor(gm), "close");
    await sheet.locator(".aff-face").nth(index).click();
    return editor(gm);
  };
  for (const index of [1, 2]) {
    await editAt(index);
    await look("the strip, the editor and the cards");
  }
  for (const id of ["check", "chemistry"]) {
    await act(await editAt(0), id);
    await visit(id);
  }
  await act(await editAt(0), "history");
  for (const tab of ["history", "players", "details", "relations"]) {
    await personWindow(gm).locator(`[data-affinity=tab][value=${tab}]`).click();
    await look(tab);
  }
  await act(personWindow(gm), "add");
  await visit("picker");
  for (const window of [personWindow(gm), sheet]) await button(window, "Close window").click();
  await token(gm, "A cook").click({ button: "right" });
  await gm.locator(".npc-affinity-hud").click();
  await expect(editor(gm)).toBeVisible();
  await look("the token HUD");

  const board = await openBoard(gm);
  await board.locator("[data-affinity=selectAll]").check();
  await board.locator(".aff-cell.aff-temporary").first().click();
  await look("the grid");
  await gm.keyboard.press("Escape");
  await button(board, "Lanes").click();
  await look("the lanes");
  await act(board, "preview");
  await visit("people", async (window) => {
    await act(window, "web");
    await visit("web");
  });

  await api(gm, "joinFaction", MARTA, "The Watch", { secret: true });
  await api(gm, "joinFaction", "Guard", "The Guild");
  await api(gm, "set", { faction: "The Guild" }, { faction: "The Watch" }, "hostile", {
    label: "rivals",
    bothWays: true,
  });
  await button(board, "Grid").click();
  await board.locator("[data-affinity=group]").selectOption("faction");
  await look("the grid in groups");
  await act(board, "deed");
  const deed = windowOf(gm, "deed");
  await deed.locator("[data-affinity=text]").fill("Burned the dye works");
  await button(deed, "The Watch").click();
  await deed.locator("[data-affinity=delay]").last().selectOption("hour");
  await look("a deed");
  await act(deed, "record");
  await expect(deed).toHaveCount(0);
  await advance(gm, 3600);
  await visit("word");
  await act(board, "downtime");
  await visit("downtime", (window) => window.locator("[data-affinity=npc]").first().selectOption(MARTA));

  const tab = (name) => board.locator(`[data-affinity=tab][value=${name}]`).click();
  await tab("factions");
  await board.locator(".aff-tie .aff-face").first().click();
  await look("a faction");
  await gm.keyboard.press("Escape");
  await tab("web");
  await board.locator("[data-kind=npc]").first().click();
  await look("the web");
  await act(board, "introduce");
  await expect(board.locator(".aff-chain")).toBeVisible();
  await look("a chain");
  await act(board, "lookBack");
  await look("the web's past");
  await act(board, "lookBack");
  await act(board, "list");
  await look("the web as a list");
  await act(board, "room");
  await visit("room", async (window) => {
    await look("the room");
    await act(window, "asking");
  });
  await tab("chronicle");
  await act(board, "unfold");
  await act(board, "chart");
  await expect(board.locator(".aff-chart")).toBeVisible();
  await look("the chronicle");
  await act(board, "recap");
  await visit("recap");
  await act(board, "undoBackToLine");
  await visit("question");
  await act(board, "undoLine");
  await expect(board.locator("[data-affinity=redoLine]")).toBeVisible();
  await look("a line that can be redone");
  await gm.evaluate(() => game.actors.getName("Old Brannoc").delete());
  await tab("archive");
  await act(board, "story");
  await look("the archive");
  await act(board, "remove");
  await visit("question");
  await tab("transfer");
  await board.locator("textarea").fill("NPC,Aria\nGuard,hostile\nNobody,hostile");
  await look("import and export");
  await button(gm, "Game settings").click();
  await button(gm, "Open the self-test").click();
  await visit("self-test");

  // A change that is cut short is offered when the next user comes.
  await gm.evaluate(async () => {
    sandbox.rejectWrites({ type: "JournalEntry" });
    const effects = [{ who: { faction: "The Watch" }, steps: -1 }];
    await game.modules
      .get("npc-affinity")
      .api.recordDeed({ text: "Rang the bell", effects })
      .catch(() => null);
  });
  await table.join("Player1");
  await visit("attention");
}

for (const theme of ["light", "dark"]) {
  test(`axe finds no violation in the ${theme} theme`, async ({ table }) => {
    test.slow();
    const gm = await table.join("Gamemaster", { theme });
    await gm.evaluate(axe.source);
    await tour(table, gm, async (part) => {
      await settled(gm);
      // Every rule runs on every element, but axe writes out the details of violations alone.
      const { violations, passes } = await gm.evaluate(() =>
        globalThis.axe.run(".npc-affinity, .npc-affinity-strip", { resultTypes: ["violations"] }),
      );
      expect(passes.length).toBeGreaterThan(5);
      expect
        .soft(
          violations.flatMap(({ id, nodes }) =>
            nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
          ),
          part,
        )
        .toEqual([]);
    });
  });
}

for (const system of ["generic", "dnd5e"]) {
  test(`the layout survives text 40% longer, in ${system}`, async ({ table }) => {
    const gm = await table.join("Gamemaster", { system, stretch: 1.4 });
    await tour(table, gm, async (part) => {
      await settled(gm);
      const faults = await gm.evaluate(() => {
        const visible = (selector) =>
          [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
        const spills = visible(
          ".npc-affinity :is(.aff-view, .aff-row, .aff-bar, .aff-card, .aff-field, .aff-button, .aff-chip, .aff-cell, .aff-now, .aff-degree, .aff-follow-up, .aff-outcome, p:not(.aff-name))",
        ).filter((element) => element.clientWidth > 0 && element.scrollWidth > element.clientWidth + 1);
        const unfilled = visible(".npc-affinity").filter(({ innerHTML }) =>
          /NPCAFFINITY\.|undefined|\{\w+\}/.test(innerHTML),
        );
        return [...spills, ...unfilled].map(({ className, innerText }) => `${className}: ${innerText.slice(0, 80)}`);
      });
      expect.soft(faults, part).toEqual([]);
    });
  });
}

test("the whole loop plays by keyboard alone", async ({ table }) => {
  test.slow();
  const [gm, player] = [await table.join(), await table.join("Player1")];
  /** Tabs until a control has the focus, and presses keys there. */
  async function use(control, ...keys) {
    const { keyboard } = control.page();
    await expect(control).toBeAttached();
    const whichWay = (element) => {
      const root = element.getRootNode();
      const [here, there] = root.activeElement ? [element, root.activeElement] : [root.host, document.activeElement];
      return here !== there && (here.compareDocumentPosition(there) & 4 ? "Shift+Tab" : "Tab");
    };
    for (let presses = 0, key; presses < 150 && (key = await control.evaluate(whichWay)); presses++)
      await keyboard.press(key);
    await expect(control).toBeFocused();
    for (const key of keys) await keyboard.press(key);
  }
  async function type(page, line) {
    await use(page.getByLabel("Chat message"));
    await page.keyboard.type(`${line}\n`);
  }

  await use(button(gm.locator("#actors"), MARTA), "Enter");
  const sheet = gm.locator(".sheet");
  await use(face(sheet, "Cass"), "Enter", "ArrowLeft", "ArrowLeft");
  await expect(shown(sheet, "Cass")).toHaveText("Dislike");
  await expect(editor(gm).getByRole("radio", { name: "Dislike" })).toBeFocused();
  await use(button(editor(gm), "Undo"), "Enter");
  await expect(shown(sheet, "Cass")).toHaveText("Neutral");
  await gm.keyboard.press("Escape");
  await expect(face(sheet, "Cass")).toBeFocused();

  await dice(gm, [6, 5, 4, 4, 4, 1, 2, 3, 9, 9]);
  await use(face(sheet, "Aria"), "Space");
  await use(button(editor(gm), "Chemistry"), "Enter");
  await use(windowOf(gm, "chemistry").getByLabel("Felt by"), "Enter");
  await expect(shown(sheet, "Aria")).toHaveText("Positive");
  await expect(face(sheet, "Aria")).toBeFocused();

  await use(token(player, MARTA), "KeyT");
  await dice(player, [6, 6]);
  await type(player, "/social diplomacy +3");
  await expect(shown(sheet, "Aria")).toHaveText(/Friendly\s+5:00/);
  await use(button(gm.locator("#scene-controls"), "Five minutes pass"), "Enter");
  await expect(shown(sheet, "Aria")).toHaveText("Positive");

  await use(face(sheet, "Borin"), "Enter");
  await use(button(editor(gm), "Check"), "Enter");
  await use(windowOf(gm, "check").getByLabel("Skill"), "ArrowDown", "Enter");
  await use(button(card(gm), "Out of sight"), "Space");
  await use(face(sheet, "Borin"), "Enter");
  await expect(editor(gm)).toContainText("Permanently Negative");
  await use(button(editor(gm), "Undo"), "Enter");
  await expect(editor(gm)).toContainText("Permanently Neutral");
  expect(await gm.evaluate(() => sandbox.stats.pans)).toBe(0);
});
