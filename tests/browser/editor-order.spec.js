// The editor's controls, used in orders other than the planned one. None may look chosen and do nothing, or act on
// something other than what it stands beside.
import { chooseInMenu, chooseTemporary, lasts } from "./editor.js";
import { dice, drag, expect, openSheet, reload, settled, test, token } from "./table.js";
import {
  advance,
  api,
  button,
  edit,
  editor,
  expectStanding,
  face,
  MARTA,
  openPerson,
  openTab,
  personWindow,
  step,
} from "./ui.js";

const SILAS = "Silas the Fence";
const DAY = 86_400;

let gm, sheet;
test.beforeEach(async ({ table }) => {
  gm = await table.join();
  sheet = await openSheet(gm, MARTA);
});

const because = () => editor(gm).getByRole("textbox", { name: "Reason" });
const label = () => editor(gm).getByRole("textbox", { name: "Label" });

/** Lists the reasons in force, as in "Marta the Innkeeper, Aria, hostile: an insult". */
const reasons = () =>
  gm.evaluate(async () =>
    (await game.modules.get("npc-affinity").api.log())
      .filter(({ reason, undone }) => reason && !undone)
      .map(
        ({ npc, subject, to, reason }) => `${fromUuidSync(npc).name}, ${fromUuidSync(subject).name}, ${to}: ${reason}`,
      )
      .sort(),
  );
const expectReasons = (...lines) => expect.poll(reasons).toEqual(lines);

async function expectTimeLeft(subject, seconds, npc = MARTA) {
  const now = await gm.evaluate(() => game.time.worldTime);
  await expectStanding(gm, npc, subject, { revertsAt: now + seconds });
}

async function openHud() {
  await gm.evaluate((name) => game.actors.getName(name).sheet.close(), MARTA);
  await token(gm, MARTA).click({ button: "right" });
  await gm.locator(".npc-affinity-hud").click();
  return editor(gm);
}

test.describe("a reason", () => {
  const importCast = () =>
    api(gm, "importData", `NPC,Aria,Borin\n${MARTA},friendly,friendly\n${SILAS},hostile,hostile`);

  test("after an import is that relation's alone, in the editor and in History", async () => {
    await importCast();
    await edit(sheet, "Aria");
    await expect(because()).toHaveAccessibleDescription(/Enter adds it to Friendly toward Aria \(Import\)/);
    await because().fill("a song");
    await gm.keyboard.press("Enter");
    await expectReasons(`${MARTA}, Aria, friendly: a song`);
    await expect(because()).toHaveAccessibleDescription("It will go with your next change toward Aria.");

    await chooseInMenu(await edit(sheet, "Borin"), "History");
    await personWindow(gm).getByLabel("Reason for Import").fill("good tips");
    await gm.keyboard.press("Enter");
    await expectReasons(`${MARTA}, Aria, friendly: a song`, `${MARTA}, Borin, friendly: good tips`);
    await button(personWindow(gm), "Undo: Reason").click();
    await expectReasons(`${MARTA}, Aria, friendly: a song`);
    const board = await openTab(gm, "Chronicle");
    await board.getByRole("checkbox", { name: /^Show (prep|bookkeeping)/ }).check();
    await board.locator(".aff-unfold").first().click();
    await expect(board).toContainText(`${MARTA} toward Aria: “a song”.`);
  });

  test("that others share is marked so in History", async () => {
    await button(sheet, "Whole party").click();
    await because().fill("a brawl");
    await step(editor(gm), "Hostile").click();
    await chooseInMenu(await edit(sheet, "Borin"), "History");
    await expect(personWindow(gm).getByRole("img", { name: /edits it for all of them/ })).toBeVisible();
  });

  test("stays with its relation when the HUD's editor turns to someone else", async () => {
    const hud = await openHud();
    await face(hud, "Aria").click();
    await because().fill("for Aria");
    await face(hud, "Borin").click();
    await expect(because()).toHaveValue("");
    await step(hud, "Hostile").click();
    await because().fill("for Borin");
    await face(hud, "Aria").click();
    await expect(because()).toHaveValue("for Aria");
    await drag(gm, step(hud, "Devoted"), face(hud, "Cass"));
    await expectStanding(gm, MARTA, "Cass", { degree: "devoted" });
    await step(hud, "Friendly").click();
    await expectReasons(`${MARTA}, Aria, friendly: for Aria`, `${MARTA}, Borin, hostile: for Borin`);
  });

  test("for one of the party is not given to the others, who changed with them", async () => {
    const hud = await openHud();
    await step(hud, "Hostile").click();
    await face(hud, "Cass").click();
    await because().fill("Cass started it");
    await gm.keyboard.press("Enter");
    await expectReasons(`${MARTA}, Cass, hostile: Cass started it`);
  });

  test("for one of the party stays theirs alone when the party's change is made temporary", async () => {
    const hud = await openHud();
    await step(hud, "Hostile").click();
    await face(hud, "Cass").click();
    await because().fill("Cass started it");
    await gm.keyboard.press("Enter");
    await face(hud, "Whole party").click();
    await expect(because()).toHaveAccessibleDescription(/Enter adds it to Hostile toward the party/);
    await chooseTemporary(editor(gm), "A day");
    await button(hud, "Make it temporary").click();
    await expectTimeLeft("Aria", DAY);
    await expectReasons(`${MARTA}, Cass, hostile: Cass started it`);
  });

  test("goes with a degree that is dragged onto its own relation, and onto no other", async () => {
    await api(gm, "set", MARTA, "Aria", "positive");
    const aria = await edit(sheet, "Aria");
    await because().fill("a song");
    await drag(gm, step(aria, "Hostile"), face(sheet, "Cass"));
    await expectStanding(gm, MARTA, "Cass", { degree: "hostile" });
    await drag(gm, step(aria, "Devoted"), face(sheet, "Aria"));
    await expectReasons(`${MARTA}, Aria, devoted: a song`);
    await expect(because()).toHaveValue("");
  });

  test("that is still in its field is there after a reload, until it is used", async () => {
    await step(await edit(sheet, "Aria"), "Hostile").click();
    await because().fill("an insult");
    await settled(gm);
    await reload(gm);
    await edit(await openSheet(gm, MARTA), "Aria");
    await expect(because()).toHaveValue("an insult");
    await because().press("Enter");
    await expectReasons(`${MARTA}, Aria, hostile: an insult`);
    await reload(gm);
    await edit(await openSheet(gm, MARTA), "Aria");
    await expect(because()).toHaveValue("");
  });

  test("joins the click before it on a slow connection, and only one click after it", async () => {
    await api(gm, "set", MARTA, "Aria", "positive");
    const aria = await edit(sheet, "Aria");
    await gm.evaluate(() => sandbox.holdWrites());
    await step(aria, "Hostile").click();
    await gm.keyboard.type("an insult");
    await gm.keyboard.press("Enter");
    await because().fill("an apology");
    for (const degree of ["Friendly", "Helpful"]) await step(aria, degree).click();
    await gm.evaluate(() => sandbox.releaseWrites());
    await expectStanding(gm, MARTA, "Aria", { degree: "helpful" });
    await expectReasons(`${MARTA}, Aria, friendly: an apology`, `${MARTA}, Aria, hostile: an insult`);
  });

  test("that is typed straight after the arrow keys is stored whole", async () => {
    await edit(sheet, "Aria");
    await gm.keyboard.press("ArrowLeft");
    await gm.keyboard.type("spilt the ale", { delay: 60 });
    await gm.keyboard.press("Escape");
    await expectReasons(`${MARTA}, Aria, negative: spilt the ale`);
  });
});

test.describe("a tie", () => {
  let tie;
  test.beforeEach(async () => {
    await api(gm, "set", MARTA, SILAS, "neutral");
    tie = await edit(sheet, SILAS);
  });
  const expectBothEnds = async (there, back) => {
    await expectStanding(gm, MARTA, SILAS, { degree: there });
    await expectStanding(gm, SILAS, MARTA, { degree: back });
  };

  test("is made mutual by Both ways after the degree, with its label and its reason, until that is unticked", async () => {
    await step(tie, "Hostile").click();
    await label().fill("rival");
    await tie.getByLabel("Both ways").check();
    await expectBothEnds("hostile", "hostile");
    await expect(tie).toContainText(/Silas the Fence, in return\s*Hostile/);
    await tie.getByLabel("Both ways").uncheck();
    await expectBothEnds("hostile", "neutral");
    await tie.getByLabel("Both ways").check();
    await because().fill("a feud");
    await gm.keyboard.press("Enter");
    await expectReasons(`${MARTA}, ${SILAS}, hostile: a feud`, `${SILAS}, ${MARTA}, hostile: a feud`);
    await gm.keyboard.press("Escape");
    await edit(await openSheet(gm, SILAS), MARTA);
    await expect(label()).toHaveValue("rival");
  });

  test("is undone, redone, rolled and ended at both ends while Both ways is ticked", async () => {
    await tie.getByLabel("Both ways").check();
    await step(tie, "Devoted").click();
    await expectBothEnds("devoted", "devoted");
    await button(tie, /^Undo/).click();
    await expectBothEnds("neutral", "neutral");
    await button(tie, "Redo").click();
    await expectBothEnds("devoted", "devoted");
    await dice(gm, [1, 1, 1]);
    await chooseInMenu(tie, "Random attitude");
    await expectBothEnds("hostile", "hostile");
    await step(tie, "Friendly").click({ modifiers: ["Shift"] });
    await expectBothEnds("friendly", "friendly");
    await button(tie, "End conversation").click();
    await expectBothEnds("hostile", "hostile");
  });

  for (const bothWays of [false, true]) {
    test(`has Undo take back a label that is still in its field${bothWays ? ", both ways" : ""}`, async () => {
      await tie.getByLabel("Both ways").setChecked(bothWays);
      await step(tie, "Hostile").click();
      await label().fill("rival");
      await button(tie, /^Undo/).click();
      await expect(label()).toHaveValue("");
      await expectBothEnds("hostile", bothWays ? "hostile" : "neutral");
      await button(tie, "Redo").click();
      await expect(label()).toHaveValue("rival");
    });
  }

  for (const [how, close] of [
    ["Escape", () => gm.keyboard.press("Escape")],
    ["a click elsewhere", () => gm.locator("h1").click()],
  ]) {
    test(`keeps a label that is still in its field at ${how}`, async () => {
      await label().fill("owes money");
      await close();
      await settled(gm);
      await edit(sheet, SILAS);
      await expect(label()).toHaveValue("owes money");
    });
  }
});

test.describe("a duration", () => {
  test("is carried by a dragged degree, and by a copied attitude", async () => {
    const aria = await edit(sheet, "Aria");
    await chooseTemporary(editor(gm), "A week");
    const beforeDrop = () => expect(gm.locator(".npc-affinity-hint")).toContainText("toward Cass, for a week");
    await drag(gm, step(aria, "Hostile"), face(sheet, "Cass"), { beforeDrop });
    await expectTimeLeft("Cass", 7 * DAY);
    await gm.keyboard.press("Escape");
    await advance(gm, DAY);
    await drag(gm, face(sheet, "Cass"), face(sheet, "Borin"));
    await expectTimeLeft("Borin", 6 * DAY);
  });

  test("that is running is shown, is kept by a step, and can be cut short", async () => {
    await api(gm, "set", MARTA, "Aria", "friendly", { seconds: DAY });
    await advance(gm, 3600);
    const aria = await edit(sheet, "Aria");
    await chooseTemporary(aria, "Time left");
    await expect(lasts(aria).locator(":checked")).toHaveText("Time left");
    await step(aria, "Helpful").click();
    await expectStanding(gm, MARTA, "Aria", { temporary: "helpful" });
    await expectTimeLeft("Aria", DAY - 3600);
    await chooseTemporary(editor(gm), "5 minutes");
    await expectTimeLeft("Aria", 300);
  });

  test("that is chosen after a permanent click offers to make that temporary, with its reason", async () => {
    const aria = await edit(sheet, "Aria");
    await because().fill("a bad meal");
    await step(aria, "Hostile").click();
    await chooseTemporary(editor(gm), "A day");
    await expect(aria).toContainText("Hostile was set permanently.");
    await button(aria, "Make it temporary").click();
    await expectStanding(gm, MARTA, "Aria", { permanent: "neutral", temporary: "hostile" });
    await expectTimeLeft("Aria", DAY);
    await expectReasons(`${MARTA}, Aria, hostile: a bad meal`);
    await button(aria, "Make permanent").click();
    await expectStanding(gm, MARTA, "Aria", { permanent: "hostile" });
    await expect(button(aria, "Make it temporary")).toHaveCount(0);
  });

  test("leaves End conversation nothing to offer", async () => {
    await api(gm, "set", MARTA, "Aria", "friendly", { seconds: DAY });
    const window = await openPerson(sheet);
    await expect(button(window, "End conversation")).toBeDisabled();
  });
});

test("End conversation toward one character leaves another's threat waiting", async () => {
  await dice(gm, [9, 9]);
  await api(gm, "check", MARTA, "Borin", { skill: "intimidation" });
  await api(gm, "set", MARTA, "Aria", "friendly", { temporary: true });
  await button(await edit(sheet, "Aria"), "End conversation").click();
  await expectStanding(gm, MARTA, "Aria", { degree: "neutral" });
  await expectStanding(gm, MARTA, "Borin", { permanent: "neutral", temporary: "helpful", resentful: true });
});
