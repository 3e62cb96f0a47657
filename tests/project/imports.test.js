// The direction of imports within src/. Imports of types and dynamic imports count like any other.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { alg, Graph } from "@dagrejs/graphlib";
import { cruise } from "dependency-cruiser";
import { expect, onTestFinished, test } from "vitest";
import config from "../../.dependency-cruiser.js";

/**
 * The folders that an import leaves and enters, below the deepest folder that holds both files. A folder's own files
 * count as one more folder beside its subfolders: `a/x.ts` importing `a/b/c/y.ts` goes from `a/*` to `a/b`.
 */
function foldersCrossed(from, to) {
  const paths = [from, to].map((file) => [...dirname(file).split("/"), "*"]);
  const depth = paths[0].findIndex((name, index) => name !== paths[1][index]);
  return depth < 0 ? null : paths.map((path) => path.slice(0, depth + 1).join("/"));
}

/** The broken rules of a project's src/, and each group of its folders that import each other by any route. */
async function inspect(baseDir) {
  const { forbidden, options } = config;
  const { output } = await cruise(["src"], { ...options, baseDir, validate: true, ruleSet: { forbidden } });
  const folders = new Graph();
  for (const { source, dependencies } of output.modules) {
    for (const { resolved } of dependencies) {
      const crossed = foldersCrossed(source, resolved);
      if (crossed) folders.setEdge(...crossed);
    }
  }
  return {
    violations: output.summary.violations.map(({ rule, from, to }) => `${rule.name}: ${from} → ${to}`),
    folderCycles: alg.findCycles(folders).map((cycle) => cycle.sort()),
    folderImports: folders.edgeCount(),
  };
}

function inspectPlanted(sources) {
  const root = mkdtempSync(join(tmpdir(), "imports-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [file, text] of Object.entries(sources)) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), text);
  }
  return inspect(root);
}

const source = await inspect(process.cwd());

test("imports point one way, and no files form a cycle", () => expect(source.violations).toEqual([]));

test("no two folders import each other, by any route", () => {
  expect(source.folderCycles).toEqual([]);
  expect(source.folderImports).toBeGreaterThan(0);
});

test("a type import counts, and so do a dynamic one and one from outside src/", async () => {
  const { violations } = await inspectPlanted({
    "sandbox/c.ts": "",
    "src/host/a.ts": 'import type { B } from "../world/b.ts"; import "../../sandbox/c.ts";',
    "src/world/b.ts": 'export type { A } from "../host/a.ts";',
    "src/store/flags/e.ts": "",
    "src/ui/d.ts": 'export const open = () => import("../store/flags/e.ts");',
  });
  expect(violations.sort()).toEqual([
    "imports-point-down: src/host/a.ts → src/world/b.ts",
    "interface-leaves-raw-flags-alone: src/ui/d.ts → src/store/flags/e.ts",
    "no-circular-files: src/host/a.ts → src/world/b.ts",
    "only-layers-libraries-and-assets: src/host/a.ts → sandbox/c.ts",
  ]);
});

test("folders that import each other are found through others and at any depth, though no files form a cycle", async () => {
  const { violations, folderCycles } = await inspectPlanted({
    "src/ui/a/deep/one.ts": 'import "../../b/one.ts";',
    "src/ui/b/one.ts": "",
    "src/ui/b/two.ts": 'export const open = () => import("../c/one.ts");',
    "src/ui/c/one.ts": 'import type { A } from "../a/two.ts";',
    "src/ui/a/two.ts": "",
    "src/world/one.ts": 'import "./d/one.ts";',
    "src/world/d/one.ts": 'import "../two.ts";',
    "src/world/two.ts": "",
  });
  expect(violations).toEqual([]);
  expect(folderCycles.sort()).toEqual([
    ["src/ui/a", "src/ui/b", "src/ui/c"],
    ["src/world/*", "src/world/d"],
  ]);
});

test("no code outside rules/sets knows a check's dice, but an adapter knows its own system's", () => {
  const dice = /(?<!dice-)(?<![a-z])d20|2d10|\}d10|\b(D20|TWO_D10)\b|\.dice\.name\b/;
  const withoutComments = (code) => code.replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, "");
  const files = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts"));
  const knowing = files.filter(
    (file) => !file.startsWith("rules/sets/") && dice.test(withoutComments(readFileSync(`src/${file}`, "utf8"))),
  );
  expect(knowing.sort()).toEqual(["systems/dnd5e.ts", "systems/pf2e.ts"]);
});

test("no code outside rules/sets names a game's rule set, but the adapter that suggests it", () => {
  const names = /\b(UNBOUND|PF2E|DND2024|REACTION)\b(?!["`.])|"(unbound|dnd2024)"|RULE_SETS\.|\.game [!=]==|ruleSet: "/;
  const files = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts"));
  const naming = files.filter(
    (file) => !file.startsWith("rules/sets/") && names.test(readFileSync(`src/${file}`, "utf8")),
  );
  expect(naming.sort()).toEqual(["systems/dnd5e.ts", "systems/pf2e.ts"]);
});
