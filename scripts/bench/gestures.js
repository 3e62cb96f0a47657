// What a user does, and where.
export const BOARD = "#npc-affinity-board";
export const PERSON = ".npc-affinity-window:has(.aff-tab)";
export const QUESTION = "#npc-affinity-question";

export const control = (within, action, value) =>
  within.locator(`[data-affinity=${action}]${value ? `[value=${value}]` : ""}`);

export const closeWindow = (window) => window.getByRole("button", { name: "Close window" }).click();

export async function openBoard(page) {
  await page.locator(".npc-affinity-overview").click();
  await page.locator(`${BOARD} :is(.aff-viewport, .aff-empty)`).waitFor();
  return page.locator(BOARD);
}

/** Opens an NPC's own window from their sheet, and leaves only that open. */
export async function openPerson(page, name) {
  await page.evaluate((name) => void game.actors.getName(name).sheet.render(true), name);
  await control(page.locator(".npc-affinity-strip"), "window").click();
  await page.locator(PERSON).waitFor();
  await page.evaluate(async (name) => void (await game.actors.getName(name).sheet.close()), name);
  return page.locator(PERSON);
}

/** Finds a control now, and returns a click on it, so that the search is not timed with the click. */
export async function aimAt(locator) {
  await locator.hover();
  const { mouse } = locator.page();
  return () => mouse.down().then(() => mouse.up());
}

/** Types a character on even turns, and deletes it on odd ones. */
export const keystroke = (page, key) => (turn) => page.keyboard.press(turn % 2 ? "Backspace" : key);

/** Moves an NPC's degree toward the first character. */
export const change = (page, name) => () =>
  page.evaluate(async (name) => void (await globalThis.bench.flip(game.actors.getName(name))), name);

/** Opens the import and export, from the board's menu. */
export async function openImport(page) {
  const board = await openBoard(page);
  await board.getByRole("button", { name: "Toggle controls" }).click();
  await page.getByRole("menuitem", { name: "Import and export" }).click();
  await control(board, "paste").waitFor();
  return board;
}
