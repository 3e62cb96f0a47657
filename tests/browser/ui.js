// Shorthands for the module's own interface.
import { expect, messages, say, settled } from "./table.js";

export const MARTA = "Marta the Innkeeper";
const ANY_DEGREE = /enraged|hostile|dislike|negative|neutral|positive|friendly|helpful|devoted/i;

export const step = (within, degree) => within.getByRole("radio", { name: degree, exact: true });
export const button = (within, name) => within.getByRole("button", { name });
export const strip = (within) => within.locator(".npc-affinity-strip");
export const face = (within, name) => within.locator(`.aff-face[aria-label^=${JSON.stringify(`${name}:`)}]`);
export const shown = (within, name) => face(within, name).locator(".aff-degree");
export const editor = (page) => page.locator(".aff-floating");
export const card = (page) => messages(page).last();
export const windowOf = (page, id) => page.locator(`#npc-affinity-${id}`);
export const question = (page) => windowOf(page, "question");

/** Answers the question that is open, by the words on a button. */
export async function answer(page, name) {
  await question(page).getByRole("button", { name, exact: true }).click();
  await expect(question(page)).toHaveCount(0);
}

/** A change's line in the chronicle, by something that it says. */
export const chronicleLine = (within, text) => within.locator(".aff-chronicle-item").filter({ hasText: text });

export async function closeWindow(window) {
  await button(window, "Close window").click();
  await expect(window).toHaveCount(0);
}

export const told = (page, text) => expect(page.locator("#notifications")).toContainText(text);
export const advance = (page, seconds) => page.evaluate((seconds) => game.time.advance(seconds), seconds);
export const setting = (page, name, value) =>
  page.evaluate((args) => game.settings.set("npc-affinity", ...args), [name, value]);

/** Calls the API, with actors and tokens given by name. */
export const api = (page, method, ...args) =>
  page.evaluate(
    ([method, args]) => {
      const find = (name) => game.actors.getName(name) ?? canvas.scene?.tokens.getName(name) ?? name;
      return game.modules.get("npc-affinity").api[method](...args.map(find));
    },
    [method, args],
  );

export const expectStanding = (page, npc, subject, standing) =>
  expect.poll(() => api(page, "get", npc, subject)).toMatchObject(standing);

/** Opens the editor from a face, in place of any that is open. */
export async function edit(within, name) {
  const page = within.page?.() ?? within;
  if (await editor(page).count()) await button(editor(page), "Close").click();
  await face(within, name).click();
  await expect(editor(page)).toBeVisible();
  return editor(page);
}

/** Opens someone's own window from the strip on their sheet. */
export async function openPerson(sheet, tab = /^(Dossier|Relations)$/) {
  await strip(sheet).locator("[data-affinity=window]").click();
  const window = personWindow(sheet.page());
  await window.getByRole("button", { name: tab, exact: true }).click();
  return window;
}

export const personWindow = (page) => page.locator(".npc-affinity-window:has(.aff-tab)");

/** Opens someone's own window by their name, with a chat command. */
export async function openPage(gm, name) {
  await say(gm, `/affinity ${name}`);
  await expect(personWindow(gm).getByRole("heading", { name, level: 3 })).toBeVisible();
  return personWindow(gm);
}

/** Chooses an item of the menu in a row, such as a fact's. */
export async function chooseInRow(row, name) {
  await button(row, /^More for/).click();
  await row.getByRole("menuitem", { name, exact: true }).click();
}

/** Opens a card's last fold. */
export const unfold = (card) => card.locator("summary").last().click();

export async function fromMenu(page, label) {
  await settled(page);
  await card(page).locator(".message-sender").click({ button: "right" });
  await page.getByRole("menuitem", { name: label }).click();
}

export const rollButton = (sheet, key) => sheet.locator(`[data-sandbox-roll="${key}"]`);

/** Adds characters to the demo's party of three. */
export const addCharacters = (page, names) =>
  page.evaluate(async (names) => {
    const ownership = { [game.users.getName("Player2").id]: 3 };
    await Actor.createDocuments(names.map((name) => ({ name, type: "character", ownership })));
  }, names);

/** Nothing of a degree or a TN is anywhere in the page: attributes, hidden elements and strips included. */
export async function expectNothingHidden(page) {
  const html = await page
    .locator("#table, .npc-affinity")
    .evaluateAll((all) => all.map((each) => each.innerHTML).join());
  expect(html).not.toMatch(ANY_DEGREE);
  expect(html).not.toMatch(/against \d|Target Number|slight|Undo/);
}

export async function openBoard(page) {
  await button(page.locator("#actors"), "Affinity board").click();
  await expect(windowOf(page, "board")).toBeVisible();
  return windowOf(page, "board");
}

export async function openRoom(page) {
  await button(page.locator("#scene-controls"), "The room").click();
  await expect(windowOf(page, "room")).toBeVisible();
  return windowOf(page, "room");
}

/** On the web, as a map or a list: a portrait by its name, and a line's label by what it says. */
export const webNode = (within, name) =>
  within.locator("[data-node]").filter({ has: within.page().getByText(name, { exact: true }) });
export const edgeLabel = (within, name, subject) =>
  within.locator(
    `.aff-edge-label[aria-label^=${JSON.stringify(`${name} is `)}][aria-label*=${JSON.stringify(` toward ${subject}.`)}]`,
  );

/** Chooses someone in the search that has just opened. */
export async function pick(page, name) {
  await windowOf(page, "picker").getByRole("searchbox").fill(name);
  await windowOf(page, "picker").getByRole("button", { name, exact: true }).click();
}

/** Opens People we know from the sidebar. */
export async function openPeople(page) {
  await button(page.locator("#actors"), "People we know").click();
  await expect(windowOf(page, "people")).toBeVisible();
  return windowOf(page, "people");
}

export const known = (within, name) =>
  within.locator(".aff-known").filter({ has: within.page().getByText(name, { exact: true }) });

/** The markup of all that a user has open, shadow roots and field values included, apart from the sandbox's map. */
export const markup = (page) =>
  page.evaluate(() => {
    const within = (root) =>
      [...root.children].flatMap((element) =>
        element.id === "board" || element.matches("script, style")
          ? []
          : [
              ...[...element.attributes].map(({ value }) => value),
              ...[...element.childNodes].filter(({ nodeType }) => nodeType === Node.TEXT_NODE).map(({ data }) => data),
              element.value ?? "",
              ...within(element),
              ...(element.shadowRoot ? within(element.shadowRoot) : []),
            ],
      );
    return within(document.body).join("\n");
  });

const boardOf = async (page) => ((await windowOf(page, "board").count()) ? windowOf(page, "board") : openBoard(page));

/** Shows the board's grid, with its filters unfolded. It opens the board if that is closed. */
export async function openGrid(page) {
  const board = await openTab(page, "People");
  await board.getByRole("button", { name: "Grid", exact: true }).dispatchEvent("click");
  const filters = button(board, "Filters");
  if ((await filters.getAttribute("aria-expanded")) === "false") await filters.dispatchEvent("click");
  return board;
}

/** Opens the import and export from the board's menu, and the board too if it is closed. */
export async function openImport(page) {
  const board = await boardOf(page);
  await button(board, "Toggle controls").click();
  await page.getByRole("menuitem", { name: "Import and export" }).click();
  await expect(board.getByLabel("Or paste")).toBeVisible();
  return board;
}

/** Opens a tab of the board, and the board too if it is closed. */
export async function openTab(page, name) {
  const board = await boardOf(page);
  const tab = board.getByRole("group", { name: "Tabs" }).getByRole("button", { name });
  await tab.dispatchEvent("click");
  await expect(tab).toHaveAttribute("aria-pressed", "true");
  return board;
}

export async function addFaction(page, name) {
  const board = await openTab(page, "Factions");
  await board.getByLabel("Name of a new faction").fill(name);
  await page.keyboard.press("Enter");
  await expect(board.getByLabel("Name of the faction")).toHaveValue(name);
}

export async function factionPage(page, name) {
  const board = await openTab(page, "Factions");
  await board.locator(".aff-faction-list").getByRole("button", { name, exact: true }).click();
  return board.getByRole("group", { name, exact: true });
}

export async function setFaction(page, name, toward, degree) {
  const faction = await factionPage(page, name);
  await expect(face(faction, "Default attitude")).toBeVisible();
  if ((await face(faction, toward).count()) === 0) await button(faction, "Each character").click();
  await step(await edit(faction, toward), degree).click();
  await button(editor(page), "Close").click();
}

/** Chooses an entry of the context menu of something in the sidebar, and answers the question that follows. */
async function deleteFromSidebar(page, selector, name, label, answer = "Yes") {
  const item = page.locator(selector).filter({ has: page.getByText(name, { exact: true }) });
  await item.first().click({ button: "right" });
  await page.getByRole("menuitem", { name: label, exact: true }).click();
  const dialog = page.locator(".dialog").filter({ hasText: "Are you sure?" });
  await dialog.getByRole("button", { name: answer, exact: true }).click();
  await expect(dialog).toHaveCount(0);
  await settled(page);
}

const deleter = (selector, label) => (page, name, answer) => deleteFromSidebar(page, selector, name, label, answer);

/** Each takes a page, a name, and "No" if the question is to be declined. */
export const deleteActor = deleter("#actors [data-entry-id]", "Delete");
export const deleteJournalEntry = deleter("#journal [data-entry-id]", "Delete");
export const deleteScene = deleter("#scenes [data-entry-id]", "Delete");
export const removeJournalFolder = deleter("#journal .folder-header", "Remove folder");
export const deleteJournalFolder = deleter("#journal .folder-header", "Delete all");
export const removeActorFolder = deleter("#actors .folder-header", "Remove folder");
export const deleteActorFolder = deleter("#actors .folder-header", "Delete all");
