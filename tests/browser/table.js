import { randomUUID } from "node:crypto";
import { test as base, expect } from "@playwright/test";
import { luck } from "../luck.js";

export { expect };

export const ready = (page) =>
  page
    .waitForFunction(() => globalThis.game?.ready || document.querySelector("#failure"))
    .then(async () => {
      expect(await page.locator("#failure").allTextContents()).toEqual([]);
    });

export const test = base.extend({
  /** A private copy of the demo world. The test fails on an uncaught error in any of its pages. */
  table: async ({ browser, baseURL, viewport, hasTouch }, use) => {
    const contexts = [];
    const table = {
      world: `demo-${randomUUID()}`,
      errors: [],

      /** Switches to a world with four users and nothing else. Call it before the first `join`. */
      empty() {
        table.world = `empty-${randomUUID()}`;
        return table;
      },

      /** Opens a seat in a browser context of its own. Other options become URL parameters. */
      async join(user = "Gamemaster", { prefix = false, url = baseURL, ...options } = {}) {
        const context = await browser.newContext({ viewport, hasTouch });
        contexts.push(context);
        context.on("weberror", (event) => table.errors.push(`${user}: ${event.error().stack || event.error()}`));
        const page = await context.newPage();
        const params = Object.entries({ user, world: table.world, luck, ...options }).filter(
          ([, value]) => value != null && value !== false,
        );
        await page.goto(`${url}${prefix ? "prefix/" : ""}?${new URLSearchParams(params)}`);
        await ready(page);
        return page;
      },
    };
    await use(table);
    await Promise.all(contexts.map((context) => context.close()));
    expect(table.errors, "uncaught errors in the pages").toEqual([]);
  },
});

const tokenBox = (page, name) => page.locator(`#board .token[data-name=${JSON.stringify(name)}]`);
const withShift = (shift) => ({ modifiers: shift ? ["Shift"] : [] });

export const token = (page, name) => tokenBox(page, name).locator(".token-body");

/** An actor's entry in the sidebar. */
export const entry = (page, name) =>
  page.locator("#actors [data-entry-id]").filter({ has: page.getByText(name, { exact: true }) });

export const messages = (page) => page.locator("#chat .chat-message");

export const select = (page, name, { shift = false } = {}) => token(page, name).click(withShift(shift));

export async function target(page, name, { shift = false } = {}) {
  const button = tokenBox(page, name).locator(".token-target");
  if ((await button.getAttribute("aria-pressed")) !== "true") await button.click(withShift(shift));
}

/** Opens a sheet from the sidebar, or else from the token of that name, and returns its window. */
export async function openSheet(page, name) {
  const listed = (await entry(page, name).count()) > 0;
  const uuid = await page.evaluate(
    ([name, listed]) => (listed ? game.actors.getName(name) : canvas.scene?.tokens.getName(name)?.actor)?.uuid,
    [name, listed],
  );
  if (!uuid) throw new Error(`Neither the sidebar nor the map shows "${name}".`);
  await (listed ? entry(page, name).first().click() : token(page, name).dblclick());
  const sheet = page.locator(`#ActorSheet-${uuid.replaceAll(".", "-")}`);
  await expect(sheet).toBeVisible();
  return sheet;
}

export async function say(page, text) {
  await page.locator("#chat-message").fill(text);
  await page.locator("#chat-message").press("Enter");
}

/** Fixes the next faces that this page rolls. */
export const dice = (page, faces) => page.evaluate((faces) => sandbox.dice(faces), faces);

/** Waits until the pages have heard each other's writes and stopped answering them. */
export async function settled(...pages) {
  for (const page of [...pages, ...pages]) await page.evaluate(() => sandbox.settled());
}

export async function reload(page) {
  await page.reload();
  await ready(page);
}

async function centre(place) {
  if (!place.boundingBox) return [place.x, place.y];
  await place.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await place.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Drags with the mouse. `from` is a locator; `to` is a locator or a point. `beforeDrop` runs while it hovers. */
export async function drag(page, from, to, { shift = false, beforeDrop } = {}) {
  const [fromX, fromY] = await centre(from);
  await page.mouse.move(fromX, fromY);
  await page.mouse.down();
  await page.mouse.move(fromX + 6, fromY + 6, { steps: 3 });
  // Pressed once the drag is under way: Shift and a mouse button would extend the text selection instead.
  if (shift) await page.keyboard.down("Shift");
  const [x, y] = await centre(to);
  await page.mouse.move(x - 1, y, { steps: 4 });
  await page.mouse.move(x, y, { steps: 2 });
  await beforeDrop?.();
  await page.mouse.up();
  if (shift) await page.keyboard.up("Shift");
}
