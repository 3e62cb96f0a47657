// Changes that a refused write or a reload cuts short, and changes that another GM overwrites.
import { expect, messages, openSheet, reload, say, settled, test } from "./table.js";
import {
  api,
  button,
  card,
  chronicleLine,
  closeWindow,
  MARTA,
  openBoard,
  openPerson,
  openTab,
  personWindow,
  told,
  windowOf,
} from "./ui.js";

const BRANNOC = "Old Brannoc";
const GUILD = { faction: "Guild" };
const BEFORE = ["neutral", "helpful", "neutral"];
const HALF_WAY = ["neutral", "friendly", "neutral"];
const AFTER = ["negative", "friendly", "negative"];

let gm;

/** Marta has a degree of her own, so a deed on the Guild writes to her first. Brannoc only follows it. */
test.beforeEach(async ({ table }) => {
  gm = await table.join();
  for (const npc of [MARTA, BRANNOC]) await api(gm, "joinFaction", npc, "Guild");
  await api(gm, "set", MARTA, "Aria", "helpful");
});

const degrees = (page) =>
  Promise.all([GUILD, MARTA, BRANNOC].map(async (holder) => (await api(page, "get", holder, "Aria")).degree));
const expectDegrees = (expected, page = gm) => expect.poll(() => degrees(page)).toEqual(expected);

/** Records a deed on the Guild, while the sandbox rejects or holds the write to the Guild itself. */
async function recordHalfWay(interference) {
  await say(gm, "/deed Burned the dye works");
  const dialog = windowOf(gm, "deed");
  await button(dialog, "Guild −1").click();
  await gm.evaluate((interference) => sandbox[interference]({ type: "JournalEntry" }), interference);
  await button(dialog, "Record").click();
  await expectDegrees(HALF_WAY);
  return dialog;
}

test("a deed whose faction could not be written is finished by recording it again", async () => {
  const dialog = await recordHalfWay("rejectWrites");
  await expect(button(dialog, "Finish")).toBeVisible();
  await expect(card(gm)).toContainText("Not finished");
  await expect(card(gm)).not.toContainText(/Guild|Brannoc/);
  await closeWindow(dialog);

  await button(await openBoard(gm), "Record a deed").click();
  await expect(dialog).toContainText("This deed was cut short.");
  await expect(dialog.getByRole("listitem")).toHaveCount(0);
  await button(dialog, "Record").click();
  await expect(dialog).toHaveCount(0);
  await expectDegrees(AFTER);
  await expect(messages(gm)).toHaveCount(1);
  await expect(card(gm)).toContainText(/Guild −1.*Brannoc/s);
  await expect(card(gm)).not.toContainText("Not finished");
});

test("a deed that is finished from its card is not offered to be recorded again", async () => {
  const dialog = await recordHalfWay("rejectWrites");
  await button(card(gm), "Finish").click();
  await expectDegrees(AFTER);
  await expect(dialog).toHaveCount(0);
  await button(await openBoard(gm), "Record a deed").click();
  await expect(dialog.getByRole("textbox").first()).toHaveValue("");
});

test("the card of a deed that was undone half way stays true when that half is redone, and can finish it", async () => {
  await recordHalfWay("rejectWrites");
  await expect(card(gm)).toContainText("Not finished");
  await button(card(gm), "Undo the deed").click();
  await expectDegrees(BEFORE);
  await expect(card(gm)).toContainText("Undone.");
  await button(card(gm), "Redo").click();
  await expectDegrees(HALF_WAY);
  await expect(card(gm)).toContainText("Not finished");
  await expect(card(gm)).not.toContainText(/Guild|Brannoc/);
  await button(card(gm), "Finish").click();
  await expectDegrees(AFTER);
});

for (const [choice, expected] of [
  ["Finish", AFTER],
  ["Undo", BEFORE],
]) {
  test(`a GM who reloads half way through a deed can choose ${choice}`, async () => {
    await recordHalfWay("holdWrites");
    await reload(gm);
    const offer = windowOf(gm, "attention");
    await expect(offer).toContainText(/Burned the dye works.*Cut short after 1 of 2/);
    await button(offer, choice).click();
    await expectDegrees(expected);
    await expect(offer).toHaveCount(0);
    await expect(messages(gm)).toHaveCount(choice === "Finish" ? 1 : 0);
    await reload(gm);
    await settled(gm);
    await expect(offer).toHaveCount(0);
  });
}

test("another GM is offered the change of one who drops out, and finds it in the chronicle", async ({ table }) => {
  const [assistant, player] = [await table.join("Assistant"), await table.join("Player1")];
  await recordHalfWay("holdWrites");
  const offer = windowOf(assistant, "attention");
  await expect(offer).toHaveCount(0);
  await gm.close();
  await expect(offer).toContainText("Gamemaster began it.");
  await expect(windowOf(player, "attention")).toHaveCount(0);
  await closeWindow(offer);

  const board = await openTab(assistant, "Chronicle");
  await expect(chronicleLine(board, "Burned the dye works")).toContainText("Not finished");
  await button(board, "Finish").click();
  await expectDegrees(AFTER, assistant);
  await expect(board).not.toContainText(/Not finished|Cut short/);
});

for (const [choice, kept] of [
  ["Apply mine", "Owes the Guild"],
  ["Keep theirs", "Has a daughter"],
]) {
  test(`of two dossier notes that cross, the overwritten GM can choose ${choice}`, async ({ table }) => {
    const assistant = await table.join("Assistant");
    const notesOf = async (page) => (await openPerson(await openSheet(page, MARTA))).getByLabel("Notes");
    const [mine, theirs] = [await notesOf(gm), await notesOf(assistant)];
    await assistant.evaluate(() => sandbox.holdWrites());
    await theirs.fill("Has a daughter");
    await theirs.blur();
    await mine.fill("Owes the Guild");
    await mine.blur();
    await settled(gm);
    await assistant.evaluate(() => sandbox.releaseWrites());

    await told(gm, "yours was overwritten");
    const offer = windowOf(gm, "attention");
    await expect(offer).toContainText(/Mine:.*Owes the Guild.*Theirs:.*Has a daughter/s);
    await expect(mine).toHaveValue("Has a daughter");
    await expect(personWindow(gm).locator(".aff-last")).toContainText("Another GM's change has overwritten it.");
    await button(offer, choice).click();
    await expect(offer).toHaveCount(0);
    for (const notes of [mine, theirs]) await expect(notes).toHaveValue(kept);
    await expect(windowOf(assistant, "attention")).toHaveCount(0);
  });
}
