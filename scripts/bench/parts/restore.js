// Restoring a JSON backup into a world that has only the party.
import assert from "node:assert/strict";
import { aimAt, BOARD, control, openImport } from "../gestures.js";
import { timeWithProgress } from "../long-work.js";
import { cpuTime } from "../meters.js";
import { addNpcs, addParty } from "../page/worlds.js";
import { byCase, inStep, plain } from "../report.js";

async function makeBackup(page, size) {
  await page.evaluate(addParty);
  await page.evaluate(addNpcs, size);
  return Buffer.from(await page.evaluate(() => globalThis.bench.api.exportData("json")));
}

/** Counts the NPCs who have the 20 changes that they had in the backup, and the restore's own. */
function countRestored() {
  const { entriesOf, npcs } = globalThis.bench;
  return npcs().filter((npc) => entriesOf(npc).length === 21).length;
}

async function timeRestore(page, buffer, size) {
  await page.evaluate(addParty);
  const board = await openImport(page);
  await control(board, "file").setInputFiles({ name: "backup.json", mimeType: "application/json", buffer });
  // Playwright hands the file over on the page's own thread, so the preview is timed when this box has it made anew.
  const preview = await cpuTime(page, await aimAt(control(board, "create")));
  const restore = await timeWithProgress(page, BOARD, await aimAt(control(board, "import")));
  assert.equal(await page.evaluate(countRestored), size, "Not every NPC was restored.");
  return { megabytes: buffer.length / 1e6, preview, restore };
}

export async function measure({ inPage }) {
  const at = await byCase([100, 1000], "NPCs", async (size) => {
    const backup = await inPage(`backed-up-${size}`, (page) => makeBackup(page, size));
    return inPage(`restored-${size}`, (page) => timeRestore(page, backup, size));
  });
  return [
    plain("The backup (MB)", at.megabytes),
    inStep("Its preview (CPU ms)", at.preview),
    inStep("Restoring it, with progress shown (CPU ms)", at.restore),
  ];
}
