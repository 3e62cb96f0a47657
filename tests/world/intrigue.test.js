// Facts, promises and aliases, through the API.
import { describe, expect, test } from "vitest";
import { keyOf, openTable, plain, refusal } from "./table.js";
import { DAY, GUILD, insideCode, openTown } from "./town.js";

const SECRET = { label: "Secret", text: "Waters the ale" };
const LADY = "Lady Rosznar";
const codeOf = async (work) => (await refusal(work)).code;
const textsOf = async (rows) => plain(await rows).map(({ text }) => text);

async function openSeats(platform) {
  const town = await openTown(platform);
  const [one, two] = [await town.join("Player1"), await town.join("Player2")];
  /** The texts of the facts that the players of Aria and of Borin are given for someone. */
  async function known(pick) {
    await town.settled();
    return [await textsOf(one.api.facts(pick(one))), await textsOf(two.api.facts(pick(two)))];
  }
  return { ...town, one, two, known };
}
const marta = (client) => client.marta;

describe("a fact", () => {
  test("is hidden until it is revealed, and then only to those chosen", async () => {
    const { gm, known } = await openSeats();
    const id = await gm.api.addFact(gm.marta, SECRET);
    await gm.api.addFact(gm.marta, { text: "Owes the Lantern" });
    expect(plain(await gm.api.facts(gm.marta))[0]).toEqual({ id, ...SECRET });
    expect(await known(marta)).toEqual([[], []]);

    const revealed = await gm.api.revealFact(id, [gm.aria]);
    expect(await known(marta)).toEqual([[SECRET.text], []]);
    expect(await gm.api.revealFact(id, [gm.aria])).toBeUndefined();
    const toAll = await gm.api.revealFact(id);
    expect(await known(marta)).toEqual([[SECRET.text], [SECRET.text]]);
    await gm.api.undoChange(toAll);
    expect(await known(marta)).toEqual([[SECRET.text], []]);
    await gm.api.undoChange(revealed);
    expect(await known(marta)).toEqual([[], []]);
  });

  test("introduces nobody, and a false one looks like a true one", async () => {
    const { gm, one, settled } = await openSeats();
    const id = await gm.api.addFact(gm.marta, { ...SECRET, isFalse: true });
    await gm.api.revealFact(id);
    await settled();
    expect(plain(await one.api.facts(one.marta))).toEqual([{ id, ...SECRET }]);
    expect(plain(one.inside.peopleKnown(one.aria))).toEqual([]);
  });

  test("is shared by a party that pools its knowledge", async () => {
    const { gm, known } = await openSeats();
    await gm.api.revealFact(await gm.api.addFact(gm.marta, SECRET), [gm.aria]);
    await gm.set("poolKnowledge", true);
    expect(await known(marta)).toEqual([[SECRET.text], [SECRET.text]]);
  });

  test("stays with the appearance in view", async () => {
    const { gm, known } = await openSeats();
    const token = gm.game.scenes.contents[0].tokens.find(({ actor }) => actor === gm.marta);
    const own = { name: token.name, "texture.src": token.texture.src };
    await token.update({ name: "Beggar", "texture.src": "beggar.svg" });
    await gm.api.revealFact(await gm.api.addFact(gm.marta, { text: "Sleeps by the well" }), [gm.aria]);
    expect((await known(marta))[0]).toEqual(["Sleeps by the well"]);
    await token.update(own);
    await gm.api.revealFact(await gm.api.addFact(gm.marta, SECRET), [gm.aria]);
    expect((await known(marta))[0]).toEqual([SECRET.text]);
  });

  test("of a faction is read by a player only once it is revealed, and an unknown faction answers alike", async () => {
    const { gm, known } = await openSeats();
    const id = await gm.api.addFact(GUILD, SECRET);
    expect([await known(() => GUILD), await known(() => ({ faction: "Nobody" }))]).toEqual(Array(2).fill([[], []]));
    await gm.api.revealFact(id, [gm.borin]);
    expect(await known(() => GUILD)).toEqual([[], [SECRET.text]]);
  });

  test("has an id of its own on a copy and on each token, and is revealed of that one alone", async () => {
    const { gm, known } = await openSeats();
    await gm.api.addFact(gm.guard, SECRET);
    const [onDoor] = await gm.api.facts(gm.doorGuard);
    await gm.api.revealFact(onDoor.id, [gm.aria]);
    expect((await known((client) => client.doorGuard))[0]).toEqual([SECRET.text]);
    expect((await known((client) => client.barGuard))[0]).toEqual([]);

    const id = await gm.api.addFact(gm.marta, SECRET);
    await gm.api.revealFact(id, [gm.aria]);
    const copy = await gm.marta.clone({}, { save: true });
    const onCopy = (client) => client.game.actors.get(copy.id);
    expect(await known(onCopy)).toEqual([[], []]);
    await gm.api.revealFact((await gm.api.facts(copy))[0].id, [gm.borin]);
    expect([await known(onCopy), await known(marta)]).toEqual([
      [[], [SECRET.text]],
      [[SECRET.text], []],
    ]);
  });

  test("keeps its id when it is saved from a token to its actor", async () => {
    const { gm, known } = await openSeats();
    const id = await gm.api.addFact(gm.doorGuard, SECRET);
    await gm.inside.saveToActor(gm.doorGuard);
    await gm.api.revealFact(id, [gm.aria]);
    expect((await known((client) => client.doorGuard))[0]).toEqual([SECRET.text]);
    expect((await known((client) => client.barGuard))[0]).toEqual([]);
  });

  test("gives a player's program only the typed label of a link", async () => {
    const { gm, known } = await openSeats();
    const text = `Pays @UUID[${gm.silas.uuid}]{a fence} and @UUID[${gm.guard.uuid}]`;
    await gm.api.revealFact(await gm.api.addFact(gm.marta, { text }));
    expect((await known(marta))[0]).toEqual(["Pays a fence and (a link)"]);
  });

  test("is refused with the cause, and nothing is stored", async () => {
    const { gm, one } = await openSeats();
    const id = await gm.api.addFact(gm.marta, SECRET);
    gm.sandbox.resetStats();
    const refused = [
      ["noText", () => gm.api.addFact(gm.marta, { label: "Secret", text: "  " })],
      ["noText", () => gm.api.addFact(gm.marta)],
      ["notText", () => gm.api.addFact(gm.marta, { text: 7 })],
      ["tooLong", () => gm.api.addFact(gm.marta, { text: "x".repeat(2001) })],
      ["notNpc", () => gm.api.addFact(gm.aria, SECRET)],
      ["unknownFact", () => gm.api.revealFact("nothing")],
      ["noCharacter", () => gm.api.revealFact(id, [gm.silas])],
      ["noCharacter", () => gm.api.revealFact(id, [])],
      ["gmOnly", () => one.api.addFact(one.marta, SECRET)],
      ["gmOnly", () => one.api.revealFact(id)],
    ];
    for (const [code, work] of refused) expect(await codeOf(work)).toBe(code);
    expect(gm.sandbox.stats.writes).toBe(0);
  });
});

describe("a promise", () => {
  const favour = (gm, more) => ({ from: "party", to: gm.marta, text: "Find her brother", ...more });

  test("is overdue by the clock alone, and is settled without moving anyone", async () => {
    const { gm } = await openTown();
    const due = gm.game.time.worldTime + 10 * DAY;
    const id = await gm.api.addPromise(favour(gm, { due }));
    const row = async () => plain(await gm.api.promises({ who: gm.marta }));
    const open = { id, text: "Find her brother", status: "open", due, overdue: false };
    await gm.game.time.advance(10 * DAY);
    expect(await row()).toEqual([open]);
    await gm.game.time.advance(1);
    expect(await row()).toEqual([{ ...open, overdue: true }]);

    const settled = await gm.api.settlePromise(id, "Kept");
    expect([await row(), gm.degrees([gm.marta])]).toEqual([[{ ...open, status: "kept" }], ["neutral"]]);
    expect(await gm.api.settlePromise(id, "kept")).toBeUndefined();
    expect(await codeOf(() => gm.api.settlePromise(id, "broken"))).toBe("alreadySettled");
    await gm.api.undoChange(settled);
    expect(await row()).toEqual([{ ...open, overdue: true }]);
  });

  test("goes either way, is listed by due date, and reaches players only if it is shared", async () => {
    const { gm, one, settled } = await openSeats();
    await gm.api.addPromise({ from: gm.silas, to: gm.borin, text: "Ten crowns" });
    await gm.api.addPromise({ from: GUILD, to: "party", text: "A barge", due: 200, shared: true });
    await gm.api.addPromise({ from: gm.aria.uuid, to: gm.marta, text: "A song", due: 100, shared: true });
    await settled();
    expect(await textsOf(gm.api.promises())).toEqual(["A song", "A barge", "Ten crowns"]);
    expect(await textsOf(gm.api.promises({ who: GUILD }))).toEqual(["A barge"]);
    expect(await textsOf(gm.api.promises({ who: gm.borin }))).toEqual(["A barge", "Ten crowns"]);
    expect(await textsOf(one.api.promises())).toEqual(["A song", "A barge"]);
    expect(await textsOf(one.api.promises({ who: one.marta }))).toEqual(["A song"]);
    expect(await textsOf(one.api.promises({ who: one.silas }))).toEqual([]);
  });

  test("is not doubled by a copy, outlasts a deletion, and goes with Same person", async () => {
    const { gm, settled } = await openTown();
    const { marta } = gm;
    const id = await gm.api.addPromise(favour(gm));
    const copy = await marta.clone({ name: "Marta again" }, { save: true });
    await gm.api.settlePromise(id, "dropped");
    await marta.delete();
    await settled();
    const statuses = async (filter) => plain(await gm.api.promises(filter)).map(({ status }) => status);
    expect([await statuses(), await statuses({ who: copy })]).toEqual([["dropped"], []]);
    expect(await statuses({ who: marta.uuid })).toEqual(["dropped"]);
    await gm.api.samePerson(marta.uuid, copy);
    expect([await statuses(), await statuses({ who: copy })]).toEqual([["dropped"], ["dropped"]]);
  });

  test("is refused with the cause", async () => {
    const { gm, one } = await openSeats();
    const refused = [
      ["badPromise", () => gm.api.addPromise(favour(gm, { to: gm.aria }))],
      ["badPromise", () => gm.api.addPromise(favour(gm, { from: gm.silas }))],
      ["noText", () => gm.api.addPromise(favour(gm, { text: "" }))],
      ["tooLong", () => gm.api.addPromise(favour(gm, { text: "x".repeat(2001) }))],
      ["notTime", () => gm.api.addPromise(favour(gm, { due: "soon" }))],
      ["unknownActor", () => gm.api.addPromise(favour(gm, { to: undefined }))],
      ["unknownPromise", () => gm.api.settlePromise("nothing", "kept")],
      ["badValue", () => gm.api.settlePromise("nothing", "forgotten")],
      ["gmOnly", () => one.api.addPromise(favour(one))],
    ];
    for (const [code, work] of refused) expect(await codeOf(work)).toBe(code);
    expect(plain(await gm.api.promises())).toEqual([]);
  });
});

describe("an alias", () => {
  const lady = ({ aria }) => ({ alias: LADY, of: aria });

  test.each([
    ["hostile", "friendly", "enraged"],
    ["friendly", null, "positive"],
    ["neutral", "dislike", "hostile"],
  ])("that is seen through takes %s toward Aria and %s toward it to %s", async (own, towardAlias, after) => {
    const { gm } = await openTown();
    await gm.api.wearAlias(gm.aria, LADY);
    await gm.api.set(gm.marta, gm.aria, own);
    if (towardAlias) await gm.api.set(gm.marta, lady(gm), towardAlias);
    const both = () => [gm.aria, lady(gm)].map((subject) => gm.api.get(gm.marta, subject).permanent);
    expect(both()).toEqual([own, towardAlias ?? "neutral"]);

    await gm.api.seeThrough(gm.marta, gm.aria, LADY);
    expect(await gm.api.seeThrough(gm.marta, gm.aria, LADY)).toBeUndefined();
    expect(both()).toEqual([after, after]);
    // The Undo beside the relation takes back the knowing together with its cost.
    await gm.api.undo(gm.marta, gm.aria);
    expect(both()).toEqual([own, towardAlias ?? "neutral"]);
  });

  test("starts from the default, which seeing through it does not count as set", async () => {
    const { gm } = await openTown();
    await gm.api.wearAlias(gm.aria, LADY);
    await gm.api.set(GUILD, gm.aria, "helpful");
    await gm.api.setDefault(GUILD, "dislike");
    expect(gm.degrees([gm.marta], lady(gm))).toEqual(["dislike"]);
    await gm.api.seeThrough(gm.marta, gm.aria, LADY);
    expect(gm.degrees([gm.marta])).toEqual(["friendly"]);
  });

  test("is made only by a GM, and worn by its owner with no GM online, however it is typed", async () => {
    const { gm, one, two, settled } = await openSeats();
    expect(await codeOf(() => one.api.wearAlias(one.aria, LADY))).toBe("unknownAlias");
    await gm.api.wearAlias(gm.aria, LADY);
    await gm.api.wearAlias(gm.aria, null);
    expect(await codeOf(() => gm.api.wearAlias(gm.marta, LADY))).toBe("notCharacter");
    expect(await codeOf(() => gm.api.wearAlias(gm.aria, "aria"))).toBe("aliasTaken");
    await settled();
    gm.leave();
    expect(await codeOf(() => two.api.wearAlias(two.aria, LADY))).toBe("notOwner");
    expect(await one.api.wearAlias(one.aria, " lady rósznar ")).toEqual(expect.any(String));
    expect(await one.api.wearAlias(one.aria, LADY)).toBeUndefined();
  });

  test("is never taken for someone who was deleted, and follows its character through Same person", async () => {
    const { gm, settled } = await openTown();
    const { aria } = gm;
    await gm.api.wearAlias(aria, LADY);
    await gm.api.set(gm.marta, lady(gm), "friendly");
    await gm.api.exportData("csv");
    expect(gm.told()).toBe("");
    const again = await gm.Actor.create({ name: "Aria II", type: "character", ownership: aria.ownership });
    await aria.delete();
    await settled();
    await gm.api.samePerson(aria.uuid, again);
    expect(gm.degrees([gm.marta], { alias: LADY, of: again })).toEqual(["friendly"]);
    expect(await gm.api.wearAlias(again, LADY)).toBeUndefined();
  });
});

test("a backup brings all of it to a world where everyone has another id", async () => {
  const { gm } = await openTown();
  await gm.api.wearAlias(gm.aria, LADY);
  await gm.api.set(gm.marta, { alias: LADY, of: gm.aria }, "friendly");
  await gm.api.seeThrough(gm.silas, gm.aria, LADY);
  await gm.api.addFact(GUILD, { text: "Hidden" });
  await gm.api.revealFact(await gm.api.addFact(GUILD, SECRET), [gm.aria]);
  await gm.api.addPromise({ from: { alias: LADY, of: gm.aria }, to: gm.marta, text: "A song", shared: true });

  const table = openTable({ demo: false });
  const other = await table.join("Gamemaster", { code: insideCode });
  for (const { name, type, ownership } of gm.game.actors) await other.Actor.create({ name, type, ownership });
  expect(keyOf(other.aria)).not.toBe(keyOf(gm.aria));
  const backup = await gm.api.exportData("json");
  await other.api.importData(backup);
  const player = await table.join("Player1");
  expect(await textsOf(other.api.facts(GUILD))).toEqual(["Hidden", SECRET.text]);
  expect(await textsOf(player.api.facts(GUILD))).toEqual([SECRET.text]);
  expect(await textsOf(other.api.promises({ who: other.aria }))).toEqual(["A song"]);
  const towardLady = (npc) => other.api.get(npc, { alias: LADY, of: other.aria }).permanent;
  expect([other.marta, other.silas].map(towardLady)).toEqual(["friendly", "negative"]);
  expect(await other.api.wearAlias(other.aria, LADY)).toBeUndefined();
  expect((await other.api.importData(backup)).id).toBeUndefined();
});

test("the refusal to unmake an alias names who has used it, and their Undo frees it though they are deleted", async () => {
  const { gm, settled } = await openTown();
  const made = await gm.api.wearAlias(gm.aria, LADY);
  const used = await gm.api.seeThrough(gm.marta, gm.aria, LADY);
  await gm.api.undoChange(made);
  expect((await refusal(() => gm.api.undoChange(made))).message).toContain("Marta the Innkeeper has changed since");
  await gm.marta.delete();
  await settled();
  await gm.api.undoChange(used);
  expect((await gm.api.undoChange(made)).left).toHaveLength(0);
});

test.each([
  ["an attitude toward it", ({ api, marta }, lady) => api.set(marta, lady, "friendly")],
  ["a faction's attitude toward it", ({ api }, lady) => api.set(GUILD, lady, "friendly")],
  ["a promise of its", ({ api, marta }, lady) => api.addPromise({ from: lady, to: marta, text: "A song" })],
  ["someone's seeing through it", ({ api, marta, aria }) => api.seeThrough(marta, aria, LADY)],
])("the making of an alias cannot be undone before %s", async (_use, use) => {
  const { gm } = await openTown();
  const lady = { alias: LADY, of: gm.aria };
  const made = await gm.api.wearAlias(gm.aria, LADY);
  const used = await use(gm, lady);
  expect((await gm.api.undoChange(made)).left).toHaveLength(1);
  expect(gm.api.get(gm.marta, lady)).not.toBeNull();
  await gm.api.undoChange(used);
  expect((await gm.api.undoChange(made)).left).toHaveLength(0);
  expect(await codeOf(() => gm.api.get(gm.marta, lady))).toBe("unknownAlias");
});
