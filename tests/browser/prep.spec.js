import axe from "axe-core";
import { journalEntry, openJournal, pageEntry } from "./journal.js";
import { drag, entry, expect, test } from "./table.js";
import {
  answer,
  button,
  expectStanding,
  MARTA,
  openBoard,
  openGrid,
  openImport,
  openTab,
  personWindow,
  told,
  windowOf,
} from "./ui.js";

const FACTIONS = ["Dyers' Guild", "Town Watch", "Black Lantern (secret)", "Town Watch; Dyers' Guild"];
const ATTITUDES = ["Friendly", "hostile", "neutral", "Dislike", "helpful"];
const NAMES = "Odo Wat Pip Ysolde Hob Edda Col Maud Tam Agnes Rafe Sib Piers Joan Dob Avice Giles Nan Hugh Emmot".split(
  " ",
);
const TOWN = [
  "Name\tFaction\tAttitude",
  ...NAMES.map((name, at) => `${name}\t${FACTIONS[at % 4]}\t${ATTITUDES[at % 5]}`),
].join("\n");

const lastLine = (board) => board.locator(".aff-last");
const pageOf = (gm, name) =>
  gm.evaluate((name) => fromUuidSync(game.actors.getName(name).flags["npc-affinity"].details.page[0].value).name, name);

async function paste(board, text) {
  await button(board, "Add people").click();
  const form = windowOf(board.page(), "add-people");
  await expect(form.getByLabel("A name, or a list")).toBeFocused();
  await board.page().keyboard.insertText(text);
  return form;
}

/** Moves a window off what is to be dragged, or dropped on. */
const moveAside = (window, position) =>
  window.evaluate(({ id }, position) => void foundry.applications.instances.get(id).setPosition(position), position);

async function expectAccessible(gm) {
  await gm.evaluate(axe.source);
  const { violations } = await gm.evaluate(() => globalThis.axe.run(".npc-affinity"));
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

for (const theme of ["light", "dark"]) {
  test(`twenty townsfolk are pasted into an empty world, and one Undo removes them, in the ${theme} theme`, async ({
    table,
  }) => {
    const gm = await table.empty().join("Gamemaster", { theme });
    const board = await openBoard(gm);
    await expect(board).toContainText("Nobody lives here yet");
    await expectAccessible(gm);

    const form = await paste(board, TOWN);
    await expect(form).toContainText("each Attitude becomes that NPC's default");
    await expect(form.getByRole("listitem")).toHaveCount(23);
    await expect(form.getByRole("listitem").nth(5)).toHaveText(/New NPC: Pip.*Black Lantern \(secret\)\s*Neutral/);
    await expectAccessible(gm);
    await form.getByRole("button", { name: "Add", exact: true }).dblclick();
    await expect(form).toBeHidden();
    await expect(lastLine(board)).toContainText("20 NPCs added");
    await expect(board.getByText("20 NPCs", { exact: true })).toBeVisible();
    await expectAccessible(gm);
    await openGrid(gm);
    await expect(board.getByRole("row", { name: /Edda/ })).toContainText(/Town Watch\s*Friendly/);
    await expectAccessible(gm);

    await button(board, "Undo for all 23: People added").click();
    await answer(gm, "Undo");
    await expect(lastLine(board)).toContainText("Undone.");
    await expect(board).toContainText("Nobody lives here yet");
    expect(await gm.evaluate(() => game.actors.size)).toBe(0);
    // The module's own entry holds the archive, from which Redo brings them back.
    expect(await gm.evaluate(() => game.journal.map(({ name }) => name))).toEqual([
      "Affinity & Chemistry: own records",
    ]);
  });
}

test("a bad row holds the list up until it is skipped, and Undo names whom it keeps", async ({ table }) => {
  const gm = await table.join();
  const board = await openBoard(gm);
  const form = await paste(board, "<b>Odo</b>, smith, friendly\nAria, bard, hostile\nPip, cook, hostile\nGuard");
  const add = form.getByRole("button", { name: "Add", exact: true });
  await expect(form).toContainText("Row 2: Aria is not an NPC");
  await expect(form).toContainText("not made again: Guard");
  await expect(add).toBeDisabled();
  await expectAccessible(gm);
  await form.getByLabel("Skip these").check();

  await gm.evaluate(() => sandbox.rejectWrites({ type: "Actor" }));
  await add.click();
  await told(gm, "could not be saved");
  await expect(form.getByLabel("A name, or a list")).toHaveValue(/Pip/);
  await add.click();
  await expect(lastLine(board)).toContainText("2 NPCs added: <b>Odo</b> and Pip.");
  await expectStanding(gm, "Pip", "Borin", { degree: "hostile" });

  await gm.evaluate(() => game.actors.getName("Pip").update({ "system.skills.deception": 3 }));
  await button(board, "Undo").click();
  await answer(gm, "Undo");
  await expect(lastLine(board)).toContainText(/Undone\..*Pip is not deleted, having been edited since/s);
  await expect(entry(gm, "<b>Odo</b>")).toHaveCount(0);
  await expectStanding(gm, "Pip", "Borin", { degree: "neutral" });
});

test("the import offers to make those who are missing", async ({ table }) => {
  const gm = await table.join();
  const board = await openImport(gm);
  await board
    .getByLabel("Or paste cells")
    .fill(`NPC,Faction,Role,Aria\nOdo,Guild,Ferryman,hostile\n${MARTA},Guild,Innkeeper,devoted`);
  const confirm = board.getByRole("button", { name: "Import", exact: true });
  await expect(confirm).toBeDisabled();
  await board.getByLabel("Make those that are missing: Odo and Guild").check();
  await expectAccessible(gm);
  await confirm.click();
  await expect(lastLine(board)).toContainText("1 NPC added: Odo.");
  await expectStanding(gm, "Odo", "Aria", { degree: "hostile" });
  await expectStanding(gm, MARTA, "Aria", { degree: "devoted" });
});

test("a dropped page makes its NPC once, from any tab, and an entry's picture is their portrait", async ({ table }) => {
  const gm = await table.join();
  const img = await gm.evaluate(async (marta) => {
    const { img } = game.actors.getName("Silas the Fence");
    await JournalEntry.create({ name: "Townsfolk", pages: [{ name: "Odo" }, { name: marta }, { name: "Aria" }] });
    await JournalEntry.create({
      name: "The Duke",
      pages: [{ name: "Life" }, { name: "Face", type: "image", src: img }],
    });
    return img;
  }, MARTA);
  const board = await openTab(gm, "Chronicle");
  await moveAside(board, { left: 0 });
  await drag(gm, journalEntry(gm, "The Duke"), board.locator(".window-content"));
  await expect(lastLine(board)).toContainText("1 NPC added: The Duke.");
  expect(await gm.evaluate(() => game.actors.getName("The Duke").toObject())).toMatchObject({
    img,
    prototypeToken: { texture: { src: img } },
  });

  const sheet = await openJournal(gm, "Townsfolk");
  await moveAside(sheet, { left: 0, top: 0, width: 420, height: 260 });
  async function drop(name) {
    await sheet.evaluate(({ id }) => foundry.applications.instances.get(id).bringToFront());
    await drag(gm, pageEntry(sheet, name), board.locator(".aff-viewport"));
  }
  await drop("Odo");
  await expect(lastLine(board)).toContainText("1 NPC added: Odo.");
  expect(await pageOf(gm, "Odo")).toBe("Odo");
  await drop("Aria");
  await told(gm, "Aria is not an NPC");

  await gm.evaluate(() => game.actors.getName("Odo").update({ name: "The Ferryman" }));
  for (const [page, npc] of [
    ["Odo", "The Ferryman"],
    [MARTA, MARTA],
  ]) {
    await drop(page);
    await expect(personWindow(gm)).toContainText(npc);
    expect(await pageOf(gm, npc)).toBe(page);
    await button(personWindow(gm), "Close window").click();
    await expect(personWindow(gm)).toBeHidden();
  }
  await expect(entry(gm, "Odo")).toHaveCount(0);
  await expect(entry(gm, MARTA)).toHaveCount(1);

  await button(sheet, "Close window").click();
  await openTab(gm, "Chronicle");
  await board.getByLabel("Show bookkeeping").check();
  await button(board.getByRole("listitem").filter({ hasText: "The Duke" }), /Takes back.*then deletes/).click();
  await answer(gm, "Undo");
  await expect(entry(gm, "The Duke")).toHaveCount(0);
});
