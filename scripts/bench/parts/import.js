// Importing a table whose every row makes an NPC, taking that back, and importing it again.
import assert from "node:assert/strict";
import { aimAt, BOARD, control, openImport } from "../gestures.js";
import { timeAskedUndo, timeWithProgress } from "../long-work.js";
import { addParty } from "../page/worlds.js";
import { byCase, inStep } from "../report.js";

function tableOf(size) {
  const rows = Array.from({ length: size }, (_, index) => `NPC ${index},Dyer,${index % 2 ? "friendly" : "hostile"}`);
  return Buffer.from(["Name,Role,Attitude", ...rows].join("\n"));
}

function countPeople() {
  const { archived, npcs } = globalThis.bench;
  return { inWorld: npcs().length, archived: archived().length };
}

async function timeImport(page, size) {
  const board = page.locator(BOARD);
  await control(board, "file").setInputFiles({ name: "people.csv", mimeType: "text/csv", buffer: tableOf(size) });
  await control(board, "create").check();
  await board.locator(".aff-changes").waitFor();
  return timeWithProgress(page, BOARD, await aimAt(control(board, "import")));
}

/** The second import meets a namesake in the archive for each NPC that it makes. */
async function timeImports(page, size) {
  await page.evaluate(addParty);
  await openImport(page);
  const first = await timeImport(page, size);
  assert.deepEqual(await page.evaluate(countPeople), { inWorld: size, archived: 0 });
  const { question, work } = await timeAskedUndo(page, BOARD, "undoLast");
  assert.deepEqual(await page.evaluate(countPeople), { inWorld: 0, archived: size });
  const second = await timeImport(page, size);
  assert.equal((await page.evaluate(countPeople)).inWorld, size);
  return { first, question, undo: work, second };
}

const SHAPES = {
  "Markdown notes": (size) =>
    Array.from({ length: size }, (_, index) => `## NPC ${index}\n- **Role:** Dyer\n- **Age:** 40\nShe has a vat.`).join(
      "\n",
    ),
  "a line of 40 brackets for each row": (size) => `NPC 0\n${"[".repeat(40 * size)}`,
};

/** Nobody in the text exists, so it is read and planned in full, and then refused. */
async function timeReading(page, text) {
  const read = (text) => {
    const start = performance.now();
    const { api } = game.modules.get("npc-affinity");
    return api.importData(text).catch(({ message }) => ({ message, time: performance.now() - start }));
  };
  await page.evaluate(read, "NPC 0");
  const { message, time } = await page.evaluate(read, text);
  assert.match(message, /No actor was found for “NPC 0”/);
  return time;
}

async function timeReadings(page, size) {
  const times = {};
  for (const [shape, textOf] of Object.entries(SHAPES)) times[shape] = await timeReading(page, textOf(size));
  return times;
}

export async function measure({ inPage }) {
  const at = await byCase([500, 5000], "rows", (size) => inPage(size, (page) => timeImports(page, size)));
  const reading = await byCase([500, 5000], "rows", (size) =>
    inPage(`reading-${size}`, (page) => timeReadings(page, size)),
  );
  return [
    ...Object.keys(SHAPES).map((shape) => inStep(`Reading ${shape} (ms)`, reading[shape])),
    inStep("The import, with progress shown (CPU ms)", at.first),
    inStep("The question before its Undo (CPU ms)", at.question),
    inStep("Its Undo, with progress shown (CPU ms)", at.undo),
    inStep("The same import again (CPU ms)", at.second),
  ];
}
