import { dice, drag, entry, expect, openSheet, test, token } from "./table.js";
import {
  addCharacters,
  advance,
  api,
  button,
  card,
  edit,
  editor,
  expectStanding,
  face,
  MARTA,
  personWindow,
  setting,
  shown,
  step,
  told,
  windowOf,
} from "./ui.js";

let gm, sheet;
test.beforeEach(async ({ table }) => {
  gm = await table.join();
  sheet = await openSheet(gm, MARTA);
});

const boxesOf = (controls) => controls.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));

test("one click sets a degree, for good or for a while, and follow-ups appear only when they apply", async () => {
  const aria = await edit(sheet, "Aria");
  await expect(button(aria, /Make permanent|End conversation|Out of sight|Reveal/)).toHaveCount(0);
  await step(aria, "Dislike").click();
  await expect(aria).toContainText(/Nasty on purpose.*A roll of 18 or more moves it. Requests are harder./s);
  await step(aria, "Helpful").click({ modifiers: ["Shift"] });
  await expectStanding(gm, MARTA, "Aria", { permanent: "dislike", temporary: "helpful" });
  await expect(aria.getByRole("status")).toHaveText("Marta the Innkeeper is Helpful toward Aria");
  await button(aria, "Make permanent").click();
  await expectStanding(gm, MARTA, "Aria", { permanent: "helpful", temporary: null });

  await step(aria, "Temporary").check();
  await step(aria, "Hostile").click();
  await expectStanding(gm, MARTA, "Aria", { permanent: "helpful", temporary: "hostile" });
  await button(aria, "End conversation").click();
  await expect(shown(sheet, "Aria")).toHaveText("Helpful");
});

test("a step says where it leads: from the permanent degree, or from the one in force if it is temporary", async () => {
  await api(gm, "set", MARTA, "Aria", "helpful", { temporary: true });
  const aria = await edit(sheet, "Aria");
  await expect(button(aria, "One step down")).toHaveText("Negative, for good");
  await step(aria, "Temporary").check();
  await button(aria, "One step up, to Devoted").click();
  await expectStanding(gm, MARTA, "Aria", { permanent: "neutral", temporary: "devoted" });
  await expect(button(aria, "One step up")).toBeDisabled();
  await step(aria, "Permanent").check();
  await button(aria, "One step down, to Negative").click();
  await expectStanding(gm, MARTA, "Aria", { permanent: "negative", temporary: null });
});

test("Temporary is honoured by a drag, and refuses 3d6", async () => {
  const aria = await edit(sheet, "Aria");
  await step(aria, "Temporary").check();
  await button(aria, "Roll 3d6").click();
  await told(gm, "That cannot be temporary");
  await drag(gm, step(aria, "Hostile"), face(sheet, "Cass"));
  await expectStanding(gm, MARTA, "Cass", { permanent: "neutral", temporary: "hostile" });
});

test("once a degree is dragged out of it, what it covers can be dropped on", async () => {
  const cass = await edit(sheet, "Cass");
  const { x, y, width, height } = await entry(gm, "Silas the Fence").boundingBox();
  const beforeDrop = () => gm.mouse.move(x + width / 2, y + height / 2, { steps: 5 });
  await drag(gm, step(cass, "Hostile"), gm.locator("h1"), { beforeDrop });
  await expectStanding(gm, "Silas the Fence", "Aria", { degree: "hostile" });
  await expect(cass).toHaveCSS("opacity", "1");
});

test("a degree that the arrow keys have reached is stored once, before whatever is done next", async () => {
  const aria = await edit(sheet, "Aria");
  for (const key of ["ArrowLeft", "ArrowLeft"]) await gm.keyboard.press(key);
  await step(aria, "Temporary").click();
  await expectStanding(gm, MARTA, "Aria", { permanent: "dislike", temporary: null });
});

test("the party's Undo leaves the other NPCs of an import, and says so", async () => {
  await api(gm, "importData", `NPC,Aria\n${MARTA},devoted\nOld Brannoc,devoted`);
  await button(sheet, "Whole party").click();
  const undo = button(editor(gm), "Undo: Import");
  await expect(undo).toHaveAttribute("title", /It changed more than this, and the rest stays/);
  await undo.click();
  await expect(shown(sheet, "Aria")).toHaveText("Neutral");
  await expectStanding(gm, "Old Brannoc", "Aria", { degree: "devoted" });
  await step(editor(gm), "Hostile").click();
  await expect(button(editor(gm), "Undo: Set by the GM")).toBeVisible();
});

test("it moves up rather than be cut off, when it outgrows the room below", async () => {
  await sheet.evaluate(({ style }) => (style.top = "0"));
  await edit(sheet, "Aria");
  await dice(gm, Array(10).fill(1));
  for (let lies = 0; lies < 5; lies++) await api(gm, "check", MARTA, "Aria", { skill: "deception" });
  await expect(button(editor(gm), "Reveal").nth(4)).toBeInViewport({ ratio: 1 });
});

test("a step for the whole party moves each from where they stand, with one Undo", async () => {
  await api(gm, "set", MARTA, "Aria", "devoted");
  await api(gm, "set", MARTA, "Borin", "hostile");
  await button(sheet, "Whole party").click();
  await button(editor(gm), "One step up").click();
  await expect(sheet.locator(".aff-degree")).toHaveText(["Devoted", "Dislike", "Positive"]);
  await button(editor(gm), "Undo").click();
  await expect(sheet.locator(".aff-degree")).toHaveText(["Devoted", "Hostile", "Neutral"]);
});

test("no control moves when the degree changes, or when follow-ups appear", async () => {
  const borin = await edit(sheet, "Borin");
  const controls = borin.locator(":is(input, button):not(.aff-follow-up *, .aff-slots *)");
  const before = await boxesOf(controls);
  await step(borin, "Positive").click();
  await dice(gm, [10, 10, 10, 10]);
  for (const skill of ["deception", "intimidation"]) await api(gm, "check", MARTA, "Borin", { skill });
  await expect(button(borin, "Out of sight")).toBeVisible();
  expect(await boxesOf(controls)).toEqual(before);
});

test("it closes on its own face, on Escape, on a click elsewhere, and with its sheet", async () => {
  for (const close of [
    () => face(sheet, "Aria").click(),
    () => gm.keyboard.press("Escape"),
    () => gm.locator("h1").click(),
    () => gm.evaluate((name) => game.actors.getName(name).sheet.close(), MARTA),
  ]) {
    await edit(sheet, "Aria");
    await expect(face(sheet, "Aria")).toHaveAttribute("aria-expanded", "true");
    await close();
    await expect(editor(gm)).toHaveCount(0);
  }
});

test("Tab goes round inside it", async () => {
  const aria = await edit(sheet, "Aria");
  const last = aria.getByLabel("Tell a falsehood");
  await last.press("Tab");
  await expect(button(aria, "Copy for a journal")).toBeFocused();
  await gm.keyboard.press("Shift+Tab");
  await expect(last).toBeFocused();
});

test("it is whole and on screen, from a sheet in any corner and from the HUD of a long name", async () => {
  async function expectWhole() {
    await expect(editor(gm)).toBeInViewport({ ratio: 1 });
    const unreachable = await editor(gm)
      .locator("button, input")
      .evaluateAll(
        (all) =>
          all.filter((each) => {
            const { x, y, width, height } = each.getBoundingClientRect();
            return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
          }).length,
      );
    expect(unreachable).toBe(0);
  }
  await addCharacters(gm, ["Dara", "Emrys of the Long and Winding Road, Heir to the Seven Valleys", "Fen"]);
  for (const position of [
    { left: 880, top: 420 },
    { left: 0, top: 420 },
    { left: 880, top: 0 },
  ]) {
    await sheet.evaluate(
      ({ style }, { left, top }) => Object.assign(style, { left: `${left}px`, top: `${top}px` }),
      position,
    );
    await edit(sheet, position.left ? "Fen" : "Aria");
    await expectWhole();
  }
  await token(gm, "Silas the Fence").click({ button: "right" });
  await gm.locator(".npc-affinity-hud").click();
  await face(editor(gm), "Emrys of the Long and Winding Road, Heir to the Seven Valleys").click();
  await expectWhole();
});

test("it follows a sheet into a pop-out window, and opens there afterwards", async () => {
  await edit(sheet, "Aria");
  const [popup] = await Promise.all([
    gm.waitForEvent("popup"),
    gm.evaluate((name) => void game.actors.getName(name).sheet.detachWindow(), MARTA),
  ]);
  await step(editor(popup), "Helpful").click({ modifiers: ["Shift"] });
  await expect(shown(popup, "Aria")).toHaveText(/Helpful\s+5:00/);
  await button(gm, "+1 min").click();
  await expect(shown(popup, "Aria")).toHaveText(/Helpful\s+4:00/);
  await popup.keyboard.press("Escape");
  await expect(await edit(popup, "Cass")).toBeInViewport({ ratio: 1 });
  await expect(editor(gm)).toHaveCount(0);
});

test("a countdown never reads 5:01, has hours when it needs them, and runs for resentment too", async () => {
  await gm.evaluate(() => game.time.set(1000.4));
  await dice(gm, [9, 9]);
  await api(gm, "check", MARTA, "Borin", { skill: "intimidation", goal: "other" });
  await expect(shown(sheet, "Borin")).toHaveText(/Neutral\s+5:00/);
  await advance(gm, 299);
  await expect(shown(sheet, "Borin")).toHaveText(/Neutral\s+0:01/);
  await setting(gm, "lapseSeconds", 3600);
  await api(gm, "set", MARTA, "Aria", "helpful", { temporary: true });
  await expect(shown(sheet, "Aria")).toHaveText(/Helpful\s+1:00:00/);
});

test("the dialog gives the exact chance, and a lie can be labelled and revealed", async () => {
  await button(await edit(sheet, "Cass"), "Check").click();
  const dialog = windowOf(gm, "check");
  await dialog.getByLabel("Bonus").fill("0");
  await expect(dialog).toContainText("45%");
  await dialog.getByLabel("Extra favour").fill("21");
  await expect(dialog).toContainText("from -20 to 20");
  await expect(button(dialog, /Roll$/)).toBeDisabled();
  await dialog.getByLabel("Extra favour").fill("");
  await dialog.getByLabel("Skill").selectOption("Deception");
  await dialog.getByLabel("Attitude toward").selectOption("Silas the Fence");
  await expect(dialog).toContainText(/21\.5%.*someone else: 1 slight/s);
  await dice(gm, [2, 9, 4]);
  await button(dialog, /Roll$/).click();
  await expect(card(gm).locator(".aff-die.aff-out")).toHaveText("9 discarded");

  await button(await edit(sheet, "Cass"), "History").click();
  const note = personWindow(gm).getByLabel("Reason for Deception");
  await expect(personWindow(gm)).toContainText("1 January, year 0, 19:00");
  await note.fill("x".repeat(2001));
  await gm.keyboard.press("Tab");
  await told(gm, "2000 characters");
  await expect(note).toHaveValue(/^x{2001}$/);
  await note.fill("He is a duke");
  await button(personWindow(gm), "Close window").click();
  await expect(await edit(sheet, "Cass")).toContainText("He is a duke");
  await button(editor(gm), "Reveal").click();
  await told(gm, "has found out a lie, and is now permanently Negative toward Cass");
  await expectStanding(gm, MARTA, "Cass", { permanent: "negative", lies: 0 });
});
