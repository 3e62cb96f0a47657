// A campaign with a past: 1,000 NPCs, 50 factions and 20,000 changes, each with a reason.
import assert from "node:assert/strict";
import { BOARD, closeWindow, control } from "../gestures.js";
import { median } from "../meters.js";
import { timePaint, timeTyping } from "../page/timers.js";
import { addFactions, addNpcs, addParty, addPast } from "../page/worlds.js";
import { atMost, plain, ratio } from "../report.js";

const DEED = "#npc-affinity-deed";
const CAST = [".npc-affinity-overview", ".aff-cast-card"];
const SEARCHES = ["dye", "e", "ferry", "wedding 7", "npc 12", "dragon", ""];

/** Adds an effect on a faction, and takes it away again. */
async function timePreview(page, name) {
  const dialog = page.locator(DEED);
  await control(dialog, "search").fill(name);
  const time = await page.evaluate(timePaint, [`${DEED} [data-affinity=pick]`, ".aff-preview li"]);
  await control(dialog, "remove").click();
  return time;
}

async function timeLoad(page) {
  const first = await page.evaluate(timePaint, CAST);
  await closeWindow(page.locator(BOARD));
  const again = await page.evaluate(timePaint, CAST);
  const chronicle = await page.evaluate(timePaint, ["[data-affinity=tab][value=chronicle]", ".aff-chronicle-item"]);
  const searches = await page.evaluate(timeTyping, [
    `${BOARD} [data-affinity=search]`,
    `${BOARD} .aff-tab-list`,
    SEARCHES,
  ]);
  await control(page.locator(BOARD), "deed").click();
  const [usual, large] = [await timePreview(page, "Faction 7"), await timePreview(page, "Faction 0")];
  return { first, again, chronicle, search: median(searches), slowest: Math.max(...searches), usual, large };
}

async function recordDeed() {
  const { api } = globalThis.bench;
  sandbox.resetStats();
  const start = performance.now();
  const id = await api.recordDeed({ text: "Sank the barge", effects: [{ who: { faction: "Faction 0" }, steps: -1 }] });
  const time = performance.now() - start;
  const writes = sandbox.writes.map(({ type }) => type);
  const moved = new Set(
    (await api.log({ text: "barge" }))
      .filter((row) => row.id === id && row.npc.startsWith("Actor"))
      .map(({ npc }) => npc),
  );
  return { time, writes, moved: moved.size };
}

export async function measure({ inPage }) {
  await inPage("past", async (page) => {
    await page.evaluate(addParty);
    await page.evaluate(addFactions, 50);
    await page.evaluate(addNpcs, 1000);
    await page.evaluate(addPast);
  });
  const loads = [];
  while (loads.length < 5) loads.push(await inPage("past", timeLoad));
  const typical = (name) => median(loads.map((load) => load[name]));
  const { time, writes, moved } = await inPage("past", (page) => page.evaluate(recordDeed));
  assert.equal(moved, 200);
  const count = (type) => writes.filter((each) => each === type).length;

  return [
    atMost("The window's first paint (ms)", { first: typical("first"), later: typical("again") }, 100),
    ratio("Its first opening against a later one (ms)", { later: typical("again"), first: typical("first") }, 1.3),
    atMost("The chronicle's first paint (ms)", { first: typical("chronicle") }, 200),
    atMost("A search (ms)", { usual: typical("search"), slowest: typical("slowest") }, 50),
    atMost("A deed's preview (ms)", { "16 members": typical("usual"), "200 members": typical("large") }, 50),
    atMost("A deed that moves 200 actors (updates to them)", { all: count("Actor") }, 1),
    plain("Its other writes, and its time", { factions: count("JournalEntry"), cards: count("ChatMessage"), ms: time }),
  ];
}
