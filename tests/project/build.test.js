import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startScripts } from "../../scripts/lib/start-scripts.js";

test("all that ordinary play needs loads at start, in at most 100 KB gzipped, and no window does", async () => {
  const { bytes, code } = await startScripts("dist");
  expect(bytes).toBeLessThanOrEqual(100_000);
  const play = ["npc-affinity.ready", "aff-strip", "aff-editor", "aff-card", "aff-badge", "badCommand"];
  const windows = ["aff-viewport", "aff-history", "aff-outlook", "transfer.noGrid", "selfTest.mismatch"];
  expect([...play, ...windows].filter((mark) => code.includes(mark))).toEqual(play);
});

test("no chunk imports the entry file, which Foundry may load with a query string", () => {
  const chunks = readdirSync("dist/scripts").filter((file) => file.endsWith(".js"));
  expect(chunks.length).toBeGreaterThan(5);
  expect(chunks.filter((file) => readFileSync(`dist/scripts/${file}`, "utf8").includes("./npc-affinity.js"))).toEqual(
    [],
  );
});
