// The board, the room, the dialogs and the macros, used in orders other than the planned one.
import { dice, drag, expect, messages, openSheet, say, settled, test } from "./table.js";
import {
  api,
  button,
  edit,
  editor,
  expectStanding,
  face,
  factionPage,
  MARTA,
  openGrid,
  openRoom,
  setting,
  step,
  told,
  windowOf,
} from "./ui.js";

const [SILAS, BRANNOC] = ["Silas the Fence", "Old Brannoc"];

let gm;
test.beforeEach(async ({ table }) => (gm = await table.join()));

const macro = (name) => button(gm.locator("#hotbar"), name);
const clock = () => gm.locator("#clock");

/** The Guild's page, with a face for each character. */
async function guildByCharacter() {
  const page = await factionPage(gm, "Guild");
  await button(page, "Each character").click();
  return page;
}

test("a double click on a macro acts once, two clicks act twice, and each day can be taken back", async () => {
  const room = await openRoom(gm);
  await macro("Next day").dblclick({ delay: 80 });
  await settled(gm);
  await expect(clock()).toHaveText("Day 2, 19:00:00");
  await macro("Next day").click();
  await expect(clock()).toHaveText("Day 3, 19:00:00");
  await setting(gm, "lapseSeconds", 600);
  await macro("Wait for the lapse").dblclick();
  await expect(clock()).toHaveText("Day 3, 19:20:00");
  for (const time of ["Day 3, 19:10:00", "Day 3, 19:00:00", "Day 2, 19:00:00", "Day 1, 19:00:00"]) {
    await button(room, "Take the time back").click();
    await expect(clock()).toHaveText(time);
  }
  await expect(button(room, "Take the time back")).toBeDisabled();
});

test("a degree can be dropped on a square of the room", async () => {
  const room = await openRoom(gm);
  const aria = await edit(await openSheet(gm, MARTA), "Aria");
  await drag(gm, step(aria, "Hostile"), button(room, `${BRANNOC} toward Cass`));
  await expectStanding(gm, BRANNOC, "Cass", { degree: "hostile" });
});

test("End all conversations does not count a degree that outlasts it", async () => {
  await api(gm, "set", MARTA, "Aria", "friendly", { seconds: 86_400 });
  await api(gm, "set", SILAS, "Aria", "friendly", { temporary: true });
  await macro("End all conversations").click();
  await told(gm, "1 conversation ended.");
});

test.describe("the board", () => {
  let board;
  test.beforeEach(async () => (board = await openGrid(gm)));
  const portrait = (name) => board.locator(".aff-token").filter({ hasText: name });
  const scale = () => board.getByRole("radiogroup", { name: "Set the selected NPCs" });
  const selectBoth = async () => {
    for (const name of [MARTA, SILAS]) await board.getByLabel(`Select ${name}`).check();
  };

  test("moves the rest of a selection that is dragged by a portrait in the lane already", async () => {
    await say(gm, "/affinity Marta hostile toward the party");
    await selectBoth();
    await button(board, "Lanes").click();
    const { x, y, width } = await board.getByRole("group", { name: "Hostile", exact: true }).boundingBox();
    await drag(gm, portrait(MARTA), { x: x + width / 2, y: y + 150 });
    await expectStanding(gm, SILAS, "Aria", { degree: "hostile" });
    await expect(board).toContainText("1 NPC changed.");
  });

  test("sets a degree that is dropped on a name or a portrait toward whom its list says, with an Undo", async () => {
    await board.getByRole("combobox", { name: "Toward" }).selectOption("Borin");
    await drag(gm, step(scale(), "Devoted"), board.getByRole("rowheader").filter({ hasText: SILAS }));
    await expectStanding(gm, SILAS, "Borin", { degree: "devoted" });
    await expectStanding(gm, SILAS, "Aria", { degree: "neutral" });
    await button(board, "Lanes").click();
    await drag(gm, step(scale(), "Hostile"), portrait(MARTA));
    await expectStanding(gm, MARTA, "Borin", { degree: "hostile" });
    await button(board.locator(".aff-last"), "Undo").click();
    await expectStanding(gm, MARTA, "Borin", { degree: "neutral" });
  });

  test("counts only NPCs when they meet the party both ways", async () => {
    await selectBoth();
    await board.getByLabel("Both ways").check();
    await button(board, "Meet the party").click();
    await expect(board).toContainText("2 NPCs changed.");
  });

  test("counts the characters when Both ways is ticked for a second meeting", async () => {
    await selectBoth();
    await button(board, "Meet the party").click();
    await expect(board).toContainText("2 NPCs changed.");
    await board.getByLabel("Both ways").check();
    await button(board, "Meet the party").click();
    await expect(board).toContainText("3 characters changed.");
  });

  test("says why a change to several who are gone does nothing", async () => {
    await selectBoth();
    await board.getByLabel("Mark as…").selectOption("gone");
    await board.getByLabel("Dead or departed", { exact: true }).check();
    await selectBoth();
    await step(scale(), "Hostile").click();
    await told(gm, "The dead and departed are left out");
  });

  test("offers downtime only while good days count", async () => {
    await setting(gm, "ruleSet", "pf2e");
    await expect(button(board, "Downtime")).toHaveCount(0);
    await setting(gm, "winOverAnyway", true);
    await expect(button(board, "Downtime")).toBeVisible();
  });

  test("passes downtime once, whatever is pressed while it is being stored", async () => {
    await button(board, "Downtime").click();
    const dialog = windowOf(gm, "downtime");
    await dialog.getByLabel("Whom Aria works on").selectOption(MARTA);
    await gm.evaluate(() => sandbox.holdWrites());
    await button(dialog, "Roll, and move the clock").click();
    await dialog.getByLabel("Aria's skill").selectOption("Performance");
    await dialog.getByLabel("Days").press("Enter");
    await gm.evaluate(() => sandbox.releaseWrites());
    await expect(dialog).toHaveCount(0);
    await settled(gm);
    await expect(clock()).toHaveText("Day 8, 19:00:00");
  });
});

test("a faction's rows and its editor agree on who follows it", async () => {
  for (const npc of [MARTA, SILAS, BRANNOC]) await api(gm, "joinFaction", npc, "Guild");
  const page = await guildByCharacter();
  await expect(await edit(page, "Aria")).not.toContainText("an attitude of their own");
  await api(gm, "importData", `NPC,Aria,Borin,Cass\n${MARTA},hostile,hostile,hostile\n${SILAS},friendly,,`);
  await expect(page.locator(".aff-membership-source")).toHaveText([
    "Own attitude",
    "Same as the faction",
    "Partly own attitude",
  ]);
  await expect(editor(gm)).toContainText("2 members have an attitude of their own.");
  await expect(await edit(page, "Cass")).toContainText("One member has an attitude of their own.");
});

test("a degree can be dropped on a portrait of a faction's page", async () => {
  await api(gm, "joinFaction", MARTA, "Guild");
  const page = await guildByCharacter();
  await drag(gm, step(await edit(page, "Aria"), "Hostile"), face(page, "Cass"));
  await expectStanding(gm, MARTA, "Cass", { degree: "hostile" });
});

test("members are shifted by all the steps that their faction has just taken, and by none of them twice", async () => {
  await api(gm, "joinFaction", MARTA, "Guild");
  await api(gm, "set", MARTA, "Aria", "helpful");
  const aria = await edit(await guildByCharacter(), "Aria");
  for (const degree of ["Negative", "Dislike"]) await step(aria, degree).click();
  await aria.getByRole("textbox", { name: "Reason" }).fill("unpaid dues");
  await button(aria, "Shift them −2 too").click();
  await expectStanding(gm, MARTA, "Aria", { degree: "positive" });
  await expect(aria).toContainText("were shifted too");
  expect((await api(gm, "log", { text: "unpaid" })).map(({ to }) => to)).toEqual(["positive", "dislike"]);
  await step(aria, "Hostile").click();
  await button(aria, "Shift them −1 too").click();
  await expectStanding(gm, MARTA, "Aria", { degree: "neutral" });
});

test("the deed dialog keeps its effects when it is opened again, and an edit ticks a suggestion", async () => {
  await api(gm, "set", SILAS, MARTA, "devoted");
  await macro("Deed").click();
  const dialog = windowOf(gm, "deed");
  await button(dialog, `${MARTA} −1`).click();
  const suggestion = dialog.getByRole("group", { name: SILAS });
  await suggestion.getByRole("checkbox").uncheck();
  await macro("Deed").click();
  await expect(suggestion.getByRole("checkbox")).not.toBeChecked();
  await button(suggestion, "One step down").click();
  await expect(suggestion.getByRole("checkbox")).toBeChecked();
  await say(gm, "/deed Broke her door");
  await expect(dialog.getByRole("textbox")).toHaveValue("Broke her door");
  await button(dialog, "Record").dblclick();
  await expectStanding(gm, SILAS, "Aria", { degree: "dislike" });
  await expect(messages(gm)).toHaveCount(1);
});

test("a Beauty that was typed for one person is not used for the next", async () => {
  await say(gm, "/chemistry Silas");
  const dialog = windowOf(gm, "chemistry");
  await dialog.getByLabel("Beauty").fill("10");
  await dialog.getByLabel("Toward").focus();
  await dialog.getByLabel("Toward").selectOption("Aria");
  await expect(dialog).toContainText("12d6");
  await dialog.getByLabel("Toward").selectOption("Borin");
  await expect(dialog.getByLabel("Beauty")).toHaveValue("");
  await dice(gm, Array(8).fill(6));
  await button(dialog, /Roll$/).click();
  await expectStanding(gm, SILAS, "Borin", { chemistry: 8 });
});
