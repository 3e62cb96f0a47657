// Pasting tokens with disposition sync on, by the number of scenes; and deleting them, by the number of NPCs.
import { usualTime } from "../meters.js";
import { addNpcs, addParty } from "../page/worlds.js";
import { atMost, byCase, ratio } from "../report.js";

/** Each scene has 20 unlinked tokens of an NPC who is hostile to all. */
async function addScenes(count) {
  const { bench } = globalThis;
  const npc = await Actor.create({ name: "Bandit", type: "npc" });
  await bench.api.setDefault(npc, "hostile");
  const token = { name: npc.name, actorId: npc.id, actorLink: false, disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE };
  const tokens = () => Array.from({ length: 20 }, (_, x) => ({ ...token, _id: foundry.utils.randomID(), x: x * 100 }));
  const [first] = await Scene.createDocuments(
    Array.from({ length: count }, (_, index) => ({ name: `Scene ${index}`, tokens: tokens() })),
  );
  await first.view();
  await game.settings.set("npc-affinity", "syncDisposition", true);
  await sandbox.settled();
  bench.assert(canvas.scene.tokens.size === 20, "The scene in view has not its tokens.");
}

async function paste() {
  const { NEUTRAL, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const token = { name: "Pasted", actorId: game.actors.getName("Bandit").id, actorLink: false, disposition: NEUTRAL };
  const data = Array.from({ length: 10 }, (_, x) => ({ ...token, x: x * 100, y: 200 }));
  const pasted = await canvas.scene.createEmbeddedDocuments("Token", data);
  const isSynced = () => pasted.filter(({ disposition }) => disposition === HOSTILE).length === data.length;
  await globalThis.bench.until(isSynced, "the pasted tokens to turn hostile");
}

async function removePasted() {
  const ids = canvas.scene.tokens.filter(({ name }) => name === "Pasted").map(({ id }) => id);
  await canvas.scene.deleteEmbeddedDocuments("Token", ids);
}

/** Counts the writes, beyond the deletion's own, when 100 tokens that have no records of their own are deleted. */
async function countDeletionWrites() {
  const { assert, rest } = globalThis.bench;
  const { id, name } = game.actors.getName("Bandit");
  const token = { name, actorId: id, actorLink: false, disposition: CONST.TOKEN_DISPOSITIONS.HOSTILE };
  const placed = await canvas.scene.createEmbeddedDocuments("Token", Array(100).fill(token));
  const ids = placed.map(({ id }) => id);
  const settle = () => rest().then(() => sandbox.settled());
  await settle();
  sandbox.resetStats();
  const deleted = await canvas.scene.deleteEmbeddedDocuments("Token", ids);
  await settle();
  assert(deleted.length === 100 && !ids.some((id) => canvas.scene.tokens.has(id)), "The tokens were not deleted.");
  return sandbox.stats.writes - 1;
}

async function timePaste(page, size) {
  await page.evaluate(addParty);
  await page.evaluate(addScenes, size);
  return {
    time: await usualTime(page, { prepare: () => page.evaluate(removePasted), act: () => page.evaluate(paste) }),
  };
}

async function timeDeletion(page, size) {
  await page.evaluate(addParty);
  await page.evaluate(addNpcs, size);
  await page.evaluate(addScenes, 10);
  return {
    time: await usualTime(page, { prepare: () => page.evaluate(paste), act: () => page.evaluate(removePasted) }),
    writes: await page.evaluate(countDeletionWrites),
  };
}

export async function measure({ inPage }) {
  const { time } = await byCase([10, 100], "scenes", (size) => inPage(size, (page) => timePaste(page, size)));
  const deletion = await byCase([100, 1000], "NPCs", (size) =>
    inPage(`npcs-${size}`, (page) => timeDeletion(page, size)),
  );
  return [
    ratio("Pasting 10 tokens with disposition sync on (CPU ms)", time),
    ratio("Deleting 10 tokens (CPU ms)", deletion.time),
    atMost("Writes caused by deleting 100 tokens with no records", deletion.writes, 0),
  ];
}
