// Meetings, masks, readings and shared reasons, as they are stored. The browser's tests look at the pages.
import { describe, expect, test } from "vitest";
import { keyOf, MODULE, openTable, plain, refusal, storeAsReleased } from "./table.js";

const SILAS = "Silas the Fence";
const BEGGAR = { name: "Old Beggar", texture: { src: "beggar.webp" } };

/** What the export holds of a character's knowledge, which takes in what old data implies. */
async function known(gm, character, path) {
  return JSON.parse(await gm.api.exportData("json")).people[keyOf(character)]?.records[path] ?? null;
}
const met = async (gm, character, npc) => (await known(gm, character, `met/${keyOf(npc)}`)) ?? [];
const names = async (...given) => (await met(...given)).map(({ name }) => name);

/** The name that a player is given for someone, as a refusal has it. */
const nameFor = async (player, npc) =>
  (await refusal(() => player.check(player.aria, npc, []))).message.match(/^Only an owner of (.*) can do that/)[1];

async function twoSeats(options) {
  const table = openTable(options);
  const gm = await table.join();
  return { table, gm, player: await table.join("Player1") };
}

const elsewhere = async (gm, tokens = []) =>
  (await gm.Scene.create({ name: "The Plot Thickens", navName: "Palace", tokens })).activate();

test("a player learns nothing from a token on a Level that they are not viewing", async () => {
  const { table, gm, player } = await twoSeats({ core: 14 });
  await gm.token("Door Guard").update({ level: "cellar" });
  await table.settled();
  await player.say("/social diplomacy vs Door");
  await table.settled();
  expect(player.game.messages.size).toBe(0);
  expect(player.told()).toContain("Door");
});

describe("a character has met an NPC", () => {
  test("after rolling against it, even in vain, and nobody else has", async () => {
    const { table, gm, player } = await twoSeats();
    await player.check(player.marta, player.aria, [1, 1]);
    await table.settled();
    expect(await met(gm, gm.aria, gm.marta)).toEqual([
      { name: gm.marta.name, img: gm.marta.img, place: "The Gilded Goose", time: gm.game.time.worldTime, how: "check" },
    ]);
    expect(await met(gm, gm.borin, gm.marta)).toEqual([]);
  });

  test("under the guise and in the scene of the roll, whenever and wherever the GM applies it", async () => {
    const { table, gm, player } = await twoSeats();
    await gm.token(SILAS).update(BEGGAR);
    await table.settled();
    gm.leave();
    await player.check(player.silas, player.aria, [9, 9]);
    await table.settled();
    const later = await table.join();
    await elsewhere(later);
    await table.settled();
    expect(await met(later, later.aria, later.silas)).toMatchObject([
      { name: "Old Beggar", img: "beggar.webp", place: "The Gilded Goose" },
    ]);
  });

  test("and Undo of the check leaves that, as a later meeting moves only its time and place", async () => {
    const { gm } = await twoSeats();
    await gm.check(gm.marta, gm.aria, [9, 9]);
    await gm.api.undo(gm.marta, gm.aria);
    expect(await names(gm, gm.aria, gm.marta)).toEqual([gm.marta.name]);
    await elsewhere(gm, [{ name: gm.marta.name, actorId: gm.marta.id, actorLink: true }]);
    await gm.game.time.advance(600);
    await gm.check(gm.marta, gm.aria, [9, 9]);
    expect(await met(gm, gm.aria, gm.marta)).toMatchObject([{ place: "Palace", time: gm.game.time.worldTime }]);
  });

  test("after Chemistry either way, a player's with no GM online", async () => {
    const { table, gm, player } = await twoSeats();
    await gm.api.rollChemistry(gm.marta, gm.aria);
    gm.leave();
    await player.api.rollChemistry(player.aria, player.silas);
    const later = await table.join();
    expect([await names(later, later.aria, later.marta), await names(later, later.aria, later.silas)]).toEqual([
      [later.marta.name],
      [SILAS],
    ]);
  });

  test("but not by a degree, 3d6, an import, a hidden token's roll or being copied", async () => {
    const { gm } = await twoSeats();
    await gm.api.set(gm.marta, gm.aria, "hostile");
    await gm.api.rollAffinity(gm.marta, gm.aria);
    await gm.api.importData("NPC,Aria\nMarta the Innkeeper,devoted");
    await gm.token(SILAS).update({ hidden: true });
    await gm.api.rollChemistry(gm.silas, gm.aria);
    await gm.check(gm.silas, gm.aria, [9, 9, 9]);
    await gm.check(gm.guard, gm.aria, [9, 9]);
    const copy = await gm.guard.clone({ name: "Another" }, { save: true });
    for (const npc of [gm.marta, gm.silas, gm.doorGuard, copy]) expect(await met(gm, gm.aria, npc)).toEqual([]);
  });

  test("when the GM says so, as one change, whose Undo leaves a roll made since", async () => {
    const { gm } = await twoSeats();
    const id = await gm.api.introduce(gm.marta);
    expect(await gm.api.introduce(gm.marta)).toBeUndefined();
    await gm.check(gm.marta, gm.aria, [1, 1]);
    expect((await gm.api.undoChange(id)).undone).toHaveLength(3);
    expect([await names(gm, gm.aria, gm.marta), await names(gm, gm.borin, gm.marta)]).toEqual([[gm.marta.name], []]);
  });

  test("in old data by a check, by Chemistry either way or by a degree shown, and not by a degree alone", async () => {
    const { table, gm } = await twoSeats();
    await storeAsReleased(gm.marta, gm.aria, { permanent: "hostile" });
    await table.settled();
    await storeAsReleased(gm.marta, gm.borin, { chemistry: 5 });
    await table.settled();
    await storeAsReleased(gm.cass, gm.marta, { chemistry: 0 });
    await storeAsReleased(gm.silas, gm.aria, {});
    const [record] = gm.silas.flags[MODULE].relations[keyOf(gm.aria)];
    await gm.silas.setFlag(MODULE, `relations.${keyOf(gm.aria)}`, [{ ...record, history: [["a", 77, 5, 4, 5]] }]);
    const traits = { default: null, faction: null, npc: null, beauty: null, dice: 0, skills: {}, base: null };
    await gm.brannoc.setFlag(MODULE, "profile", [
      { v: 1, traits: { ...traits, shown: "truth", blind: false }, undo: null },
    ]);

    await table.settled();
    const meetings = async (npc) =>
      Promise.all([gm.aria, gm.borin, gm.cass].map(async (each) => (await met(gm, each, npc)).length));
    expect(await meetings(gm.marta)).toEqual([0, 1, 1]);
    expect(await meetings(gm.silas)).toEqual([1, 0, 0]);
    expect(await meetings(gm.brannoc)).toEqual([1, 1, 1]);
    expect((await met(gm, gm.aria, gm.silas))[0].time).toBe(77);
    expect(await gm.api.importData(await gm.api.exportData("json"))).toMatchObject({ changed: 0 });
  });

  test("and a file of format 1 brings those meetings along", async () => {
    const { gm } = await twoSeats();
    await storeAsReleased(gm.marta, gm.borin, { chemistry: 5 });
    const names = Object.fromEntries([gm.marta, gm.borin].map((each) => [keyOf(each), each.name]));
    const records = { [keyOf(gm.marta)]: gm.marta.flags[MODULE] };
    const other = await openTable().join();
    await other.api.importData(
      JSON.stringify({ module: MODULE, format: 1, worldTime: 0, settings: {}, factions: [], names, records }),
    );
    expect(await met(other, other.borin, other.marta)).toMatchObject([{ name: gm.marta.name }]);
  });
});

describe("a disguise", () => {
  async function withBeggar() {
    const seats = await twoSeats();
    await seats.gm.token(SILAS).update(BEGGAR);
    await seats.gm.check(seats.gm.silas, seats.gm.aria, [9, 9]);
    await seats.table.settled();
    return seats;
  }

  test("holds through a scene change and a deleted token, until it is unmasked, and again after Undo", async () => {
    const { table, gm, player } = await withBeggar();
    await elsewhere(gm);
    await gm.token("Old Beggar").delete();
    await table.settled();
    expect(await nameFor(player, player.silas)).toBe("Old Beggar");
    const id = await gm.api.unmask(gm.silas);
    await table.settled();
    expect(await nameFor(player, player.silas)).toBe(SILAS);
    expect((await refusal(() => gm.api.unmask(gm.silas))).code).toBe("notMasked");
    await gm.api.undoChange(id);
    await table.settled();
    expect(await nameFor(player, player.silas)).toBe("Old Beggar");
  });

  test("does not answer to the true name in a player's command", async () => {
    const { table, gm, player } = await withBeggar();
    await gm.silas.update({ ownership: { default: 0 } });
    await table.settled();
    for (const typed of [SILAS, "Silas"]) await player.say(`/social diplomacy vs ${typed}`);
    await table.settled();
    expect(player.told().match(/No actor was found/g)).toHaveLength(2);
    expect(player.game.messages.size).toBe(1);
  });

  test("is another acquaintance than its wearer, and moves no date of theirs", async () => {
    const { gm } = await withBeggar();
    const then = gm.game.time.worldTime;
    await elsewhere(gm, [{ name: SILAS, actorId: gm.silas.id, actorLink: true }]);
    await gm.game.time.advance(600);
    await gm.check(gm.silas, gm.aria, [9, 9]);
    expect(await met(gm, gm.aria, gm.silas)).toMatchObject([
      { name: "Old Beggar", time: then },
      { name: SILAS, time: then + 600 },
    ]);
  });

  test("that was given no picture of its own shows none", async () => {
    const { gm } = await twoSeats();
    await gm.token(SILAS).update({ name: "Old Beggar" });
    for (const npc of [gm.silas, gm.doorGuard]) await gm.api.introduce(npc);
    expect([(await met(gm, gm.aria, gm.silas))[0].img, (await met(gm, gm.aria, gm.doorGuard))[0].img]).toEqual([
      null,
      gm.guard.img,
    ]);
  });

  test("is not spoilt by the scene that only the GM is looking at", async () => {
    const { gm } = await withBeggar();
    await (
      await gm.Scene.create({ name: "Lair", tokens: [{ name: SILAS, actorId: gm.silas.id, actorLink: true }] })
    ).view();
    await gm.api.giveReading(gm.silas, gm.aria);
    await gm.api.introduce(gm.silas);
    expect(JSON.stringify([gm.aria.flags, gm.borin.flags, gm.game.messages.contents.at(-1).flags])).not.toMatch(
      /Silas|Lair/,
    );
  });
});

test("a name that pf2e hides is not noted, until its nameplate shows it", async () => {
  const { table, gm, player } = await twoSeats({ system: "pf2e" });
  await gm.game.settings.set("pf2e", "metagame_tokenSetsNameVisibility", true);
  await gm.check(gm.marta, gm.aria, [19]);
  await table.settled();
  expect([await names(gm, gm.aria, gm.marta), await nameFor(player, player.marta)]).toEqual([[null], "A stranger"]);
  await gm.token(gm.marta.name).update({ displayName: 30 });
  await gm.check(gm.marta, gm.aria, [19]);
  expect(await names(gm, gm.aria, gm.marta)).toEqual([gm.marta.name]);
});

describe("a reading", () => {
  const path = (gm) => `readings/${keyOf(gm.marta)}/${keyOf(gm.aria)}`;

  test("is stored and whispered alike, true or false", async () => {
    async function given(truth, options) {
      const { gm } = await twoSeats();
      await gm.api.set(gm.marta, gm.aria, truth);
      const id = await gm.api.giveReading(gm.marta, gm.aria, options);
      const { flags, whisper, content } = gm.game.messages.contents.at(-1);
      const { log, ...records } = gm.aria.flags[MODULE];
      return JSON.stringify([records, Object.keys(log[id]), flags, whisper, content]).replaceAll(id, "ID");
    }
    expect(await given("hostile", { degree: "Friendly " })).toBe(await given("friendly"));
  });

  test("goes to that character's players alone, or to all where the party pools what it knows", async () => {
    const { gm } = await twoSeats();
    const told = () => gm.game.messages.contents.at(-1).whisper.map((id) => gm.game.users.get(id).name);
    await gm.api.giveReading(gm.marta, gm.aria);
    expect(told()).toEqual(["Gamemaster", "Assistant", "Player1"]);
    await gm.set("poolKnowledge", true);
    await gm.api.giveReading(gm.silas, gm.aria);
    expect(told()).toContain("Player2");
  });

  test("does not follow later changes, leaves a player's get and odds alone, and can be undone", async () => {
    const { table, gm, player } = await twoSeats();
    const id = await gm.api.giveReading(gm.marta, gm.aria);
    await gm.api.set(gm.marta, gm.aria, "hostile");
    await table.settled();
    expect(await known(gm, gm.aria, path(gm))).toMatchObject([{ degree: "neutral", time: gm.game.time.worldTime }]);
    expect(player.api.get(player.marta, player.aria)).toBeNull();
    expect(player.api.odds(player.marta, player.aria, { skill: "diplomacy" })).toBeNull();
    await gm.api.undoChange(id);
    expect([await known(gm, gm.aria, path(gm)), await met(gm, gm.aria, gm.marta)]).toEqual([null, []]);
  });
});

test("only a GM tells players anything, and only of an NPC", async () => {
  const { gm, player } = await twoSeats();
  const codes = async ({ api, marta, aria, borin }, npc) => {
    const calls = [
      () => api.introduce(npc),
      () => api.unmask(npc),
      () => api.giveReading(npc, aria),
      ...(npc === marta
        ? [() => api.shareReason("x"), () => api.mark(aria, { gone: true }), () => api.samePerson(borin, aria)]
        : []),
    ];
    return new Set(await Promise.all(calls.map(async (call) => (await refusal(call)).code)));
  };
  expect(await codes(player, player.marta)).toEqual(new Set(["gmOnly"]));
  expect(await codes(gm, gm.borin)).toEqual(new Set(["notNpc"]));
  expect((await refusal(() => gm.api.giveReading(gm.marta, gm.aria, { degree: "smitten" }))).code).toBe("badValue");
  const unexplained = await gm.api.set(gm.marta, gm.aria, "hostile");
  expect((await refusal(() => gm.api.shareReason(unexplained))).code).toBe("noReason");
});

test("a damaged meeting is never written over, and the check still counts", async () => {
  const { gm } = await twoSeats();
  await gm.aria.setFlag(MODULE, `met.${keyOf(gm.marta)}`, [{ v: 2, value: "yesterday" }]);
  await gm.check(gm.marta, gm.aria, [9, 9]);
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("positive");
  expect(gm.told()).toMatch(/data on Aria is damaged/);
  expect(gm.aria.flags[MODULE].met[keyOf(gm.marta)][0].value).toBe("yesterday");
});

test("all of it travels in the JSON export, to a world where everyone has another id", async () => {
  const { table, gm, player } = await twoSeats();
  await gm.token(SILAS).update(BEGGAR);
  await gm.check(gm.silas, gm.aria, [9, 9]);
  await gm.api.unmask(gm.silas);
  await gm.api.giveReading(gm.silas, gm.aria, { subject: gm.marta, degree: "devoted" });
  await gm.api.shareReason(await gm.api.set(gm.silas, gm.aria, "hostile", { reason: "Sold him out" }));
  await gm.api.mark(gm.marta, { gone: true });
  await gm.api.mark(gm.brannoc, { role: "neither" });
  const note = (text) => [{ v: 2, value: [{ as: "Old Beggar", text }] }];
  await player.game.user.setFlag(MODULE, `notes.${keyOf(gm.silas)}`, note("Owes us"));
  await table.settled();
  const file = await gm.api.exportData("json");

  const other = await openTable({ demo: false }).join();
  for (const { name, type, ownership } of gm.game.actors) await other.Actor.create({ name, type, ownership });
  await other.api.importData(file);
  const byName = (text) => {
    const { names, people, notes } = JSON.parse(text);
    const isOwnRecord = ([path]) => !path.startsWith("adopted/");
    const records = Object.entries(people).map(([key, each]) => [
      key,
      Object.fromEntries(Object.entries(each.records).filter(isOwnRecord)),
    ]);
    const renamed = JSON.stringify([Object.fromEntries(records), notes]).replace(/Actor_[^\W_]+/g, (key) => names[key]);
    return JSON.parse(renamed.replace(/,"details\/npc":null|"details\/npc":null,/g, ""));
  };
  expect(byName(await other.api.exportData("json"))).toEqual(byName(file));
  expect(file).toMatch(/"shared":true.*"Owes us"|"Owes us".*"shared":true/);

  const writer = other.game.users.getName("Player1");
  await writer.setFlag(MODULE, `notes.${keyOf(other.silas)}`, note("Paid up"));
  await other.api.importData(file);
  expect(plain(writer.flags[MODULE].notes[keyOf(other.silas)])).toEqual(note("Paid up"));
});

test("a meeting of format 1 keeps its name once a GM has joined, whatever tokens come and go", async () => {
  const { table, gm } = await twoSeats();
  await gm.token(SILAS).update(BEGGAR);
  await storeAsReleased(gm.silas, gm.aria, { chemistry: 5 });
  await storeAsReleased(gm.marta, gm.aria, { chemistry: 5 });
  gm.leave();
  const later = await table.join();
  await table.settled();
  await later.token("Old Beggar").delete();
  await elsewhere(later, [{ actorId: later.marta.id, actorLink: true, hidden: true, name: "A spy" }]);
  expect([await names(later, later.aria, later.silas), await names(later, later.aria, later.marta)]).toEqual([
    ["Old Beggar"],
    [later.marta.name],
  ]);
});

test("a copy of a character does not keep an unmasking that is undone", async () => {
  const { table, gm, player } = await twoSeats();
  await gm.token(SILAS).update(BEGGAR);
  await gm.api.introduce(gm.silas);
  const id = await gm.api.unmask(gm.silas);
  await gm.aria.clone({ name: "Aaria" }, { save: true });
  await gm.api.undoChange(id);
  await table.settled();
  expect(await nameFor(player, player.silas)).toBe("Old Beggar");
});

test("unmasking a nameless face does not name the next", async () => {
  const { table, gm, player } = await twoSeats({ system: "pf2e" });
  await gm.game.settings.set("pf2e", "metagame_tokenSetsNameVisibility", true);
  await gm.token(SILAS).update({ displayName: 0 });
  await gm.check(gm.silas, gm.aria, [19]);
  await gm.api.unmask(gm.silas);
  await table.settled();
  expect(await nameFor(player, player.silas)).toBe(SILAS);
  await gm.token(SILAS).update(BEGGAR);
  await table.settled();
  expect(await nameFor(player, player.silas)).toBe("A stranger");
});

test("a hidden token does not answer to what players would call it", async () => {
  const { table, gm, player } = await twoSeats();
  await gm.token("Door Guard").update({ hidden: true });
  await table.settled();
  await player.say("/social diplomacy +30 vs A stranger");
  await table.settled();
  expect([player.game.messages.size, gm.api.get(gm.doorGuard, gm.aria).degree]).toEqual([0, "neutral"]);
});

test("the same reading again is whispered again, and is no second change", async () => {
  const { gm } = await twoSeats();
  const id = await gm.api.giveReading(gm.marta, gm.aria);
  expect(await gm.api.giveReading(gm.marta, gm.aria)).toBeUndefined();
  expect(gm.game.messages.map(({ flags }) => flags[MODULE].notice[0].id)).toEqual([id, id]);
});
