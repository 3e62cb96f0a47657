// A smoke test of the main loop in Firefox, by real clicks and keys. Playwright cannot drive a stock Firefox.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { ensureFirefox } from "../../scripts/lib/browser.js";
import { serve } from "../../scripts/lib/serve.js";
import { luck } from "../luck.js";

const browser = await puppeteer.launch({ browser: "firefox", executablePath: ensureFirefox() });
const server = await serve();
const errors = [];
after(() => browser.close().finally(() => server.close()));

async function join(user) {
  const page = await (await browser.createBrowserContext()).newPage();
  page.on("pageerror", (error) => errors.push(`${user}: ${error.message}`));
  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(`${server.url}?system=dnd5e&world=demo-firefox&user=${user}&luck=${luck}`);
  await page.waitForFunction(() => globalThis.game?.ready);
  return page;
}

const face = (name) => `.npc-affinity-strip >>> .aff-face[aria-label^="${name}:"]`;
const inEditor = (action, more = "") => `.aff-floating [data-affinity=${action}]${more}`;
const onCard = (action) => `#chat .chat-message:last-child [data-affinity=${action}]`;
const dice = (page, faces) => page.evaluate((faces) => sandbox.dice(faces), faces);

async function click(page, selector) {
  await page.bringToFront();
  await (await page.waitForSelector(selector, { visible: true })).click();
}

async function expectText(page, selector, pattern) {
  let text = "";
  for (let tries = 0; tries < 100 && !pattern.test(text); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    text = (await (await page.$(selector))?.evaluate(({ textContent }) => textContent)) ?? "";
  }
  assert.match(text, pattern);
}

const openSheet = async (page, name) =>
  click(page, `#actors [data-entry-id="${await page.evaluate((name) => game.actors.getName(name).id, name)}"]`);

test("the main loop plays in Firefox", { timeout: 180_000 }, async (t) => {
  const [gm, player] = [await join("Gamemaster"), await join("Player1")];
  await openSheet(gm, "Marta the Innkeeper");

  await t.test("the strip fits, and the editor sets a degree by mouse and by key", async () => {
    await click(gm, face("Cass"));
    const { width, height } = await (await gm.$(".npc-affinity-strip")).boundingBox();
    assert.ok(width > 400 && height > 0 && height <= 64, `The strip is ${width} by ${height}.`);
    assert.ok(await (await gm.$(".aff-floating")).isIntersectingViewport({ threshold: 1 }));
    await click(gm, inEditor("set", "[value=dislike]"));
    await expectText(gm, face("Cass"), /Dislike/);
    await gm.keyboard.press("ArrowLeft");
    await expectText(gm, face("Cass"), /Hostile/);
    await gm.keyboard.press("Escape");
    await gm.waitForSelector(".aff-floating", { hidden: true });
  });

  await t.test("Chemistry sets a first impression", async () => {
    await click(gm, face("Aria"));
    await click(gm, inEditor("chemistry"));
    await dice(gm, [6, 5, 4, 4, 4, 1, 2, 3]);
    await click(gm, "#npc-affinity-chemistry [data-affinity=roll]");
    await expectText(gm, face("Aria"), /Positive/);
  });

  await t.test("a player's check from their own sheet is applied, and lapses", async () => {
    await click(player, '.token[data-name="Marta the Innkeeper"] .token-target');
    await openSheet(player, "Aria");
    await dice(player, [20]);
    await click(player, "[data-sandbox-roll=per]");
    await click(gm, onCard("apply"));
    await expectText(gm, face("Aria"), /Friendly\s+5:00/);
    await expectText(player, "#chat .aff-card", /Success/);
    await click(gm, "[data-tool=npc-affinity-wait]");
    await expectText(gm, face("Aria"), /Positive\s*$/);
  });

  await t.test("a threat costs a step, and Undo gives it back", async () => {
    await click(gm, '.token[data-name="Borin"] .token-body');
    await dice(gm, [20]);
    await click(gm, "#chat-message");
    await gm.keyboard.type("/social intimidation vs Marta");
    await gm.keyboard.press("Enter");
    await click(gm, onCard("outOfSight"));
    await click(gm, face("Borin"));
    await expectText(gm, ".aff-floating", /Permanently Negative/);
    await click(gm, inEditor("undo"));
    await expectText(gm, ".aff-floating", /Permanently Neutral.*Resents a threat/s);
  });

  assert.deepEqual(errors, []);
});
