// Whatever is deleted or overwritten keeps its story, and the module's own journal entries stay.
import { describe, expect, test, vi } from "vitest";
import { keyOf, MODULE, plain, refusal } from "./table.js";
import { archiveOf, DAY, failNext, GUILD, openTown } from "./town.js";

const archived = ({ inside }) => plain(inside.archiveList().map(({ name }) => name));

/** All that tells of the campaign, for the GM and for Aria's player. */
const story = async ({ api, inside, aria }) =>
  plain({
    chronicle: inside.chronicle().map((item) => ({ ...item, lines: item.lines.toSorted() })),
    log: (await api.log({})).map((row) => JSON.stringify(row)).sort(),
    recap: inside.playersRecap([aria]),
    known: inside.peopleKnown(aria),
  });

async function withStory(platform) {
  const town = await openTown(platform);
  const { api, inside, silas, doorGuard } = town.gm;
  for (const npc of [silas, doorGuard]) await api.introduce(npc);
  await api.recordDeed({
    text: "Paid the toll",
    shared: true,
    effects: [silas, doorGuard].map((who) => ({ who, steps: 2 })),
  });
  await inside.saveDossier(town.gm.brannoc, { wants: "A quiet life" });
  await api.mark(silas, { gone: true });
  return town;
}

describe("a deletion", () => {
  test.each(
    Object.entries({
      "an NPC who was met": [({ silas }) => silas.delete(), ["Silas the Fence"]],
      "an NPC whom nobody met": [({ brannoc }) => brannoc.delete(), ["Old Brannoc"]],
      "an unlinked token": [(gm) => gm.token("Door Guard").delete(), ["Door Guard"]],
      "a scene": [({ game }) => game.scenes.contents[0].delete(), ["Door Guard"]],
      "a token's actor": [({ guard }) => guard.delete(), ["Door Guard"]],
      "a character": [({ borin }) => borin.delete(), ["Borin"]],
    }),
  )("of %s leaves the story as it was", async (what, [remove, names]) => {
    const { gm, join, settled } = await withStory();
    const before = await story(gm);
    await remove(await join("Assistant"));
    await settled();
    expect(archived(gm)).toEqual(names);
    const after = await story(await join());
    // With one of them gone, the rest are "the party".
    if (what === "a character")
      expect(after.chronicle.flatMap(({ lines }) => lines).join()).toContain("Aria, Borin, and Cass");
    else expect(after.chronicle).toEqual(before.chronicle);
    expect({ ...after, chronicle: null }).toEqual({ ...before, chronicle: null });
  });

  test("of a folder with its actors archives them, though none of them gets a hook", async () => {
    const { gm, settled } = await withStory();
    const folder = await gm.Folder.create({ name: "Dead", type: "Actor" });
    await gm.silas.update({ folder: folder.id });
    await folder.delete({ deleteSubfolders: true, deleteContents: true });
    await settled();
    expect(archived(gm)).toEqual(["Silas the Fence"]);
  });

  test("keeps no token without data, no copy without a change of its own, and nothing of the self-test's", async () => {
    const { gm, settled } = await withStory();
    const scene = gm.game.scenes.contents[0];
    const tokens = await scene.createEmbeddedDocuments("Token", Array(100).fill({ name: "Rat", actorId: gm.guard.id }));
    const copy = await gm.silas.clone({ name: "Copy" }, { save: true });
    const trial = await gm.Actor.create({
      name: "Trial",
      type: "npc",
      flags: { [MODULE]: { selfTest: { name: "Trial" } } },
    });
    await gm.api.setDefault(trial, "hostile");
    gm.sandbox.resetStats();
    await scene.deleteEmbeddedDocuments(
      "Token",
      tokens.map(({ id }) => id),
    );
    await gm.Actor.deleteDocuments([copy.id, trial.id]);
    await settled();
    expect(plain(gm.sandbox.writes.map(({ action }) => action))).toEqual(["delete", "delete"]);
  });

  test("is archived by the next GM, if the active one drops out before it is", async () => {
    const { gm, join, settled } = await withStory();
    const assistant = await join("Assistant");
    gm.dropAfter(0);
    await assistant.silas.delete();
    await gm.dropped;
    await settled();
    expect(archived(assistant)).toEqual(["Silas the Fence"]);
  });

  test.each([
    ["an actor", ({ silas }) => silas, "Silas the Fence"],
    ["a token", (gm) => gm.token("Door Guard"), "Door Guard"],
    ["a scene", ({ game }) => game.scenes.contents[0], "Door Guard"],
    ["a folder", ({ silas }) => silas.folder, "Silas the Fence"],
  ])("of %s is archived at the only GM's next visit, if they drop out before it is", async (_what, pick, name) => {
    const { gm: first, join, settled } = await withStory();
    await first.silas.update({ folder: (await first.Folder.create({ name: "Dead", type: "Actor" })).id });
    const before = await story(first);
    first.leave();
    const browser = new Map();
    const gm = await join("Gamemaster", { stored: browser });
    await settled();
    gm.dropAfter(1);
    await pick(gm).delete({ deleteContents: true });
    await gm.dropped;
    await vi.waitFor(() => expect([...browser.values()].join()).toContain(name));
    const back = await join("Gamemaster", { stored: browser });
    await settled();
    expect([archived(back), await story(back)]).toEqual([[name], before]);
    expect([...browser.values()].join()).not.toContain(name);
  });

  test("that is removed from the archive for good does not come back at the GM's next visit", async () => {
    const { join, settled } = await withStory();
    const browser = new Map();
    const gm = await join("Assistant", { stored: browser });
    const key = keyOf(await gm.silas.delete());
    await settled();
    await gm.inside.removeForGood(key);
    const back = await join("Assistant", { stored: browser });
    await settled();
    expect(archived(back)).toEqual([]);
  });

  test("whose archiving fails is reported, and tried again", async () => {
    const { gm, settled } = await withStory();
    await gm.brannoc.delete();
    await settled();
    failNext(gm, "JournalEntry");
    await gm.silas.delete();
    await settled();
    expect(gm.told()).toContain("could not be saved");
    expect(archived(gm)).toEqual(["Old Brannoc", "Silas the Fence"]);
  });

  test("leaves a change that can still be undone, redone and given another reason, until the item is removed", async () => {
    const { gm, settled } = await withStory();
    const { uuid } = await gm.silas.delete();
    await settled();
    const [{ id }] = await gm.api.log({ npc: uuid });
    expect((await gm.api.undoChange(id)).undone).toContain(uuid);
    await gm.api.redoChange(id);
    await gm.inside.saveReason(gm.doorGuard, id, "Paid twice");
    expect(plain(await gm.api.log({ npc: uuid }))).toMatchObject(
      Array(3).fill({ reason: "Paid twice", status: "stands" }),
    );
    await gm.inside.removeForGood(uuid.replace(".", "_"));
    expect([archived(gm), (await gm.api.log({})).some(({ npc }) => npc === uuid)]).toEqual([[], false]);
  });

  test("keeps a disguise: a deleted beggar's page does not show what his true self's faction did", async () => {
    const { gm, settled } = await openTown();
    await gm.token("Door Guard").update({ name: "Beggar" });
    const beggar = gm.token("Beggar").actor;
    await gm.api.joinFaction(beggar, "Guild");
    await gm.api.introduce(beggar);
    await gm.api.shareReason(await gm.api.set(GUILD, gm.aria, "hostile", { reason: "Robbed the guild" }));
    await beggar.token.delete();
    await gm.guard.delete();
    await settled();
    expect(plain(gm.inside.peopleKnown(gm.aria))).toMatchObject([{ name: "Beggar", reasons: [] }]);
  });
});

describe("an overwrite", () => {
  const OVERWRITES = {
    "an update that is not recursive": (client, actor) =>
      actor.update({ ...actor.toObject(), flags: {} }, { recursive: false, diff: false }),
    "a new actor with its id": (client, actor) =>
      client.Actor.create({ ...actor.toObject(), flags: {} }, { keepId: true }),
    "removing the module's flags": (client, actor) => actor.update({ [`flags.-=${MODULE}`]: null }),
  };

  const operators = (client) => client.foundry.data.operators;
  const V14_OVERWRITES = {
    "deleting the module's flags with an operator": (client, actor) =>
      actor.update({ [`flags.${MODULE}`]: new (operators(client).ForcedDeletion)() }),
    "replacing the module's flags with an operator": (client, actor) =>
      actor.update({ [`flags.${MODULE}`]: operators(client).ForcedReplacement.create({}) }),
    "replacing all flags with an operator": (client, actor) =>
      actor.update({ flags: operators(client).ForcedReplacement.create({}) }),
  };

  test.each([
    ...Object.entries(OVERWRITES).map(([how, overwrite]) => [how, 13, overwrite]),
    ...Object.entries({ ...OVERWRITES, ...V14_OVERWRITES }).map(([how, overwrite]) => [how, 14, overwrite]),
  ])("by %s is put back on v%i, with a notice", async (_how, core, overwrite) => {
    const { gm, join, settled } = await withStory({ core });
    const before = await story(gm);
    const assistant = await join("Assistant");
    for (const actor of [assistant.silas, assistant.aria]) await overwrite(assistant, actor);
    await settled();
    expect([await story(gm), archived(gm)]).toEqual([before, []]);
    expect(gm.told()).toMatch(/Silas the Fence.*put back[^]*Aria.*put back|Aria.*put back/);
  });

  test.each([
    ["an update that is not recursive", (actor, old) => actor.update(old, { recursive: false, diff: false })],
    ["replacing all flags", (actor, old) => actor.update({ "==flags": old.flags })],
    ["replacing the module's flags", (actor, old) => actor.update({ [`flags.==${MODULE}`]: old.flags[MODULE] })],
  ])("by an older copy of the same actor, through %s, keeps the newer attitudes", async (_how, overwrite) => {
    const { gm, settled } = await withStory();
    const old = gm.silas.toObject();
    await gm.api.set(gm.silas, gm.aria, "devoted");
    await overwrite(gm.silas, old);
    await settled();
    expect(gm.degrees([gm.silas])).toEqual(["devoted"]);
  });

  test("by a player is cancelled with the reason while no GM is online, and their other edits are not", async () => {
    const { gm, join, settled } = await withStory();
    const player = await join("Player1");
    gm.leave();
    await settled();
    const before = plain(player.aria.flags[MODULE]);
    const { name, system } = player.aria.toObject();
    await player.aria.update({ name, system, flags: {} }, { recursive: false, diff: false });
    await player.aria.update({ [`flags.-=${MODULE}`]: null });
    expect(await player.aria.delete()).toBeUndefined();
    await player.aria.update({ img: "aria.png", "flags.world.mood": "calm" });
    expect([plain(player.aria.flags[MODULE]), player.aria.img]).toEqual([before, "aria.png"]);
    expect(player.told().match(/when a GM is online/g)).toHaveLength(3);
  });

  test("of a scene by its adventure archives a token that the adventure lacks, for Same person to find", async () => {
    const { gm, settled } = await withStory();
    const scene = gm.game.scenes.contents[0];
    const adventure = new gm.Adventure({ name: "Town", scenes: [scene.toObject()] });
    const [added] = await scene.createEmbeddedDocuments("Token", [{ name: "Yard Guard", actorId: gm.guard.id }]);
    await gm.api.set(added.actor, gm.aria, "devoted");
    await adventure.import();
    await settled();
    expect(archived(gm)).toEqual(["Yard Guard"]);
    await gm.api.samePerson(added.uuid, gm.barGuard);
    expect([gm.degrees([gm.barGuard]), archived(gm)]).toEqual([["devoted"], []]);
  });
});

describe("Same person", () => {
  test("with an older copy from a compendium keeps the newer attitude, and the history", async () => {
    const { gm, settled } = await openTown();
    await gm.api.set(gm.marta, gm.aria, "friendly", { reason: "Paid" });
    await gm.check(gm.marta, gm.borin, [9, 9], { skill: "deception" });
    const copy = gm.marta.toObject();
    await gm.api.set(gm.marta, gm.aria, "devoted", { reason: "Saved her son" });
    await gm.api.revealLie(gm.marta, gm.borin);
    const before = plain(gm.inside.chronicle());
    const { uuid } = await gm.marta.delete();
    await settled();
    const marta = await gm.Actor.create(copy);
    const id = await gm.api.samePerson(uuid, marta);
    expect([gm.degrees([marta]), gm.api.get(marta, gm.borin).lies]).toEqual([["devoted"], 0]);
    expect(plain(gm.inside.chronicle()).filter((item) => item.id !== id)).toEqual(before);
  });

  test("takes what is set over what is not, and then what was changed last, and tells of each clash", async () => {
    const { gm, settled } = await openTown();
    const { api, inside, brannoc, marta, silas } = gm;
    const old = gm.borin;
    await api.set(brannoc, old, "devoted");
    await api.set(marta, old, "hostile");
    const borin = await gm.Actor.create({ name: "Borin II", type: "character" });
    await api.set(marta, borin, "friendly");
    await api.set(silas, borin, "dislike");
    await api.set(silas, old, "helpful");
    for (const npc of [brannoc, silas]) await gm.check(npc, borin, [10, 10], { bonus: 9 });
    await old.delete();
    await settled();
    expect(plain(inside.clashesInMerge(new Map([[keyOf(old), borin]]))).sort()).toEqual([
      "Marta the Innkeeper toward Borin II: Friendly stays, and Hostile is dropped.",
      "Silas the Fence toward Borin II: Helpful stays, and Dislike is dropped.",
    ]);
    await api.samePerson(old.uuid, borin);
    expect([gm.degrees([brannoc, marta, silas], borin), api.get(brannoc, borin).days]).toEqual([
      ["devoted", "friendly", "helpful"],
      1,
    ]);
  });
});

describe("the module's journal entries", () => {
  async function withNews(platform) {
    const town = await openTown(platform);
    await town.gm.api.set(GUILD, town.gm.aria, "friendly");
    await town.gm.deed([town.gm.silas, 1, DAY]);
    const state = ({ degrees, marta, inside }) => plain([degrees([marta]), inside.pendingNews(), inside.chronicle()]);
    return { ...town, state, before: state(town.gm) };
  }

  test("cannot be deleted, singly or with their folder, while a copy of one and the folder alone can", async () => {
    const { gm, state, before } = await withNews();
    const { folder } = gm.faction(GUILD);
    const copy = await gm.faction(GUILD).clone({ name: "Copy" }, { save: true });
    await gm.JournalEntry.deleteDocuments(gm.game.journal.map(({ id }) => id));
    await folder.delete({ deleteSubfolders: true, deleteContents: true });
    expect([gm.game.journal.size, gm.game.journal.has(copy.id), gm.game.folders.has(folder.id)]).toEqual([
      2,
      false,
      true,
    ]);
    expect(gm.told()).toMatch(/“Guild” holds Affinity data[^]*cannot be deleted with its contents/);
    await folder.delete();
    expect([gm.game.folders.has(folder.id), state(gm)]).toEqual([false, before]);
  });

  test.each(
    Object.entries({
      singly: (gm) =>
        gm.JournalEntry.deleteDocuments(
          gm.game.journal.map(({ id }) => id),
          { noHook: true },
        ),
      "with their folder": (gm) =>
        gm.faction(GUILD).folder.delete({ deleteSubfolders: true, deleteContents: true, noHook: true }),
      "by an overwrite": (gm) =>
        gm.JournalEntry.updateDocuments(
          gm.game.journal.map(({ id }) => ({ _id: id, flags: {} })),
          { recursive: false, diff: false },
        ),
    }),
  )("are restored if they go all the same, %s", async (_how, remove) => {
    const { gm, join, settled, state, before } = await withNews();
    await remove(await join("Assistant"));
    await settled();
    expect([state(gm), state(await join()), gm.told()]).toEqual([
      before,
      before,
      expect.stringContaining("Restored, because the Affinity data is kept there: Guild"),
    ]);
  });

  test("of a deleted faction are listed in the archive, and can be removed from there", async () => {
    const { gm, settled } = await withNews();
    const guild = gm.faction(GUILD);
    await gm.inside.removeFaction(guild.id);
    expect(archived(gm)).toEqual(["Guild"]);
    await gm.inside.removeForGood(keyOf(guild));
    await settled();
    expect([archived(gm), gm.game.journal.has(guild.id)]).toEqual([[], false]);
  });
});

test("an update with an older copy of an actor turns no record back, and shares no reason again", async () => {
  const { gm, settled } = await openTown();
  await gm.api.introduce(gm.silas);
  const id = await gm.api.set(gm.silas, gm.aria, "devoted", { reason: "Saved him" });
  await gm.api.shareReason(id);
  const copy = gm.silas.toObject();
  await gm.api.shareReason(id, false);
  await gm.api.set(gm.silas, gm.aria, "hostile");
  await gm.silas.update({ ...copy, img: "new.webp" });
  await settled();
  expect([gm.degrees([gm.silas]), gm.silas.img]).toEqual([["hostile"], "new.webp"]);
  expect(gm.inside.peopleKnown(gm.aria).flatMap(({ reasons }) => reasons)).toHaveLength(0);
});

test("a copied character keeps whom she has met by a check when she is overwritten", async () => {
  const { gm, settled } = await openTown();
  await gm.api.introduce(gm.silas);
  const copy = await gm.Actor.create({ ...gm.aria.toObject(), name: "Aria II" });
  await gm.check(gm.marta, copy, [10, 10], { bonus: 9 });
  await copy.update({ ...copy.toObject(), flags: {} }, { recursive: false, diff: false });
  await settled();
  expect(gm.inside.peopleKnown(copy)).toHaveLength(2);
});

test("a new faction with the name of one that was removed for good has neither its members nor its word", async () => {
  const { gm } = await openTown();
  await gm.deed([GUILD, -2, DAY]);
  const guild = gm.faction(GUILD);
  await gm.inside.removeFaction(guild.id);
  await gm.inside.removeForGood(keyOf(guild));
  await gm.inside.addFaction("Guild");
  await gm.api.setDefault(GUILD, "hostile");
  expect([gm.degrees([gm.marta]), gm.inside.pendingDelayedEffects()[0].isVoid]).toEqual([["neutral"], true]);
});

test("a token whose actor is deleted stays removed for good through a reload", async () => {
  const { gm, join, settled } = await openTown();
  await gm.api.set(gm.doorGuard, gm.aria, "devoted");
  const key = keyOf(gm.doorGuard);
  await gm.guard.delete();
  await settled();
  await gm.inside.removeForGood(key);
  gm.leave();
  const next = await join();
  await settled();
  expect(archiveOf(next)).toEqual([]);
});

test("a change that reaches a token after its actor was deleted is refused, and never overwrites the archive", async () => {
  const { gm, join, settled } = await openTown();
  const { doorGuard } = gm;
  await gm.api.set(doorGuard, gm.aria, "devoted");
  await gm.guard.delete();
  await settled();
  const kept = plain(gm.game.journal.get("npcAffinityWorld").flags[MODULE].archive);
  const late = gm.inside.commit(doorGuard, [], { put: { "details/gone": { value: true } }, cause: "marks" });
  expect((await refusal(() => late)).code).toBe("unknownActor");
  const next = await join();
  await settled();
  expect(plain(next.game.journal.get("npcAffinityWorld").flags[MODULE].archive)).toEqual(kept);
});
