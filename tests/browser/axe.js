// Checks what is on the screen with axe.
import axe from "axe-core";
import { expect, settled } from "./table.js";

/** Fails if axe finds a violation in the module's views that are open. */
export async function expectNoViolations(page) {
  await settled(page);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run(".npc-affinity, .npc-affinity-strip", { resultTypes: ["violations"] }),
  );
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  expect(faults).toEqual([]);
}
