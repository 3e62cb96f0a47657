// Measures the built module in Chromium, against the sandbox: npm run bench [-- --sizes 100,1000]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { installMissing, run } from "../lib/shell.js";
import { countTimeWrites, fillWorld, timeListeners, timePaint, timeSheet, timeTicks, weighChanges } from "./page.js";

const { values } = parseArgs({ options: { sizes: { type: "string", default: "100,1000,10000" } } });
installMissing();
run("node scripts/build.js");
const [{ chromium }, { ensureBrowser, launchOptions }, { serve }, { startScripts }] = await Promise.all(
  ["@playwright/test", "../lib/browser.js", "../lib/serve.js", "../lib/start-scripts.js"].map((path) => import(path)),
);
ensureBrowser();
const [server, browser] = await Promise.all([serve(), chromium.launch(launchOptions())]);

const LOADS = 5;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Loads the world in a browser context with nothing cached, and closes it after the work. */
async function inPage(query, work) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(180_000);
  await page.addInitScript(timeListeners);
  await page.goto(`${server.url}?${query}`);
  await page.waitForFunction(() => globalThis.game?.ready);
  await page.waitForLoadState("networkidle");
  return work(page).finally(() => page.close());
}

async function heap(page) {
  const devtools = await page.context().newCDPSession(page);
  for (let pass = 0; pass < 3; pass++) await devtools.send("HeapProfiler.collectGarbage");
  return (await devtools.send("Runtime.getHeapUsage")).usedSize / 1e6;
}

const closeBoard = (page) => page.locator("#npc-affinity-board").getByRole("button", { name: "Close window" }).click();

/** The strip's share of a redraw. dnd5e's sheet leaves it in place, and pf2e's throws it out with all the rest. */
async function stripShare(system) {
  const world = `system=${system}&world=bench-${system}`;
  await inPage(world, (page) => page.evaluate(fillWorld, 100));
  const redraw = async (query) => median(await inPage(query, (page) => page.evaluate(timeSheet)));
  const shares = [];
  while (shares.length < LOADS) shares.push((await redraw(world)) - (await redraw(`${world}&module=none`)));
  return median(shares);
}

async function measure(size) {
  const world = `system=dnd5e&world=bench-${size}`;
  await inPage(world, (page) => page.evaluate(fillWorld, size));
  const bareHeap = await inPage(`${world}&module=none`, heap);
  const loads = [];
  while (loads.length < LOADS) {
    const load = await inPage(world, async (page) => ({
      start: await page.evaluate(() => Object.values(globalThis.spent).reduce((sum, time) => sum + time)),
      grid: await page.evaluate(timePaint, [".npc-affinity-overview", ".aff-cell"]),
      lanes: await page.evaluate(timePaint, ["[data-affinity=layout][value=lanes]", ".aff-token"]),
      again: await closeBoard(page).then(() => page.evaluate(timePaint, [".npc-affinity-overview", ".aff-cell"])),
    }));
    loads.push(load);
  }
  // In loads of their own: a window that has just closed adds a fixed cost to each tick for a few seconds.
  for (const load of loads) load.tick = median(await inPage(world, (page) => page.evaluate(timeTicks)));
  const last = await inPage(world, async (page) => ({
    heap: await heap(page),
    ...(await page.evaluate(weighChanges)),
    writes: await page.evaluate(countTimeWrites),
  }));
  const typical = (name) => median(loads.map((load) => load[name]));
  return {
    "Setting a degree (bytes)": last.set,
    "A check's change (bytes)": last.check,
    "That check's chat card (bytes)": last.card,
    "Writes caused by time": last.writes,
    "Tick with nothing due (ns)": typical("tick"),
    "Start-up work (ms)": typical("start"),
    "Memory (MB)": last.heap - bareHeap,
    "Board, first opening (ms)": typical("grid"),
    "Board, later opening (ms)": typical("again"),
    "Board, first switch to lanes (ms)": typical("lanes"),
  };
}

const table = {};
for (const size of values.sizes.split(",").map(Number)) {
  for (const [name, value] of Object.entries(await measure(size)))
    (table[name] ??= {})[`${size} NPCs`] = Number(value.toFixed(1));
}
console.log(`Chromium ${browser.version()}, ${cpus().length} cores of ${cpus()[0].model}`);
console.table(table);
for (const system of ["dnd5e", "pf2e"])
  console.log(`The strip's share of a redraw of ${system}'s sheet: ${(await stripShare(system)).toFixed(1)} ms`);
console.log(`Script loaded at start: ${(await startScripts("dist")).bytes} bytes gzipped`);
await browser.close();
server.close();
