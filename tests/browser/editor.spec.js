import { chooseInMenu, choosePermanent, chooseTemporary, lasts, menuButton, menuItem, tellAs } from "./editor.js";
import { dice, drag, entry, expect, openSheet, settled, test, token } from "./table.js";
import {
  addCharacters,
  addFaction,
  advance,
  api,
  button,
  card,
  edit,
  editor,
  expectStanding,
  face,
  factionPage,
  MARTA,
  openPerson,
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

test("one click sets a degree, permanent or temporary, and follow-ups appear only when they apply", async () => {
  const aria = await edit(sheet, "Aria");
  await expect(button(aria, /Make permanent|End conversation|Out of sight|Found out/)).toHaveCount(0);
  await step(aria, "Dislike").click();
  await expect(aria).toContainText(/Nasty on purpose.*A check to improve it needs 18. Requests are harder./s);
  await step(aria, "Helpful").click({ modifiers: ["Shift"] });
  await expectStanding(gm, MARTA, "Aria", { permanent: "dislike", temporary: "helpful" });
  await expect(aria.getByRole("status")).toHaveText("Marta the Innkeeper is Helpful toward Aria");
  await button(aria, "Make permanent").click();
  await expectStanding(gm, MARTA, "Aria", { permanent: "helpful", temporary: null });

  await chooseTemporary(aria);
  await step(aria, "Hostile").click();
  await expectStanding(gm, MARTA, "Aria", { permanent: "helpful", temporary: "hostile" });
  await button(aria, "End conversation").click();
  await expect(shown(sheet, "Aria")).toHaveText("Helpful");
});

test("a step for the party starts from the permanent attitudes, or from those in force if it is temporary", async () => {
  for (const name of ["Aria", "Borin", "Cass"]) await api(gm, "set", MARTA, name, "helpful", { temporary: true });
  await button(sheet, "Whole party").click();
  await chooseTemporary(editor(gm));
  await chooseInMenu(editor(gm), "One step up");
  await expectStanding(gm, MARTA, "Aria", { permanent: "neutral", temporary: "devoted" });
  await menuButton(editor(gm)).click();
  await expect(menuItem(editor(gm), "One step up")).toBeDisabled();
  await gm.keyboard.press("Escape");
  await choosePermanent(editor(gm));
  await chooseInMenu(editor(gm), "One step down");
  await expectStanding(gm, MARTA, "Aria", { permanent: "negative", temporary: null });
});

test("a reason shows its steps for one character, and none for the party, whose members may have moved differently", async () => {
  await api(gm, "set", MARTA, "Aria", "friendly", { reason: "Paid the bill" });
  await expect((await edit(sheet, "Aria")).getByRole("listitem")).toHaveText([/\+2\s*Paid the bill/]);
  await gm.keyboard.press("Escape");
  await button(sheet, "Whole party").click();
  await expect(editor(gm).getByRole("listitem")).toHaveText(["Paid the bill"]);
});

test("beside the whole party, Undo names the one character whom a check was toward", async () => {
  await dice(gm, [10, 9]);
  await api(gm, "check", MARTA, "Borin", { skill: "diplomacy" });
  await button(sheet, "Whole party").click();
  await expect(button(editor(gm), /^Undo/)).toHaveText("Undo: Diplomacy, toward Borin");
});

test("two clicks on a sheet change an attitude", async () => {
  await face(sheet, "Aria").click();
  await step(editor(gm), "Friendly").click();
  await expectStanding(gm, MARTA, "Aria", { permanent: "friendly" });
});

for (const [rules, options, rolls] of [
  ["Unbound", {}, ["Check", "Random attitude", "Chemistry"]],
  ["D&D", { system: "dnd5e" }, ["Check"]],
]) {
  test(`at rest it has the scale and at most eight other controls, in ${rules}`, async ({ table }) => {
    table.world = `${table.world}-rules`;
    const page = await table.join("Gamemaster", options);
    if (options.system) await setting(page, "ruleSet", "dnd2024");
    /** Gives the relation a change to undo and a reason to list, and then counts all that can be clicked or focused. */
    async function expectFewControls(panel) {
      await panel.getByRole("textbox", { name: "Reason" }).fill("an old feud");
      await step(panel, "Hostile").click();
      await expect(panel.getByRole("listitem")).toContainText(["an old feud"]);
      await expect(button(panel, /^Undo/)).toBeEnabled();
      const controls = panel.locator(":is(a, button, input, select, textarea, summary, [tabindex]):visible");
      expect((await controls.count()) - (await panel.locator(".aff-scale input").count())).toBeLessThanOrEqual(8);
      // The editor opens on the scale, so Tab is back there after at most eight other stops.
      await step(panel, "Hostile").focus();
      let stops = 0;
      do await page.keyboard.press("Tab");
      while (!(await panel.locator(".aff-scale :focus").count()) && ++stops < 20);
      expect(stops).toBeGreaterThan(3);
      expect(stops).toBeLessThanOrEqual(8);
    }
    await api(page, "set", MARTA, "Silas the Fence", "friendly");
    const marta = await openSheet(page, MARTA);
    await expectFewControls(await edit(marta, "Aria"));
    await expect(editor(page).locator(".aff-foot > button")).toHaveText(rolls);
    await menuButton(editor(page)).click();
    await expect(menuItem(editor(page), /Random attitude|Chemistry/)).toHaveCount(3 - rolls.length);
    await page.keyboard.press("Escape");
    await expectFewControls(await edit(marta, "Silas the Fence"));
    await page.keyboard.press("Escape");
    await api(page, "wearAlias", "Borin", "Brother Odo");
    const to = await page.evaluate((name) => game.actors.getName(name).uuid, MARTA);
    await api(page, "addPromise", { from: "party", to, text: "Find her brother" });
    for (const name of ["Borin as Brother Odo", "Borin"]) {
      await expectFewControls(await edit(marta, name));
      await expect(editor(page)).toContainText(/Brother Odo.*Find her brother/s);
      await page.keyboard.press("Escape");
    }
    await expectFewControls(await edit(await openPerson(marta), "Default attitude"));
    await page.keyboard.press("Escape");
    await addFaction(page, "Guild");
    const guild = await factionPage(page, "Guild");
    await button(guild, "Each character").click();
    await expectFewControls(await edit(guild, "Aria"));
  });
}

test("the scale names the step under the pointer or the focus, and every step if there are up to five", async () => {
  const aria = await edit(sheet, "Aria");
  const words = aria.locator(".aff-step-word:visible");
  await expect(words).toHaveText(["Neutral"]);
  await gm.keyboard.press("ArrowRight");
  await expect(words).toHaveText(["Positive"]);
  await step(aria, "Enraged").hover();
  await expect(words).toHaveText(["Enraged"]);
  await setting(gm, "ruleSet", "pf2e");
  await expect(words).toHaveText(["Hostile", "Unfriendly", "Indifferent", "Friendly", "Helpful"]);
});

test("the usual length of a temporary attitude is named, and choosing it changes nothing", async () => {
  await api(gm, "set", MARTA, "Aria", "helpful", { temporary: true });
  await advance(gm, 60);
  const aria = await edit(sheet, "Aria");
  await chooseTemporary(aria, "5 minutes");
  await settled(gm);
  expect(await api(gm, "log")).toHaveLength(1);
  await expect(shown(sheet, "Aria")).toHaveText(/Helpful\s+4:00/);
  await setting(gm, "lapseSeconds", 90);
  await expect(lasts(aria).locator(":checked")).toHaveText("90 seconds");
});

test("its menu works by keyboard, and Escape closes the menu before the editor", async () => {
  const aria = await edit(sheet, "Aria");
  const menu = aria.getByRole("menu");
  await menuButton(aria).press("ArrowDown");
  await expect(menuItem(aria, "New promise")).toBeFocused();
  for (const [key, name] of [
    ["ArrowUp", "Copy for a journal"],
    ["ArrowDown", "New promise"],
    ["End", "Copy for a journal"],
    ["ArrowUp", "Open Aria"],
  ]) {
    await gm.keyboard.press(key);
    await expect(menuItem(aria, name)).toBeFocused();
  }
  const box = await menu.boundingBox();
  await api(gm, "set", MARTA, "Aria", "hostile");
  await expect(step(aria, "Hostile")).toBeChecked();
  expect(await menu.boundingBox()).toEqual(box);
  await gm.keyboard.press("Escape");
  await expect(menu).toBeHidden();
  await expect(menuButton(aria)).toBeFocused();
  await expect(menuButton(aria)).toHaveAttribute("aria-expanded", "false");

  await gm.keyboard.press("Enter");
  await gm.keyboard.press("Tab");
  await expect(menu).toBeHidden();
  await expect(button(aria, "Close")).toBeFocused();
  await menuButton(aria).press("Space");
  for (const key of ["End", "ArrowUp", "ArrowUp", "Enter"]) await gm.keyboard.press(key);
  await expect(personWindow(gm)).toContainText(MARTA);
  await expect(aria).toHaveCount(0);
});

test("its menu opens once on a double click, and closes on its button and on a click elsewhere", async () => {
  const aria = await edit(sheet, "Aria");
  const menu = aria.getByRole("menu");
  await menuButton(aria).dblclick();
  await expect(menu).toBeInViewport({ ratio: 1 });
  await menuButton(aria).click();
  await expect(menu).toBeHidden();
  await menuButton(aria).click();
  await aria.locator(".aff-portrait").first().click();
  await expect(menu).toBeHidden();
  await menuButton(aria).click();
  await gm.locator("h1").click();
  await expect(aria).toHaveCount(0);
});

test("its menu tells the player the truth or a falsehood, and shares a reason", async () => {
  await api(gm, "set", MARTA, "Aria", "dislike", { reason: "an old debt" });
  const aria = await edit(sheet, "Aria");
  await chooseInMenu(aria, "Tell the player");
  await expect(aria).toContainText(/Aria believes\s*Dislike/);
  await tellAs(aria, "Aria", "Falsely: Devoted");
  await expect(aria).toContainText(/Aria wrongly believes\s*Devoted/);
  const isShared = aria.getByRole("img", { name: "The party knows this reason" });
  await chooseInMenu(aria, "Share “an old debt”");
  await expect(isShared).toBeVisible();
  await chooseInMenu(aria, "Stop sharing “an old debt”");
  await expect(isShared).toHaveCount(0);
});

test("Temporary is honoured by a drag, and refuses a random attitude", async () => {
  const aria = await edit(sheet, "Aria");
  await chooseTemporary(aria);
  await button(aria, "Random attitude").click();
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
  await lasts(aria).focus();
  await chooseTemporary(aria);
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
  await expect(button(editor(gm), "Found out").nth(4)).toBeInViewport({ ratio: 1 });
});

test("a step for the whole party moves each from where they stand, with one Undo", async () => {
  await api(gm, "set", MARTA, "Aria", "devoted");
  await api(gm, "set", MARTA, "Borin", "hostile");
  await button(sheet, "Whole party").click();
  await chooseInMenu(editor(gm), "One step up");
  await expect(sheet.locator(".aff-degree")).toHaveText(["Devoted", "Dislike", "Positive"]);
  await button(editor(gm), "Undo").click();
  await expect(sheet.locator(".aff-degree")).toHaveText(["Devoted", "Hostile", "Neutral"]);
});

test("no control moves when the degree changes, or when follow-ups appear", async () => {
  const borin = await edit(sheet, "Borin");
  const controls = borin.locator(":is(input, button, select):not(.aff-open *):visible");
  const before = await boxesOf(controls);
  await step(borin, "Positive").click();
  await chooseTemporary(borin);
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
  const last = button(aria, "Chemistry");
  await last.press("Tab");
  await expect(menuButton(aria)).toBeFocused();
  await gm.keyboard.press("Shift+Tab");
  await expect(last).toBeFocused();
});

test("it is whole and on screen, from a sheet in any corner and from the HUD of a long name", async () => {
  async function expectWhole() {
    await expect(editor(gm)).toBeInViewport({ ratio: 1 });
    const unreachable = await editor(gm)
      .locator(":is(button, input):visible")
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
  await dialog.getByLabel("Favour dice").fill("21");
  await expect(dialog).toContainText("from -20 to 20");
  await expect(button(dialog, /Roll$/)).toBeDisabled();
  await dialog.getByLabel("Favour dice").fill("");
  await dialog.getByLabel("Skill").selectOption("Deception");
  await dialog.getByLabel("Attitude toward").selectOption("Silas the Fence");
  await expect(dialog).toContainText(/21\.5%.*someone else: 1 slight/s);
  await dice(gm, [2, 9, 4]);
  await button(dialog, /Roll$/).click();
  await expect(card(gm).locator(".aff-die.aff-out")).toHaveText("9 discarded");

  await chooseInMenu(await edit(sheet, "Cass"), "History");
  const note = personWindow(gm).getByLabel("Reason for Deception");
  await expect(personWindow(gm)).toContainText("1 January, year 0, 19:00");
  await note.fill("x".repeat(2001));
  await gm.keyboard.press("Tab");
  await told(gm, "2000 characters");
  await expect(note).toHaveValue(/^x{2001}$/);
  await note.fill("He is a duke");
  await button(personWindow(gm), "Close window").click();
  await expect(await edit(sheet, "Cass")).toContainText("He is a duke");
  await button(editor(gm), "Found out").click();
  await told(gm, "has found out a lie, and is now permanently Negative toward Cass");
  await expectStanding(gm, MARTA, "Cass", { permanent: "negative", lies: 0 });
});
