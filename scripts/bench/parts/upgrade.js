// Opening a world that is in an earlier format, and storing it in the current one.
import assert from "node:assert/strict";
import { readJson } from "../../lib/module-folder.js";
import { timeWithProgress } from "../long-work.js";
import { startUpTime } from "../page/timers.js";
import { addNpcs, addParty } from "../page/worlds.js";
import { byCase, inStep } from "../report.js";

/** Format 2 has no stamp, and its records of a degree that is set differ from today's only in their number. */
async function downgradeNpcs() {
  const { flagsOf, npcs, replacementOf } = globalThis.bench;
  const updates = npcs().map((npc) => {
    const { format, ...flags } = JSON.parse(JSON.stringify(flagsOf(npc)).replaceAll(`"v":3`, `"v":2`));
    return { _id: npc.id, ...replacementOf(npc, flags) };
  });
  await Actor.updateDocuments(updates);
}

async function addFormat2World({ inPage }, world, size) {
  await inPage(world, (page) => page.evaluate(addParty).then(() => page.evaluate(addNpcs, size)));
  await inPage(world, (page) => page.evaluate(downgradeNpcs), { module: "none" });
}

/** Takes the characters from the tests' world of format 1, and copies its innkeeper, who has met all three. */
async function addFormat1World({ inPage }, world, size) {
  const { tables } = await readJson("tests/fixtures/format-1/world.json");
  const actors = tables.find(({ address }) => address.type === "Actor").data;
  const characters = actors.filter(({ type }) => type === "character").map((actor) => ({ ...actor, folder: null }));
  const { flags } = actors.find(({ name }) => name.startsWith("Marta"));
  const npcs = Array.from({ length: size }, (_, index) => ({ name: `NPC ${index}`, type: "npc", flags }));
  const create = async (data) => void (await Actor.createDocuments(data, { keepId: true }));
  await inPage(world, (page) => page.evaluate(create, [...characters, ...npcs]), { module: "none" });
}

function countStamped() {
  const { flagsOf, npcs } = globalThis.bench;
  return npcs().filter((npc) => flagsOf(npc).format?.[0].v === 3).length;
}

/**
 * Only the active GM's client upgrades. So that loading the page is not timed too, the assistant's loads while a GM
 * without the module is there, and takes over when they leave.
 */
async function timeUpgrade({ join, inPage }, world, size) {
  const gm = await join(world, { module: "none" });
  async function takeOver(page) {
    const start = await page.evaluate(startUpTime);
    assert.equal(await page.evaluate(countStamped), 0, "The upgrade began before it was timed.");
    const upgrade = await timeWithProgress(page, "#notifications", () => gm.close());
    assert.equal(await page.evaluate(countStamped), size, "Not every NPC was upgraded.");
    return { start, upgrade };
  }
  return inPage(world, takeOver, { user: "Assistant", timed: true });
}

export async function measure(lab) {
  const rows = [];
  for (const [format, addWorld] of Object.entries({ 1: addFormat1World, 2: addFormat2World })) {
    const at = await byCase([250, 2500], "NPCs", async (size) => {
      const world = `format-${format}-${size}`;
      await addWorld(lab, world, size);
      return timeUpgrade(lab, world, size);
    });
    rows.push(
      inStep(`Start-up work in format ${format} (ms)`, at.start),
      inStep(`Upgrading format ${format}, with progress shown (CPU ms)`, at.upgrade),
    );
  }
  return rows;
}
