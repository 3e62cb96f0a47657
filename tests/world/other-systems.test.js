// Making NPCs, and knowing who is a person, in systems that have ways of their own.
import { expect, test } from "vitest";
import { openTable, plain, refusal } from "./table.js";

const CAST = "Name,Attitude\nWat,Friendly\nPip,Hostile";
const join = (system) => openTable({ system }).join();
const addCast = (gm) => gm.api.importData(CAST, { create: true });
const cast = (gm) => ["Wat", "Pip"].map((name) => gm.game.actors.getName(name));

test.each([
  ["generic", "npc"],
  ["wfrp4e", "npc"],
  ["cyberpunk-red-core", "mook"],
  ["lancer", "npc"],
])(
  "in %s, new people are of the type %s with linked tokens, and Undo and Redo take them whole",
  async (system, type) => {
    const gm = await join(system);
    const { id } = await addCast(gm);
    const made = () => plain(cast(gm).map((actor) => actor?.toObject() ?? null));
    const expected = (name) => ({ type, prototypeToken: { name, actorLink: true, disposition: 0 } });
    expect(made()).toMatchObject([expected("Wat"), expected("Pip")]);
    await gm.api.undoChange(id);
    expect(made()).toEqual([null, null]);
    await gm.api.redoChange(id);
    expect(made()).toMatchObject([expected("Wat"), expected("Pip")]);
    expect(gm.api.get(cast(gm)[0], gm.aria).degree).toBe("friendly");
  },
);

test("in Cyberpunk RED, a new mook has the system's skills", async () => {
  const gm = await join("cyberpunk-red-core");
  await addCast(gm);
  expect(plain(cast(gm).map((actor) => actor.system.skills.diplomacy))).toEqual([2, 2]);
});

test("if a system makes only some of the actors, none stays", async () => {
  const gm = await join("cyberpunk-red-core");
  gm.Hooks.on("preCreateActor", ({ name }) => void (name === "Pip" && gm.sandbox.rejectWrites({ type: "Actor" })));
  expect((await refusal(() => addCast(gm))).message).toContain("Wat");
  expect(cast(gm)).toEqual([undefined, undefined]);
});

test("a chosen type is used and makes NPCs, and one that the system no longer has is not", async () => {
  const gm = await join("pf2e");
  await gm.set("npcType", "character");
  const { id } = await addCast(gm);
  await gm.api.undoChange(id);
  await gm.api.redoChange(id);
  const [wat] = cast(gm);
  expect([wat.type, wat.toObject().system.details]).toEqual(["character", undefined]);
  expect(gm.api.get(wat, gm.aria).degree).toBe("friendly");
  await gm.set("npcType", "removed-module.villager");
  await gm.api.importData("Name\nOdo", { create: true });
  expect(gm.game.actors.getName("Odo").type).toBe("npc");
});

test.each([
  ["lancer", ["mech", "deployable"]],
  ["cyberpunk-red-core", ["container", "demon", "blackIce"]],
])("in %s, actors of the types %j are neither in the party nor NPCs", async (system, types) => {
  const gm = await join(system);
  const before = await gm.api.exportData("csv");
  const owners = [{ default: 0 }, { default: 0, userPlayer100000: 3 }];
  await gm.Actor.createDocuments(types.flatMap((type) => owners.map((ownership) => ({ name: type, type, ownership }))));
  expect(await gm.api.exportData("csv")).toBe(before);
  expect(before).toContain("Aria");
});

test("sf2e has pf2e's adapter, and its rolls are read from its own flags", async () => {
  const gm = await join("sf2e");
  await gm.check(gm.marta, gm.aria, [20], { bonus: 20 });
  const { flags } = gm.game.messages.contents.at(-1);
  expect([flags.sf2e.context.type, flags.pf2e]).toEqual(["skill-check", undefined]);
  expect(gm.result(gm.marta)).not.toBeNull();
});
