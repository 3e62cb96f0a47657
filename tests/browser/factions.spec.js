// A faction's page, by real clicks: its banner and emblem, its ties, and its members.
import { expectNoViolations } from "./axe.js";
import { expect, reload, test } from "./table.js";
import {
  addFaction,
  api,
  button,
  edit,
  editor,
  expectStanding,
  face,
  factionPage,
  MARTA,
  openTab,
  personWindow,
  pick,
  step,
  windowOf,
} from "./ui.js";

const [GUILD, WATCH, LANTERN] = ["Dyers' Guild", "Town Watch", "The Black Lantern"];

function joinTown(table, options) {
  table.world = `demo-past-${crypto.randomUUID()}`;
  return table.join("Gamemaster", options);
}

const list = (gm) => windowOf(gm, "board").locator(".aff-faction-list");
const member = (page, name) => page.locator(".aff-member").filter({ hasText: name });
const tie = (page, group, name) => face(page.getByRole("group", { name: group }), name);

async function write(field, text) {
  await field.fill(text);
  await field.blur();
}

test("two factions become rivals, from one's page, in at most 3 clicks", async ({ table }) => {
  const gm = await joinTown(table);
  const page = await factionPage(gm, WATCH);
  await gm.evaluate(() => {
    globalThis.clicks = 0;
    addEventListener("pointerdown", () => globalThis.clicks++, true);
  });
  await button(page, "Add a tie").click();
  await button(windowOf(gm, "picker"), LANTERN).click();
  await step(editor(gm), "Hostile").click();
  expect(await gm.evaluate(() => globalThis.clicks)).toBeLessThanOrEqual(3);
  await expect(tie(page, "Ties", LANTERN)).toContainText("Hostile");
  await expect(tie(page, "How others feel about it", LANTERN)).toContainText("Hostile");
});

test("a new tie leaves alone what the other faction feels already, and an old one opens too", async ({ table }) => {
  const gm = await joinTown(table);
  await api(gm, "set", { faction: LANTERN }, { faction: WATCH }, "friendly");
  const page = await factionPage(gm, WATCH);
  for (const degree of ["Hostile", "Dislike"]) {
    await button(page, "Add a tie").click();
    await pick(gm, LANTERN);
    await step(editor(gm), degree).click();
    await expect(tie(page, "Ties", LANTERN)).toContainText(degree);
    await gm.keyboard.press("Escape");
  }
  await expect(tie(page, "How others feel about it", LANTERN)).toContainText("Friendly");
});

test("an empty tab teaches, and a description and a goal are each one change", async ({ table }) => {
  const gm = await table.join();
  const board = await openTab(gm, "Factions");
  await expect(board).toContainText("No factions yet");
  await addFaction(gm, "Ferrymen");
  await write(board.getByLabel("Description", { exact: true }), "They row <b>anyone</b>.");
  await write(board.getByLabel("Goal", { exact: true }), "No bridge");
  await button(list(gm), /^Undo.*Goal/).click();
  await expect(board.getByLabel("Goal", { exact: true })).toHaveValue("");
  await button(list(gm), /^Redo/).click();
  await expect(board.getByLabel("Goal", { exact: true })).toHaveValue("No bridge");

  await reload(gm);
  const page = await factionPage(gm, "Ferrymen");
  await expect(page.getByRole("textbox", { name: "Description" })).toHaveValue("They row <b>anyone</b>.");
  await expect(page).toContainText("0 members");
});

test("an emblem is an icon on a colour, or a picture, and the list wears it too", async ({ table }) => {
  const gm = await joinTown(table);
  const page = await factionPage(gm, GUILD);
  const emblem = button(list(gm), GUILD).first().locator(".aff-emblem");
  await button(page, "Change the emblem").click();
  await page.getByRole("radio", { name: "Anchor" }).click();
  await page.getByRole("radio", { name: "Teal" }).click();
  await expect(emblem).toHaveAttribute("data-colour", "teal");
  await expect(emblem).toHaveClass(/fa-anchor/);

  await button(page, "Use a picture").click();
  await button(gm.locator("#file-picker"), "tavern.svg").click();
  await expect(emblem).toHaveAttribute("src", "sandbox/art/tavern.svg");
  await button(page, "Remove the picture").click();
  await expect(emblem).toHaveClass(/fa-anchor/);
  await button(list(gm), /^Undo.*Emblem/).click();
  await expect(emblem).toHaveAttribute("src", "sandbox/art/tavern.svg");
  await button(page, "Done").click();
  await expect(button(page, "Change the emblem")).toBeFocused();
  await expect(page.getByRole("radio")).toHaveCount(0);
});

test("what is the same for the whole party is said once", async ({ table }) => {
  const gm = await joinTown(table);
  const page = await factionPage(gm, LANTERN);
  await expect(face(page, "Between members")).toBeVisible();
  await expect(face(page, "Aria")).toHaveCount(0);
  await api(gm, "set", { faction: LANTERN }, "Aria", "friendly");
  await expect(face(page, "Aria")).toContainText("Friendly");

  await step(await edit(page, "Aria"), "Neutral").click();
  await expect(face(page, "Aria")).toContainText("Neutral");
  await gm.keyboard.press("Escape");
  await button(page, "Each character").click();
  await expect(face(page, "Aria")).toHaveCount(0);
});

test("a member has a title and an attitude, which is their own or the faction's", async ({ table }) => {
  const gm = await joinTown(table);
  const page = await factionPage(gm, GUILD);
  const brannoc = member(page, "Old Brannoc");
  await expect(member(page, MARTA)).toContainText("Partly own attitude");
  await expect(brannoc).toContainText("Same as the faction");

  await button(brannoc, /toward the party/).click();
  await step(editor(gm), "Devoted").click();
  await expectStanding(gm, "Old Brannoc", "Cass", { permanent: "devoted" });
  await expect(brannoc).toContainText(/Devoted\s+Own attitude/);
  await gm.keyboard.press("Escape");

  await write(brannoc.getByRole("textbox"), "Warden of the vats");
  await button(list(gm), /^Undo.*Old Brannoc.*Title/).click();
  await expect(brannoc.getByRole("textbox")).toHaveValue("Past master");
  await expect(member(await factionPage(gm, LANTERN), "Old Brannoc").getByRole("textbox")).toHaveValue("The Ear");

  await windowOf(gm, "board").getByRole("button", { name: "Silas the Fence", exact: true }).first().click();
  await expect(personWindow(gm)).toContainText("Silas the Fence");
});

for (const theme of ["light", "dark"]) {
  test(`the page and its emblem chooser have no axe violation in the ${theme} theme`, async ({ table }) => {
    const gm = await joinTown(table, { theme });
    await button(await factionPage(gm, LANTERN), "Change the emblem").click();
    await expectNoViolations(gm);
  });
}
