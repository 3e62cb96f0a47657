// Plays the rule set that CONTRIBUTING.md gives as its example, as it is written there.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { oddsOf } from "../../src/rules/index.ts";
import { checkFormula } from "../../src/rules/sets/grading.ts";
import { newTable } from "./game-table.js";

const ts = createRequire(import.meta.url)("typescript");

async function exampleSet() {
  const [, code] = /## How to add a rule set.*?```ts\n(.*?)```/s.exec(readFileSync("CONTRIBUTING.md", "utf8"));
  const imported = {};
  for (const [, path] of code.matchAll(/from "(.+)"/g)) imported[path] = await import(resolve("src/rules/sets", path));
  const { outputText } = ts.transpileModule(code, { compilerOptions: { module: "commonjs", target: "es2023" } });
  const exports = {};
  new Function("require", "exports", outputText)((path) => imported[path], exports);
  return exports.PARLEY;
}

test("a new set brings its own dice, and their exact odds", async () => {
  const ruleSet = await exampleSet();
  const oddsAt = (degree) => oddsOf(newTable({ degree, ruleSet }).terms({ skill: "diplomacy" }), 0, ruleSet.checks);
  expect([oddsAt("neutral"), oddsAt("hostile")]).toEqual([21 / 36, 10 / 36]);
  expect(checkFormula(ruleSet.checks, 0, 1)).toBe("2d6 + 1");
  expect(newTable({ ruleSet }).check("diplomacy", [3, 4])).toMatchObject({ success: true, to: "friendly" });
});
