// How far each Undo reaches, when it asks first, and how it is redone.
import { chooseInMenu } from "./editor.js";
import { writeJournal } from "./journal.js";
import { entry, expect, openSheet, say, settled, test } from "./table.js";
import {
  answer,
  api,
  button,
  card,
  chronicleLine,
  closeWindow,
  edit,
  editor,
  expectStanding,
  factionPage,
  known,
  MARTA,
  openGrid,
  openPeople,
  openTab,
  personWindow,
  question,
  step,
  unfold,
  windowOf,
} from "./ui.js";

const SILAS = "Silas the Fence";
const CAST = "Odo Wat Pip Ysolde Hob Edda Col Maud Tam Agnes Rafe Sib Piers Joan Dob".split(" ");

let gm;
test.beforeEach(async ({ table }) => void (gm = await table.join()));

const undo = (within) => button(within, /^Undo(?! back)/);
const redo = (within) => button(within, /^Redo/);
const cell = (board, npc, subject) => board.locator(`.aff-cell[title^="${npc} toward ${subject}:"]`);
const expectDegree = (npc, subject, degree) => expectStanding(gm, npc, subject, { degree });

async function pasteCast() {
  const board = await openGrid(gm);
  await button(board, "Add people").click();
  const form = windowOf(gm, "add-people");
  const rows = CAST.map((name) => `${name}\tFerrymen\thostile\tfriendly`);
  await form.getByLabel("A name, or a list").fill(["Name\tFaction\tAria\tBorin", ...rows].join("\n"));
  await button(form, /^Add$/).click();
  await expect(board.locator(".aff-last")).toContainText("15 NPCs added");
  return board;
}

const idsOf = (collection) => gm.evaluate((collection) => game[collection].map(({ id }) => id).sort(), collection);

test("the editor undoes one relation of a pasted cast, and the whole paste is asked about and redone", async () => {
  const [actorsBefore, foldersBefore] = [await idsOf("actors"), await idsOf("folders")];
  const board = await pasteCast();
  const actors = await idsOf("actors");

  await cell(board, "Agnes", "Aria").click();
  await undo(editor(gm)).click();
  await expectDegree("Agnes", "Aria", "neutral");
  await expectDegree("Agnes", "Borin", "friendly");
  await expectDegree("Col", "Aria", "hostile");
  await expect(question(gm)).toHaveCount(0);
  await redo(editor(gm)).click();
  await expectDegree("Agnes", "Aria", "hostile");
  await gm.keyboard.press("Escape");

  await undo(board).click();
  await expect(question(gm).getByRole("list", { name: "these 16, which Undo deletes" })).toContainText("Ysolde");
  await answer(gm, "Cancel");
  expect(await idsOf("actors")).toEqual(actors);
  await undo(board).click();
  await answer(gm, "Undo");
  await expect.poll(() => idsOf("actors")).toEqual(actorsBefore);
  await expect(board.locator(".aff-last")).toContainText("Undone.");
  const emptyFolders = await gm.evaluate(() =>
    game.folders
      .filter((folder) => ![...game.actors, ...game.journal].some((doc) => doc.folder === folder))
      .map(({ name }) => name),
  );
  expect(emptyFolders).toEqual([]);
  expect(await idsOf("folders")).toEqual(expect.arrayContaining(foldersBefore));

  await redo(board).click();
  await expect.poll(() => idsOf("actors")).toEqual(actors);
  await expect(board.locator(".aff-last")).toContainText("15 NPCs added");
  await expectDegree("Agnes", "Aria", "hostile");
  await expect(await factionPage(gm, "Ferrymen")).toContainText("15 members");
  await expect(button(board, "Archive")).toHaveCount(0);
});

test("undoing a paste spares those to whom a page or a biography links, and the chronicle redoes it", async () => {
  const board = await pasteCast();
  const actors = await idsOf("actors");
  await writeJournal(gm, "Prep", { Ferry: "<p>Ask @Affinity[Wat].</p>" });
  await gm.evaluate((marta) => {
    const value = `<p>Mother of @UUID[${game.actors.getName("Pip").uuid}]{Pip}.</p>`;
    return game.actors.getName(marta).update({ "system.details.biography.value": value });
  }, MARTA);

  await openTab(gm, "Chronicle");
  await board.getByLabel("Show bookkeeping").check();
  const line = chronicleLine(board, "People added");
  await undo(line).click();
  await expect(question(gm).getByRole("list", { name: "These stay" }).getByRole("listitem")).toHaveText([
    /^(Wat|Pip) is not deleted, since a page or an actor links to them/,
    /^(Wat|Pip) is not deleted, since a page or an actor links to them/,
  ]);
  // A click on the window that asked leaves the question in front of it.
  await board.getByRole("searchbox").click();
  await answer(gm, "Undo");
  await expect(entry(gm, "Odo")).toHaveCount(0);
  for (const name of ["Wat", "Pip"]) await expect(entry(gm, name)).toHaveCount(1);
  await expectDegree("Wat", "Aria", "neutral");

  await redo(line).click();
  await expect.poll(() => idsOf("actors")).toEqual(actors);
  for (const name of ["Wat", "Odo"]) await expectDegree(name, "Aria", "hostile");
  await openTab(gm, "People");
  await expect(board.locator(".aff-last")).toContainText("15 NPCs added");
  await expect(undo(board)).toBeEnabled();
});

test("the bar undoes a paste although one of the cast has been deleted since", async () => {
  const actorsBefore = await idsOf("actors");
  const board = await pasteCast();
  await undo(board).click();
  await gm.evaluate(() => game.actors.getName("Pip").delete());
  await settled(gm);
  await answer(gm, "Undo");
  await expect.poll(() => idsOf("actors")).toEqual(actorsBefore);
  await expect(board.locator(".aff-last")).toContainText("Undone.");
  await expect(undo(board)).toBeDisabled();
});

test("the editor's foot keeps its layout when there is something to redo", async () => {
  const panel = await edit(await openSheet(gm, MARTA), "Aria");
  const boxes = () =>
    panel
      .locator(".aff-how select, .aff-foot button:not([data-affinity=redo])")
      .evaluateAll((all) => all.map((control) => control.getBoundingClientRect().toJSON()));
  const before = await boxes();
  for (const degree of ["Hostile", "Friendly"]) await step(panel, degree).click();
  await expectDegree(MARTA, "Aria", "friendly");
  await undo(panel).click();
  await expect(redo(panel)).toBeEnabled();
  expect(await boxes()).toEqual(before);
  await step(panel, "Devoted").click();
  await expect(redo(panel)).toHaveCount(0);
});

test("the editor makes room for a question, and points to the chronicle for a relation that follows", async () => {
  const board = await pasteCast();
  await api(gm, "joinFaction", MARTA, "Ferrymen");
  const ferrymen = await factionPage(gm, "Ferrymen");
  await button(ferrymen, "Each character").click();
  await step(await edit(ferrymen, "Aria"), "Positive").click();
  await button(editor(gm), "Shift them").click();
  await expectDegree("Odo", "Aria", "dislike");
  await button(editor(gm), "Undo:").click();
  await expect(question(gm)).toContainText("Ysolde");
  await expect(editor(gm)).toHaveCount(0);
  await answer(gm, "Cancel");
  await closeWindow(board);

  await button(await edit(await openSheet(gm, MARTA), "Aria"), "Show in the chronicle").click();
  await expect(board.locator(".aff-chronicle-item")).toHaveText([/Ferrymen toward Aria/]);
  await undo(board).click();
  await answer(gm, "Undo");
  await expectDegree(MARTA, "Aria", "neutral");
  await expectDegree("Odo", "Aria", "hostile");
  await button(board, "Show all changes").click();
  await board.getByLabel("Show bookkeeping").check();
  await expect(chronicleLine(board, "People added")).toBeVisible();
});

test("Undo back to here in History takes back one relation's later changes, and Redo brings them back", async () => {
  for (const degree of ["positive", "friendly", "helpful", "devoted"])
    await api(gm, "set", MARTA, "Aria", degree, { reason: `Became ${degree}` });
  await api(gm, "set", MARTA, "Borin", "hostile");
  await chooseInMenu(await edit(await openSheet(gm, MARTA), "Aria"), "History");
  const window = personWindow(gm);
  await button(window.locator(".aff-history li").nth(2), "Undo back to here").click();
  await expect(question(gm).getByRole("listitem")).toHaveText([/devoted/, /helpful/, /friendly/]);
  await answer(gm, "Undo");
  await expectDegree(MARTA, "Aria", "positive");
  await expectDegree(MARTA, "Borin", "hostile");

  for (const degree of ["friendly", "helpful", "devoted"]) {
    await redo(window).click();
    await expectDegree(MARTA, "Aria", degree);
    await settled(gm);
  }
  await expect(redo(window)).toBeDisabled();
});

test("Undo back to here in the chronicle takes back all that is listed above, for the players too", async ({
  table,
}) => {
  await api(gm, "introduce", MARTA);
  await api(gm, "set", SILAS, "Aria", "friendly", { reason: "Paid in gold" });
  await api(gm, "shareReason", await api(gm, "set", MARTA, "Aria", "hostile", { reason: "Broke a chair" }));
  await api(gm, "set", SILAS, "Aria", "enraged", { reason: "The gold was lead" });
  const people = await openPeople(await table.join("Player1"));
  await expect(known(people, MARTA)).toContainText("Broke a chair");

  const line = chronicleLine(await openTab(gm, "Chronicle"), "Broke a chair");
  await line.locator(".aff-unfold").click();
  await button(line, "Undo back to here").click();
  await expect(
    question(gm).getByRole("list", { name: "These 2 changes are undone, the latest first" }).getByRole("listitem"),
  ).toHaveText([/The gold was lead.*Silas the Fence/, /Broke a chair.*Marta the Innkeeper/]);
  await answer(gm, "Undo");
  await expectDegree(MARTA, "Aria", "neutral");
  await expectDegree(SILAS, "Aria", "friendly");
  await expect(known(people, MARTA)).not.toContainText("Broke a chair");
  await redo(line).click();
  await expect(known(people, MARTA)).toContainText("Broke a chair");
});

test("the board's bar goes back through its changes and forward again, and a new change ends the way forward", async () => {
  const board = await openGrid(gm);
  const bar = board.locator(".aff-last");
  async function set(npc, degree) {
    await cell(board, npc, "Aria").click();
    await step(editor(gm), degree).click();
    await expect(bar).toContainText(degree);
    await gm.keyboard.press("Escape");
  }
  await set(MARTA, "Hostile");
  await set(SILAS, "Friendly");
  for (const npc of [SILAS, MARTA]) {
    await expect(undo(bar)).toHaveAttribute("title", new RegExp(npc));
    await undo(bar).click();
    await expectDegree(npc, "Aria", "neutral");
  }
  await expect(undo(bar)).toBeDisabled();
  await redo(bar).click();
  await expectDegree(MARTA, "Aria", "hostile");

  await set("Old Brannoc", "Devoted");
  await undo(bar).click();
  await expect(redo(bar)).toHaveAttribute("title", /Old Brannoc/);
  await redo(bar).click();
  await expectDegree("Old Brannoc", "Aria", "devoted");
  await expectDegree(SILAS, "Aria", "neutral");
});

test("a deed's corrected sentence stays corrected through Undo and Redo", async () => {
  await say(gm, "/deed Burnd the dye wroks");
  const dialog = windowOf(gm, "deed");
  await button(dialog, `${MARTA} −1`).click();
  await button(dialog, "Record").click();
  await unfold(card(gm));
  await card(gm).getByRole("textbox").fill("Burned the dye works");
  await gm.keyboard.press("Enter");
  const heading = card(gm).locator(".aff-subtitle");
  await expect(heading).toHaveText("Burned the dye works");

  await undo(card(gm)).click();
  await expect(card(gm)).toContainText("Undone.");
  await expect(heading).toHaveText("Burned the dye works");
  await redo(card(gm)).click();
  await expectDegree(MARTA, "Aria", "negative");
  await expect(card(gm)).not.toContainText("Undone.");
  await expect(heading).toHaveText("Burned the dye works");
});

test("the Factions tab redoes what it has undone, in turn", async () => {
  await api(gm, "joinFaction", MARTA, "Guild");
  for (const degree of ["friendly", "devoted"]) await api(gm, "set", { faction: "Guild" }, "Aria", degree);
  const list = (await openTab(gm, "Factions")).locator(".aff-faction-list");
  for (const [press, degree] of [
    [undo, "friendly"],
    [undo, "neutral"],
    [redo, "friendly"],
    [redo, "devoted"],
  ]) {
    await press(list).click();
    await expectDegree(MARTA, "Aria", degree);
    await settled(gm);
  }
  await expect(redo(list)).toBeDisabled();
});
