// What a whole campaign costs, by its number of NPCs: start-up, memory, time passing and the board's first paint.
import { BOARD, closeWindow, control } from "../gestures.js";
import { heapMegabytes, median } from "../meters.js";
import { startUpTime, timePaint, timeTicks } from "../page/timers.js";
import { addNpcs, addParty } from "../page/worlds.js";
import { atMost, byCase, plain, ratio } from "../report.js";

const CAST = [".npc-affinity-overview", ".aff-cast-card"];
const LANES = ["[data-affinity=layout][value=lanes]", ".aff-token"];

function weighWorld() {
  const { bench } = globalThis;
  const npcs = bench.npcs();
  const sum = (each) => npcs.reduce((total, npc) => total + each(npc), 0);
  return {
    entries: sum((npc) => bench.entriesOf(npc).length),
    flags: sum((npc) => bench.bytesOf(bench.flagsOf(npc))) / 1e6,
  };
}

/** Idle callbacks run in order, so the module's have run by the time that this one does. */
async function idleTime() {
  await new Promise((resolve) => requestIdleCallback(resolve));
  return globalThis.spentIdle;
}

/** Bytes sent to the NPC for setting a degree and for a check, and to chat for that check's card and result. */
async function weighChanges() {
  const { api, assert, hero, entriesOf } = globalThis.bench;
  const npc = game.actors.getName("Settled");
  const bytes = async (change) => {
    const before = entriesOf(npc).length;
    sandbox.resetStats();
    await change();
    assert(entriesOf(npc).length === before + 1, "The change that was weighed left no entry.");
    return sandbox.writes.filter(({ type }) => type === "Actor").reduce((sum, write) => sum + write.bytes, 0);
  };
  // The first check would also note a meeting.
  await api.check(npc, hero(), { skill: "diplomacy", goal: "other" });
  const set = await bytes(() => api.set(npc, hero(), "dislike"));
  sandbox.dice([15]);
  const check = await bytes(() => api.check(npc, hero(), { skill: "diplomacy", bonus: 30 }));
  return { set, check, card: sandbox.stats.bytes - check };
}

/** The writes, beyond the clock's own, when every temporary degree lapses, is rewound, and lapses again. */
async function countTimeWrites() {
  const { api, assert, hero } = globalThis.bench;
  sandbox.resetStats();
  for (const seconds of [86_400, -86_400, 86_400]) {
    await game.time.advance(seconds);
    const isRunning = api.get(game.actors.getName("Running"), hero()).temporary !== null;
    assert(isRunning === seconds < 0, "The temporary degree did not follow the clock.");
  }
  await sandbox.settled();
  return sandbox.stats.writes - 3;
}

/** The board opens in the layout that it was left in, so it is put back to Cast first. */
async function timeReopening(page) {
  await control(page.locator(BOARD), "layout", "cast").click();
  await closeWindow(page.locator(BOARD));
  return page.evaluate(timePaint, CAST);
}

/** Ticks come first: a window that has just closed adds a fixed cost to each for a few seconds. */
const timeLoad = async (page) => ({
  start: await page.evaluate(startUpTime),
  warmUp: await page.evaluate(idleTime),
  tick: median(await page.evaluate(timeTicks)),
  cast: await page.evaluate(timePaint, CAST),
  lanes: await page.evaluate(timePaint, LANES),
  again: await timeReopening(page),
});

async function measureSize({ inPage }, size) {
  const stored = await inPage(size, async (page) => {
    await page.evaluate(addParty);
    await page.evaluate(addNpcs, size);
    return page.evaluate(weighWorld);
  });
  const bareHeap = await inPage(size, heapMegabytes, { module: "none" });
  const loads = [];
  while (loads.length < (size > 1000 ? 3 : 5)) loads.push(await inPage(size, timeLoad, { timed: true }));
  const last = await inPage(size, async (page) => ({
    heap: (await heapMegabytes(page)) - bareHeap,
    ...(await page.evaluate(weighChanges)),
    writes: await page.evaluate(countTimeWrites),
  }));
  const typical = Object.fromEntries(
    Object.keys(loads[0]).map((name) => [name, median(loads.map((load) => load[name]))]),
  );
  return { ...stored, ...last, ...typical, firstToLater: typical.cast / typical.again };
}

/** A row whose targets hold at some sizes only. */
function atSizes(what, figures, limits) {
  const set = Object.entries(limits).filter(([size]) => `${size} NPCs` in figures);
  return {
    what,
    figures,
    target: set.map(([size, most]) => `at most ${most} at ${size}`).join(", "),
    met: set.every(([size, most]) => figures[`${size} NPCs`] <= most),
  };
}

export async function measure(lab, { sizes }) {
  const at = await byCase(sizes, "NPCs", (size) => measureSize(lab, size));
  const paint = { "1,000": 100, "10,000": 300 };
  return [
    plain("Changes logged", at.entries),
    plain("The world's flags (MB)", at.flags),
    atMost("Setting a degree (bytes)", at.set, 1024),
    atMost("A check's change (bytes)", at.check, 1024),
    plain("That check's chat card (bytes)", at.card),
    atMost("Writes caused by time", at.writes, 0),
    ratio("Tick with nothing due (ns)", at.tick, 1.5),
    atSizes("Start-up work (ms)", at.start, { "1,000": 25 }),
    plain("Warming the board up while idle (ms)", at.warmUp),
    atSizes("Memory (MB)", at.heap, { "1,000": 5 }),
    atSizes("Board, first opening (ms)", at.cast, paint),
    atSizes("Board, later opening (ms)", at.again, paint),
    atMost("Board, first opening against a later one (times)", at.firstToLater, 1.3),
    atSizes("Board, first switch to lanes (ms)", at.lanes, { "10,000": 300 }),
  ];
}
