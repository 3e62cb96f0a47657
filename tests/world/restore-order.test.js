// A restore, with Undo, Redo and people who arrive late, in awkward orders.
import { expect, test } from "vitest";
import { keyOf, MODULE, openTable, plain, refusal } from "./table.js";
import { archiveOf, insideCode as code, openTown } from "./town.js";

/** Makes a small campaign and its backup, and opens an empty world to restore it in. */
async function moving() {
  const { gm: old } = await openTown();
  await old.api.introduce(old.silas);
  await old.api.set(old.silas, old.aria, "devoted", { reason: "Saved him" });
  await old.inside.saveDossier(old.silas, { notes: "Spy" });
  await old.api.set(old.doorGuard, old.aria, "enraged");
  const last = await old.api.set(old.marta, old.aria, "hostile");
  const table = openTable({ demo: false });
  const gm = await table.join("Gamemaster", { code });
  const blanks = old.game.actors.map((actor) => ({ ...actor.toObject(), flags: {}, folder: null }));
  const file = await old.api.exportData("json");
  return { old, gm, last, file, blanks, settled: () => table.settled() };
}

const suggestionsTo = (gm) => gm.game.messages.filter(({ flags }) => flags[MODULE]?.notice?.[0].type === "samePerson");

test("people whom an undone restore had made get their records when they arrive after another", async () => {
  const { gm, file, blanks, settled } = await moving();
  await gm.api.undoChange((await gm.api.importData(file, { create: true })).id);
  await gm.api.importData(file);
  await gm.Actor.createDocuments(blanks, { keepId: true });
  await settled();
  expect([gm.api.get(gm.silas, gm.aria).permanent, gm.inside.dossierOf(gm.silas).notes]).toEqual(["devoted", "Spy"]);
});

test("the first of two undone restores is redone with its chronicle", async () => {
  const { gm, file, blanks, settled } = await moving();
  await gm.Actor.createDocuments(blanks, { keepId: true });
  const story = () => plain(gm.inside.chronicle().filter(({ cause }) => cause !== "import"));
  const first = await gm.api.importData(file);
  const before = story();
  await gm.api.undoChange(first.id);
  await gm.api.undoChange((await gm.api.importData(file)).id);
  expect(story()).toEqual([]);
  await gm.api.redoChange(first.id);
  await settled();
  expect(story()).toEqual(before);
});

test("namesakes who arrive together get one card, and a second import joins them as one change", async () => {
  const { gm, file, blanks, settled } = await moving();
  await gm.api.importData(file);
  await gm.Actor.createDocuments(blanks);
  await settled();
  expect(suggestionsTo(gm)).toHaveLength(1);
  const waiting = archiveOf(gm);
  const { id } = await gm.api.importData(file);
  expect([archiveOf(gm), gm.api.get(gm.silas, gm.aria).permanent]).toEqual([["Door Guard: awaited"], "devoted"]);
  await gm.api.undoChange(id);
  expect(archiveOf(gm)).toEqual(waiting);
});

test("a token that arrives with its scene is offered Same person", async () => {
  const { old, gm, file, blanks, settled } = await moving();
  await gm.Actor.createDocuments(blanks, { keepId: true });
  await gm.api.importData(file);
  const [scene] = old.game.scenes.contents;
  await gm.Scene.create({
    ...scene.toObject(),
    tokens: scene.tokens.map((each) => ({ ...each.toObject(), delta: {} })),
  });
  await settled();
  expect(plain(suggestionsTo(gm).map(({ flags }) => flags[MODULE].notice[0].name))).toEqual(["Door Guard"]);
});

test("going back to a restored line leaves the restore, and so the earlier lines", async () => {
  const { gm, file, last } = await moving();
  await gm.api.importData(file, { create: true });
  expect(plain(gm.inside.changesBackTo(last))).toEqual([last]);
});

test("a name that is far too long is refused", async () => {
  const { old, gm, file } = await moving();
  const json = JSON.parse(file);
  json.about[keyOf(old.silas)].name = "x".repeat(1e6);
  expect((await refusal(() => gm.api.importData(JSON.stringify(json)))).message).toMatch(/names.*limit is 2,?000/);
  expect(archiveOf(gm)).toEqual([]);
});
