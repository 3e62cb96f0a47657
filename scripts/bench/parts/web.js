// The web at its most crowded: a scene with 200 people, and 600 ties among them.
import assert from "node:assert/strict";
import { BOARD } from "../gestures.js";
import { median } from "../meters.js";
import { timePaint } from "../page/timers.js";
import { addParty } from "../page/worlds.js";
import { atMost, plain } from "../report.js";

const [PEOPLE, TIES_EACH] = [200, 3];

async function addTown([count, tiesEach]) {
  const { api } = globalThis.bench;
  const degrees = ["hostile", "dislike", "negative", "positive", "friendly", "helpful"];
  const art = ["marta", "silas", "brannoc", "guard"];
  const people = await Actor.createDocuments(
    Array.from({ length: count }, (_, index) => ({
      name: `NPC ${index}`,
      type: "npc",
      img: `sandbox/art/${art[index % art.length]}.svg`,
    })),
  );
  for (const [index, npc] of people.entries())
    for (let tie = 0; tie < tiesEach; tie++) {
      const other = people[(index + 1 + tie * (5 + (index % 13))) % count];
      await api.set(npc, other, degrees[(index + tie) % degrees.length], tie ? {} : { label: "neighbour" });
    }
  const scene = await Scene.create({ name: "Market day", active: true });
  await scene.createEmbeddedDocuments(
    "Token",
    people.map(({ id, name }) => ({ name, actorId: id, actorLink: true })),
  );
}

/** From the call until the frame that shows it, and how many lines and portraits were touched on the page. */
async function timeChange() {
  const { bench } = globalThis;
  // A view that has just spent long on drawing puts off its next turn.
  await new Promise((resolve) => setTimeout(resolve, 1500));
  const touched = new Set();
  const note = ({ target }) => touched.add((target.closest ? target : target.parentElement).closest("[data-key]"));
  const all = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver((records) => records.forEach(note)).observe(document.querySelector(".aff-plane"), all);
  bench.watch(".aff-plane");
  const start = performance.now();
  await bench.flip(game.actors.getName("NPC 7"), game.actors.getName("NPC 8"));
  await bench.redrawn;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const change = performance.now() - start;
  await bench.rest();
  return { change, touched: touched.size };
}

async function timeLoad(page) {
  await page.evaluate(timePaint, [".npc-affinity-overview", ".aff-cast-card"]);
  const first = await page.evaluate(timePaint, [`${BOARD} [data-affinity=tab][value=web]`, ".aff-edge"]);
  assert.equal(await page.locator(".aff-node[data-kind=npc]").count(), PEOPLE);
  assert.equal(await page.locator(".aff-edge").count(), PEOPLE * TIES_EACH);
  const change = await page.evaluate(timeChange);
  const past = await page.evaluate(timePaint, [`${BOARD} [data-affinity=lookBack]`, "[type=range]"]);
  return { first, ...change, past };
}

export async function measure({ inPage }) {
  await inPage("town", async (page) => {
    await page.evaluate(addParty);
    await page.evaluate(addTown, [PEOPLE, TIES_EACH]);
  });
  const loads = [];
  while (loads.length < 5) loads.push(await inPage("town", timeLoad));
  const typical = (name) => median(loads.map((load) => load[name]));
  return [
    atMost("The web's first paint (ms)", { first: typical("first") }, 500),
    atMost("Lines and portraits that a change redraws", { most: Math.max(...loads.map(({ touched }) => touched)) }, 1),
    plain("A change, and Look back (ms)", { change: typical("change"), past: typical("past") }),
  ];
}
