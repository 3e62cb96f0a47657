import { describe, expect, test } from "vitest";
import { keyOf, MODULE, openTable, plain, refusal, storeAsReleased, stored } from "./table.js";

const grid = async (gm) => (await gm.api.exportData("csv")).trim().split(/\r?\n/);
const degree = (gm, npc, subject) => gm.api.get(npc, subject).degree;
const offers = (gm) => plain(gm.game.messages.contents.flatMap(({ flags }) => flags[MODULE]?.notice ?? []));
const ownedBy = (gm, ...names) => Object.fromEntries(names.map((name) => [gm.game.users.getName(name).id, 3]));

/** Whom a command toward the party sets. */
async function partyOf(gm) {
  const npc = await gm.Actor.create({ name: `Probe ${gm.game.actors.size}`, type: "npc" });
  await gm.say(`/affinity hostile "${npc.name}"`);
  await expect.poll(() => npc.flags[MODULE]).toBeDefined();
  return Object.values(npc.flags[MODULE].attitudes).map(([{ name }]) => name);
}

const everything = async (gm) => {
  const { people, factions } = JSON.parse(await gm.api.exportData("json"));
  const held = ({ records }) =>
    Object.entries(records)
      .filter(([path, value]) => value !== null && !path.startsWith("adopted/"))
      .sort();
  return Object.entries({ ...people, ...factions })
    .map(([key, each]) => [key, held(each)])
    .filter(([, each]) => each.length > 0);
};

describe("neither NPC nor character", () => {
  const DEMO = ["Aria", "Borin", "Cass"];

  test.each([
    ["by default", () => ({ default: 3 })],
    ["one by one", (gm) => ownedBy(gm, "Player1", "Player2")],
  ])("a chest that all players own %s stays out of the party, until the GM marks it", async (_how, ownership) => {
    const table = openTable();
    const gm = await table.join();
    const chest = await gm.Actor.create({ name: "Chest", type: "character", ownership: ownership(gm) });
    expect(await partyOf(gm)).toEqual(DEMO);
    const id = await gm.api.mark(chest, { role: "character" });
    expect(await partyOf(gm)).toEqual([...DEMO, "Chest"]);
    await gm.api.undoChange(id);
    expect(await partyOf(gm)).toEqual(DEMO);
  });

  test("a table at which everyone owns every character still has its party", async () => {
    const table = openTable({ demo: false });
    const gm = await table.join();
    for (const name of DEMO) await gm.Actor.create({ name, type: "character", ownership: { default: 3 } });
    expect(await partyOf(gm)).toEqual(DEMO);
  });

  test.each([
    ["dnd5e", { type: "npc", flags: { dnd5e: { summon: { level: 1 } } } }],
    ["dnd5e", { type: "npc", flags: { dnd5e: { isAutoImported: true } } }],
    ["pf2e", { type: "npc", system: { traits: { value: ["summoned"] } } }],
    ["pf2e", { type: "character", system: { traits: { value: ["minion"] } } }],
    ["pf2e", { type: "character", system: { traits: { value: ["eidolon"] } } }],
    ["pf2e", { type: "familiar" }],
  ])("%s: %j is in no list, until it is marked", async (system, data) => {
    const table = openTable({ system });
    const gm = await table.join();
    const wolf = await gm.Actor.create({ name: "Wolf", ownership: ownedBy(gm, "Player1"), ...data });
    expect([gm.api.get(wolf, gm.aria), await partyOf(gm)]).toEqual([null, DEMO]);
    expect((await grid(gm)).join()).not.toContain("Wolf");
    await gm.api.mark(wolf, { role: " NPC" });
    expect(degree(gm, wolf, gm.aria)).toBe("neutral");
  });

  test("those whom a dnd5e encounter places are NPCs, though it imports their actors as a summoning does", async () => {
    const gm = await openTable({ system: "dnd5e" }).join();
    const imported = (name, actorLink) =>
      gm.Actor.create({ name, type: "npc", prototypeToken: { actorLink }, flags: { dnd5e: { isAutoImported: true } } });
    const [bandit, captain] = [await imported("Bandit", false), await imported("Captain", true)];
    const [placed, summoned] = await gm.game.scenes.active.createEmbeddedDocuments("Token", [
      { name: "Bandit", actorId: bandit.id },
      { name: "Phantom", actorId: bandit.id, delta: { flags: { dnd5e: { summon: { level: 1 } } } } },
    ]);
    const degrees = [placed, captain, summoned].map((each) => gm.api.get(each, gm.aria)?.degree);
    expect(degrees).toEqual(["neutral", "neutral", undefined]);
  });

  test("no guess hides attitudes that were set, and a player's NPC is listed once it has any", async () => {
    const gm = await openTable({ system: "dnd5e" }).join();
    const genie = await gm.Actor.create({ name: "Genie", type: "npc", flags: { dnd5e: { summon: {} } } });
    await storeAsReleased(genie, gm.aria, { permanent: "hostile" });
    const owl = await gm.Actor.create({ name: "Owl", type: "npc", ownership: ownedBy(gm, "Player1") });
    expect(degree(gm, genie, gm.aria)).toBe("hostile");
    expect((await grid(gm)).join()).not.toContain("Owl");
    await gm.api.set(owl, gm.aria, "devoted");
    expect(await grid(gm)).toContain("Owl,devoted,neutral,neutral");
  });

  test("the GM's mark wins over the type, and loses nothing", async () => {
    const table = openTable();
    const gm = await table.join();
    await gm.api.set(gm.marta, gm.aria, "hostile");
    for (const each of [gm.marta, gm.cass]) await gm.api.mark(each, { role: "neither" });
    expect([gm.api.get(gm.marta, gm.aria), await partyOf(gm)]).toEqual([null, ["Aria", "Borin"]]);
    await gm.api.mark(gm.marta, { role: null });
    expect(degree(gm, gm.marta, gm.aria)).toBe("hostile");
    expect((await refusal(() => gm.api.mark(gm.marta, { role: "chest" }))).code).toBe("badValue");
  });
});

test("someone who is gone keeps their past, leaves the grid, and takes none of their tokens along", async () => {
  const gm = await openTable().join();
  await gm.api.set(gm.guard, gm.aria, "hostile", { reason: "Bribed him" });
  for (const token of [gm.barGuard, gm.doorGuard]) await gm.api.set(token, gm.borin, "friendly");
  const id = await gm.api.mark(gm.guard, { gone: true });
  const rows = async () => (await grid(gm)).map((row) => row.split(",")[0]).filter((name) => name.includes("Guard"));
  expect(await rows()).toEqual(["Bar Guard", "Door Guard"]);
  expect([degree(gm, gm.guard, gm.aria), (await gm.api.log({ text: "bribed" })).length]).toEqual(["hostile", 1]);
  await gm.api.undoChange(id);
  expect(await rows()).toContain("Guard");
});

describe("Same person", () => {
  /** Aria has a past with several, and is deleted. Her new actor has none of her flags. */
  async function reimported() {
    const table = openTable();
    const gm = await table.join();
    const { aria } = gm;
    await gm.api.set(gm.marta, aria, "hostile", { reason: "Burned the dye works" });
    await gm.check(gm.silas, aria, [9, 9], { skill: "deception" });
    await gm.check(gm.silas, gm.borin, [9, 9, 9], { skill: "deception", about: aria, bonus: 9 });
    await gm.api.set(gm.doorGuard, aria, "devoted");
    await gm.api.set(gm.guard, aria, "dislike");
    await storeAsReleased(gm.brannoc, aria, { permanent: "helpful", chemistry: 7 });
    await gm.api.giveReading(gm.marta, gm.borin, { subject: aria });
    await gm.api.rollChemistry(aria, gm.marta);
    const npcs = [gm.marta, gm.silas, gm.doorGuard, gm.barGuard, gm.brannoc];
    const before = plain(npcs.map((npc) => gm.api.get(npc, aria)));
    const { met, attitudes } = plain(aria.flags[MODULE]);
    await aria.delete();
    await table.settled();
    const now = await gm.Actor.create({ name: "ARIA", type: "character", ownership: ownedBy(gm, "Player1") });
    await table.settled();
    return { table, gm, old: aria, now, npcs, before, met, attitudes };
  }

  test("is offered for a character who is imported again, and gives every attitude back", async () => {
    const { gm, old, now, npcs, before, met, attitudes } = await reimported();
    expect(offers(gm).at(-1)).toMatchObject({ type: "samePerson", old: keyOf(old), now: keyOf(now) });
    expect(gm.game.messages.contents.at(-1).whisper).toHaveLength(2);
    await gm.api.samePerson(old.uuid, now);
    expect(plain(npcs.map((npc) => gm.api.get(npc, now)))).toEqual(before);
    expect(Object.values(gm.silas.flags[MODULE].lies[keyOf(gm.borin)])[0][0].value.about).toBe(keyOf(now));
    expect(gm.borin.flags[MODULE].readings[keyOf(gm.marta)][keyOf(now)][0].value[0].degree).toBe("hostile");
    expect(plain(now.flags[MODULE].met[keyOf(gm.silas)][0].value)).toEqual(met[keyOf(gm.silas)][0].value);
    expect(now.flags[MODULE].met[keyOf(gm.brannoc)][0].value).toHaveLength(1);
    expect(stored(now, gm.marta).value).toEqual(attitudes[keyOf(gm.marta)][0].value);
    expect((await grid(gm))[0]).toBe("NPC,ARIA,Borin,Cass");
    expect(await gm.api.samePerson(old.uuid, now)).toBeUndefined();
  });

  test("brings the reasons along, through a second time and through an export", async () => {
    const { gm, old, now } = await reimported();
    await gm.api.samePerson(old.uuid, now);
    const third = await gm.Actor.create({ name: "Aria III", type: "character" });
    await gm.api.samePerson(now, third);
    const why = async ({ api, marta }, subject) =>
      (await api.log({ npc: marta, subject, text: "dye" })).map(({ to }) => to);
    expect([await why(gm, third), await why(gm, now)]).toEqual([["hostile"], ["hostile"]]);

    const other = await openTable().join();
    const twin = await other.Actor.create({ name: "Aria III", type: "character" });
    await other.api.importData(await gm.api.exportData("json"), { skipBadRows: true });
    expect([degree(other, other.marta, twin), await why(other, twin)]).toEqual(["hostile", ["hostile"]]);
  });

  test("is one change, whose Undo puts everything back and lets it be made again", async () => {
    const { gm, old, now } = await reimported();
    const before = await everything(gm);
    const id = await gm.api.samePerson(old.uuid, now);
    const after = await everything(gm);
    expect((await gm.api.undoChange(id)).left).toEqual([]);
    expect(await everything(gm)).toEqual(before);
    await gm.api.samePerson(old.uuid, now);
    expect(await everything(gm)).toEqual(after);
  });

  test("leaves the degree that was set last standing, with the past of both", async () => {
    const { gm, old, now } = await reimported();
    await gm.api.set(gm.marta, now, "friendly");
    await gm.api.samePerson(old.uuid, now);
    expect([degree(gm, gm.marta, now), stored(gm.marta, old).value]).toEqual(["friendly", null]);
    expect(await gm.api.log({ npc: gm.marta, subject: now, text: "dye" })).toHaveLength(1);
  });

  test("hands a sketch's attitudes, details and past to its stat block, and takes the sketch off the lists", async () => {
    const gm = await openTable().join();
    const [sketch, now] = [gm.marta, await gm.Actor.create({ name: "Marta, Mage", type: "npc" })];
    await gm.api.set(sketch, gm.aria, "hostile", { reason: "Burned the dye works" });
    await gm.api.set(sketch, gm.borin, "helpful", { temporary: true });
    await gm.api.set(sketch, gm.cass, "hostile");
    await gm.api.setDefault(sketch, "negative");
    for (const [npc, subject] of [
      [gm.silas, sketch],
      [sketch, now],
      [now, sketch],
      [now, gm.cass],
    ])
      await gm.api.set(npc, subject, "devoted");
    const before = await everything(gm);

    const id = await gm.api.samePerson(sketch, now);
    expect([gm.aria, gm.borin, gm.cass, gm.guard].map((each) => degree(gm, now, each))).toEqual([
      "hostile",
      "helpful",
      "devoted",
      "negative",
    ]);
    expect([degree(gm, gm.silas, now), stored(now, now)]).toEqual(["devoted", null]);
    expect(await gm.api.log({ npc: now, text: "dye" })).toHaveLength(1);
    expect(await gm.api.log({ text: "dye" })).toHaveLength(1);
    expect((await grid(gm)).join()).not.toContain(sketch.name);
    await gm.api.undoChange(id);
    expect(await everything(gm)).toEqual(before);
  });

  test("makes an earlier actor's linked tokens the later one's, and leaves its unlinked ones their attitudes", async () => {
    const table = openTable();
    const [gm, player] = [await table.join(), await table.join("Player1")];
    const [mage, captain] = await gm.Actor.createDocuments(["Mage", "Captain"].map((name) => ({ name, type: "npc" })));
    for (const npc of [gm.marta, gm.guard]) await gm.api.set(npc, gm.aria, "hostile");
    await gm.api.samePerson(gm.marta, mage);
    await gm.api.samePerson(gm.guard, captain);
    await table.settled();
    await player.check(player.token(gm.marta.name), player.aria, [9, 9], { bonus: 20 });
    await table.settled();
    expect([mage, gm.doorGuard].map((npc) => degree(gm, npc, gm.aria))).toEqual(["dislike", "hostile"]);
    expect(degree(gm, await gm.marta.clone({ name: "Her sister" }, { save: true }), gm.aria)).toBe("hostile");

    const other = await openTable().join();
    await other.Actor.createDocuments(["Mage", "Captain"].map((name) => ({ name, type: "npc" })));
    await other.api.importData(await gm.api.exportData("json"), { skipBadRows: true });
    expect([other.marta, other.doorGuard].map((npc) => degree(other, npc, other.aria))).toEqual(["dislike", "hostile"]);
  });

  test("takes an earlier character out of the party, as Gone does", async () => {
    const gm = await openTable().join();
    await gm.api.samePerson(
      gm.aria,
      await gm.Actor.create({ name: "Lark", type: "character", ownership: gm.aria.ownership }),
    );
    await gm.api.mark(gm.borin, { gone: true });
    expect(await partyOf(gm)).toEqual(["Cass", "Lark"]);
  });

  test.each(["marta", "doorGuard"])(
    "gives back what %s held, whom the party had met, after a deletion",
    async (who) => {
      const table = openTable();
      const gm = await table.join();
      const old = gm[who].token ?? gm[who];
      await gm.api.set(old, gm.aria, "hostile");
      await gm.api.introduce(old);
      await old.delete();
      await table.settled();
      expect(JSON.parse(await gm.api.exportData("json")).people[keyOf(old)].records).toEqual({
        [`attitudes/${keyOf(gm.aria)}`]: { permanent: "hostile" },
      });
      await gm.api.samePerson(old.uuid, gm.silas);
      expect(degree(gm, gm.silas, gm.aria)).toBe("hostile");
    },
  );

  test("keeps the later of two readings, when a character comes back from an older file", async () => {
    const table = openTable();
    const gm = await table.join();
    await gm.api.giveReading(gm.marta, gm.aria, { degree: "hostile" });
    const [{ uuid }, file] = [gm.aria, gm.aria.toObject()];
    await gm.game.time.advance(86_400);
    await gm.api.giveReading(gm.marta, gm.aria, { degree: "devoted" });
    await gm.aria.delete();
    await table.settled();
    const now = await gm.Actor.create(file);
    await gm.api.samePerson(uuid, now);
    expect(plain(now.flags[MODULE].readings[keyOf(gm.marta)][keyOf(now)][0].value)).toMatchObject([
      { degree: "devoted" },
    ]);
  });

  test("moves a faction's degree", async () => {
    const gm = await openTable().join();
    const faction = {
      id: "guild",
      name: "Guild",
      default: null,
      degrees: { [keyOf(gm.aria)]: "hostile" },
      history: [],
    };
    await gm.set("factions", [{ v: 1, factions: [faction], undo: null }]);
    await gm.api.exportData("json");
    await gm.api.samePerson(gm.aria, gm.cass);
    const [{ records }] = Object.values(JSON.parse(await gm.api.exportData("json")).factions);
    expect([records[`attitudes/${keyOf(gm.cass)}`], records[`attitudes/${keyOf(gm.aria)}`]]).toEqual([
      { permanent: "hostile" },
      null,
    ]);
  });

  test("refuses one person twice and what is nobody, and loses nothing when the first write fails", async () => {
    const { api, marta, silas, aria, Hooks } = await openTable().join();
    expect((await refusal(() => api.samePerson(marta.uuid, marta))).code).toBe("alreadySame");
    expect((await refusal(() => api.samePerson("Marta", silas))).code).toBe("unknownActor");
    expect((await refusal(() => api.samePerson(marta, "Actor.nobody"))).code).toBe("unknownActor");
    await api.set(marta, aria, "hostile");
    Hooks.on("preUpdateActor", (actor) => actor !== silas);
    expect((await refusal(() => api.samePerson(marta, silas))).code).toBe("cancelled");
    expect(api.get(marta, aria).degree).toBe("hostile");
  });

  test("is offered once, when the new actor came first or got its name later, and not for a stranger", async () => {
    const table = openTable();
    const [gm] = [await table.join(), await table.join("Assistant")];
    for (const subject of [gm.aria, gm.borin]) await gm.api.set(gm.marta, subject, "hostile");
    const [aria, borin, cass] = [gm.aria, gm.borin, gm.cass];
    await gm.Actor.create({ name: "Aria", type: "character" });
    for (const each of [aria, borin, cass]) await each.delete();
    await table.settled();
    await (await gm.Actor.create({ name: "New Actor", type: "character" })).update({ name: "Borin" });
    for (const name of ["Borin", "Cass", "Dara"]) await gm.Actor.create({ name, type: "character" });
    await table.settled();
    expect(offers(gm).map(({ name }) => name)).toEqual(["Aria", "Borin"]);
  });
});

describe("an unlinked token in another scene", () => {
  async function withGuard() {
    const table = openTable();
    const gm = await table.join();
    const token = gm.token("Door Guard");
    await gm.check(token, gm.aria, [9, 9]);
    await gm.api.set(gm.marta, token, "devoted");
    const scene = await gm.Scene.create({ name: "Street" });
    const place = async () => (await scene.createEmbeddedDocuments("Token", [token.toObject()]))[0];
    return { table, gm, token, place };
  }

  test("keeps the attitudes to and from it, and those who have met it, when it is teleported", async () => {
    const { table, gm, token, place } = await withGuard();
    const heir = await place();
    await token.delete({ replacements: { [token.id]: heir.uuid } });
    await expect.poll(() => degree(gm, gm.marta, heir)).toBe("devoted");
    await table.settled();
    expect([degree(gm, heir, gm.aria), offers(gm)]).toEqual(["positive", []]);
    expect(gm.aria.flags[MODULE].met[keyOf(heir.actor)][0].value).toMatchObject([{ name: "Door Guard" }]);
  });

  test.each(["placed", "deleted"])(
    "is offered as the same person when one is moved by hand, %s first",
    async (first) => {
      const { table, gm, token, place } = await withGuard();
      if (first === "deleted") await token.delete();
      const heir = await place();
      if (first === "placed") await token.delete();
      await place();
      await table.settled();
      expect(offers(gm)).toMatchObject([{ old: token.uuid.replaceAll(".", "_"), now: keyOf(heir.actor) }]);
      await gm.api.samePerson(`${token.uuid}.Actor.${gm.guard.id}`, heir);
      expect(degree(gm, gm.marta, heir)).toBe("devoted");
    },
  );
});
