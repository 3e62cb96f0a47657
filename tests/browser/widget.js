// Shorthands for the module's own interface.
import { expect, messages } from "./table.js";

export const MARTA = "Marta the Innkeeper";
const ANY_DEGREE = /enraged|hostile|dislike|negative|neutral|positive|friendly|helpful|devoted/i;

export const row = (within, name) => within.getByRole("group", { name, exact: true });
export const step = (within, degree) => within.getByRole("radio", { name: degree, exact: true });
export const button = (within, name) => within.getByRole("button", { name });
export const shown = (within, name) => row(within, name).locator(".aff-now");
export const card = (page) => messages(page).last();
export const windowOf = (page, id) => page.locator(`#npc-affinity-${id}`);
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

/** Nothing of a degree or a TN is anywhere in the page, attributes and hidden elements included. */
export async function expectNothingHidden(page) {
  const html = await page.locator("#table").innerHTML();
  expect(html).not.toMatch(ANY_DEGREE);
  expect(html).not.toMatch(/against \d|Target Number|slight|Undo/);
}

export async function openBoard(page) {
  await button(page.locator("#actors"), "Affinity board").click();
  await expect(windowOf(page, "board")).toBeVisible();
  return windowOf(page, "board");
}
