// The Factions window, at the usual size and at ten times that.
import assert from "node:assert/strict";
import { closeWindow, control, keystroke, openBoard } from "../gestures.js";
import { usualTime } from "../meters.js";
import { addParty } from "../page/worlds.js";
import { byCase, ratio } from "../report.js";

const FACTIONS = "#npc-affinity-factions";

async function copyFaction(count) {
  const first = game.journal.getName("Faction 0");
  const copies = Array.from({ length: count - 1 }, (_, index) =>
    globalThis.bench.copyOf(first, `Faction ${index + 1}`),
  );
  await JournalEntry.createDocuments(copies, { keepId: true });
}

/** Picks a degree for the first faction, and returns the bytes that were sent. */
async function pick(window, field, degree) {
  const page = window.page();
  await page.evaluate(() => sandbox.resetStats());
  await control(window, "degree").nth(field).selectOption(degree);
  await window
    .locator(".aff-tinted")
    .nth(field)
    .and(page.locator(`[data-degree=${degree}]`))
    .waitFor();
  await page.evaluate(() => sandbox.settled());
  return page.evaluate(() => sandbox.stats.bytes);
}

async function timeFactions(page, size) {
  await page.evaluate(addParty);
  const board = await openBoard(page);
  await control(board, "factions").click();
  const window = page.locator(FACTIONS);
  await window.waitFor();
  await closeWindow(board);
  await control(window, "name").fill("Faction 0");
  await control(window, "add").click();
  for (let field = 0; field < 7; field++) await pick(window, field, "friendly");
  await page.evaluate(copyFaction, size);
  await control(window, "more")
    .filter({ hasText: String(size - 10) })
    .waitFor();

  const bytes = await pick(window, 1, "hostile");
  assert(bytes > 0, "The edit sent nothing.");
  await control(window, "name").focus();
  // At both sizes a full page of names has a 1.
  return { bytes, typing: await usualTime(page, { act: keystroke(page, "1"), redraws: FACTIONS }) };
}

export async function measure({ inPage }) {
  const at = await byCase([20, 200], "factions", (size) => inPage(size, (page) => timeFactions(page, size)));
  return [ratio("A keystroke in Factions (CPU ms)", at.typing), ratio("One edit there (bytes)", at.bytes, 1.1)];
}
