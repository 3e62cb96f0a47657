// A hurried hand: double clicks, slow writes, and typing while things change. The board's are in board.spec.js.
import { menuButton, menuItem } from "./editor.js";
import { dice, expect, messages, openSheet, say, settled, target, test } from "./table.js";
import {
  addFaction,
  api,
  button,
  card,
  edit,
  editor,
  expectStanding,
  factionPage,
  fromMenu,
  MARTA,
  openRoom,
  openPerson,
  personWindow,
  rollButton,
  setting,
  shown,
  step,
  told,
  unfold,
  windowOf,
} from "./ui.js";

let gm;
test.beforeEach(async ({ table }) => (gm = await table.join()));

/** A double click as slow as a hand's, so that the first click's work is done and drawn before the second. */
async function doubleClick(control) {
  await control.hover();
  for (const clickCount of [1, 2]) {
    await gm.mouse.down({ clickCount });
    await gm.mouse.up({ clickCount });
    await settled(gm);
    await gm.waitForTimeout(100);
  }
}

test("a double click on Undo, Apply or Backfire does it once", async () => {
  await dice(gm, [9, 9, 1, 1]);
  await api(gm, "check", MARTA, "Aria", { skill: "intimidation" });
  await doubleClick(button(card(gm), "Undo"));
  expect(await api(gm, "get", MARTA, "Aria")).toMatchObject({ degree: "neutral" });
  await doubleClick(button(card(gm), "Apply"));
  expect(await api(gm, "get", MARTA, "Aria")).toMatchObject({ temporary: "helpful", resentful: true });
  await api(gm, "check", MARTA, "Borin", { skill: "deception" });
  await doubleClick(button(card(gm), "Backfire"));
  expect(await api(gm, "get", MARTA, "Borin")).toMatchObject({ temporary: "negative", lies: 1 });
});

test("a double click on a face, Found out, a step or Random attitude does it once", async () => {
  await dice(gm, [1, 1, 1, 1, 6, 6, 6]);
  for (let lies = 0; lies < 2; lies++) await api(gm, "check", MARTA, "Aria", { skill: "deception" });
  const sheet = await openSheet(gm, MARTA);
  await doubleClick(sheet.locator(".aff-face").first());
  await doubleClick(button(gm.locator(".aff-floating"), "Found out").first());
  expect(await api(gm, "get", MARTA, "Aria")).toMatchObject({ degree: "negative", lies: 1 });
  await button(editor(gm), "Close").click();
  await button(sheet, "Whole party").click();
  await menuButton(editor(gm)).click();
  await doubleClick(menuItem(editor(gm), "One step down"));
  await expect(shown(sheet, "Aria")).toHaveText("Dislike");
  await doubleClick(button(await edit(sheet, "Aria"), "Random attitude"));
  await expect(messages(gm)).toHaveCount(3);
});

test("a double click on a faction's Delete, or on Save to actor, does it once and keeps its Undo", async () => {
  for (const name of ["Guild", "Watch"]) await addFaction(gm, name);
  const list = windowOf(gm, "board").locator(".aff-faction-list");
  await doubleClick(button(await factionPage(gm, "Guild"), "Delete Guild"));
  await expect(list.getByRole("listitem")).toHaveCount(1);
  await button(list, "Undo").click();
  await expect(list.getByRole("listitem")).toHaveCount(2);

  await api(gm, "set", "Door Guard", "Aria", "hostile");
  await say(gm, "/affinity Door Guard");
  await doubleClick(button(personWindow(gm), /^Save to actor/));
  await button(personWindow(gm).locator(".aff-last"), "Undo").click();
  await expectStanding(gm, "Bar Guard", "Aria", { degree: "neutral" });
  await expectStanding(gm, "Door Guard", "Aria", { degree: "hostile" });
});

test("on a slow connection, pressing again does nothing more", async () => {
  const aria = await edit(await openSheet(gm, MARTA), "Aria");
  await gm.evaluate(() => sandbox.holdWrites());
  for (let presses = 0; presses < 3; presses++) await button(aria, "Random attitude").click();
  await gm.evaluate(() => sandbox.releaseWrites());
  await settled(gm);
  await expect(messages(gm)).toHaveCount(1);
});

test("on a slow connection, going back to a degree is no repeat", async () => {
  const aria = await edit(await openSheet(gm, MARTA), "Aria");
  await gm.evaluate(() => sandbox.holdWrites());
  for (const degree of ["Hostile", "Friendly", "Hostile"]) await step(aria, degree).click();
  await gm.evaluate(() => sandbox.releaseWrites());
  await settled(gm);
  expect(await api(gm, "get", MARTA, "Aria")).toMatchObject({ degree: "hostile" });
});

test("a double click leaves the window that it opens in front", async () => {
  const sheet = await openSheet(gm, MARTA);
  await doubleClick(button(sheet, "Open their page"));
  const [ours, theirs] = await Promise.all(
    [personWindow(gm), sheet].map((each) => each.evaluate(({ style }) => Number(style.zIndex))),
  );
  expect(ours).toBeGreaterThan(theirs);
});

test("a number is typed on while Foundry draws its card afresh", async () => {
  await target(gm, MARTA);
  await rollButton(await openSheet(gm, "Aria"), "diplomacy").click();
  await fromMenu(gm, "Use as a social check");
  await unfold(card(gm));
  const tn = card(gm).getByRole("spinbutton", { name: "Target Number" });
  await tn.pressSequentially("2");
  await gm.evaluate(() => game.messages.contents.at(-1).update({ flavor: "Redrawn" }));
  await expect(card(gm)).toContainText("Redrawn");
  await expect(tn).toBeFocused();
  await gm.keyboard.type("5");
  await expect(card(gm)).toContainText("against 25");
});

test("Five minutes pass twice is ten minutes, a doubled Next day is one, and the label follows the lapse", async () => {
  const room = await openRoom(gm);
  const controls = gm.locator("#scene-controls");
  await doubleClick(button(room, "Five minutes pass"));
  await button(room, "Five minutes pass").dblclick();
  await expect(gm.locator("#clock")).toHaveText("Day 1, 19:20:00");
  for (const place of [room, controls]) await doubleClick(button(place, "Next day"));
  await expect(gm.locator("#clock")).toHaveText("Day 3, 19:20:00");
  await setting(gm, "lapseSeconds", 3600);
  for (const place of [room, controls]) await button(place, "Let 1 hour pass").click();
  await expect(gm.locator("#clock")).toHaveText("Day 3, 21:20:00");
});

for (const [which, place] of [
  ["newest", 0],
  ["oldest", -1],
]) {
  test(`a reason on the ${which} line of a full page of history is typed on while a roll lands`, async ({ table }) => {
    const player = await table.join("Player1");
    for (let turn = 0; turn < 20; turn++) await api(gm, "set", MARTA, "Aria", turn % 2 ? "neutral" : "negative");
    const window = await openPerson(await openSheet(gm, MARTA), "History");
    await window.getByLabel("Reason for").nth(place).click();
    await gm.keyboard.type("He owes");
    await dice(player, [9, 9]);
    await api(player, "check", MARTA, "Aria", { skill: "diplomacy" });
    await expect(card(gm)).toContainText("Success");
    await gm.keyboard.type(" her money");
    await expect(window.locator(":focus")).toHaveValue("He owes her money");
    await expectStanding(gm, MARTA, "Aria", { permanent: "neutral", temporary: "positive" });
  });
}

test("a refused command stays in the chat box, and one that works does not", async () => {
  await say(gm, "/social diplomacy vs Nobody");
  await told(gm, "Nobody");
  await expect(gm.locator("#chat-message")).toHaveValue("/social diplomacy vs Nobody");
  await say(gm, "/affinity friendly Marta");
  await expectStanding(gm, MARTA, "Aria", { degree: "friendly" });
  await expect(gm.locator("#chat-message")).toHaveValue("");
});

test("the Chemistry dialog keeps a command's dice, and a choice when Someone else is cancelled", async () => {
  await say(gm, "/chemistry Silas +2");
  const dialog = windowOf(gm, "chemistry");
  await dialog.getByLabel("Toward").selectOption("Aria");
  await expect(dialog).toContainText("10d6");
  await dialog.getByLabel("Toward").selectOption("Someone else…");
  await button(windowOf(gm, "picker"), "Close window").click();
  await expect(dialog.getByLabel("Toward").locator(":checked")).toHaveText("Aria");
  await dialog.getByLabel("Toward").press("ArrowDown");
  await gm.keyboard.press("Enter");
  await expectStanding(gm, "Silas the Fence", "Bar Guard", { chemistry: expect.any(Number) });
});

test("the check dialog makes a speech to all who are targeted", async () => {
  await target(gm, MARTA);
  await target(gm, "Old Brannoc", { shift: true });
  await say(gm, "/social");
  await windowOf(gm, "check").getByLabel("Who rolls").selectOption("Aria");
  await dice(gm, [9, 9]);
  await button(windowOf(gm, "check"), /Roll$/).click();
  await expect(card(gm)).toContainText("Succeeded with 2 of 2");
});
