// The long simulation: npm run simulate [-- --steps N --seed N --jobs N]
import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const STEPS_IN_A_RUN = 500;

async function playAll() {
  const { values } = parseArgs({
    options: {
      steps: { type: "string", default: "100000" },
      seed: { type: "string", default: "1" },
      jobs: { type: "string", default: `${availableParallelism()}` },
    },
  });
  const steps = Number(values.steps);
  const runs = Array.from({ length: Math.ceil(steps / STEPS_IN_A_RUN) }, (_, index) => ({
    seed: Number(values.seed) + index,
    steps: Math.min(steps - index * STEPS_IN_A_RUN, STEPS_IN_A_RUN),
  }));
  const waiting = runs.values();
  /** @type {Record<string, number>} */
  const totals = { runs: 0, violations: 0 };

  async function playSome() {
    const worker = fork(fileURLToPath(import.meta.url));
    worker.on("exit", (code) => code && process.exit(code));
    await once(worker, "message");
    for (const run of waiting) {
      worker.send(run);
      const [{ violations, counts }] = await once(worker, "message");
      for (const violation of violations) console.error(`Seed ${run.seed}: ${violation}`);
      for (const [name, count] of Object.entries({ ...counts, runs: 1, violations: violations.length }))
        totals[name] = (totals[name] ?? 0) + Number(count);
    }
    worker.disconnect();
  }
  await Promise.all(Array.from({ length: Math.min(Number(values.jobs), runs.length) }, playSome));
  console.table(Object.fromEntries(Object.entries(totals).sort(([a], [b]) => a.localeCompare(b))));
  process.exit(totals.runs && !totals.violations ? 0 : 1);
}

if (process.send) {
  const { SETS, simulate } = await import("../tests/simulation/simulation.js");
  // Seven, so that each meets every kind of world that the seed makes.
  const played = [["unbound"], ...SETS.map((set) => [set]), SETS];
  function report(/** @type {object} */ result) {
    process.channel?.ref();
    process.send?.(result);
  }
  process.on("message", async (/** @type {any} */ run) => {
    // With nothing else to keep it alive, the process is about to exit if the run waits for what will never come.
    process.channel?.unref();
    report(await simulate({ ...run, sets: played[run.seed % played.length] }));
  });
  process.on("beforeExit", () => report({ violations: ["never ended: some work waits for ever"], counts: {} }));
  process.on("disconnect", () => process.exit());
  process.send("ready");
} else await playAll();
