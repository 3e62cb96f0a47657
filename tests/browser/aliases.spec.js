// Aliases on a character's page and token, on an NPC's page, on the board and on the map.
import { expectNoViolations } from "./axe.js";
import { openFromHeader } from "./sheet-header.js";
import { drag, expect, openSheet, select, settled, test, token } from "./table.js";
import {
  api,
  button,
  chooseInRow,
  closeWindow,
  editor,
  expectStanding,
  face,
  factionPage,
  markup,
  MARTA,
  openGrid,
  openPage,
  pick,
  shown,
  step,
  told,
} from "./ui.js";

test.use({ viewport: { width: 1366, height: 768 } });

const LADY = "Lady Rosznar";
const ARIA = "Actor.aria000000000000";
const AS_LADY = { alias: LADY, of: ARIA };

const openOwnPage = async (player) => openFromHeader(await openSheet(player, "Aria"));

const aliasRow = (page, name) => page.getByRole("listitem", { name, exact: true });
const wearing = (page, name) => aliasRow(page, name).getByLabel("Wearing");
const header = (page) => page.locator(".aff-dossier");

/** Gives Aria an alias that she is not wearing. */
async function giveAlias(gm, name = LADY) {
  await api(gm, "wearAlias", "Aria", name);
  await api(gm, "wearAlias", "Aria", null);
}

test("the GM makes, pictures, renames and removes an alias, which comes back with its attitudes", async ({ table }) => {
  const gm = await table.join();
  const page = await openPage(gm, "Aria");
  const add = async (name) => {
    await page.getByLabel("New alias").fill(name);
    await gm.keyboard.press("Enter");
  };
  await add("aria");
  await told(gm, "Aria already has the name");
  await expect(page.getByLabel("New alias")).toHaveValue("aria");
  await add("<b>Lady</b>");
  await expect(page.getByLabel("New alias")).toHaveValue("");
  await aliasRow(page, "<b>Lady</b>").getByLabel("Name of the alias").fill(LADY);
  await gm.keyboard.press("Enter");
  const row = aliasRow(page, LADY);
  await button(row, "Choose a portrait").click();
  await button(gm.locator("#file-picker"), "tavern.svg").click();
  await expect(row.locator("img")).toHaveAttribute("src", "sandbox/art/tavern.svg");

  await wearing(page, LADY).dblclick();
  await expect(header(page)).toContainText(`as ${LADY}`);
  await api(gm, "set", MARTA, AS_LADY, "friendly");
  const likes = page.getByRole("group", { name: `Who likes ${LADY}` });
  await expect(likes).toContainText(/Marta.*Friendly/s);
  await expect(page.getByRole("group", { name: "Who likes Aria" })).toHaveCount(0);

  await chooseInRow(row, "Remove the alias");
  await expect(page.locator(".aff-aliases li")).toHaveCount(0);
  await expect(header(page)).not.toContainText(LADY);
  await button(page, "Undo: Alias removed").click();
  await expect(wearing(page, LADY)).toBeChecked();
  await chooseInRow(row, "Remove the alias");
  await expect(row).toHaveCount(0);
  await add(LADY);
  await expect(likes).toContainText(/Marta.*Friendly/s);
  await expect(row.locator("img")).toHaveAttribute("src", "sandbox/art/tavern.svg");
});

test("the owner wears one alias at a time, from the page or the token, and sees nothing of the GM's", async ({
  table,
}) => {
  const gm = await table.join();
  await giveAlias(gm);
  await giveAlias(gm, "Old Nan");
  await api(gm, "seeThrough", "Guard", "Aria", LADY);
  await api(gm, "addPromise", { from: ARIA, to: "Actor.marta00000000000", text: "A private debt" });
  const gmsPage = await openPage(gm, "Aria");
  const player = await table.join("Player1");
  const page = await openOwnPage(player);
  await wearing(page, LADY).click();
  await expect(header(gmsPage)).toContainText(`as ${LADY}`);
  await wearing(page, "Old Nan").click();
  await expect(header(gmsPage)).toContainText("as Old Nan");
  await expect(wearing(page, LADY)).not.toBeChecked();
  await expect(page.locator(".aff-aliases").locator("button, [type=text]")).toHaveCount(0);
  expect(await markup(player)).not.toMatch(/knows who|A private debt/);
  await closeWindow(page);
  await closeWindow(player.locator("#ActorSheet-Actor-aria000000000000"));

  await token(player, "Aria").click({ button: "right" });
  const onHud = (name) => button(player.locator("#token-hud"), `Wear ${name}`);
  await expect(onHud("Old Nan")).toHaveAttribute("aria-pressed", "true");
  await onHud(LADY).dblclick();
  await expect(header(gmsPage)).toContainText(`as ${LADY}`);
  await expect(onHud("Old Nan")).toHaveAttribute("aria-pressed", "false");
  await onHud(LADY).click();
  await expect(wearing(gmsPage, LADY)).not.toBeChecked();
  await chooseInRow(aliasRow(gmsPage, "Old Nan"), "Remove the alias");
  await expect(onHud("Old Nan")).toHaveCount(0);
});

test("an accomplice is marked from either page at no cost, and treats the alias as the character", async ({
  table,
}) => {
  const gm = await table.join();
  await api(gm, "set", MARTA, "Aria", "friendly");
  await api(gm, "wearAlias", "Aria", LADY);
  const page = await openPage(gm, "Aria");
  await expect(aliasRow(page, LADY)).toContainText("Nobody knows who this is.");
  await chooseInRow(aliasRow(page, LADY), "Add someone who knows it");
  await pick(gm, MARTA);
  await expect(aliasRow(page, LADY)).toContainText(`${MARTA} knows who this is.`);
  await closeWindow(page);

  const knows = (await openPage(gm, MARTA)).getByLabel(`Knows that ${LADY} is Aria`);
  await expect(knows).toBeChecked();
  await expect(face(page, `Aria as ${LADY}`)).toHaveCount(0);
  await knows.click();
  await expect(shown(page, `Aria as ${LADY}`)).toHaveText("Neutral");
  await button(page, "Undo: No longer knows an alias").click();
  await expect(knows).toBeChecked();
  await expectStanding(gm, MARTA, "Aria", { permanent: "friendly" });
});

test("the board shows an alias only while it is worn or someone has an attitude toward it", async ({ table }) => {
  const gm = await table.join();
  await giveAlias(gm);
  await api(gm, "set", MARTA, "Aria", "hostile");
  await api(gm, "set", "Old Brannoc", "Aria", "helpful");
  await api(gm, "seeThrough", "Old Brannoc", "Aria", LADY);
  const board = await openGrid(gm);
  const columns = board.getByRole("columnheader");
  await expect(columns.last()).toHaveText("Cass");
  await expect(board).not.toContainText(LADY);

  await api(gm, "wearAlias", "Aria", LADY);
  await expect(columns).toContainText(["Aria", LADY, "Borin", "Cass"]);
  const cell = (name) => board.getByRole("row").filter({ hasText: name }).locator(".aff-cell").nth(2);
  await expect(cell("Old Brannoc")).toHaveAccessibleName(/^Knows that Lady Rosznar is Aria.*Friendly/);
  await cell(MARTA).click();
  await step(editor(gm), "Positive").click();
  await button(editor(gm), "Close").click();
  await api(gm, "wearAlias", "Aria", null);
  await settled(gm);
  await expect(cell(MARTA)).toHaveText("Positive");
  await expectStanding(gm, MARTA, "Aria", { degree: "hostile" });

  await board.getByRole("combobox", { name: "Toward" }).selectOption(`Aria as ${LADY}`);
  await button(board, /^Cast$/).click();
  const cardOf = (name) => board.locator(".aff-cast").getByRole("group", { name, exact: true });
  await expect(cardOf(MARTA)).toContainText("Positive");
  await drag(gm, step(board, "Devoted"), cardOf("Old Brannoc"));
  await expectStanding(gm, "Old Brannoc", "Aria", { degree: "devoted" });
  await button(board, "Lanes").click();
  await expect(board.locator(".aff-lane[data-degree=positive]")).toContainText(MARTA);
  await expect(board.locator(".aff-lane[data-degree=devoted]")).toContainText("Old Brannoc");

  await api(gm, "seeThrough", MARTA, "Aria", LADY);
  await expect(board.getByRole("combobox", { name: "Toward" })).not.toContainText(LADY);
});

test("the map's badges and a faction's page follow the alias that is worn", async ({ table }) => {
  const gm = await table.join();
  await giveAlias(gm);
  await api(gm, "joinFaction", "Old Brannoc", "Guild");
  await api(gm, "set", MARTA, "Aria", "hostile");
  await api(gm, "set", MARTA, AS_LADY, "friendly");
  await select(gm, "Aria");
  const badges = gm.locator(".aff-badge").filter({ hasText: /Hostile|Friendly|Enraged/ });
  await expect(badges).toHaveText([/Hostile/]);
  await token(gm, "Aria").click({ button: "right" });
  await button(gm.locator("#token-hud"), `Wear ${LADY}`).click();
  await expect(badges).toHaveText([/Friendly/]);
  await api(gm, "seeThrough", MARTA, "Aria", LADY);
  await expect(badges).toHaveText([/Enraged/]);

  const guild = await factionPage(gm, "Guild");
  await expect(shown(guild, `Aria as ${LADY}`)).toHaveText("Neutral");
  await api(gm, "wearAlias", "Aria", null);
  await expect(guild).not.toContainText(LADY);
});

for (const theme of ["light", "dark"]) {
  test(`axe finds no violation where aliases are shown, in the ${theme} theme`, async ({ table }) => {
    const gm = await table.join("Gamemaster", { theme });
    await api(gm, "wearAlias", "Aria", LADY);
    await api(gm, "set", MARTA, AS_LADY, "friendly");
    await api(gm, "seeThrough", "Old Brannoc", "Aria", LADY);
    for (const name of ["Aria", MARTA]) {
      const page = await openPage(gm, name);
      await expectNoViolations(gm);
      await closeWindow(page);
    }
    const board = await openGrid(gm);
    await board.getByRole("combobox", { name: "Toward" }).selectOption(`Aria as ${LADY}`);
    for (const layout of [/^Grid$/, /^Cast$/, /^Lanes$/]) {
      await button(board, layout).click();
      await expectNoViolations(gm);
    }
    const player = await table.join("Player1", { theme });
    await expect(wearing(await openOwnPage(player), LADY)).toBeChecked();
    await expectNoViolations(player);
  });
}
