// The long simulation: npm run simulate [-- --steps N --seed N]
import { parseArgs } from "node:util";
import { simulate } from "../tests/simulation/simulation.js";

const STEPS_IN_A_RUN = 500;

const { values } = parseArgs({
  options: { steps: { type: "string", default: "100000" }, seed: { type: "string", default: "1" } },
});
const totals = { runs: 0, violations: 0 };
for (let left = Number(values.steps), seed = Number(values.seed); left > 0; left -= STEPS_IN_A_RUN, seed++) {
  const { violations, counts } = await simulate({ seed, steps: Math.min(left, STEPS_IN_A_RUN) });
  for (const violation of violations) console.error(`Seed ${seed}: ${violation}`);
  for (const [name, count] of Object.entries({ ...counts, runs: 1, violations: violations.length }))
    totals[name] = (totals[name] ?? 0) + count;
}
console.table(totals);
process.exit(totals.runs > 0 && totals.violations === 0 ? 0 : 1);
