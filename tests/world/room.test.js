// Who is in the room, and that keeping track of it is no part of the story.
import { expect, test } from "vitest";
import { plain, refusal } from "./table.js";
import { openTown } from "./town.js";

const IN_SCENE = ["Bar Guard", "Door Guard", "Marta the Innkeeper", "Old Brannoc", "Silas the Fence"];
const names = (client) => plain(client.inside.npcsInRoom().map((npc) => (npc.token ?? npc).name));
const createNpcs = (gm, ...names) => gm.Actor.createDocuments(names.map((name) => ({ name, type: "npc" })));

test("five guests take one write, leave no line in the chronicle, and are not in the way of an Undo", async () => {
  const { gm } = await openTown();
  const guests = await createNpcs(gm, "V", "W", "X", "Y", "Z");
  await gm.inside.takeOutOfRoom([gm.silas]);
  await gm.api.set(guests[0], gm.aria, "friendly");
  const lines = gm.inside.chronicle({}).length;
  gm.sandbox.resetStats();
  await gm.inside.addToRoom(guests);
  expect(gm.sandbox.stats.writes).toBe(1);
  expect(names(gm)).toEqual([...IN_SCENE.slice(0, -1), "V", "W", "X", "Y", "Z"]);
  await gm.inside.takeOutOfRoom(guests);
  expect(gm.inside.chronicle({})).toHaveLength(lines);
  await gm.api.undo(guests[0], gm.aria);
  expect(gm.api.get(guests[0], gm.aria).permanent).toBe("neutral");
});

test("a guest is in every scene's room, and someone with a token leaves only this one", async () => {
  const { gm } = await openTown();
  const tavern = gm.game.scenes.viewed;
  await gm.inside.addToRoom(await createNpcs(gm, "Zed"));
  await gm.inside.takeOutOfRoom([gm.marta, gm.doorGuard]);
  const tokens = [{ name: gm.marta.name, actorId: gm.marta.id, actorLink: true }];
  await (await gm.Scene.create({ name: "The road", tokens })).view();
  expect(names(gm)).toEqual(["Marta the Innkeeper", "Zed"]);
  await tavern.view();
  expect(names(gm)).toEqual(["Bar Guard", "Old Brannoc", "Silas the Fence", "Zed"]);
});

test("leaving the room leaves the conversation, and putting back restores both", async () => {
  const { gm } = await openTown();
  const [zed] = await createNpcs(gm, "Zed");
  await gm.inside.commit(zed, [{ type: "talk", talking: true }]);
  const putBack = await gm.inside.takeOutOfRoom([zed]);
  expect(names(gm)).toEqual(IN_SCENE);
  await putBack();
  expect(names(gm)).toEqual([...IN_SCENE, "Zed"]);
});

test("a guest stays through Same person, and can then be taken out", async () => {
  const { settled, gm } = await openTown();
  const [stranger, zed] = await createNpcs(gm, "Stranger", "Zed");
  await gm.api.set(stranger, gm.aria, "friendly");
  await gm.inside.addToRoom([stranger]);
  await stranger.delete();
  await settled();
  expect(names(gm)).toEqual(IN_SCENE);
  await gm.api.samePerson(stranger.uuid, zed);
  expect(names(gm)).toEqual([...IN_SCENE, "Zed"]);
  await gm.inside.takeOutOfRoom([zed]);
  expect(names(gm)).toEqual(IN_SCENE);
});

test("it takes neither a character nor the dead, and a player can neither read nor change it", async () => {
  const { gm, join } = await openTown();
  const [ghost, zed] = await createNpcs(gm, "Ghost", "Zed");
  await gm.api.mark(ghost, { gone: true });
  expect((await refusal(() => gm.inside.addToRoom([zed, gm.aria]))).code).toBe("notNpc");
  await gm.inside.addToRoom([ghost, zed]);
  expect(names(gm)).toEqual([...IN_SCENE, "Zed"]);
  expect(gm.told()).toMatch(/dead or departed: Ghost/);

  const player = await join("Player1");
  expect(names(player)).toEqual([]);
  expect((await refusal(() => player.inside.addToRoom([player.marta]))).code).toBe("gmOnly");
});
