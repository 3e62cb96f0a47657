// A reason that is given beside one relation, for a change that reached many.
import { expect, test } from "vitest";
import { keyOf, plain } from "./table.js";
import { openTown } from "./town.js";

const CAST = "NPC,Aria,Borin\nMarta the Innkeeper,friendly,friendly\nOld Brannoc,hostile,hostile";

async function explained() {
  const town = await openTown();
  const { gm } = town;
  const { id } = await gm.api.importData(CAST);
  await gm.inside.saveReason(gm.marta, id, "Aria sang for her", [keyOf(gm.aria)]);
  return { ...town, id };
}

const reasonsOf = async (gm) =>
  plain(await gm.api.log())
    .filter(({ reason }) => reason)
    .map(({ npc, subject, reason }) => `${gm.fromUuidSync(npc).name}, ${gm.fromUuidSync(subject).name}: ${reason}`);
const MARTAS = "Marta the Innkeeper, Aria: Aria sang for her";

test("it is that relation's alone, in the log, the editor, the chronicle's search and the recap", async () => {
  const { gm, id } = await explained();
  expect(await reasonsOf(gm)).toEqual([MARTAS]);
  expect(await gm.api.log({ text: "sang" })).toHaveLength(1);
  expect(plain([gm.aria, gm.borin].map((subject) => gm.inside.reasons(gm.marta, subject)))).toEqual([
    ["Aria sang for her"],
    [],
  ]);
  expect(plain(gm.inside.chronicle({ text: "sang" }))).toMatchObject([{ id, reason: "" }]);
  expect(gm.inside.gmRecap({ withPrep: true })).toContain(
    "Aria, from Neutral to Friendly: “Aria sang for her”. Warmed to Borin, from Neutral to Friendly.\n",
  );
});

test("each relation can have its own, and the whole change's is for the rest", async () => {
  const { gm, id } = await explained();
  await gm.inside.saveReason(gm.marta, id, "Borin tips well", [keyOf(gm.borin)]);
  await gm.inside.saveReason(gm.marta, id, "Prep");
  expect((await reasonsOf(gm)).sort()).toEqual([
    MARTAS,
    "Marta the Innkeeper, Borin: Borin tips well",
    "Old Brannoc, Aria: Prep",
    "Old Brannoc, Borin: Prep",
  ]);
  await gm.inside.saveReason(gm.marta, id, "", [keyOf(gm.borin)]);
  expect(await reasonsOf(gm)).toEqual(expect.arrayContaining([MARTAS, "Marta the Innkeeper, Borin: Prep"]));
});

test("players learn it only once it is shared, and learn no other relation's with it", async () => {
  const { gm, id } = await explained();
  for (const npc of [gm.marta, gm.brannoc]) await gm.api.introduce(npc);
  await gm.inside.saveReason(gm.marta, id, "Borin knows her secret", [keyOf(gm.borin)]);
  const known = () => plain(gm.inside.peopleKnown(gm.aria).flatMap(({ reasons }) => reasons));
  expect(known()).toEqual([]);
  await gm.inside.shareReason(gm.marta, id, true, [keyOf(gm.aria)]);
  expect(known()).toEqual(["Aria sang for her"]);
});

test("it survives a backup, and its subject's turning out to be someone else", async () => {
  const { gm } = await explained();
  const { gm: restored } = await openTown();
  await restored.api.importData(await gm.api.exportData("json"));
  expect(await reasonsOf(restored)).toEqual([MARTAS]);

  const again = await gm.Actor.create({ name: "Aria again", type: gm.aria.type, ownership: gm.aria.ownership });
  await gm.api.samePerson(gm.aria, again);
  expect(plain(gm.inside.reasons(gm.marta, again))).toEqual(["Aria sang for her"]);
});

test("a faction's reason also reaches the members who were shifted with it", async () => {
  const { gm } = await openTown();
  await gm.api.set(gm.marta, gm.aria, "friendly");
  const guild = gm.faction({ faction: "Guild" });
  const id = await gm.api.set({ faction: "Guild" }, gm.aria, "negative");
  await gm.inside.memberShiftAfter(guild.id, keyOf(gm.aria), gm.inside.undoTargetFor(guild, id)).apply();
  await gm.inside.saveReason(guild, id, "Unpaid dues");
  expect(plain(await gm.api.log({ npc: gm.marta }))[0]).toMatchObject({ to: "positive", reason: "Unpaid dues" });
});

test("a backup puts back its text and whether it is shared", async () => {
  const { gm, id } = await explained();
  const backup = await gm.api.exportData("json");
  await gm.inside.saveReason(gm.marta, id, "A slip of the pen", [keyOf(gm.aria)]);
  await gm.inside.shareReason(gm.marta, id, true, [keyOf(gm.aria)]);
  await gm.api.introduce(gm.marta);
  await gm.api.importData(backup);
  expect(await reasonsOf(gm)).toEqual([MARTAS]);
  expect(plain(gm.inside.peopleKnown(gm.aria).flatMap(({ reasons }) => reasons))).toEqual([]);
});

test("the recap leaves it out once its relation has been undone, and has it again after Redo", async () => {
  const { gm, id } = await explained();
  await gm.api.undo(gm.marta, gm.aria);
  expect(gm.inside.gmRecap({ withPrep: true })).not.toContain("sang");
  await gm.api.redoChange(id);
  expect(gm.inside.gmRecap({ withPrep: true })).toContain("sang");
});

test("it is kept when its holder turns out to be someone who has another for the same change", async () => {
  const { gm } = await openTown();
  const { id } = await gm.api.importData("NPC,Aria,Borin\nMarta the Innkeeper,friendly,\nOld Brannoc,,hostile");
  await gm.inside.saveReason(gm.marta, id, "A song", [keyOf(gm.aria)]);
  await gm.inside.saveReason(gm.brannoc, id, "A debt", [keyOf(gm.borin)]);
  await gm.api.samePerson(gm.brannoc, gm.marta);
  expect(await reasonsOf(gm)).toContain("Marta the Innkeeper, Aria: A song");
});

test("Save to actor takes it along", async () => {
  const { gm } = await openTown();
  const { id } = await gm.inside.commit(
    gm.doorGuard,
    [gm.aria, gm.borin].map((subject) => ({ type: "set", subject: keyOf(subject), degree: "hostile" })),
  );
  await gm.inside.saveReason(gm.doorGuard, id, "A bribe", [keyOf(gm.aria)]);
  await gm.inside.saveToActor(gm.doorGuard);
  const actor = gm.doorGuard.token.baseActor;
  expect(plain([gm.aria, gm.borin].map((subject) => gm.inside.reasons(actor, subject)))).toEqual([["A bribe"], []]);
});

test("a program can share the reason that the log gives it, and has to say which if there are several", async () => {
  const { gm, id } = await explained();
  await gm.api.introduce(gm.marta);
  const known = () => plain(gm.inside.peopleKnown(gm.aria).flatMap(({ reasons }) => reasons));
  const [row] = await gm.api.log({ text: "sang" });
  await gm.api.shareReason(row.id);
  expect(known()).toEqual(["Aria sang for her"]);

  await gm.inside.saveReason(gm.marta, id, "Borin knows her secret", [keyOf(gm.borin)]);
  await expect(gm.api.shareReason(id)).rejects.toMatchObject({ code: "severalReasons" });
  await gm.api.shareReason(id, false, row);
  expect(known()).toEqual([]);
});
