import axe from "axe-core";
import { watchLayout } from "./layout.js";
import { dice, expect, openSheet, say, settled, test, token } from "./table.js";
import {
  advance,
  api,
  button,
  card,
  closeWindow,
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

const act = (within, action) => within.locator(`[data-affinity=${action}]`).first().click();
const showTab = (within, name) => within.locator(`[data-affinity=tab][value=${name}]`).first().click();

/** Makes a function that waits for a window, prepares it, looks at it and closes it. */
const visitor = (page, look) => async (id, prepare) => {
  await expect(windowOf(page, id).locator(".aff-view > *").first()).toBeVisible();
  await prepare?.(windowOf(page, id));
  await look(id);
  await closeWindow(windowOf(page, id));
};

/** Shows each part of the interface in a busy state, and calls `look` with its name. Text is found by its start. */
async function tourBusy(table, options, watch) {
  const gm = await table.join("Gamemaster", options);
  const look = await watch(gm);
  const visit = visitor(gm, look);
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
  await fromMenu(gm, "Use to sense an attitude");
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
  await (await editAt(0)).locator("[aria-haspopup=menu]").click();
  await expect(editor(gm).getByRole("menu")).toBeVisible();
  await look("the editor's menu");
  await act(editor(gm), "history");
  for (const tab of ["history", "players", "details", "relations"]) {
    await showTab(personWindow(gm), tab);
    await look(tab);
  }
  await act(personWindow(gm), "add");
  await visit("picker");
  for (const window of [personWindow(gm), sheet]) await button(window, "Close window").click();
  await api(gm, "set", "Silas the Fence", "Aria", "hostile", { reason: "She told the Watch where he keeps his stock" });
  const ownSheet = await openSheet(gm, "Aria");
  await act(ownSheet, "window");
  await expect(personWindow(gm).locator(".aff-sides")).toContainText("Silas the Fence");
  await look("a character's page");
  for (const window of [personWindow(gm), ownSheet]) await closeWindow(window);
  await token(gm, "A cook").click({ button: "right" });
  await gm.locator(".npc-affinity-hud").click();
  await expect(editor(gm)).toBeVisible();
  await look("the token HUD");

  const board = await openBoard(gm);
  await expect(board.locator(".aff-cast-card").first()).toBeVisible();
  await look("Cast");
  await button(board, /^Grid/).click();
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
  await api(gm, "importData", "Name,Role,Faction,Wants\nOdo Reed,Ferryman,The Guild,A new boat", { create: true });
  await button(board, /^Cast/).click();
  await expect(board.locator(".aff-banner").first()).toContainText("The Guild");
  await look("Cast under banners, with a selection");
  await button(board, /^Grid/).click();
  await act(board, "filters");
  await board.locator("[data-affinity=group]").selectOption("faction");
  await look("the grid in groups");
  await act(board, "deed");
  const deed = windowOf(gm, "deed");
  await deed.locator("[data-affinity=text]").fill("Burned the dye works");
  await button(deed, "The Watch −1").click();
  await deed.locator("[data-affinity=delay]").last().selectOption("hour");
  await look("a deed");
  await act(deed, "record");
  await expect(deed).toHaveCount(0);
  await advance(gm, 3600);
  await visit("word");
  await act(board, "downtime");
  await visit("downtime", (window) => window.locator("[data-affinity=npc]").first().selectOption(MARTA));

  const tab = (name) => showTab(board, name);
  await tab("factions");
  await board.locator(".aff-tie .aff-face").first().click();
  await look("a faction");
  await gm.keyboard.press("Escape");
  await act(board, "emblem");
  await expect(board.locator(".aff-swatch").first()).toBeVisible();
  await look("the choice of an emblem");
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
  await button(board, "Toggle controls").click();
  await gm.getByRole("menuitem", { name: "Import and export" }).click();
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

/** Shows each view that says what it is for while it is empty, in a world with nobody and then with one of each. */
async function tourEmpty(table, options, watch) {
  const gm = await table.empty().join("Gamemaster", options);
  const look = await watch(gm);
  const visit = visitor(gm, look);
  const expectEmpty = (window) => expect(window.locator(".aff-empty")).toBeVisible();
  const board = await openBoard(gm);
  for (const tab of ["factions", "web", "chronicle", "people"]) {
    await showTab(board, tab);
    await expect(board.locator(`[data-affinity=tab][value=${tab}]`)).toHaveAttribute("aria-pressed", "true");
    await expectEmpty(board);
    await look(`the empty ${tab} tab`);
  }
  await act(board, "add");
  await visit("add-people");
  for (const id of ["room", "deed"]) {
    await act(board, id);
    await visit(id, expectEmpty);
  }
  await showTab(board, "chronicle");
  await act(board, "recap");
  await visit("recap", expectEmpty);

  await gm.evaluate(async () => {
    const ownership = { [game.users.getName("Player1").id]: 3 };
    await Actor.createDocuments([
      { name: "Dara", type: "character", ownership },
      { name: "Odo Reed", type: "npc" },
    ]);
  });
  await api(gm, "setDefault", "Odo Reed", "neutral");
  await showTab(board, "people");
  await board.getByRole("searchbox").fill("nobody");
  await expectEmpty(board);
  await look("a search that finds nobody");
  await act(board, "preview");
  await visit("people", expectEmpty);
  await closeWindow(board);
  await act(await openSheet(gm, "Dara"), "window");
  await expectEmpty(personWindow(gm));
  await look("the page of a character whom nobody knows");
}

const TOURS = Object.entries({ busy: tourBusy, empty: tourEmpty });

async function watchWithAxe(gm) {
  await gm.evaluate(axe.source);
  return async (part) => {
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
  };
}

for (const [state, tour] of TOURS) {
  for (const theme of ["light", "dark"]) {
    test(`axe finds no violation in ${state} views, in the ${theme} theme`, async ({ table }) => {
      test.slow();
      await tour(table, { theme }, watchWithAxe);
    });
  }

  for (const system of ["generic", "dnd5e"]) {
    test(`the layout of ${state} views survives text 40% longer, in ${system}`, async ({ table }) => {
      test.slow();
      await tour(table, { system, stretch: 1.4 }, watchLayout);
    });
  }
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
