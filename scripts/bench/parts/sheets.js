// Whether closed sheets are let go. No tick comes between the openings and the count.
import { liveNodes } from "../meters.js";
import { addNpcs, addParty } from "../page/worlds.js";
import { byCase, ratio } from "../report.js";

async function openAndClose(times) {
  const npc = game.actors.getName("Running");
  for (let opening = 0; opening < times; opening++) {
    await npc.sheet.render(true);
    const faces = document.querySelector(".npc-affinity-strip")?.shadowRoot.querySelectorAll(".aff-face").length;
    globalThis.bench.assert(faces === 6, "The strip was not on the sheet.");
    await npc.sheet.close({ animate: false });
    globalThis.bench.assert(!document.querySelector(".npc-affinity-strip"), "The sheet did not close.");
  }
  await globalThis.bench.rest();
}

export async function measure({ join }) {
  const page = await join("sheets");
  await page.evaluate(addParty);
  await page.evaluate(addNpcs, 10);
  let opened = 0;
  const { nodes } = await byCase([0, 30, 300], "openings", async (openings) => {
    await page.evaluate(openAndClose, openings - opened);
    opened = openings;
    return { nodes: await liveNodes(page) };
  });
  return [ratio("Nodes alive after garbage collection", nodes)];
}
