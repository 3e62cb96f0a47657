// Promises and aliases where the GM already is: the chat box, the editor, the strip and the room.
import { expectNoViolations } from "./axe.js";
import { chooseInMenu, menuButton, menuItem } from "./editor.js";
import { expect, openSheet, reload, say, settled, target, test } from "./table.js";
import {
  addCharacters,
  advance,
  api,
  button,
  closeWindow,
  edit,
  editor,
  expectStanding,
  face,
  markup,
  MARTA,
  openRoom,
  personWindow,
  setting,
  shown,
  step,
  strip,
  told,
  windowOf,
} from "./ui.js";

const DAY = 86_400;
const LADY = "Lady Rosznar";
const BROTHER = "Find her brother";

const dialog = (page) => page.locator(".aff-promise-dialog");
const line = (within, text = BROTHER) => within.getByRole("group", { name: text, exact: true });
const mark = (sheet) => strip(sheet).locator("[data-affinity=promises]");
const exactly = (within, name) => within.getByRole("button", { name, exact: true });
const chosen = (within, label) => within.getByRole("combobox", { name: label }).locator("option:checked");

const expectStatuses = (page, statuses) =>
  expect.poll(async () => (await api(page, "promises")).map(({ status }) => status)).toEqual(statuses);

/** Records a promise to Marta that is due in ten days. */
const addPromise = (page, from, terms = {}) =>
  page.evaluate(
    ([from, to, terms]) =>
      game.modules.get("npc-affinity").api.addPromise({
        from: game.actors.getName(from) ?? from,
        to: game.actors.getName(to),
        due: game.time.worldTime + 10 * 86_400,
        ...terms,
      }),
    [from, MARTA, { text: BROTHER, ...terms }],
  );

test("/promise records a clear line at once, and shows it with its Undo", async ({ table }) => {
  const gm = await table.join();
  await say(gm, `/promise ${BROTHER} to Marta in 10 days`);
  const recorded = windowOf(gm, "promise-recorded");
  await expect(line(recorded)).toContainText(/The party owes Marta the Innkeeper\s+Due in 10 days/);
  await expect(gm.locator("#chat-message")).toBeFocused();
  await expectNoViolations(gm);
  await button(recorded, /^Undo/).dblclick();
  await expect(line(recorded)).toContainText("Undone");
  await expectStatuses(gm, []);
  await button(recorded, /^Redo/).click();
  await expectStatuses(gm, ["open"]);
});

test("an unclear line opens the dialog, which is filled, and refuses without losing anything", async ({ table }) => {
  const gm = await table.join();
  await target(gm, MARTA);
  await say(gm, "/promise Deliver the letter to Silas in 2 weeks, shared");
  const form = dialog(gm);
  await expect(form).toContainText("“to Silas” has been left in the text");
  await expect(form.getByLabel("What is promised")).toHaveValue("Deliver the letter to Silas");
  await expect(chosen(form, "To whom")).toHaveText(MARTA);
  await expect(form).toContainText("Due in 14 days");
  await expect(form.getByLabel("Share with the players")).toBeChecked();
  await expectNoViolations(gm);

  await form.getByLabel("Due").fill("soonish");
  await gm.keyboard.press("Enter");
  await told(gm, "“soonish” cannot be read as a due date");
  await form.getByLabel("Due").fill("3");
  await form.getByLabel("Who owes it").selectOption("Borin");
  await button(form, "Swap who owes whom").click();
  await expect(chosen(form, "To whom")).toHaveText("Borin");
  await button(form, "Record the promise").dblclick();
  await told(gm, `${MARTA} owes Borin: “Deliver the letter to Silas”. Due in 3 days.`);
  await expect(form).toHaveCount(0);
  await expectStatuses(gm, ["open"]);
});

test("one line in the editor makes a promise, which is then a mark, a line, and at last overdue", async ({ table }) => {
  const gm = await table.join();
  const sheet = await openSheet(gm, MARTA);
  const talk = strip(sheet).locator("[data-affinity=talk]");
  const place = await talk.boundingBox();
  await chooseInMenu(await edit(sheet, "Aria"), "New promise");
  await expect(dialog(gm).getByLabel("What is promised")).toBeFocused();
  await gm.keyboard.type("Find <b>Tom</b> in 10 days");
  await expect(dialog(gm)).toContainText("Due in 10 days");
  await gm.keyboard.press("Enter");
  await expect(mark(sheet)).toHaveAccessibleName(`Aria owes ${MARTA}: “Find <b>Tom</b>”. Due in 10 days.`);
  expect(await talk.boundingBox()).toEqual(place);
  await expect((await edit(sheet, "Borin")).locator(".aff-promise")).toHaveCount(0);
  const promise = line(await edit(sheet, "Aria"), "Find <b>Tom</b>");
  await expect(promise).toContainText("Find <b>Tom</b>");

  await advance(gm, 21 * DAY);
  await told(gm, "A promise has fallen due.");
  await expect(promise).toContainText("Overdue by 11 days");
  await expect(mark(sheet)).toHaveAccessibleName(/Overdue by 11 days/);
  await expectNoViolations(gm);
  await closeWindow(windowOf(gm, "promise-recorded"));
  await addCharacters(gm, ["Dara", "Emrys", "Fen", "Gil", "Hal", "Ida"]);
  await mark(sheet).click();
  await expect(line(personWindow(gm), "Find <b>Tom</b>")).toBeInViewport({ ratio: 0.9 });
  await reload(gm);
  await told(gm, "A promise has fallen due.");
});

test("the editor settles a promise with a step, and either Undo takes back both", async ({ table }) => {
  const gm = await table.join();
  await addPromise(gm, "party");
  const sheet = await openSheet(gm, MARTA);
  const panel = await edit(sheet, "Aria");
  await chooseInMenu(panel, /^Settle/);
  const kept = button(panel, /^Kept, and one step up/);
  await expect(kept).toContainText("Neutral → Positive toward the party");
  await expectNoViolations(gm);
  await kept.hover();
  const place = await kept.boundingBox();
  await kept.dblclick();
  await expect(shown(sheet, "Cass")).toHaveText("Positive");
  await expect(panel.getByRole("listitem")).toContainText([BROTHER]);
  await expect(mark(sheet)).toHaveCount(0);
  expect(await kept.boundingBox()).toEqual(place);
  await expectStatuses(gm, ["kept"]);

  await button(line(panel), /^Undo/).click();
  await expect(shown(sheet, "Cass")).toHaveText("Neutral");
  await expectStatuses(gm, ["open"]);
  await button(panel, /^Broken, and one step down/).click();
  await expect(shown(sheet, "Aria")).toHaveText("Negative");
  await button(panel.locator(".aff-foot"), /^Undo/).click();
  await expectStatuses(gm, ["open"]);
  for (const name of ["Aria", "Cass"]) await expect(shown(sheet, name)).toHaveText("Neutral");
});

test("the room edits, shares and drops a promise, and a player is given it only once it is shared", async ({
  table,
}) => {
  const gm = await table.join();
  const player = await table.join("Player1");
  await addPromise(gm, "Aria");
  await setting(gm, "playersSee", "degree");
  await api(gm, "introduce", MARTA);
  await gm.evaluate((name) => game.actors.getName(name).update({ "ownership.default": 2 }), MARTA);
  await settled(gm, player);
  await openSheet(player, MARTA);
  const room = await openRoom(gm);
  await button(line(room), /^Settle/).click();
  await expectNoViolations(gm);

  await button(room, "Edit the promise").click();
  await dialog(gm).getByLabel("Due").fill("tomorrow");
  await button(dialog(gm), "Save").click();
  await expect(line(room)).toContainText("Due tomorrow");
  await settled(gm, player);
  expect(await markup(player)).not.toContain(BROTHER);
  await expectStatuses(player, []);
  await button(line(room), "Share with the players").click();
  await expectStatuses(player, ["open"]);

  await line(room).getByText("Dropped").click();
  await expectStatuses(player, ["dropped"]);
  await expect(exactly(room, "Kept")).toBeDisabled();
  await expectStanding(gm, MARTA, "Aria", { degree: "neutral" });
  await button(line(room), /^Undo/).click();
  await exactly(room, "Kept").click();
  await expectStatuses(gm, ["kept"]);
  await expectStanding(gm, MARTA, "Aria", { degree: "neutral" });
});

test("an alias shows in the strip and the room only while it is in use", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "wearAlias", "Aria", LADY);
  await api(gm, "wearAlias", "Aria", null);
  const sheet = await openSheet(gm, MARTA);
  await sheet.evaluate(({ style }) => (style.left = "0"));
  const room = await openRoom(gm);
  await menuButton(await edit(sheet, "Aria")).click();
  expect(await markup(gm)).not.toContain(LADY);
  await gm.keyboard.press("Escape");
  await gm.keyboard.press("Escape");

  await api(gm, "wearAlias", "Aria", LADY);
  await expect(room).toContainText(`Aria as ${LADY}`);
  await expect(face(sheet, `Aria as ${LADY}`)).toContainText(LADY);
  await button(room, `${MARTA} toward Aria as ${LADY}`).click();
  await expect(editor(gm)).toContainText("Aria is wearing this alias");
  await step(editor(gm), "Friendly").click();
  await expect(shown(sheet, `Aria as ${LADY}`)).toHaveText("Friendly");
  await expect(shown(sheet, "Aria")).toHaveText("Neutral");
  await chooseInMenu(editor(gm), "Tell the player");
  await expect(editor(gm)).toContainText(/Aria believes.*Lady Rosznar/);
  await expectNoViolations(gm);
  await gm.keyboard.press("Escape");

  await api(gm, "wearAlias", "Aria", null);
  await expect(room).not.toContainText(LADY);
  await expect(shown(sheet, `Aria as ${LADY}`)).toHaveText("Friendly");
});

test("the editor states the cost of seeing through an alias first, and an accomplice pays none", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "wearAlias", "Aria", LADY);
  await api(gm, "set", MARTA, "Aria", "hostile");
  const sheet = await openSheet(gm, MARTA);
  const panel = await edit(sheet, `Aria as ${LADY}`);
  await step(panel, "Friendly").click();
  await expect(shown(sheet, `Aria as ${LADY}`)).toHaveText("Friendly");
  await chooseInMenu(panel, "Sees through it: Hostile → Enraged toward Aria");
  await expect(shown(sheet, "Aria")).toHaveText("Enraged");
  await expect(face(sheet, `Aria as ${LADY}`)).toHaveCount(0);
  // The editor has lost the face that it opened from, and must outlast the timer that looks for that.
  await gm.waitForTimeout(400);
  await expect(panel).toContainText(`Knows that ${LADY} is Aria`);
  await button(panel, /^Undo/).click();
  await expect(shown(sheet, "Aria")).toHaveText("Hostile");
  await expect(shown(sheet, `Aria as ${LADY}`)).toHaveText("Friendly");

  await chooseInMenu(panel, "Knows it already, at no cost");
  await expect(panel).toContainText(`Knows that ${LADY} is Aria`);
  await expect(shown(sheet, "Aria")).toHaveText("Hostile");
  await menuButton(panel).click();
  await expect(menuItem(panel, /^Sees through/)).toHaveCount(0);
  await menuItem(panel, /^No longer knows/).click();
  await expect(panel).toContainText(`Takes Aria for ${LADY}`);
});

test("a player's strip shows the alias that is worn, and does not tell that it has been seen through", async ({
  table,
}) => {
  const gm = await table.join();
  const player = await table.join("Player1");
  await gm.evaluate((name) => game.actors.getName(name).update({ "ownership.default": 2 }), MARTA);
  await api(gm, "wearAlias", "Aria", LADY);
  await api(gm, "giveReading", MARTA, "Aria", { degree: "friendly" });
  await settled(gm, player);
  const faces = strip(await openSheet(player, MARTA)).locator(".aff-face");
  await expect(faces).toHaveText([/Lady Rosznar\s+Friendly/]);
  const before = await markup(player);
  await api(gm, "seeThrough", MARTA, "Aria", LADY);
  await settled(gm, player);
  expect(await markup(player)).toBe(before);
});
