// An intrigue after a break: 1,000 NPCs, 5,000 facts, 500 promises and 20,000 changes, and a tenth of that.
import { median } from "../meters.js";
import { timePaint } from "../page/timers.js";
import { addIntrigue, addNpcs, addParty } from "../page/worlds.js";
import { atMost, ratio } from "../report.js";

const BRIEFING = [".npc-affinity-overview", ".aff-briefing-session .aff-briefed"];
const CHRONICLE = ["[data-affinity=tab][value=chronicle]", ".aff-chronicle-item"];

/** Both are first openings. The briefing's includes the board's window, and the chronicle's does not. */
async function timeLoad(page) {
  const briefing = await page.evaluate(timePaint, BRIEFING);
  return { briefing, chronicle: await page.evaluate(timePaint, CHRONICLE) };
}

/** Reveals a fact to the whole party, and gives the bytes that this sends beside the fact's own text. */
async function weighReveal() {
  const { api, bytesOf, npcs } = globalThis.bench;
  const [{ id, label, text }] = await api.facts(npcs()[0]);
  sandbox.resetStats();
  await api.revealFact(id);
  await sandbox.settled();
  return sandbox.writes.reduce((sum, { bytes }) => sum + bytes, 0) - bytesOf(label + text);
}

/** Lets every promise fall due, and counts the writes apart from the clock's own. */
async function countWritesByTime() {
  const { until } = globalThis.bench;
  sandbox.resetStats();
  await game.time.advance(60 * 86_400);
  await until(() => document.querySelector(".aff-briefing-now").textContent.includes("500 are"), "the briefing");
  await sandbox.settled();
  return sandbox.writes.filter(({ type }) => type !== "Setting").length;
}

export async function measure({ inPage }) {
  async function timeWorld(npcs) {
    const world = `intrigue-${npcs}`;
    await inPage(world, async (page) => {
      await page.evaluate(addParty);
      await page.evaluate(addNpcs, npcs);
      await page.evaluate(addIntrigue);
    });
    const loads = [];
    while (loads.length < 5) loads.push(await inPage(world, timeLoad));
    return (name) => median(loads.map((load) => load[name]));
  }
  const [small, large] = [await timeWorld(100), await timeWorld(1000)];
  const { writes, bytes } = await inPage("intrigue-1000", async (page) => {
    await page.evaluate(timePaint, BRIEFING);
    return { writes: await page.evaluate(countWritesByTime), bytes: await page.evaluate(weighReveal) };
  });
  return [
    ratio("The briefing's first paint (ms)", { chronicle: large("chronicle"), briefing: large("briefing") }, 1.5),
    ratio("  by the world's size", { "100 NPCs": small("briefing"), "1000 NPCs": large("briefing") }),
    atMost("Revealing a fact, beside its text (bytes)", { "to six characters": bytes }, 1024),
    atMost("Writes while 500 promises fall due", { all: writes }, 0),
  ];
}
