// The Factions tab, at the usual size and at ten times that.
import assert from "node:assert/strict";
import { BOARD, control, keystroke, openBoard } from "../gestures.js";
import { usualTime } from "../meters.js";
import { addFactions, addParty } from "../page/worlds.js";
import { byCase, ratio } from "../report.js";

async function weighEdit() {
  const { api, hero } = globalThis.bench;
  sandbox.resetStats();
  await api.set({ faction: "Faction 0" }, hero(), "hostile");
  return sandbox.stats.bytes;
}

async function timeFactions(page, size) {
  await page.evaluate(addParty);
  await page.evaluate(addFactions, size);
  const bytes = await page.evaluate(weighEdit);
  assert(bytes > 0, "The edit sent nothing.");
  const board = await openBoard(page);
  await control(board, "tab", "factions").click();
  await control(board, "name").focus();
  return { bytes, typing: await usualTime(page, { act: keystroke(page, "1"), redraws: `${BOARD} .aff-faction-list` }) };
}

export async function measure({ inPage }) {
  const at = await byCase([30, 300], "factions", (size) => inPage(size, (page) => timeFactions(page, size)));
  return [ratio("A keystroke in Factions (CPU ms)", at.typing), ratio("One edit to a faction (bytes)", at.bytes, 1.1)];
}
