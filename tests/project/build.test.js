import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startScripts } from "../../scripts/lib/start-scripts.js";

test("at most 32 KB of gzipped script loads at start, without the board, the import or the self-test", async () => {
  const { bytes, code } = await startScripts("dist");
  expect(bytes).toBeLessThanOrEqual(32_000);
  expect(code).toContain("npc-affinity.ready");
  expect(["aff-viewport", "transfer.noGrid", "selfTest.mismatch"].filter((mark) => code.includes(mark))).toEqual([]);
});

test("no chunk imports the entry file, which Foundry may load with a query string", () => {
  const chunks = readdirSync("dist/scripts").filter((file) => file.endsWith(".js"));
  expect(chunks.length).toBeGreaterThan(5);
  expect(chunks.filter((file) => readFileSync(`dist/scripts/${file}`, "utf8").includes("./npc-affinity.js"))).toEqual(
    [],
  );
});
