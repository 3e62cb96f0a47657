// When players learn a name, that nothing which they see or are refused links two appearances of one person, and that
// tracks and influence encounters keep their secrets.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { keyOf, MODULE, openTable, plain, refusal } from "./table.js";

const INSIDE = { code: await bundle("tests/world/inside-secrets.js", "iife") };

const [OFF, OWNER_HOVER, HOVER, OWNER, ALWAYS] = [0, 20, 30, 40, 50];
const DUKE = "Duke Varro (Beggar)";
const AS_BEGGAR = { name: "Beggar", texture: { src: "beggar.webp" }, displayName: HOVER };
const AS_DUKE = { name: DUKE, texture: { src: "duke.webp" }, displayName: HOVER };
const STRANGER = "A stranger";

/** A table with one more NPC, on whom players have no permission. */
async function withNpc(name, look, options) {
  const table = openTable(options);
  const gm = await table.join("Gamemaster", INSIDE);
  const prototypeToken = { name, actorLink: true, texture: { src: "duke.webp" } };
  const npc = await gm.Actor.create({ name, type: "npc", img: "duke.webp", prototypeToken });
  const place = { ...prototypeToken, actorId: npc.id, x: 300, y: 700, ...look };
  const [token] = look ? await gm.game.scenes.viewed.createEmbeddedDocuments("Token", [place]) : [];
  const [player, other] = [await table.join("Player1", INSIDE), await table.join("Player2", INSIDE)];
  const theirs = player.game.actors.get(npc.id);

  async function after(work) {
    const result = await work;
    await table.settled();
    return result;
  }
  /** The NPC's rows in a character's People we know. */
  const rows = (seat = player, character = seat.aria) =>
    plain(seat.inside.peopleKnown(character)).filter(({ key }) => key === keyOf(npc));
  return {
    ...{ table, gm, player, other, npc, theirs, after, rows },
    names: (...whose) => rows(...whose).map(({ name }) => name),
    wear: (next) => after(token.update(next)),
    token,
    talk: (faces = [9, 9], options = {}) => after(player.check(theirs, player.aria, faces, options)),
    /** The name that a seat is given for the NPC, as a refusal has it. */
    nameFor: async (seat) =>
      (await refusal(() => seat.check(seat.aria, seat.game.actors.get(npc.id), []))).message.match(
        /owner of (.*) can/,
      )[1],
  };
}

describe("players learn a name", () => {
  test.each([
    ["no nameplate", { displayName: OFF }, STRANGER],
    ["a nameplate for its owner", { displayName: OWNER }, STRANGER],
    ["a nameplate when its owner hovers", { displayName: OWNER_HOVER }, STRANGER],
    ["a nameplate and a secret disposition", { displayName: ALWAYS, disposition: -2 }, STRANGER],
    ["a nameplate on hover", { displayName: HOVER }, "Doppelganger Spy"],
    ["a nameplate", { displayName: ALWAYS }, "Doppelganger Spy"],
  ])("a token with %s is met as it shows itself, with its portrait", async (_, look, name) => {
    const { talk, rows, other, nameFor } = await withNpc("Doppelganger Spy", look);
    await talk();
    expect(rows()).toMatchObject([{ name, portrait: "duke.webp" }]);
    expect(await nameFor(other)).toBe(name);
  });

  test("by a permission on the actor, which tells nobody else", async () => {
    const { gm, npc, player, other, talk, names, nameFor, after } = await withNpc("Spy", {});
    await after(npc.update({ ownership: { [player.game.userId]: 1 } }));
    await talk();
    await after(npc.update({ ownership: { [player.game.userId]: 0 } }));
    expect([names(), await nameFor(other)]).toEqual([["Spy"], STRANGER]);
    expect(gm.game.messages.contents.at(-1).flags[MODULE].check[0].as[keyOf(npc)].name).toBeNull();
  });

  test("by the world's setting", async () => {
    const { gm, talk, names, after } = await withNpc("Spy", {});
    await after(gm.set("publicNames", true));
    await talk();
    expect(names()).toEqual(["Spy"]);
  });

  test("by Introduce, which tells the name on the token to those characters alone, until it is undone", async () => {
    const { gm, npc, other, talk, names, nameFor, after } = await withNpc(DUKE, { ...AS_BEGGAR, displayName: OFF });
    await talk();
    const id = await after(gm.api.introduce(npc, [gm.aria]));
    expect([names(), await nameFor(other)]).toEqual([["Beggar"], STRANGER]);
    await after(gm.api.undoChange(id));
    expect(names()).toEqual([STRANGER]);
  });

  test("from the GM, for that face and no other, and a later roll does not forget it", async () => {
    const { gm, npc, other, talk, wear, names, nameFor, after } = await withNpc("Spy", {});
    await talk();
    await after(gm.inside.tellName(npc, gm.inside.masksOf(npc)[0].seen));
    await talk();
    expect([names(), await nameFor(other)]).toEqual([["Spy"], "Spy"]);
    await wear({ texture: { src: "milkmaid.webp" } });
    await talk();
    expect(names()).toEqual(["Spy", STRANGER]);
  });

  test("not by a GM's roll, a reading or Chemistry", async () => {
    const { gm, npc, names, after } = await withNpc("Spy", {});
    await gm.check(npc, gm.aria, [9, 9]);
    await gm.api.giveReading(npc, gm.aria);
    await after(gm.api.rollChemistry(npc, gm.aria));
    expect(names()).toEqual([STRANGER]);
  });

  test("not by an Actor given to the API, which still makes the check", async () => {
    const { gm, npc, talk, rows } = await withNpc("Duke Varro", null);
    await talk();
    expect(gm.api.get(npc, gm.aria).degree).toBe("positive");
    expect(rows().map(({ name, place }) => [name, place])).toEqual([[STRANGER, undefined]]);
  });

  test.each(["duke.webm", "dukes/*.webp"])(
    "a token that is %s has the portrait, unless it is a disguise",
    async (src) => {
      const { talk, wear, rows } = await withNpc(DUKE, { ...AS_DUKE, texture: { src } });
      await talk();
      await wear({ name: "Beggar" });
      await talk();
      expect(rows().map(({ portrait }) => portrait)).toEqual(["duke.webp", null]);
    },
  );
});

describe("a name that a player types", () => {
  test.each([
    ["no token", null],
    ["no nameplate", { displayName: OFF }],
    ["a hidden token", { ...AS_DUKE, hidden: true }],
    ["a disguise", AS_BEGGAR],
  ])("is answered as an invented one is, for someone with %s", async (_, look) => {
    const { player, after, rows } = await withNpc(DUKE, look);
    const answers = [];
    for (const name of ["duke varr", DUKE, "zanzibar"]) {
      for (const line of [
        "/social diplomacy vs NAME",
        "/social diplomacy vs Marta about NAME",
        "/chemistry NAME",
        "/affinity NAME",
      ])
        await after(player.say(line.replace("NAME", name)));
      answers.push(player.sandbox.notifications.splice(0).map(({ message }) => message.replace(name, "NAME")));
    }
    expect(answers[2]).toHaveLength(4);
    expect(answers).toEqual(Array(3).fill(answers[2]));
    expect([player.game.messages.size, rows()]).toEqual([0, []]);
  });

  test("finds each appearance that they know, whichever is in view, and meets only that one", async () => {
    const { gm, player, talk, wear, rows, after } = await withNpc(DUKE, AS_DUKE);
    await talk();
    await wear(AS_BEGGAR);
    await after(gm.game.time.advance(600));
    await after(player.say("/social diplomacy vs duke"));
    expect(rows().map(({ name, metAt, place }) => [name, metAt, place])).toEqual([
      [DUKE, gm.game.time.worldTime, undefined],
    ]);
    expect([player.inside.named("varro"), player.inside.named("beggar")].map(plain)).toEqual([[DUKE], ["Beggar"]]);
  });

  test("can ask someone about their own other appearance, and only the GM is told why that does nothing", async () => {
    const { gm, npc, player, talk, wear, after } = await withNpc(DUKE, AS_DUKE);
    await talk([1, 1]);
    await wear(AS_BEGGAR);
    await after(player.say("/social diplomacy vs beggar about duke"));
    expect([player.told(), gm.result(npc).code]).toEqual(["", "aboutSelf"]);
  });
});

describe("a shown name is a disguise", () => {
  test.each([
    [DUKE, "Beggar"],
    ["Cultist Priest", "Priest"],
    ["Marta the Innkeeper", "Marta"],
  ])("%s as %s can be unmasked, and is not shown a faction's deeds until then", async (name, shown) => {
    const { gm, npc, talk, rows, after } = await withNpc(name, { ...AS_BEGGAR, name: shown });
    await talk();
    await gm.api.joinFaction(npc, "Court");
    await after(
      gm.api.recordDeed({ text: "Saved the heir", shared: true, effects: [{ who: { faction: "Court" }, steps: 1 }] }),
    );
    expect(rows()).toMatchObject([{ name: shown, reasons: [] }]);
    await after(gm.api.unmask(npc));
    expect(rows()).toMatchObject([{ name, reasons: ["Saved the heir"] }]);
  });

  test("until the GM says that it is none, which gives its portrait and joins it to the whole name", async () => {
    const { gm, npc, talk, wear, rows, after } = await withNpc("Marta the Cook", { name: "Marta", displayName: HOVER });
    await talk();
    await wear({ name: "Marta the Cook" });
    await talk();
    const apart = [{ name: "Marta", portrait: null }, { name: "Marta the Cook" }];
    expect(rows()).toMatchObject(apart);
    const { id } = await after(gm.inside.markOwnNames([{ npc, name: "Marta" }]));
    expect(rows()).toMatchObject([{ name: "Marta", portrait: "duke.webp" }]);
    await after(gm.api.undoChange(id));
    expect(rows()).toMatchObject(apart);
  });

  test.each([
    ["out of sight", { hidden: true }, ["Robbed the duke"]],
    ["in view as the beggar", {}, []],
  ])("and is not shown a reason that was shared before anyone met them, while they were %s", async (_, look, shown) => {
    const { gm, npc, talk, wear, rows } = await withNpc(DUKE, { ...AS_BEGGAR, ...look });
    await gm.api.recordDeed({ text: "Robbed the duke", shared: true, effects: [{ who: npc, steps: -1 }] });
    await wear({ hidden: false });
    await talk();
    await wear(AS_DUKE);
    await talk();
    expect(rows().map(({ reasons }) => reasons)).toEqual([[], shown]);
  });
});

describe("two appearances are not linked", () => {
  async function metAsBoth(settings = {}) {
    const seats = await withNpc(DUKE, AS_BEGGAR);
    for (const setting of Object.entries(settings)) await seats.gm.set(...setting);
    await seats.talk();
    await seats.wear(AS_DUKE);
    return seats;
  }

  test("by a degree that is shown, or by its moving", async () => {
    const { gm, npc, player, theirs, talk, wear, rows } = await metAsBoth({ playersSee: "degree" });
    const degrees = () => rows().map(({ beliefs }) => beliefs[0]?.[1] ?? null);
    expect(player.api.odds(theirs, player.aria, { skill: "diplomacy" })).toBeNull();
    await talk();
    expect([gm.api.get(npc, gm.aria).degree, gm.result(npc).shown]).toEqual(["friendly", undefined]);
    expect(degrees()).toEqual(["positive", null]);
    await wear(AS_BEGGAR);
    await gm.check(npc, gm.aria, [9, 9, 9]);
    await wear({ x: 400 });
    expect(degrees()).toEqual(["helpful", null]);
    expect(player.api.get(theirs, player.aria).degree).toBe("helpful");
  });

  test("by a roll that is held as a retry, though a retry with the same one still is", async () => {
    const { gm, npc, talk } = await metAsBoth();
    await talk();
    expect(gm.result(npc).status).toBe("applied");
    await talk();
    expect(gm.result(npc).status).toBe("waiting");
  });

  test("by Chemistry, which is rolled once toward each, with no GM online", async () => {
    const { table, gm, npc, player, theirs, wear } = await withNpc(DUKE, AS_BEGGAR);
    const roll = (face) => {
      player.sandbox.dice(Array(10).fill(face));
      return player.api.rollChemistry(player.aria, theirs, { beauty: 5 });
    };
    const { score: first } = await roll(1);
    await wear(AS_DUKE);
    gm.leave();
    const { score: second } = await roll(5);
    expect((await refusal(() => roll(5))).code).toBe("alreadyMet");
    const scores = (seat) =>
      ["Beggar", DUKE].map((name) => seat.inside.scoreToward(seat.aria, keyOf(npc), { name, img: null }));
    expect(first).not.toBe(second);
    expect(scores(player)).toEqual([first, second]);

    const later = await table.join("Gamemaster", INSIDE);
    await later.api.undoChange(later.game.messages.contents.at(-1).flags[MODULE].meeting[0].id);
    expect(scores(later)).toEqual([first, null]);
    expect(plain(later.inside.peopleKnown(later.aria))).toMatchObject([{ name: "Beggar" }]);
  });

  test("by the NPC's own Chemistry under the other", async () => {
    const { gm, npc, player, theirs, wear, after } = await withNpc(DUKE, AS_BEGGAR);
    await gm.api.rollChemistry(npc, gm.aria);
    await wear(AS_DUKE);
    const { score } = await after(player.api.rollChemistry(player.aria, theirs));
    const scoreAs = (name) => player.inside.scoreToward(player.aria, keyOf(npc), { name, img: null });
    expect([scoreAs("Beggar"), scoreAs(DUKE)]).toEqual([null, score]);
  });

  test("by Gone, of which players learn only what the GM tells", async () => {
    const { gm, npc, player, talk, rows, after } = await metAsBoth();
    await talk();
    const before = rows();
    await after(gm.api.mark(npc, { gone: true }));
    expect([rows(), plain(player.inside.named("duke"))]).toEqual([before, [DUKE]]);
    await after(gm.inside.tellGone(npc, gm.inside.masksOf(npc)[1].seen));
    await after(gm.api.mark(npc, { gone: true }));
    expect(rows().map(({ isGone }) => isGone)).toEqual([false, true]);
  });

  test("by having neither a name nor a picture", async () => {
    const { talk, wear, rows } = await withNpc(DUKE, { name: "Beggar" });
    await talk();
    await wear({ name: "Monk" });
    await talk();
    expect(rows().map(({ name, portrait }) => [name, portrait])).toEqual(Array(2).fill([STRANGER, null]));
  });
});

describe("with nameplates off, players go by the face", () => {
  const art = (name) => ({ texture: { src: `${name}.webp` } });

  test("so an unmasking does not follow the token's name to a new one", async () => {
    const { gm, npc, talk, wear, names, after } = await withNpc(DUKE, AS_BEGGAR);
    await talk();
    await after(gm.api.unmask(npc));
    await wear({ displayName: OFF });
    await talk();
    await wear(art("milkmaid"));
    await talk();
    expect(names()).toEqual([DUKE, STRANGER]);
  });

  test("so a stranger whose portrait is held back does not take over other faces", async () => {
    const { player, talk, wear, rows, npc } = await withNpc("Odile the Spy", { name: "Odile" });
    await talk();
    await player.inside.saveNote(player.aria, player.inside.acquaintancesAt(player.aria, keyOf(npc))[0], "Shifty");
    for (const name of ["milkmaid", "monk"]) await wear(art(name)).then(() => talk());
    expect(rows().map(({ portrait, note }) => [portrait, note])).toEqual([
      [null, "Shifty"],
      ["milkmaid.webp", ""],
      ["monk.webp", ""],
    ]);
  });

  test("so a video that is not the usual art shows the portrait only once the name is known", async () => {
    const { gm, npc, talk, rows, after } = await withNpc("Doppelganger", { texture: { src: "milkmaid.webm" } });
    await talk();
    expect(rows()).toMatchObject([{ name: STRANGER, portrait: null }]);
    await after(gm.api.introduce(npc));
    expect(rows()).toMatchObject([{ name: "Doppelganger", portrait: "duke.webp" }]);
  });

  test("so a token that is renamed is the same stranger", async () => {
    const { gm, npc, talk, wear, names, after } = await withNpc("Guardsman", art("guard"));
    await talk();
    await wear({ name: "Guardsman Bob" });
    await talk();
    expect(names()).toEqual([STRANGER]);
    await after(gm.api.introduce(npc));
    expect(names()).toEqual(["Guardsman Bob"]);
  });

  test("and Introduce joins a new face to a name that they know, for good", async () => {
    const { gm, npc, talk, wear, names, after } = await withNpc("Odile", art("young"));
    await after(gm.api.introduce(npc));
    await wear(art("old"));
    await talk();
    expect(names()).toEqual(["Odile", STRANGER]);
    await after(gm.api.introduce(npc));
    for (const face of ["young", "old"]) await wear(art(face)).then(() => talk());
    expect(names()).toEqual(["Odile"]);
  });

  test("but someone who was introduced before a wildcard token was placed is known on it", async () => {
    const { gm, npc, talk, names, after } = await withNpc("Odile", null);
    await npc.update({ prototypeToken: { texture: { src: "odile/*.webp" } } });
    await gm.api.introduce(npc);
    await after(
      gm.game.scenes.viewed.createEmbeddedDocuments("Token", [
        { name: "Odile", actorId: npc.id, actorLink: true, x: 300, y: 700, ...art("odile/3") },
      ]),
    );
    await talk();
    expect(names()).toEqual(["Odile"]);
  });

  test("and a name that a nameplate has shown is remembered, whatever portrait the GM has chosen", async () => {
    const { gm, npc, token, talk, wear, rows, after } = await withNpc("Odile", art("young"));
    await talk();
    await after(gm.inside.setKnownAs(npc, "[young.webp]Odile", { img: "sketch.webp" }));
    await wear({ displayName: HOVER });
    await after(token.delete());
    expect(rows()).toMatchObject([{ name: "Odile", portrait: "sketch.webp" }]);
  });
});

describe("each appearance keeps what is its own", () => {
  async function metAsBeggarAndDuke() {
    const seats = await withNpc(DUKE, AS_BEGGAR);
    await seats.after(seats.player.api.rollChemistry(seats.player.aria, seats.theirs));
    await seats.gm.api.giveReading(seats.gm.marta, seats.gm.aria, { subject: seats.npc, degree: "hostile" });
    await seats.wear(AS_DUKE);
    await seats.after(seats.gm.api.introduce(seats.npc, [seats.gm.aria]));
    return seats;
  }

  test("a reading of what someone else thinks of it", async () => {
    const { gm, npc, player, after } = await metAsBeggarAndDuke();
    await after(gm.api.giveReading(gm.marta, gm.aria, { subject: npc, degree: "devoted" }));
    const marta = plain(player.inside.peopleKnown(player.aria)).find(({ key }) => key === keyOf(gm.marta));
    expect(marta.beliefs.map(([, degree]) => degree)).toEqual(["devoted", "hostile"]);
  });

  test("one Chemistry roll and its being gone, through a change of art", async () => {
    const { gm, npc, player, other, theirs, wear, rows, after } = await metAsBeggarAndDuke();
    await wear({ texture: { src: "duke-in-armour.webp" } });
    await after(player.api.rollChemistry(player.aria, theirs));
    expect((await refusal(() => player.api.rollChemistry(player.aria, theirs))).code).toBe("alreadyMet");
    await gm.api.introduce(npc, [gm.borin]);
    await gm.api.mark(npc, { gone: true });
    await after(gm.inside.tellGone(npc, gm.inside.masksOf(npc)[1].seen));
    expect([...rows(), ...rows(other, other.borin)].map(({ isGone }) => isGone)).toEqual([false, true, true]);
  });

  test("and with no token, the one that was met last is meant", async () => {
    const { gm, npc, token, other, rows, names, after } = await metAsBeggarAndDuke();
    await token.delete();
    await gm.api.giveReading(npc, gm.aria, { degree: "friendly" });
    await after(gm.api.introduce(npc, [gm.borin]));
    expect([rows().map(({ beliefs }) => beliefs.length), names(other, other.borin)]).toEqual([[0, 1], [DUKE]]);
  });
});

test("a reason that was shared under an unmet short name shows once that is no disguise", async () => {
  const { gm, npc, talk, rows, after } = await withNpc("Marta the Cook", { name: "Marta", displayName: HOVER });
  await gm.api.recordDeed({ text: "Washed up", shared: true, effects: [{ who: npc, steps: 1 }] });
  await talk();
  await after(gm.inside.markOwnNames([{ npc, name: "Marta" }]));
  expect(rows()).toMatchObject([{ reasons: ["Washed up"] }]);
});

test("an actor's name means the actor if its own token is there, and not its unlinked double", async () => {
  const { gm, npc, player, after } = await withNpc(DUKE, AS_DUKE);
  const others = [
    { name: "Body double", hidden: true },
    { ...AS_BEGGAR, name: "Tramp", actorLink: true, x: 400, y: 700 },
  ];
  await after(
    gm.game.scenes.viewed.createEmbeddedDocuments(
      "Token",
      others.map((token) => ({ ...token, actorId: npc.id })),
    ),
  );
  expect([gm.inside.named(DUKE), player.inside.named("tramp")].map(plain)).toEqual([[DUKE], ["Tramp"]]);
});

describe("a shared deed", () => {
  const deed = (gm, effects) =>
    gm.inside.recordDeed({ doers: [keyOf(gm.aria)], text: "Saved the queen", shared: true, effects });
  const reasons = ({ inside, aria }) =>
    Object.fromEntries(inside.peopleKnown(aria).map(({ name, reasons }) => [name, plain(reasons)]));

  test.each([0, 3600])(
    "is not shown under someone whom word reached after %i seconds, nor their faction's members",
    async (delay) => {
      const { gm, npc, player, talk, after } = await withNpc(DUKE, AS_BEGGAR);
      await talk();
      for (const each of [gm.marta, gm.silas]) await gm.api.introduce(each);
      await gm.api.joinFaction(gm.silas, "Spies");
      const spies = `JournalEntry_${gm.inside.factions()[0].id}`;
      const suggested = [keyOf(npc), spies].map((who) => ({ who, steps: 1, delay, suggested: true }));
      await deed(gm, [{ who: keyOf(gm.marta), steps: 1, delay: 0 }, ...suggested]);
      await gm.game.time.advance(delay);
      for (const { id } of gm.inside.pendingNews()) await gm.inside.applyNews(id);
      await after();
      expect(gm.api.get(gm.silas, gm.aria).degree).toBe("positive");
      expect(reasons(player)).toEqual({ Beggar: [], [gm.marta.name]: ["Saved the queen"], [gm.silas.name]: [] });
      expect(gm.inside.playersRecap([gm.aria]).match(/Saved the queen/g)).toHaveLength(2);
    },
  );

  test.each([null, "friendly"])(
    "leaves a member whose own degree is %s once the membership is made secret",
    async (own) => {
      const { gm, player, after } = await withNpc(DUKE, null);
      await gm.api.introduce(gm.marta);
      await gm.api.joinFaction(gm.marta, "Court");
      if (own) await gm.api.set(gm.marta, gm.aria, own);
      await after(
        gm.api.recordDeed({
          text: "Saved the queen",
          shared: true,
          effects: [{ who: { faction: "Court" }, steps: 1 }],
        }),
      );
      expect(reasons(player)[gm.marta.name]).toEqual(["Saved the queen"]);
      await after(gm.api.joinFaction(gm.marta, "Court", { secret: true }));
      expect(reasons(player)[gm.marta.name]).toEqual([]);
    },
  );
});

test("a mask stays when the party is replaced, and its change is a line of the chronicle", async () => {
  const { gm, npc, other, talk, nameFor, after } = await withNpc("Lady Vex", { displayName: ALWAYS });
  await talk();
  await gm.inside.setKnownAs(npc, "Lady Vex", { name: "Veiled Lady" });
  for (const character of [gm.aria, gm.borin, gm.cass]) await character.delete();
  await after(gm.Actor.create({ name: "Aria", type: "character", ownership: { default: 3 } }));
  expect(await nameFor(other)).toBe("Veiled Lady");
  expect(plain(gm.inside.chronicle({ text: "veiled vex" }))).toMatchObject([{ cause: "knownAs", lines: ["Lady Vex"] }]);
});

describe.each([2, 3])("what a player writes on their own character in format %i", (v) => {
  test.each([true, false])("counts for nobody else, whether or not a GM is online: %s", async (isOnline) => {
    const { table, gm, npc, player, other, nameFor, after } = await withNpc(DUKE, AS_BEGGAR);
    await after(gm.api.introduce(npc));
    if (!isOnline) gm.leave();
    const forged = {
      heirs: { [keyOf(player.aria)]: [{ v, value: keyOf(player.borin) }] },
      known: { [keyOf(npc)]: [{ v, value: [{ was: "Beggar", name: "Lord Fool", img: null }] }] },
      format: [],
    };
    await after(player.aria.update({ flags: { [MODULE]: forged } }));
    const next = await after(isOnline ? gm : table.join("Gamemaster", INSIDE));
    await next.api.set(next.marta, next.aria, "hostile");
    expect([next.aria, next.borin].map((each) => next.api.get(next.marta, each).degree)).toEqual([
      "hostile",
      "neutral",
    ]);
    expect(await nameFor(other)).toBe("Beggar");
  });
});

test("a player cannot make their character another's shape", async () => {
  const { gm, player, after } = await withNpc(DUKE, null, { system: "dnd5e" });
  await after(player.aria.update({ flags: { dnd5e: { isPolymorphed: true, originalActor: player.borin.id } } }));
  await gm.api.set(gm.marta, gm.aria, "hostile");
  expect(gm.api.get(gm.marta, gm.borin).degree).toBe("neutral");
});

test("a name that a player forges on a card or a meeting is given to nobody else", async () => {
  const { gm, npc, player, other, talk, names, after } = await withNpc(DUKE, null);
  await after(npc.update({ ownership: { default: 1 } }));
  await talk([1, 1]);
  const forged = player.game.messages.contents.at(-1).toObject();
  const [check] = forged.flags[MODULE].check;
  check.as[keyOf(npc)] = { name: "Lord Fool", img: null };
  await after(player.ChatMessage.create({ ...forged, flags: { [MODULE]: { check: [check] } } }));
  expect(other.game.messages.contents.at(-1).flags[MODULE].check[0].as[keyOf(npc)].name).toBeNull();

  const met = [{ name: "Lord Fool", img: null, time: 0, how: "check" }];
  const [stored] = player.aria.flags[MODULE].met[keyOf(npc)];
  await after(
    player.aria.update(
      { flags: { [MODULE]: { met: { [keyOf(npc)]: [{ ...stored, value: met }] } } } },
      { [MODULE]: true },
    ),
  );
  expect(names()).toEqual(["Lord Fool"]);
  await after(gm.check(npc, gm.borin, [1, 1]));
  expect(names(other, other.borin)).toEqual([STRANGER]);
});

test("People we know has the newer of a reading and a degree that is shown", async () => {
  const { gm, npc, rows, after } = await withNpc(DUKE, AS_DUKE);
  const believed = () => rows()[0].beliefs[0][1];
  await gm.api.set(npc, gm.aria, "devoted");
  await after(gm.api.giveReading(npc, gm.aria, { degree: "dislike" }));
  expect(believed()).toBe("dislike");
  await after(gm.set("playersSee", "degree"));
  expect(believed()).toBe("devoted");
  await after(gm.api.giveReading(npc, gm.aria, { degree: "hostile" }));
  expect(believed()).toBe("hostile");
  await after(gm.api.set(npc, gm.aria, "helpful"));
  expect(believed()).toBe("helpful");
});

test("a meeting has a place only where the NPC's token is", async () => {
  const { gm, npc, rows, after } = await withNpc(DUKE, null);
  await gm.api.rollChemistry(npc, gm.aria);
  await after(gm.check(npc, gm.aria, [1, 1]));
  expect(rows().map(({ place }) => place)).toEqual([undefined]);
});

describe("tracks and influence encounters", () => {
  /** Players see nothing of the first faction's track, the rank on the second's, and the points too on the third's. */
  const [CABAL, LODGE, GUILD] = ["Secret Cabal", "Lodge", "Guild"].map((faction) => ({ faction }));
  const RANKS = [
    { at: 10, name: "Novice", earns: "A secret key" },
    { at: 20, name: "Adept", earns: "A bed", revealed: true },
  ];
  const BLOCK = `Discovery DC 71 Perception, DC 72 Secret Lore
Influence Skills DC 73 Crafting (mending his bowl, or DC 74 with silver), DC 75 Arcana (a secret hint)
Influence 2 A secret favour.
Resistances A secret dread increases the DC by 2.
Weaknesses Alms lower the DC to 76.`;
  const PLAN = { rounds: 3, seconds: 900 };
  const SEARCHES = ["", "secret", "cabal", "arcana", "73", "74", "76", "bowl"];
  const HOOKS = ["change", "preChange", "factionChange", "deed", "preDeed"];

  /** The duke is a guest in the guise of a beggar. He and three factions have tracks, and Aria is a Novice on each. */
  async function openBanquet({ look = AS_BEGGAR, settings = {}, tellsNames = false } = {}) {
    const seats = await withNpc(DUKE, look);
    const { gm, npc, player, theirs, after } = seats;
    for (const setting of Object.entries(settings)) await gm.set(...setting);
    for (const { faction } of [CABAL, LODGE, GUILD]) await gm.api.joinFaction(gm.cass, faction, { secret: true });
    const tracks = [
      [CABAL, "nothing"],
      [LODGE, "rank"],
      [GUILD, "points"],
      [npc, "points"],
    ];
    for (const [holder, shown] of tracks) {
      await gm.api.setTrack(holder, { name: "Favour", shown, ranks: RANKS });
      await gm.api.addPoints(holder, gm.aria, 12);
    }
    await gm.inside.paste(npc, BLOCK);
    await after(gm.inside.saveEncounter({ guests: [npc], tellsNames, ...PLAN }));

    const lineWith = (words) => gm.inside.profileOf(npc).find((line) => `${line.skill} ${line.text}`.includes(words));
    /** Has Aria try to discover something, and gives the GM's copy of her card. */
    async function attempt() {
      const { rollAttempt, guestFor } = player.inside;
      await after(rollAttempt(player.aria, guestFor(theirs), { skill: ["Perception"], use: "discovery" }));
      return gm.game.messages.contents.at(-1);
    }
    const discover = (card, ...words) =>
      after(gm.inside.applyAttempt(card, { grade: "criticalSuccess" }, { lines: words.map((w) => lineWith(w).id) }));
    return { ...seats, lineWith, attempt, discover };
  }

  /** Drops a fact's ids, which are random and so say nothing. */
  const wordsOf = ({ id, changeId, ...words }) => words;

  /** Gathers all that Aria's player is shown, can find by a search, or can ask the API for. */
  async function viewOf({ player, theirs }) {
    const { api, inside, aria, borin } = player;
    const holders = [CABAL, LODGE, GUILD, theirs];
    return plain({
      pages: SEARCHES.map((typed) => inside.page(aria, typed)),
      contacts: inside.knownTexts(),
      room: inside.encounterGuests().map(({ npc, as }) => inside.knownFacts(aria, keyOf(npc), as).map(wordsOf)),
      web: inside.web(aria),
      recaps: [inside.playersRecap([aria]), inside.lastSessionRecap(aria)],
      points: holders.map((holder) => [aria, borin, "party"].map((earner) => api.points(holder, earner))),
      facts: await Promise.all(holders.map(async (holder) => (await api.facts(holder)).map(wordsOf))),
      odds: api.odds(theirs, aria, { skill: "diplomacy" }),
      cards: player.game.messages.filter(({ visible }) => visible).map(({ content, flavor }) => [content, flavor]),
      notifications: player.told(),
    });
  }

  /** Lists what a GM can do that Aria's player must not notice. Each move takes a number from 1 to 9. */
  function secretMoves({ gm, npc, lineWith }) {
    const { api, inside } = gm;
    const entryOf = ({ faction }) => gm.game.journal.getName(faction);
    const inEachFaction = (move) => async (number) => {
      for (const faction of [CABAL, LODGE, GUILD]) await move(faction, number);
    };
    const editLine = (words, edits) => inside.saveProfile(npc, [{ ...inside.typedLineOf(lineWith(words)), ...edits }]);
    return {
      hiddenPoints: (number) => api.addPoints(CABAL, gm.aria, 5 * number, { reason: "A secret errand" }),
      hiddenTrack: (number) => api.setTrack(CABAL, ["renown", "reputation", "status"][number % 3]),
      hiddenDeed: (points) => api.recordDeed({ text: "A secret deed", effects: [{ who: CABAL, points }] }),
      pointsWithinRank: (number) => inside.setPoints(entryOf(LODGE), [keyOf(gm.aria)], 13 + (number % 7)),
      pointsWithDuke: (number) => api.addPoints(npc, gm.aria, number),
      borinsPoints: inEachFaction((faction, number) => api.addPoints(faction, gm.borin, 10 * number)),
      borinJoins: inEachFaction(({ faction }) => api.joinFaction(gm.borin, faction, { secret: true })),
      earnings: (number) =>
        inside.editTrack(entryOf(GUILD), () => ({ ranks: RANKS.with(0, { ...RANKS[0], earns: `${number} secrets` }) })),
      clock: inEachFaction((faction, filled) => inside.saveGoalClock(entryOf(faction), { size: 8, filled })),
      dc: (number) => editLine("Crafting", { number }),
      falsity: () => editLine("Alms", { isFalse: true }),
      newLine: (number) => inside.saveProfile(npc, [{ type: "influence", name: "Secret Art", number, text: "" }]),
      threshold: (number) => editLine("secret favour", { number }),
      influence: (number) => inside.correctInfluence(npc, number),
    };
  }

  test.each([
    ["shown by a nameplate", {}, false],
    ["told by the GM", { displayName: OFF }, true],
    ["not told", { name: "Secret Beggar", displayName: OFF }, false],
  ])("no secret is in a player's view or changes it, when a guest's name is %s", async (how, look, tellsNames) => {
    const MOVES = Object.keys(secretMoves({ gm: {} }));
    const world = fc.record({
      settings: fc.record({ playersSee: fc.constantFrom("dice", "result", "degree"), poolKnowledge: fc.boolean() }),
      moves: fc.shuffledSubarray(MOVES, { minLength: MOVES.length }),
      numbers: fc.infiniteStream(fc.integer({ min: 1, max: 9 })),
    });
    const property = fc.asyncProperty(world, async ({ moves, numbers, settings }) => {
      const seats = await openBanquet({ look: { ...AS_BEGGAR, ...look }, settings, tellsNames });
      const { gm, player, attempt, discover, after } = seats;
      const heard = [];
      for (const hook of HOOKS) player.Hooks.on(`${MODULE}.${hook}`, () => void heard.push(hook));
      await discover(await attempt(), "Crafting", "Alms");
      const before = await viewOf(seats);
      expect(JSON.stringify(before)).not.toMatch(/(?<!user-)secret(?!":false)|Duke|Arcana|DC\W*\d|Influence 2/i);
      expect([before.facts[3].length, before.points.map(([own]) => own)]).toEqual([
        2,
        [null, { points: null, rank: "Novice" }, { points: 12, rank: "Novice" }, null],
      ]);
      for (const move of moves) {
        await after(secretMoves(seats)[move](numbers.next().value));
        expect(await viewOf(seats), move).toEqual(before);
      }
      await after(gm.inside.endEncounter());
      expect([await viewOf(seats), heard]).toMatchObject([{ cards: before.cards, notifications: "" }, []]);
    });
    const seed = Number(process.env.SEED ?? 1) + how.length;
    await fc.assert(property, { numRuns: Number(process.env.WORLDS ?? 1), endOnFailure: true, seed });
  });

  test("a false discovery is given to a player just as a true one with the same words is", async () => {
    const seats = await openBanquet();
    const { gm, attempt, discover, after } = seats;
    const card = await attempt();
    await discover(card, "Crafting");
    const whenTrue = await viewOf(seats);
    const falsehood = { type: "influence", name: "Crafting", text: "mending his bowl, or DC 3 with silver" };
    await after(gm.inside.applyAttempt(card, { grade: "criticalFailure" }, { falsehood }));
    expect([whenTrue.room[0].length, await viewOf(seats)]).toEqual([1, whenTrue]);
  });

  test("a guest's discoveries stay with the disguise, and the standing with who they really are", async () => {
    const { gm, npc, player, theirs, attempt, discover, wear, after } = await openBanquet();
    await discover(await attempt(), "Crafting");
    await wear(AS_DUKE);
    await after(gm.api.introduce(npc));
    const { people } = plain(player.inside.page(player.aria));
    const shown = (name) => [JSON.stringify(people[name]).includes("bowl"), people[name].standing !== null];
    expect([shown("Beggar"), shown(DUKE)]).toEqual([
      [true, false],
      [false, true],
    ]);
    expect(await player.api.facts(theirs)).toHaveLength(0);
    await after(player.check(theirs, player.aria, [9, 9]));
    expect(gm.inside.trustedAttemptOn(gm.game.messages.contents.at(-1))).toBeNull();
  });

  test.each([
    "Gifts lower the Diplomacy DC from 21 to 19.",
    "With a gift the DC drops to 19.",
    "Gifts reduce the DC by 2 (to 19).",
    "Gifts reduce the DC of Diplomacy checks to 19.",
    "Gifts make it DC 21/19.",
    "Gifts make it DC 21 or 19 for wine.",
    "Gifts make it a 19 DC.",
  ])("no DC is told with %j", async (text) => {
    const { gm, npc, player, theirs, attempt, discover } = await openBanquet();
    await gm.inside.paste(npc, `Weaknesses ${text}`);
    await discover(await attempt(), "ift");
    expect((await player.api.facts(theirs))[0].text).not.toMatch(/19|21/);
  });

  test("a discovery that is applied after the encounter stays with the disguise", async () => {
    const { gm, npc, player, attempt, discover, wear, after } = await openBanquet();
    const card = await attempt();
    await gm.inside.endEncounter();
    await wear(AS_DUKE);
    await after(gm.api.introduce(npc));
    await discover(card, "Crafting");
    const { people } = plain(player.inside.page(player.aria));
    expect(["Beggar", DUKE].map((name) => JSON.stringify(people[name]).includes("bowl"))).toEqual([true, false]);
  });

  test("a hidden track is not given away by a refusal", async () => {
    const { player } = await openBanquet();
    const answerFor = (faction) => {
      try {
        return player.api.points(faction, { alias: "Nobody", of: player.aria });
      } catch ({ code }) {
        return code;
      }
    };
    expect(answerFor(CABAL)).toBe(answerFor({ faction: "Invented" }));
  });

  test("a discovery and the meeting with a guest are in a player's last session", async () => {
    const { gm, player, attempt, discover, after } = await openBanquet();
    await discover(await attempt(), "Crafting");
    await after(gm.inside.endEncounter());
    expect(player.inside.lastSessionRecap(player.aria) ?? "").toMatch(/Met.*bowl/s);
  });

  test("a character has still acted once the guest has left", async () => {
    const { gm, attempt, discover, after } = await openBanquet();
    await discover(await attempt(), "Crafting");
    await after(gm.inside.saveEncounter({ guests: [gm.marta], ...PLAN }));
    expect(gm.inside.turnsIn({ encounter: gm.inside.runningEncounter().id, round: 1 })(gm.aria)).toBe("acted");
  });

  test("the API does not tell a player that an alias has been seen through", async () => {
    const { gm, player, after } = await openBanquet();
    await gm.api.wearAlias(gm.aria, "Lady");
    await gm.api.setTrack(gm.marta, { shown: "points", ranks: RANKS });
    await gm.api.addPoints(gm.marta, gm.aria, 12);
    await after(gm.api.seeThrough(gm.marta, gm.aria, "Lady"));
    expect(player.api.points(player.marta, { alias: "Lady", of: player.aria }).points).toBe(0);
  });

  test("a check at two guests is an attempt", async () => {
    const { gm, player, after } = await openBanquet();
    await after(gm.inside.saveEncounter({ guests: [gm.marta, gm.silas], ...PLAN }));
    for (const { name } of [gm.marta, gm.silas]) player.token(name).object.setTarget(true, { releaseOthers: false });
    await after(player.say("/social diplomacy"));
    expect(Object.keys(gm.game.messages.contents.at(-1).flags[MODULE])).toEqual(["attempt"]);
  });
});
