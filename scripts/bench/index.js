// Measures the built module in Chromium, against the sandbox: npm run bench [-- --only NAME --sizes 100,1000]
// With --module FOLDER it builds nothing, and measures the module that is already built there, such as an earlier release.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { installMissing, run } from "../lib/shell.js";

const PARTS = [
  "script",
  "bytes",
  "campaign",
  "chronicle",
  "briefing",
  "cast",
  "web",
  "strip",
  "log",
  "windows",
  "factions",
  "points",
  "paste",
  "undo",
  "recap",
  "restore",
  "upgrade",
  "import",
  "archive",
  "sheets",
];

const { values } = parseArgs({
  options: {
    only: { type: "string", multiple: true, default: PARTS },
    sizes: { type: "string", default: "100,1000,10000" },
    module: { type: "string" },
  },
});
const sizes = values.sizes.split(",").map(Number);
if (!values.only.every((name) => PARTS.includes(name)) || !sizes.every((size) => Number.isInteger(size) && size > 2)) {
  console.error(`--only takes one of ${PARTS.join(", ")}. --sizes takes numbers of NPCs, from 3, with commas between.`);
  process.exit(2);
}

installMissing();
if (!values.module) run("node scripts/build.js");
const moduleDir = values.module ?? "dist";
const [{ startLab }, { printRows }] = await Promise.all([import("./lab.js"), import("./report.js")]);
const lab = await startLab(moduleDir);
console.log(`Chromium ${lab.version}, ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of values.only) {
  const start = performance.now();
  const { measure } = await import(`./parts/${name}.js`);
  try {
    const rows = await measure(lab, { sizes, moduleDir });
    console.log(`\n## ${name} (${Math.round((performance.now() - start) / 1000)} s)\n`);
    printRows(rows);
  } catch (error) {
    console.error(`\n## ${name} could not be measured\n\n${error.stack}`);
    process.exitCode = 1;
  }
  await lab.clear();
}
await lab.stop();
