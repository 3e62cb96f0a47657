// A write that crosses the Undo of a merge must not leave the heir with a record of the other person's for good.
import { expect, test } from "vitest";
import { openTown } from "./town.js";

const isActorUpdate = ({ action, address }) => action === "update" && address.type === "Actor";

/** Merges Marta into Silas, and undoes that while an assistant's `work` on Silas is on its way. */
async function crossUndoOfMerge(work) {
  const town = await openTown();
  const { gm, join, settled } = town;
  await gm.api.set(gm.marta, gm.aria, "friendly");
  await gm.check(gm.marta, gm.aria, [10, 10], { bonus: 20 });
  const merge = await gm.api.samePerson(gm.marta, gm.silas);
  await gm.game.time.advance(10);
  await settled();
  const assistant = await join("Assistant", { holds: isActorUpdate });
  const working = work(assistant);
  await assistant.held;
  await gm.api.undoChange(merge);
  async function arrive() {
    assistant.release();
    const result = await working;
    await settled();
    return result;
  }
  return { ...town, assistant, merge, arrive };
}

const interact = ({ api, silas, aria }) => api.interact(silas, aria);

test("a count that restarts across the Undo of a merge leaves the heir as they were, and the merge can be redone", async () => {
  const { gm, merge, arrive } = await crossUndoOfMerge(interact);
  await arrive();
  expect(gm.degrees([gm.silas, gm.marta])).toEqual(["neutral", "friendly"]);
  await gm.api.redoChange(merge);
  expect(gm.degrees([gm.silas])).toEqual(["friendly"]);
});

test("a change that crosses the Undo of a merge stands, and its own Undo leaves the heir as they were", async () => {
  const { gm, settled, arrive } = await crossUndoOfMerge(({ api, silas, aria }) => api.set(silas, aria, "devoted"));
  const id = await arrive();
  expect(gm.degrees([gm.silas])).toEqual(["devoted"]);
  await gm.api.undoChange(id);
  await settled();
  expect(gm.degrees([gm.silas])).toEqual(["neutral"]);
});

test("the next GM completes the Undo of a merge, if the active one drops out before doing so", async () => {
  const { gm, assistant, settled } = await crossUndoOfMerge(interact);
  gm.dropAfter(0);
  assistant.release();
  await gm.dropped;
  await settled();
  expect(assistant.degrees([assistant.silas])).toEqual(["neutral"]);
});
