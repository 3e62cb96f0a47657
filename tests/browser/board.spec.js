import { readFile } from "node:fs/promises";
import { CAST, fillCampaign } from "./campaign.js";
import { chooseInMenu } from "./editor.js";
import { dice, drag, entry, expect, messages, say, settled, test } from "./table.js";
import {
  addFaction,
  advance,
  answer,
  api,
  button,
  card,
  editor,
  expectNothingHidden,
  expectStanding,
  factionPage,
  openBoard,
  openGrid,
  openImport,
  openTab,
  personWindow,
  setFaction,
  shown,
  step,
  told,
  windowOf,
} from "./ui.js";

let gm, board;
test.beforeEach(async ({ table }) => {
  gm = await table.empty().join();
  await fillCampaign(gm);
  board = await openGrid(gm);
});

const cell = (npc, subject) => board.locator(`.aff-cell[title^="${npc} toward ${subject}:"]`);
const lane = (degree) => board.getByRole("group", { name: degree, exact: true });
const pick = (name, options) => board.getByLabel(`Select ${name}`).click(options);
const bulkScale = () => board.getByRole("radiogroup", { name: "Set the selected NPCs" });
const token = (within, name) => within.locator(".aff-token").filter({ hasText: name });
const npcCount = () => board.locator(".aff-people-head").getByText(/\d NPCs?$/);
const undo = () => button(board.locator(".aff-last"), "Undo").click();
const writes = () => gm.evaluate(() => sandbox.stats.writes);

async function pickAldas() {
  await pick("Alda Ashby");
  await pick("Alda Judd", { modifiers: ["Shift"] });
  await expect(board).toContainText("10 selected");
}

test("it opens from a scene control, a key that the user chooses, and a command too", async () => {
  const ways = [
    () => button(gm.locator("#scene-controls"), "Affinity board").click(),
    async () => {
      await gm.evaluate(() => game.keybindings.actions.get("npc-affinity.overview").editable.push({ key: "KeyJ" }));
      await gm.locator("h1").press("j");
    },
    () => say(gm, "/affinity"),
  ];
  for (const open of ways) {
    await button(board, "Close window").click();
    await gm.locator("h1").click();
    await open();
    await expect(npcCount()).toHaveText("200 NPCs");
  }
});

test("the grid draws only what is on screen, is edited in place, and updates live", async ({ table }) => {
  expect(await board.getByRole("row").count()).toBeLessThan(30);
  await cell("Alda Cobb", "Borin").click();
  await step(editor(gm), "Hostile").click();
  await gm.keyboard.press("Escape");
  await expect(cell("Alda Cobb", "Borin")).toHaveText("Hostile");
  await undo();
  await expect(cell("Alda Cobb", "Borin")).toHaveText("Neutral");
  await drag(gm, step(bulkScale(), "Devoted"), cell("Alda Elm", "Fen"));
  await expect(cell("Alda Elm", "Fen")).toHaveText("Devoted");

  await board.locator(".aff-viewport").hover();
  await gm.mouse.wheel(0, 10_000);
  const assistant = await table.join("Assistant");
  await dice(assistant, [9, 9, 1, 1]);
  for (const skill of ["intimidation", "deception"]) await api(assistant, "check", "Tamsin Judd", "Aria", { skill });
  await expect(cell("Tamsin Judd", "Aria")).toHaveAccessibleName(
    /Helpful, 5:00 left. Temporary. Resents a threat. Believes a lie/,
  );
  await advance(assistant, 300);
  await expect(cell("Tamsin Judd", "Aria")).toHaveAccessibleName(/Negative. Believes a lie.$/);
  expect(await board.getByRole("row").count()).toBeLessThan(30);
});

test("search and filters narrow it", async () => {
  await api(gm, "set", "Ivo Elm", "Aria", "helpful", { temporary: true });
  await gm.evaluate(() =>
    Scene.create({
      name: "Quay",
      tokens: ["Ivo Elm", "Kell Gale"].map((name) => ({
        name,
        actorId: game.actors.getName(name).id,
        actorLink: true,
      })),
    }),
  );
  await board.getByRole("searchbox").fill("  ELM ");
  await expect(board).toContainText("20 of 200");
  await board.getByLabel("Folder").selectOption("Docks");
  await expect(board.getByRole("rowheader")).toHaveText(["Alda Elm"]);
  await board.getByRole("searchbox").fill("");
  await expect(board).toContainText("10 of 200");
  await board.getByLabel("Folder").selectOption("Any folder");
  await board.getByLabel("This scene").check();
  await expect(board.getByRole("rowheader")).toHaveText(["Ivo Elm", "Kell Gale"]);
  await board.getByLabel("Something unresolved").check();
  await expect(board.getByRole("rowheader")).toHaveText(["Ivo Elm"]);
});

test("ten NPCs are set in one gesture, with progress, a report of failures, and one Undo", async () => {
  await pickAldas();
  await gm.evaluate(() => [sandbox.rejectWrites({ type: "Actor" }), sandbox.holdWrites({ type: "Actor" })]);
  await step(bulkScale(), "Dislike").click();
  await expect(board.getByRole("progressbar")).toHaveAccessibleName("1 of 10");
  await gm.evaluate(() => sandbox.releaseWrites());
  await expect(board.locator(".aff-last")).toContainText(
    /9 NPCs changed.*The change to Alda Ashby could not be saved/s,
  );
  await expect(board.locator(".aff-cell", { hasText: "Dislike" })).toHaveCount(54);
  await api(gm, "set", "Alda Gale", "Cass", "devoted");
  await undo();
  await answer(gm, "Undo");
  await expect(board.locator(".aff-last")).toContainText(/Undone, except.*Alda Gale.*Set by the GM, toward Cass/s);
  await expect(board.locator(".aff-cell", { hasText: /Dislike|Devoted/ })).toHaveCount(6);
  await api(gm, "undo", "Alda Gale", "Cass");
  await undo();
  await expect(board.locator(".aff-cell", { hasText: /Dislike|Devoted/ })).toHaveCount(0);
});

test("portraits, actors and folders are dragged into lanes", async () => {
  await button(board, "Lanes").click();
  expect(await board.locator(".aff-token").count()).toBeLessThan(20);
  const beforeDrop = () => expect(gm.locator(".npc-affinity-hint")).toHaveText("Alda Cobb: Friendly toward the party.");
  await drag(gm, token(board, "Alda Cobb").locator(".aff-portrait"), lane("Friendly").locator(".aff-columns"), {
    beforeDrop,
  });
  await expect(button(lane("Friendly"), "Alda Cobb")).toBeVisible();
  await expectStanding(gm, "Alda Cobb", "Fen", { permanent: "friendly" });

  await board.getByLabel("Toward").selectOption("Borin");
  await gm.evaluate(() => foundry.applications.instances.get("npc-affinity-board").setPosition({ left: 0 }));
  await drag(gm, gm.locator("#actors").getByText("Docks"), lane("Hostile").locator(".aff-columns"));
  await expect(lane("Hostile").locator(".aff-count")).toHaveText("10");
  await expectStanding(gm, "Alda Cobb", "Aria", { permanent: "friendly" });
  await undo();
  await answer(gm, "Undo");
  await expect(lane("Hostile").locator(".aff-count")).toHaveText("0");
  await drag(gm, entry(gm, "Bram Elm"), lane("Helpful").locator(".aff-columns"), { shift: true });
  await expect(token(lane("Helpful"), "Bram Elm")).toContainText("5:00");
  await drag(gm, entry(gm, "Aria"), lane("Helpful").locator(".aff-columns"));
  await told(gm, "Aria is not an NPC");
});

test("it works by keyboard", async () => {
  const press = async (...keys) => {
    for (const key of keys) await gm.keyboard.press(key);
  };
  await board.getByLabel("Select Alda Ashby").focus();
  await press("End", "ArrowUp", "ArrowRight", "ArrowRight", "Digit2");
  await expect(cell("Tamsin Ives", "Aria")).toHaveText("Hostile");
  await expect(cell("Tamsin Ives", "Aria")).toBeFocused();
  await expect(cell("Tamsin Ives", "Aria")).toBeInViewport();
  await press("Enter", "ArrowRight");
  await expect(cell("Tamsin Ives", "Aria")).toHaveText("Dislike");
  await press("Escape");
  await expect(cell("Tamsin Ives", "Aria")).toBeFocused();

  await button(board, "Lanes").press("Enter");
  await board.locator(".aff-token [type=checkbox][tabindex='0']").focus();
  await press("Home", "Space", "ArrowDown", "Space", "Shift+Digit8");
  await expect(lane("Helpful").locator(".aff-token")).toHaveCount(2);
  await expect(lane("Helpful").getByLabel("Select Alda Barrow")).toBeFocused();
  expect(await gm.evaluate(() => sandbox.stats.pans)).toBe(0);
});

test("the arrow keys only move through a list of things to do, and Enter does one", async () => {
  await pickAldas();
  await gm.evaluate(() => sandbox.resetStats());
  await board.getByLabel("Players see").press("ArrowDown");
  await gm.keyboard.press("ArrowDown");
  await step(bulkScale(), "Enraged").focus();
  await gm.keyboard.press("ArrowRight");
  await gm.waitForTimeout(700);
  expect(await writes()).toBe(0);
  await expect(board.getByLabel("Players see").locator(":checked")).toHaveText("Players see…");
  await gm.keyboard.press("Enter");
  await expect(cell("Alda Elm", "Aria")).toHaveText("Hostile");
});

test("a slipped click on a portrait in the lanes does nothing", async () => {
  await api(gm, "set", "Alda Cobb", "Aria", "devoted");
  await button(board, "Lanes").click();
  await gm.evaluate(() => sandbox.resetStats());
  await drag(
    gm,
    token(board, "Alda Cobb").locator(".aff-portrait"),
    token(board, "Alda Cobb").locator(".aff-portrait"),
  );
  await settled(gm);
  expect(await gm.evaluate(() => [sandbox.stats.writes, sandbox.notifications])).toEqual([0, []]);
});

test("whoever a filter hides is no longer selected", async () => {
  await pickAldas();
  await board.getByRole("searchbox").fill("Bram");
  await pick("Bram Elm");
  await board.getByRole("searchbox").fill("");
  await expect(npcCount()).toHaveText("200 NPCs");
  await expect(board.getByText("1 selected", { exact: true })).toBeVisible();
});

test("a bulk degree that is given twice keeps its Undo, and a default is never temporary", async () => {
  await pickAldas();
  await step(bulkScale(), "Dislike").dblclick();
  await expect(board).toContainText("10 NPCs changed");
  await step(bulkScale(), "Dislike").click();
  await told(gm, "That changed nothing.");
  await undo();
  await answer(gm, "Undo");
  await expect(cell("Alda Elm", "Aria")).toHaveText("Neutral");

  await board.getByRole("combobox", { name: /^Toward/ }).selectOption("Default attitude");
  await board.getByLabel("Temporary", { exact: true }).check();
  await step(bulkScale(), "Hostile").click();
  await told(gm, "That cannot be temporary");
  await expect(cell("Alda Elm", "Aria")).toHaveText("Neutral");
});

test("a digit pressed during a save waits its turn", async () => {
  await gm.evaluate(() => sandbox.holdWrites());
  await cell("Alda Ashby", "Aria").press("Digit2");
  for (const key of ["ArrowDown", "Digit8"]) await gm.keyboard.press(key);
  await gm.evaluate(() => sandbox.releaseWrites());
  await expect(cell("Alda Ashby", "Aria")).toHaveText("Hostile");
  await expect(cell("Alda Barrow", "Aria")).toHaveText("Helpful");
});

test("Escape after Undo in a cell closes only the editor", async () => {
  await cell("Alda Cobb", "Borin").click();
  await step(editor(gm), "Hostile").click();
  await button(editor(gm), "Undo").click();
  await expect(button(editor(gm), "Undo")).toBeDisabled();
  await gm.keyboard.press("Escape");
  await expect(editor(gm)).toHaveCount(0);
  await expect(cell("Alda Cobb", "Borin")).toBeFocused();
});

test("names stay in view in a wide grid, and namesakes can be told apart", async () => {
  await gm.evaluate(async () => {
    const { id, name } = game.actors.getName("Alda Ashby");
    await Scene.create({ name: "Quay", tokens: [100, 400].map((x) => ({ name, actorId: id, actorLink: false, x })) });
    foundry.applications.instances.get("npc-affinity-board").setPosition({ width: 600 });
  });
  await board.locator(".aff-viewport").evaluate((viewport) => viewport.scrollTo({ left: 2000 }));
  await board.getByRole("searchbox").fill("Alda Ashby");
  const names = board.getByRole("rowheader");
  await expect(names).toHaveText(["Alda Ashby", "Alda Ashby (at 2, 1)", "Alda Ashby (at 5, 1)"]);
  await expect(names.first()).toBeInViewport({ ratio: 1 });
});

test("a faction is changed in one write, its members follow, and their history says why", async () => {
  await addFaction(gm, "Dockers");
  await setFaction(gm, "Dockers", "Default attitude", "Negative");
  await openTab(gm, "People");
  await pickAldas();
  await board.getByLabel("Put in a faction").selectOption("Dockers");
  await expect(board).toContainText("10 NPCs changed");
  await board.getByRole("combobox", { name: /^Faction/ }).selectOption("Dockers");
  await expect(board).toContainText("10 of 200");

  const before = await writes();
  await setFaction(gm, "Dockers", "Cass", "Helpful");
  await openTab(gm, "People");
  await expect(board.locator(".aff-cell", { hasText: "Helpful" })).toHaveCount(10);
  expect(await writes()).toBe(before + 1);
  await button(await factionPage(gm, "Dockers"), "Delete Dockers").click();
  await expectStanding(gm, "Alda Elm", "Cass", { degree: "neutral" });
  await openTab(gm, "People");
  await expect(npcCount()).toHaveText("200 NPCs");
  await button(await openTab(gm, "Factions"), "Undo").click();
  await openTab(gm, "People");
  await expect(cell("Alda Elm", "Aria")).toHaveText("Negative");
  await cell("Alda Elm", "Cass").click();
  await chooseInMenu(editor(gm), "History");
  await expect(personWindow(gm)).toContainText("It is the same as that of Dockers toward them: Helpful.");
});

test("a crowd meets the party with one GM-only card and one Undo, skipping pairs that have met", async ({ table }) => {
  const player = await table.join("Player1");
  const { score } = await api(gm, "rollChemistry", "Alda Cobb", "Aria");
  await pickAldas();
  await board.getByLabel("Both ways").check();
  await button(board, "Meet the party").click();
  await expect(card(gm)).toContainText("119 reactions, strongest first");
  await expectStanding(gm, "Alda Judd", "Fen", { chemistry: expect.any(Number) });
  await settled(gm, player);
  await expect(messages(gm)).toHaveCount(2);
  await expect(messages(player)).toHaveCount(0);
  await button(board, "Close window").click();
  await button(card(gm), "Undo").click();
  await answer(gm, "Undo");
  await expectStanding(gm, "Alda Judd", "Fen", { chemistry: null, degree: "neutral" });
  await expectStanding(gm, "Alda Cobb", "Aria", { chemistry: score });
});

test("players know only what they are shown, and a blind NPC gives nothing away", async ({ table }) => {
  const player = await table.join("Player1");
  for (const npc of ["Alda Ashby", "Alda Barrow", "Alda Cobb"]) await api(gm, "set", npc, "Aria", "devoted");
  await api(player, "rollChemistry", "Aria", "Alda Cobb").then(() => settled(player, gm));
  await api(gm, "rollChemistry", "Borin", "Alda Elm");
  for (const [npc, shown] of [
    ["Alda Ashby", "The true attitude"],
    ["Alda Barrow", "Falsely: Dislike"],
  ]) {
    await pick(npc);
    await board.getByLabel("Players see").selectOption(shown);
    await expect(board).toContainText("1 NPC changed");
    await button(board, "Introduce").click();
    await expect(button(board, /^Undo/)).toHaveAccessibleName(/Introduced/);
    await pick(npc);
  }
  await button(player.locator("#actors"), "People we know").click();
  await button(board, "What players know").click();
  for (const page of [player, gm]) {
    const rows = windowOf(page, "people").locator(".aff-known");
    // Chemistry is a meeting, but nobody has told them Alda Cobb's name.
    await expect(rows).toHaveText([/A stranger/, /Alda Ashby.*Devoted/s, /Alda Barrow.*Dislike/s]);
    await expect(rows.first().locator(".aff-degree")).toHaveCount(0);
  }
  await windowOf(gm, "people").getByLabel("Known to").selectOption("Borin");
  await expect(windowOf(gm, "people")).toContainText("A stranger");
  await expect(windowOf(gm, "people").locator(".aff-known").filter({ hasText: "A stranger" })).toHaveCount(1);
  expect(await api(player, "get", "Alda Ashby", "Borin")).toBeNull();

  await say(gm, "/affinity Alda Cobb");
  await button(personWindow(gm), "Details").click();
  await gm.getByLabel("Players cannot see their dice").check();
  await settled(gm, player);
  await player.evaluate(() => game.messages.contents[0].delete());
  await button(windowOf(player, "people"), "Close window").click();
  expect(await api(player, "check", "Alda Cobb", "Aria", { skill: "diplomacy" })).toEqual({ total: null });
  await expect(card(gm)).toContainText("already Devoted");
  await expect(card(player)).toContainText("rolled in private");
  expect(await card(player).innerHTML()).not.toMatch(/aff-|d10/);
});

test("pasted cells are previewed, bad rows are named, and the import is one Undo", async ({ table }) => {
  const dialog = await openImport(gm);
  const before = await writes();
  await dialog
    .getByLabel("Or paste")
    .fill("\taria\tBorin\nalda ashby\tFriendly\thostile\nNobody\thelpful\nAlda Cobb\tchummy\n");
  await expect(dialog).toContainText(
    /Kept as facts.*chummy.*Row 3: .*Nobody.*3 changes.*Alda Ashby toward Aria\s*Neutral\s*Friendly/s,
  );
  const importButton = dialog.getByRole("button", { name: "Import", exact: true });
  await expect(importButton).toBeDisabled();
  expect(await writes()).toBe(before);
  await dialog.getByLabel("Skip these").check();
  await importButton.click();
  await openTab(gm, "People");
  await expect(cell("Alda Ashby", "Borin")).toHaveText("Hostile");
  await expectNothingHidden(await table.join("Player1"));
  await button(await openImport(gm), "Undo").click();
  await expectStanding(gm, "Alda Ashby", "Borin", { degree: "neutral" });

  const buffer = Buffer.from("\uFEFFNPC\tAria\r\nAlda Elm\tdevoted\r\n", "utf16le");
  await dialog.getByLabel("A JSON export").setInputFiles({ name: "unicode.txt", mimeType: "text/plain", buffer });
  await expect(dialog).toContainText(/Alda Elm toward Aria\s*Neutral\s*Devoted/);
});

test("an import's Undo names the factions that it leaves because they have changed since", async () => {
  const file = JSON.parse(await readFile("tests/fixtures/format-1/export.json", "utf8"));
  const [faction] = file.factions[0].factions;
  faction.degrees = {};
  const dialog = await openImport(gm);
  await dialog.getByLabel("Or paste").fill(JSON.stringify({ ...file, names: {}, records: {} }));
  await dialog.getByRole("button", { name: "Import", exact: true }).click();
  await setFaction(gm, faction.name, "Default attitude", "Devoted");
  await expect(button(board, "Undo on")).toContainText(`${faction.name}: New default`);
  await button(await openImport(gm), "Undo").click();
  await told(gm, `${faction.name} has changed since`);
  await expect(shown(await factionPage(gm, faction.name), "Default attitude")).toHaveText("Devoted");
});

for (const [name, fields] of [
  ["Everything (JSON)", null],
  ["Grid of attitudes (CSV)", ["permanent"]],
]) {
  test(`${name}, imported into a fresh world with the same actors, gives equal standings`, async ({ table }) => {
    await gm.evaluate(async (cast) => {
      const { api } = game.modules.get("npc-affinity");
      const party = game.actors.filter(({ type }) => type === "character");
      await Promise.all(
        cast.map(async (name, index) => {
          const [npc, subject] = [game.actors.getName(name), party[index % 6]];
          await api.set(npc, subject, ["hostile", "positive", "helpful"][index % 3]);
          if (index % 7 === 0) await api.setDefault(npc, "dislike");
          if (index % 9 === 0) await api.rollChemistry(npc, subject);
          if (index % 11 === 0)
            await api.check(npc, subject, { skill: index % 2 ? "deception" : "intimidation", bonus: 30 });
        }),
      );
    }, CAST);
    await openImport(gm);
    const [download] = await Promise.all([gm.waitForEvent("download"), button(gm, name).click()]);

    const fresh = await table.empty().join();
    await fillCampaign(fresh);
    await openImport(fresh);
    await fresh.getByLabel("A JSON export").setInputFiles({
      name: download.suggestedFilename(),
      mimeType: "text/plain",
      buffer: await readFile(await download.path()),
    });
    await fresh.getByRole("button", { name: "Import", exact: true }).click();
    // The JSON also has whom the six characters have met.
    await expect(windowOf(fresh, "board")).toContainText(`${fields ? 200 : 206} actors changed`);
    const standings = (page) =>
      page.evaluate((fields) => {
        const [npcs, party] = ["npc", "character"].map((wanted) => game.actors.filter(({ type }) => type === wanted));
        return npcs.map((npc) =>
          JSON.stringify(
            party.map((subject) => game.modules.get("npc-affinity").api.get(npc, subject)),
            fields,
          ),
        );
      }, fields);
    expect(await standings(fresh)).toEqual(await standings(gm));
  });
}

test("a new window has all its rows at the first drawing", async () => {
  await button(board, "Close window").click();
  await expect(board).toHaveCount(0);
  await gm.evaluate(() => {
    globalThis.cellCounts = new Set();
    const count = () => globalThis.cellCounts.add(document.querySelectorAll(".aff-viewport .aff-cell").length);
    new MutationObserver(count).observe(document.body, { childList: true, subtree: true });
  });
  await openBoard(gm);
  await expect(board.locator(".aff-cell").first()).toBeVisible();
  await gm.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  expect(await gm.evaluate(() => [...globalThis.cellCounts].filter(Boolean))).toHaveLength(1);
});
