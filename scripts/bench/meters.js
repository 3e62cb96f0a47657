// What a page has used: processor time, memory and nodes.
import assert from "node:assert/strict";

const WARM_UPS = 4;
const SAMPLES = 11;

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const sessions = new WeakMap();

async function devtools(page) {
  if (!sessions.has(page)) {
    sessions.set(page, await page.context().newCDPSession(page));
    await sessions.get(page).send("Performance.enable", { timeDomain: "threadTicks" });
  }
  return sessions.get(page);
}

async function metric(page, wanted) {
  const { metrics } = await (await devtools(page)).send("Performance.getMetrics");
  return metrics.find(({ name }) => name === wanted).value;
}

async function collectGarbage(page) {
  for (let pass = 0; pass < 3; pass++) await (await devtools(page)).send("HeapProfiler.collectGarbage");
}

export async function heapMegabytes(page) {
  await collectGarbage(page);
  return (await (await devtools(page)).send("Runtime.getHeapUsage")).usedSize / 1e6;
}

/** Nodes that are alive, on the page or off it. */
export async function liveNodes(page) {
  await collectGarbage(page);
  return metric(page, "Nodes");
}

/** Milliseconds of processor time on the page's main thread, for some work and whatever it leaves the page to do. */
export async function cpuTime(page, work) {
  const before = await metric(page, "ThreadTime");
  await work();
  await page.evaluate(() => globalThis.bench.rest());
  return ((await metric(page, "ThreadTime")) - before) * 1000;
}

/** The same, for work that must change what the element at a selector shows. */
async function redrawTime(page, selector, work) {
  const before = await page.evaluate((selector) => globalThis.bench.watch(selector), selector);
  const time = await cpuTime(page, async () => {
    await work();
    await page.evaluate(() => globalThis.bench.redrawn);
  });
  const after = await page.evaluate((selector) => document.querySelector(selector).innerHTML, selector);
  assert(after !== before, `${selector} shows what it did before.`);
  return time;
}

/**
 * The median processor time of a gesture. `act` and `prepare` are given the number of the turn, and only `act` is
 * timed. `redraws` is the selector of what each turn must change.
 */
export async function usualTime(page, { prepare, act, redraws, warmUps = WARM_UPS, samples = SAMPLES }) {
  const times = [];
  for (let turn = 0; turn < warmUps + samples; turn++) {
    if (prepare) await cpuTime(page, () => prepare(turn));
    times.push(await (redraws ? redrawTime(page, redraws, () => act(turn)) : cpuTime(page, () => act(turn))));
  }
  return median(times.slice(warmUps));
}
