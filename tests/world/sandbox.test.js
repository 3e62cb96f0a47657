// The sandbox's own promises. The self-test holds it to the rest of what the module assumes.
import { expect, test } from "vitest";
import { importSource } from "../../scripts/lib/bundle.js";
import { openTable, plain, refusal } from "./table.js";

test("a script written for Foundry's console runs in an empty world", async () => {
  const { game, Actor, CONFIG, Roll, api, say } = await openTable({ demo: false }).join();
  expect([game.ready, game.users.size, game.actors.size]).toEqual([true, 4, 0]);
  const [npc, hero] = await Actor.createDocuments([
    { name: "Miller", type: "npc" },
    { name: "Hero", type: "character" },
  ]);
  const draws = [0.001, 0.999];
  CONFIG.Dice.randomUniform = () => draws.shift() ?? 0.001;
  expect(plain((await new Roll("2d10").evaluate()).dice[0].results.map(({ result }) => result))).toEqual([10, 1]);
  expect((await api.check(npc, hero, { skill: "diplomacy" })).total).toBe(20);
  await say("/r 1d6");
  expect(game.messages.contents.at(-1).rolls[0].total).toBe(6);
});

test("dice that no test has fixed fall the same way for the same luck", async () => {
  const table = openTable({ demo: false });
  const faces = async (luck) => {
    const { Roll } = await table.join("Gamemaster", luck && { luck });
    return plain((await new Roll("20d20").evaluate()).dice[0].results.map(({ result }) => result));
  };
  expect(await faces()).toEqual(await faces());
  expect(await faces(5)).not.toEqual(await faces(6));
});

test("flags merge, dotted keys expand, and unsetting one on a token brings the actor's back", async () => {
  const { guard, doorGuard } = await openTable().join();
  await guard.setFlag("world", "a", { kept: 1 });
  await guard.setFlag("world", "a", { "Actor.x": 2 });
  expect(plain(guard.flags.world.a)).toEqual({ kept: 1, Actor: { x: 2 } });
  await doorGuard.setFlag("world", "a.kept", 5);
  expect([guard, doorGuard].map((actor) => actor.getFlag("world", "a.kept"))).toEqual([1, 5]);
  await doorGuard.unsetFlag("world", "a");
  expect(doorGuard.getFlag("world", "a.kept")).toBe(1);
});

test("a player's write to an NPC or the clock is refused, and what is not modelled throws", async () => {
  const { marta, game } = await openTable().join("Player1");
  for (const write of [() => marta.update({ name: "Mine" }), () => game.time.advance(1)]) {
    expect((await refusal(write)).message).toContain("lacks permission");
  }
  expect(() => game.playlists).toThrow("does not model game.playlists");
});

test("modifiers whose letters run together lose their number", async () => {
  const { Roll, sandbox } = await openTable().join();
  const total = async (formula) => (sandbox.dice([6, 1, 5]), (await new Roll(formula).evaluate()).total);
  expect([await total("2d6xcs>=5"), await total("2d6x6cs>=5")]).toEqual([0, 2]);
});

const ID = "guild00000000000";

/** Collects the names of these hooks as they fire in a client. */
function listen({ Hooks }, ...hooks) {
  const heard = [];
  for (const hook of hooks) Hooks.on(hook, () => void heard.push(hook));
  return heard;
}

test("a journal entry reaches players who have no ownership of it, and only an owner may write to it", async () => {
  const table = openTable();
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const heard = listen(player, "createJournalEntry", "updateJournalEntry", "deleteJournalEntry");
  const folder = await gm.Folder.create({ name: "Factions", type: "JournalEntry" });
  const entry = await gm.JournalEntry.create({ _id: ID, name: "Guild", folder: folder.id }, { keepId: true });
  await entry.setFlag("world", "a", 1);
  const copy = await entry.clone({ name: "Copy" }, { save: true });
  expect([copy.id === ID, copy.getFlag("world", "a"), folder.contents.length]).toEqual([false, 1, 2]);
  await copy.delete();
  await table.settled();
  expect(heard).toEqual(["createJournalEntry", "updateJournalEntry", "createJournalEntry", "deleteJournalEntry"]);
  for (const { game, fromUuidSync } of [player, await table.join("Player2")]) {
    const seen = fromUuidSync(`JournalEntry.${ID}`);
    expect([game.journal.size, seen.visible, seen.flags.world.a, seen.folder.name]).toEqual([1, false, 1, "Factions"]);
  }
  const seen = player.game.journal.get(ID);
  const rename = () => seen.update({ name: "Mine" });
  for (const write of [rename, () => seen.delete(), () => player.JournalEntry.create({ name: "Mine" })]) {
    expect((await refusal(write)).message).toContain("lacks permission");
  }
  await entry.update({ [`ownership.${player.game.userId}`]: 3 });
  expect((await rename()).name).toBe("Mine");
});

test("a journal page is a document in its entry, whose ownership it inherits", async () => {
  const table = openTable();
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const heard = listen(player, "createJournalEntryPage", "updateJournalEntryPage", "deleteJournalEntryPage");
  const entry = await gm.JournalEntry.create({ name: "Prep", pages: [{ name: "Odo", text: { content: "Rows" } }] });
  const [map] = await entry.createEmbeddedDocuments("JournalEntryPage", [{ name: "Map", type: "image", src: "a.png" }]);
  const { uuid, id } = entry.pages.getName("Odo");
  expect(uuid).toBe(`JournalEntry.${entry.id}.JournalEntryPage.${id}`);
  await table.settled();
  const rewrite = () => player.fromUuidSync(uuid).update({ "text.content": "Swims" });
  expect((await refusal(rewrite)).message).toContain("lacks permission");
  await entry.update({ "ownership.default": 3 });
  await table.settled();
  await rewrite();
  await map.delete();
  await table.settled();
  expect(heard).toEqual(["createJournalEntryPage", "updateJournalEntryPage", "deleteJournalEntryPage"]);
  for (const { fromUuidSync } of [gm, await table.join("Player2")]) {
    const { parent, text } = fromUuidSync(uuid);
    expect([parent.name, parent.pages.size, text.content]).toEqual(["Prep", 1, "Swims"]);
  }
});

test("a journal entry's name is trimmed and may not be blank", async () => {
  const { JournalEntry } = await openTable().join();
  const entry = await JournalEntry.create({ name: "  The  Guild " });
  expect(entry.name).toBe("The  Guild");
  expect(await entry.update({ name: "The  Guild  " })).toBeUndefined();
  for (const write of [() => entry.update({ name: " " }), () => JournalEntry.create({ name: "" })]) {
    expect((await refusal(write)).message).toContain("needs a name");
  }
});

test("one update sets a token's disposition and its own flags", async () => {
  const table = openTable();
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const { id, parent } = gm.token("Door Guard");
  await parent.updateEmbeddedDocuments("Token", [{ _id: id, disposition: 1, "flags.world.y": 1 }]);
  await table.settled();
  const { disposition, flags, actor } = player.token("Door Guard");
  expect([disposition, flags.world.y, actor.flags.world]).toEqual([1, 1, undefined]);
});

test("creating under a taken id replaces the document, and only the create hook tells of it", async () => {
  const table = openTable();
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const heard = listen(player, "createJournalEntry", "updateJournalEntry", "deleteJournalEntry");
  const first = await gm.JournalEntry.create({ _id: ID, name: "Old", "flags.world.a": 1 }, { keepId: true });
  await gm.JournalEntry.create({ _id: ID, name: "New" }, { keepId: true });
  await table.settled();
  expect([first.name, ...heard]).toEqual(["Old", "createJournalEntry", "createJournalEntry"]);
  for (const { game } of [gm, player, await table.join("Player2")]) {
    expect(plain(game.journal.map(({ name, flags }) => [name, flags]))).toEqual([["New", {}]]);
  }
  const token = gm.token("Door Guard");
  const again = () => token.parent.createEmbeddedDocuments("Token", [token.toObject()], { keepId: true });
  expect((await refusal(again)).message).toContain("already exists");
});

test("a world can reject taken ids instead, and a malformed id is always refused", async () => {
  const { JournalEntry } = await openTable({ takenIds: "reject" }).join();
  const create = (_id) => JournalEntry.create({ _id, name: "Guild" }, { keepId: true });
  await create(ID);
  expect((await refusal(() => create(ID))).message).toContain("already exists");
  expect((await refusal(() => create("guild"))).message).toContain("16 letters");
});

test("importing an adventure again replaces flags, tokens and deltas on every client", async () => {
  const table = openTable();
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const scene = gm.game.scenes.active;
  const adventure = new gm.Adventure({
    name: "The Goose",
    actors: [gm.marta.toObject()],
    scenes: [scene.toObject()],
    journal: [{ _id: ID, name: "Guild" }],
  });
  const tokens = plain(scene.toObject().tokens);
  for (const document of [gm.marta, gm.doorGuard, gm.token("Door Guard")]) await document.setFlag("world", "a", 1);
  await gm.token("Bar Guard").delete();
  await scene.createEmbeddedDocuments("Token", [{ name: "Extra", actorId: gm.guard.id }]);
  await table.settled();
  expect(player.doorGuard.flags.world.a).toBe(1);

  const hooks = ["preImportAdventure", "createJournalEntry", "updateActor", "updateScene", "importAdventure"];
  const silent = ["preUpdateActor", "createToken", "updateToken", "deleteToken"];
  const heard = [gm, player].map((client) => listen(client, ...hooks, ...silent));
  const { created, updated } = await adventure.import();
  await table.settled();
  expect([created, updated].map(Object.keys)).toEqual([["JournalEntry"], ["Actor", "Scene"]]);
  expect(heard).toEqual([hooks, hooks.slice(1, -1)]);
  for (const { game, canvas, marta, doorGuard } of [gm, player, await table.join("Player2")]) {
    expect([marta.flags.world, doorGuard.flags.world]).toEqual([undefined, undefined]);
    expect(plain(game.scenes.active.toObject().tokens)).toEqual(tokens);
    expect(plain(canvas.tokens.placeables.map(({ id }) => id))).toEqual(tokens.map(({ _id }) => _id));
  }
});

test("a preImportAdventure hook can edit what is imported, add steps, or stop the import", async () => {
  const { Adventure, Hooks, marta } = await openTable().join();
  const adventure = new Adventure({ name: "The Goose", actors: [marta.toObject()] });
  await marta.setFlag("world", "a", 1);
  Hooks.once("preImportAdventure", () => false);
  await adventure.import();
  expect(marta.flags.world.a).toBe(1);
  Hooks.once("preImportAdventure", (_adventure, options, _toCreate, toUpdate) => {
    toUpdate.Actor[0].flags.world = { b: 2 };
    options.postImport.push(() => marta.setFlag("world", "c", 3));
  });
  await adventure.import();
  expect(plain(marta.flags.world)).toEqual({ b: 2, c: 3 });
  await adventure.import();
  expect(marta.flags.world).toBeUndefined();
});

test("a language key may be dotted, and is refused if it would be both a text and a group", async () => {
  const { addTranslations, i18n } = await importSource("sandbox/client/i18n.ts");
  addTranslations({ "A.B": "dotted", A: { C: { D: "nested" } } });
  expect([i18n.localize("A.B"), i18n.localize("A.C.D")]).toEqual(["dotted", "nested"]);
  expect(() => addTranslations({ "A.B.C": "below a text" })).toThrow("A.B.C clashes");
  expect(() => addTranslations({ A: { C: "over a group" } })).toThrow("A.C clashes");
});

/** Makes the folders Top, Middle and Low, each inside the last, and an entry in each of the lower two. */
async function nestFolders({ Folder, JournalEntry }) {
  let folder = null;
  for (const name of ["Top", "Middle", "Low"]) {
    folder = await Folder.create({ name, type: "JournalEntry", folder: folder?.id ?? null });
    if (name !== "Top") await JournalEntry.create({ name: `${name} entry`, folder: folder.id });
  }
  return folder.folder;
}

const DELETE_ALL = { deleteSubfolders: true, deleteContents: true };
const FOLDER_HOOKS = ["preDelete", "delete", "preUpdate", "update"].flatMap((action) => [
  `${action}Folder`,
  `${action}JournalEntry`,
]);

test.each([
  [{}, { Top: null, Low: "Top", "Middle entry": "Top", "Low entry": "Low" }],
  [{ deleteSubfolders: true }, { Top: null, "Middle entry": "Top", "Low entry": "Top" }],
  [{ deleteContents: true }, { Top: null, Low: "Top", "Low entry": "Low" }],
  [DELETE_ALL, { Top: null }],
])("deleting a folder with %j fires hooks for that folder alone", async (options, left) => {
  const table = openTable({ demo: false });
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const middle = await nestFolders(gm);
  await table.settled();
  const heard = [gm, player].map((client) => listen(client, ...FOLDER_HOOKS));
  await middle.delete(options);
  await table.settled();
  expect(heard).toEqual([["preDeleteFolder", "deleteFolder"], ["deleteFolder"]]);
  for (const { game } of [gm, player, await table.join("Player2")]) {
    const places = [...game.folders, ...game.journal].map(({ name, folder }) => [name, folder?.name ?? null]);
    expect(Object.fromEntries(places)).toEqual(left);
  }
});

test("a world can fire the delete hooks of a folder's contents, though never their preDelete hooks", async () => {
  const gm = await openTable({ demo: false, folderContents: "hooks" }).join();
  const middle = await nestFolders(gm);
  const heard = listen(gm, ...FOLDER_HOOKS);
  await middle.delete(DELETE_ALL);
  expect(heard).toEqual([
    "preDeleteFolder",
    "deleteJournalEntry",
    "deleteJournalEntry",
    "deleteFolder",
    "deleteFolder",
  ]);
});

test("a player cannot delete their own actor or token, nor an assistant write to a full GM's User", async () => {
  const table = openTable();
  const [gm, assistant, player] = [await table.join(), await table.join("Assistant"), await table.join("Player1")];
  const flag = ({ game }, name) => game.users.getName(name).setFlag("world", "a", 1);
  expect(player.aria.isOwner).toBe(true);
  const writes = [() => player.aria.delete(), () => player.token("Aria").delete(), () => flag(assistant, "Gamemaster")];
  for (const write of writes) expect((await refusal(write)).message).toContain("lacks permission");
  for (const user of [await flag(assistant, "Player1"), await flag(gm, "Assistant")])
    expect(user.flags.world.a).toBe(1);
});

test("a progress notification is updated in place", async () => {
  const { ui, sandbox } = await openTable({ demo: false }).join();
  const progress = ui.notifications.info("Starting", { progress: true });
  progress.update({ pct: 0.5, message: "Half way" });
  expect(plain(sandbox.notifications)).toEqual([{ type: "info", message: "Half way", pct: 0.5 }]);
  expect(() => progress.update({ pct: 50 })).toThrow("from 0 to 1");
  expect(() => ui.notifications.info("Plain").update({ pct: 1 })).toThrow("Only a progress");
});
