// Same person, with Undo, Redo, Finish and a restore around it in awkward orders.
import { expect, test } from "vitest";
import { keyOf, refusal } from "./table.js";
import { archiveOf, openTown } from "./town.js";

const create = (gm, name, type = "npc") => gm.Actor.create({ name, type });

/** Silas has a story, is deleted, and is merged into a new actor. */
async function mergedAfterDeletion() {
  const town = await openTown();
  const { gm } = town;
  await gm.api.set(gm.silas, gm.aria, "devoted", { reason: "Spared him" });
  await gm.api.set(gm.marta, gm.silas, "hostile");
  await gm.inside.saveDossier(gm.silas, { notes: "Killed the duke" });
  const { uuid } = await gm.silas.delete();
  await town.settled();
  const heir = await create(gm, "Silas II");
  return { ...town, uuid, heir, id: await gm.api.samePerson(uuid, heir) };
}

test("a merge that a later change keeps on the heir gives the old one his story back, and can be undone fully later", async () => {
  const { gm, uuid, heir, id } = await mergedAfterDeletion();
  const later = await gm.api.set(heir, gm.aria, "friendly");
  expect([...(await gm.api.undoChange(id)).left]).toEqual([heir.uuid]);
  expect((await gm.api.log({ npc: uuid, text: "Spared him" })).length).toBe(1);
  await gm.api.undoChange(later);
  await gm.api.undoChange(id);
  expect([archiveOf(gm), gm.degrees([heir])]).toEqual([["Silas the Fence: deleted"], ["neutral"]]);
});

test("the Undo button refuses a merge that a later change keeps on the heir, and names that change", async () => {
  const { gm, heir, id } = await mergedAfterDeletion();
  const click = () => gm.inside.undoAt(gm.inside.undoTargetFor(heir, id));
  const later = await gm.api.set(heir, gm.aria, "friendly");
  expect(await refusal(click)).toMatchObject({ code: "changedSince", details: { id: later } });
  expect([gm.inside.archiveList().length, gm.degrees([gm.marta], heir)]).toEqual([0, ["hostile"]]);
  await gm.api.undoChange(later);
  expect((await click()).left).toHaveLength(0);
});

test("a merge is not redone once the heir has been changed, and can be made afresh", async () => {
  const { gm, uuid, heir, id } = await mergedAfterDeletion();
  await gm.api.undoChange(id);
  await gm.api.set(heir, gm.aria, "friendly");
  expect((await refusal(() => gm.api.redoChange(id))).code).toBe("cannotRedo");
  expect(archiveOf(gm)).toEqual(["Silas the Fence: deleted"]);
  await gm.api.samePerson(uuid, heir);
  expect([gm.degrees([heir]), gm.inside.dossierOf(heir).notes]).toEqual([["friendly"], "Killed the duke"]);
});

test.each([
  ["the old identity", (gm) => gm.api.set(gm.silas, gm.borin, "enraged")],
  ["an attitude toward it", (gm) => gm.api.set(gm.brannoc, gm.silas, "enraged")],
])("a merge is not redone once %s has been changed", async (_what, change) => {
  const { gm } = await openTown();
  await gm.api.set(gm.silas, gm.aria, "friendly");
  const id = await gm.api.samePerson(gm.silas, await create(gm, "Silas II"));
  await gm.api.undoChange(id);
  const later = await change(gm);
  expect((await refusal(() => gm.api.redoChange(id))).code).toBe("cannotRedo");
  await gm.api.undoChange(later);
  expect((await gm.api.redoChange(id)).left).toHaveLength(0);
});

test("a change is not redone toward someone who has been merged since", async () => {
  const { gm } = await openTown();
  const id = await gm.deed([gm.silas, 2]);
  await gm.api.undoChange(id);
  await gm.api.samePerson(gm.aria, await create(gm, "Aria II", "character"));
  expect((await refusal(() => gm.api.redoChange(id))).code).toBe("cannotRedo");
});

test("finishing a merge keeps both the old degree and a check that was made in between", async () => {
  const { gm, join, settled } = await openTown();
  await gm.api.set(gm.brannoc, gm.borin, "helpful");
  const heir = await create(gm, "Borin II", "character");
  const isToBrannoc = (write) => write.address?.type === "Actor" && JSON.stringify(write).includes(gm.brannoc.id);
  const slow = await join("Assistant", { holds: isToBrannoc });
  void slow.api.samePerson(slow.borin, slow.game.actors.get(heir.id));
  await slow.held;
  slow.leave();
  await settled();
  await gm.check(gm.brannoc, heir, [10, 10], { bonus: 9 });
  await gm.inside.finishChange(gm.inside.unfinishedChanges()[0].id);
  expect(gm.api.get(gm.brannoc, heir)).toMatchObject({ permanent: "helpful", days: 1 });
});

test("finishing a deed reaches whom its NPC has been merged into", async () => {
  const { gm } = await openTown();
  gm.sandbox.rejectWrites({ type: "Actor" });
  expect((await refusal(() => gm.deed([gm.silas, 2]))).code).toBe("writeFailed");
  const heir = await create(gm, "Silas II");
  await gm.api.samePerson(gm.silas, heir);
  await gm.inside.finishChange(gm.inside.unfinishedChanges()[0].id);
  expect(gm.degrees([heir])).toEqual(["friendly"]);
});

test("a backup from before a merge is restored toward the heir, though the old actor still exists", async () => {
  const { gm } = await openTown();
  await gm.api.set(gm.marta, gm.borin, "helpful");
  const file = await gm.api.exportData("json");
  const heir = await create(gm, "Borin II", "character");
  await gm.api.samePerson(gm.borin, heir);
  await gm.api.set(gm.marta, heir, "enraged");
  await gm.api.importData(file);
  expect(gm.degrees([gm.marta], heir)).toEqual(["helpful"]);
});

test("removing an heir for good also removes the story that he took over", async () => {
  const { gm, settled, heir } = await mergedAfterDeletion();
  await heir.delete();
  await settled();
  await gm.inside.removeForGood(keyOf(heir));
  expect(archiveOf(gm)).toEqual([]);
  expect(gm.inside.chronicle({ text: "Spared him" })).toHaveLength(0);
});
