import { describe, expect, test } from "vitest";
import { keyOf, MODULE, openTable, plain, refusal, stored } from "./table.js";
import { DAY, failNext, GUILD, LANTERN, openTown, WATCH } from "./town.js";

const codeOf = async (work) => (await refusal(work)).code;

test("a deed moves a faction, its followers and each member from where they stood, and one Undo restores it all", async () => {
  const { gm } = await openTown();
  const { api, marta: master, brannoc, aria, borin, cass } = gm;
  await api.set(master, aria, "helpful");
  await api.set(master, borin, "negative");
  const all = () => [aria, borin, cass].map((doer) => gm.degrees([GUILD, brannoc, master], doer));
  const before = all();

  const id = await gm.deed([GUILD, -2]);
  expect(all()).toEqual([
    ["dislike", "dislike", "positive"],
    ["dislike", "dislike", "hostile"],
    ["dislike", "dislike", "dislike"],
  ]);
  expect([stored(brannoc, aria), stored(master, cass)]).toEqual([null, null]);
  for (const npc of [master, brannoc]) expect(gm.inside.reasons(npc, aria)).toEqual(["Burned the dye works"]);
  expect(plain(await api.log({ text: "DYE" })).map((row) => [row.id, row.cause])).toEqual(Array(5).fill([id, "deed"]));
  expect(gm.game.messages.contents.map(({ whisper }) => whisper.length)).toEqual([2]);

  await api.undoChange(id);
  expect(all()).toEqual(before);
  expect(gm.inside.reasons(brannoc, aria)).toEqual([]);
});

test("a follower keeps the faction's reason after a change of its own, and gets none that came later", async () => {
  const { gm } = await openTown();
  const { api, marta, silas, aria } = gm;
  await api.set(silas, aria, "hostile");
  await gm.deed([GUILD, -2]);
  await api.shift(marta, aria, -1, { reason: "Laughed about it" });
  await api.shift(GUILD, aria, 1, { reason: "Paid the guild" });
  await gm.inside.leave(marta, gm.faction(GUILD));
  await api.joinFaction(silas, "Guild");
  expect([marta, silas].map((npc) => plain(gm.inside.reasons(npc, aria)))).toEqual([
    ["Laughed about it", "Burned the dye works"],
    [],
  ]);
});

describe("nobody moves twice", () => {
  test.each([
    ["the largest of their factions' effects", -1, 2, undefined, "friendly"],
    ["of two alike, the worse", 2, -2, undefined, "dislike"],
    ["an effect that names them", -3, 2, 1, "positive"],
    ["an effect of no steps spares them", -3, 2, 0, "neutral"],
  ])("%s", async (_name, guild, watch, named, degree) => {
    const { gm } = await openTown();
    await gm.api.joinFaction(gm.marta, "Watch", { secret: true });
    await gm.deed([GUILD, guild], [WATCH, watch], ...(named === undefined ? [] : [[gm.marta, named]]));
    expect(gm.degrees([gm.marta])).toEqual([degree]);
    expect(gm.degrees([gm.brannoc])).toEqual(gm.degrees([GUILD]));
  });

  test("an effect or a doer that is given twice", async () => {
    const { gm } = await openTown();
    const effects = [
      { who: gm.silas, steps: -1 },
      { who: gm.silas.uuid, steps: -1 },
    ];
    await gm.api.recordDeed({ doers: [gm.aria, gm.aria], text: "Twice", effects });
    expect([gm.aria, gm.borin].flatMap((doer) => gm.degrees([gm.silas], doer))).toEqual(["negative", "neutral"]);
  });

  test("a token goes with its actor, unless it has a degree or a default of its own", async () => {
    const { gm } = await openTown();
    await gm.api.joinFaction(gm.guard, "Watch");
    await gm.api.setDefault(gm.guard, "positive");
    await gm.api.set(gm.doorGuard, gm.aria, "devoted");
    await gm.api.setDefault(gm.barGuard, "dislike");
    await gm.deed([WATCH, -1]);
    const guards = [gm.guard, gm.doorGuard, gm.barGuard];
    expect(gm.degrees(guards)).toEqual(["neutral", "helpful", "hostile"]);
    expect(gm.degrees(guards, gm.borin)).toEqual(["neutral", "neutral", "hostile"]);
    expect(stored(gm.doorGuard.token.delta, gm.borin)).toBeNull();
  });
});

test("a member moves though the faction is at the end of the scale, and one who is gone does not", async () => {
  const { gm } = await openTown();
  await gm.api.set(GUILD, gm.aria, "enraged");
  for (const npc of [gm.marta, gm.brannoc]) await gm.api.set(npc, gm.aria, "friendly");
  await gm.api.mark(gm.brannoc, { gone: true });
  await gm.deed([GUILD, -2]);
  expect(gm.degrees([GUILD, gm.marta, gm.brannoc])).toEqual(["enraged", "neutral", "friendly"]);
});

test("a follower whose resentment has lapsed moves from where it fell", async () => {
  const { gm } = await openTown();
  await gm.check(gm.marta, gm.aria, [10, 10], { skill: "intimidation" });
  await gm.game.time.advance(DAY);
  await gm.deed([GUILD, -2]);
  expect(gm.degrees([GUILD, gm.marta])).toEqual(["dislike", "hostile"]);
});

test("its steps are the rule set's", async () => {
  const { gm } = await openTown();
  await gm.set("ruleSet", "pf2e");
  await gm.deed([GUILD, 1], [gm.silas, -5]);
  expect(gm.degrees([gm.marta, gm.silas])).toEqual(["friendly", "hostile"]);
});

test("deeds that are not awaited each count, after a change that is under way", async () => {
  const { gm } = await openTown();
  await Promise.all([gm.api.set(gm.marta, gm.aria, "devoted"), gm.deed([GUILD, -1]), gm.deed([GUILD, -1])]);
  expect(gm.degrees([GUILD, gm.marta])).toEqual(["dislike", "friendly"]);
});

test("world actors are written in one update, and so is their Undo, and each is announced once", async () => {
  const { gm } = await openTown();
  const npcs = [gm.marta, gm.brannoc, gm.silas];
  for (const npc of npcs) await gm.api.setDefault(npc, "friendly");
  const heard = [];
  gm.Hooks.on(
    `${MODULE}.change`,
    ({ npc, subject, cause, to }) => subject === gm.aria && heard.push([npc.name, cause, to]),
  );
  const written = async (work) => {
    gm.sandbox.resetStats();
    const result = await work();
    return [result, plain(gm.sandbox.writes).map(({ type }) => type)];
  };
  const [id, types] = await written(() => gm.deed([GUILD, -1], [gm.silas, -1]));
  // The GM's User holds what the deed means to do, until it is done.
  expect(types).toEqual(["User", "Actor", "JournalEntry", "ChatMessage", "User"]);
  expect(heard.sort()).toEqual(npcs.map(({ name }) => [name, "deed", "positive"]));
  expect((await written(() => gm.api.undoChange(id)))[1].sort()).toEqual(["Actor", "JournalEntry"]);
});

test("an actor whose update another module cancels is named, and the others are stored", async () => {
  const { gm } = await openTown();
  gm.Hooks.on("preUpdateActor", (actor) => actor !== gm.silas);
  expect((await refusal(() => gm.deed([gm.marta, 1], [gm.silas, 1]))).message).toContain("Silas");
  expect(gm.degrees([gm.marta, gm.silas])).toEqual(["positive", "neutral"]);
});

test("if the members' write fails the faction waits, and finishing moves each once", async () => {
  const { gm } = await openTown();
  await gm.api.setDefault(gm.marta, "friendly");
  failNext(gm, "Actor");
  const effects = [{ who: keyOf(gm.faction(GUILD)), steps: -1, delay: 0 }];
  const result = await gm.inside.recordDeed({ doers: [keyOf(gm.aria)], text: "Half way", effects });
  expect([gm.degrees([GUILD, gm.marta]), gm.game.messages.size]).toEqual([["neutral", "friendly"], 0]);
  expect((await gm.inside.finishChange(result.id)).isUnfinished).toBe(false);
  expect([gm.degrees([GUILD, gm.marta]), gm.game.messages.size]).toEqual([["negative", "positive"], 1]);
});

test("bad deeds are refused with their cause, and leave nothing", async () => {
  const { gm, join } = await openTown();
  const deed = (fields) => () => gm.api.recordDeed({ text: "x", effects: [{ who: gm.silas, steps: 1 }], ...fields });
  await gm.api.mark(gm.brannoc, { gone: true });
  gm.sandbox.resetStats();
  for (const [fields, code] of [
    [{ text: "  " }, "noDeed"],
    [{ text: "x".repeat(2001) }, "tooLong"],
    [{ doers: [] }, "noCharacter"],
    [{ doers: [gm.marta] }, "noCharacter"],
    [{ effects: [{ who: gm.aria, steps: 1 }] }, "notNpc"],
    [{ effects: [{ who: gm.brannoc, steps: 1 }] }, "gone"],
    [{ effects: [{ who: { faction: "Nobody" }, steps: 1 }] }, "unknownFaction"],
    [{ effects: [null] }, "unknownActor"],
    [{ effects: [{ who: gm.silas, steps: 1.5 }] }, "outOfRange"],
    [{ effects: [{ who: gm.silas, steps: 1, delay: -1 }] }, "outOfRange"],
  ])
    expect([code, await codeOf(deed(fields))]).toEqual([code, code]);
  gm.Hooks.on(`${MODULE}.preDeed`, ({ effects }) => effects[0].who !== gm.silas);
  expect(await codeOf(deed({}))).toBe("cancelled");
  expect(gm.sandbox.stats.writes).toBe(0);
  const player = await join("Player1");
  expect(await codeOf(() => player.deed([player.silas, 1]))).toBe("gmOnly");
});

test("word spreads one hop, by ties that were set, to nobody whom the deed reaches", async () => {
  const { gm } = await openTown();
  await gm.api.joinFaction(gm.silas, "Lantern");
  await gm.api.joinFaction(gm.guard, "Watch");
  await gm.api.set(LANTERN, GUILD, "dislike", { label: "rivals" });
  await gm.api.set(WATCH, LANTERN, "devoted");
  await gm.api.setDefault(WATCH, "devoted");
  await gm.api.set(gm.guard, GUILD, "friendly");
  await gm.api.set(gm.doorGuard, GUILD, "positive");
  await gm.api.set(gm.marta, GUILD, "hostile");
  const found = gm.inside.suggestionsFor([{ who: keyOf(gm.faction(GUILD)), steps: -3, delay: 60 }]);
  expect(plain(found).map(({ who, steps, delay, tie }) => [who, steps, delay, tie.label])).toEqual([
    [keyOf(gm.faction(LANTERN)), 1, 60, "rivals"],
    [keyOf(gm.guard), -1, 60, undefined],
  ]);
});

describe("word that has a delay", () => {
  async function onItsWay() {
    const town = await openTown();
    const { gm } = town;
    await gm.api.set(gm.marta, gm.aria, "friendly");
    const id = await gm.deed([gm.silas, 1], [GUILD, -1, DAY]);
    const settle = (client, applies = true) => client.inside.resolveDelayedEffect(`${id}W0`, applies);
    const degrees = () => gm.degrees([GUILD, gm.marta, gm.brannoc]);
    return { ...town, id, settle, degrees };
  }
  const [BEFORE, AFTER] = [
    ["neutral", "friendly", "neutral"],
    ["negative", "positive", "negative"],
  ];

  test("waits for the GM, who is told once, and time writes nothing", async () => {
    const { gm, join, settle, degrees, id } = await onItsWay();
    expect(await codeOf(() => settle(gm))).toBe("notDue");
    gm.sandbox.resetStats();
    for (const seconds of [DAY - 1, 1, 60]) await gm.game.time.advance(seconds);
    expect([degrees(), gm.sandbox.stats.writes]).toEqual([BEFORE, 3]);
    expect(gm.told()).toBe("News has reached Guild: Burned the dye works");
    expect([(await join("Assistant")).told(), (await join("Player1")).told()]).toEqual([gm.told(), ""]);

    const word = await settle(gm);
    expect([degrees(), word.id === id]).toEqual([AFTER, false]);
    expect(gm.inside.reasons(gm.brannoc, gm.aria)).toEqual(["Burned the dye works"]);
  });

  test("is applied once, whatever the clock and the GMs do", async () => {
    const { gm, join, settled, settle, degrees } = await onItsWay();
    await gm.game.time.advance(DAY);
    const other = await join("Assistant");
    await Promise.all([settle(gm), settle(other), settle(gm)]);
    for (const seconds of [-DAY, 2 * DAY]) await gm.game.time.advance(seconds);
    await settled();
    const reloaded = await join();
    expect([await settle(reloaded), reloaded.told(), degrees()]).toEqual([null, "", AFTER]);
  });

  test("that failed half way is finished by another GM, and moves nobody again", async () => {
    const { gm, join, settled, settle, degrees } = await onItsWay();
    await gm.game.time.advance(DAY);
    failNext(gm, "JournalEntry");
    await settle(gm);
    expect(degrees()).toEqual(["neutral", "positive", "neutral"]);
    await settle(await join("Assistant"));
    await settled();
    expect([degrees(), gm.inside.pendingDelayedEffects().length]).toEqual([AFTER, 0]);
  });

  test("waits again when it is undone, and then spares those on whom it still stands", async () => {
    const { gm, settle } = await onItsWay();
    await gm.game.time.advance(DAY);
    const { id } = await settle(gm);
    await gm.api.shift(gm.marta, gm.aria, 3);
    await gm.api.undoChange(id);
    await settle(gm);
    expect(gm.degrees([GUILD, gm.marta])).toEqual(["negative", "devoted"]);
  });

  test("can be dropped, with an Undo, and is dropped by the deed's Undo", async () => {
    const { gm, settle, degrees, id } = await onItsWay();
    const dropped = await settle(gm, false);
    expect(gm.inside.pendingDelayedEffects()).toHaveLength(0);
    await gm.api.undoChange(dropped.id);
    expect(gm.inside.pendingDelayedEffects()).toHaveLength(1);
    await gm.api.undoChange(id);
    await gm.game.time.advance(DAY);
    expect([await settle(gm), degrees(), gm.degrees([gm.silas])]).toEqual([null, BEFORE, ["neutral"]]);
  });

  test("once it is applied, is taken back with its deed", async () => {
    const { gm, settle, degrees, id } = await onItsWay();
    await gm.game.time.advance(DAY);
    await settle(gm);
    await gm.api.undoChange(id);
    expect([degrees(), gm.degrees([gm.silas]), gm.inside.pendingDelayedEffects().length]).toEqual([
      BEFORE,
      ["neutral"],
      0,
    ]);
  });

  test("moves those who were members when the deed was recorded", async () => {
    const { gm, settle } = await onItsWay();
    await gm.api.set(gm.guard, gm.aria, "helpful");
    await gm.api.joinFaction(gm.guard, "Guild");
    await gm.inside.leave(gm.brannoc, gm.faction(GUILD));
    await gm.game.time.advance(DAY);
    await settle(gm);
    expect(gm.degrees([gm.guard, gm.brannoc])).toEqual(["helpful", "negative"]);
  });

  test.each([
    [
      "later",
      [
        [GUILD, -1],
        [WATCH, 2, DAY],
      ],
      ["neutral", "friendly"],
    ],
    [
      "sooner",
      [
        [GUILD, -1, DAY],
        [WATCH, 2],
      ],
      ["friendly", "friendly"],
    ],
  ])("a member whose larger effect comes %s is moved by that alone", async (_when, effects, expected) => {
    const { gm } = await openTown();
    await gm.api.joinFaction(gm.marta, "Watch");
    const id = await gm.deed(...effects);
    const [now] = gm.degrees([gm.marta]);
    await gm.game.time.advance(DAY);
    await gm.inside.resolveDelayedEffect(`${id}W0`, true);
    expect([now, ...gm.degrees([gm.marta, gm.brannoc])]).toEqual([...expected, "negative"]);
  });

  test("reaches the same person under a new identity", async () => {
    const { gm, settle } = await onItsWay();
    const [old, again] = [
      gm.aria.uuid,
      await gm.Actor.create({ name: "Aria II", type: "character", ownership: { default: 3 } }),
    ];
    await gm.aria.delete();
    await gm.api.samePerson(old, again);
    await gm.game.time.advance(DAY);
    await settle(gm);
    expect(gm.degrees([GUILD, gm.marta], again)).toEqual(["negative", "positive"]);
  });

  test("travels in an export, and is not sent again to a world that has had it", async () => {
    const { gm, settle, id } = await onItsWay();
    const file = await gm.api.exportData("json");
    const { gm: elsewhere } = await openTown();
    await elsewhere.api.importData(file);
    await elsewhere.game.time.advance(DAY);
    await elsewhere.inside.resolveDelayedEffect(`${id}W0`, true);
    expect(elsewhere.degrees([GUILD, elsewhere.marta, elsewhere.brannoc])).toEqual(AFTER);

    await settle(gm, false);
    await gm.api.importData(file);
    expect(gm.inside.pendingDelayedEffects()).toHaveLength(0);
  });
});

test.each(["generic", "dnd5e", "pf2e"])(
  "the %s demo's past is read, exported and undone like any other",
  async (system) => {
    const gm = await openTable({ system, ownGame: true, past: true }).join();
    const deeds = plain(await gm.api.log()).filter(({ cause }) => cause === "deed");
    expect(new Set(deeds.map(({ id, status }) => `${id} ${status}`)).size).toBe(3);
    expect(await gm.api.exportData("json")).not.toContain("unreadable");
    for (const { npc, subject, to } of deeds.filter((row) => row.npc.startsWith("Actor")))
      expect(gm.api.get(npc, subject).permanent).toBe(to);
    const moves = plain(await gm.api.log()).filter(({ cause }) => cause !== "factionAdded");
    for (const id of new Set(moves.map((row) => row.id))) await gm.api.undoChange(id);
    expect([gm.marta, gm.silas, gm.guard].map((npc) => gm.api.get(npc, gm.borin).degree)).toEqual(
      Array(3).fill("neutral"),
    );
  },
);

describe("an unlinked token", () => {
  async function onWatch() {
    const { gm } = await openTown();
    await gm.api.joinFaction(gm.guard, "Watch");
    const arrives = async (id) => {
      await gm.game.time.advance(DAY);
      await gm.inside.resolveDelayedEffect(`${id}W0`, true);
    };
    return { gm, arrives, guards: (doer) => gm.degrees([gm.guard, gm.doorGuard, gm.barGuard], doer) };
  }

  test("is moved by the effect on its actor, from where it stood, and not by its faction's too", async () => {
    const { gm, arrives, guards } = await onWatch();
    await gm.api.set(gm.doorGuard, gm.borin, "helpful");
    await gm.api.setDefault(gm.barGuard, "dislike");
    await arrives(await gm.deed([gm.guard, -1], [WATCH, -2, DAY]));
    expect([guards(gm.aria), guards(gm.borin)]).toEqual([
      ["negative", "negative", "hostile"],
      ["negative", "friendly", "hostile"],
    ]);
  });

  test("gets word though it has had a record of its own only since the deed", async () => {
    const { gm, arrives, guards } = await onWatch();
    await gm.api.set(gm.guard, gm.aria, "positive");
    const id = await gm.deed([WATCH, -2, DAY]);
    await gm.check(gm.doorGuard, gm.aria, [10, 10]);
    await arrives(id);
    expect(guards(gm.aria)).toEqual(Array(3).fill("negative"));
  });

  test("that has left its actor's faction is not carried along", async () => {
    const { gm, guards } = await onWatch();
    await gm.api.setDefault(gm.guard, "positive");
    await gm.inside.leave(gm.doorGuard, gm.faction(WATCH));
    await gm.deed([WATCH, -2]);
    expect(guards(gm.aria)).toEqual(["negative", "positive", "negative"]);
  });
});

test("someone who is held in place is not given the deed as a reason, and Undo announces no degree that never held", async () => {
  const { gm } = await openTown();
  const id = await gm.deed([GUILD, -2], [gm.marta, 0], [gm.brannoc, 1]);
  expect(gm.inside.reasons(gm.marta, gm.aria)).toEqual([]);
  const heard = [];
  gm.Hooks.on(
    `${MODULE}.change`,
    ({ npc, subject, from, to }) => subject === gm.aria && heard.push([npc.name, from, to]),
  );
  await gm.api.undoChange(id);
  expect(heard.filter(([, from, to]) => from !== to)).toEqual([[gm.brannoc.name, "positive", "neutral"]]);
});

describe("what players are told of a deed", () => {
  const recap = (gm) => gm.inside.playersRecap([gm.aria]);

  test("editing and unsharing its sentence reaches its word, and it cannot be emptied", async () => {
    const { gm } = await openTown();
    await gm.api.introduce(gm.silas);
    const effects = [
      { who: GUILD, steps: -1 },
      { who: gm.silas, steps: -1, delay: DAY },
    ];
    const id = await gm.api.recordDeed({ text: "Killed the mayor", effects, shared: true });
    await gm.game.time.advance(DAY);
    await gm.inside.resolveDelayedEffect(`${id}W0`, true);
    await gm.inside.saveReason(gm.faction(GUILD), id, "Killed the reeve");
    expect(gm.inside.reasons(gm.silas, gm.aria)).toEqual(["Killed the reeve"]);
    expect(recap(gm)).toContain("reeve");
    await gm.api.shareReason(id, false);
    expect(recap(gm)).not.toContain("Killed");
    expect(await codeOf(() => gm.inside.saveReason(gm.faction(GUILD), id, " "))).toBe("noDeed");
  });

  test.each([
    ["follows it", false],
    ["has a degree of its own", true],
  ])("a faction's is never told of the disguise of a member who %s", async (_name, own) => {
    const { gm } = await openTown();
    const token = gm.game.scenes.active.tokens.find(({ actor }) => actor === gm.marta);
    if (own) await gm.api.setDefault(gm.marta, "friendly");
    await token.update({ name: "Hooded Figure" });
    await gm.api.introduce(gm.marta);
    await gm.api.shareReason(await gm.deed([GUILD, -1]));
    const told = () => recap(gm).split("Burned the dye works").length - 1;
    expect([recap(gm).includes("Hooded Figure"), told()]).toEqual([true, 1]);
    await gm.api.unmask(gm.marta);
    expect(told()).toBe(2);
  });
});

test("the Undo of a deed with news on its way names only people, and ends with the GM's own words", async () => {
  const { gm } = await openTown();
  const id = await gm.deed([gm.silas, -1], [gm.marta, 1, DAY]);
  const { label } = gm.inside.undoModel(gm.inside.undoTargetFor(gm.silas, id), null);
  expect(label).toMatch(/^Takes back this change to Silas the Fence: .* Its reason: Burned the dye works$/);
});

test("word that is due when it is imported is announced, and is shared if its deed was", async () => {
  const [{ gm }, { gm: elsewhere }] = [await openTown(), await openTown()];
  await gm.api.shareReason(await gm.deed([GUILD, -1, DAY]));
  await elsewhere.game.time.advance(DAY);
  await elsewhere.api.importData(await gm.api.exportData("json"));
  expect(elsewhere.told()).toContain("News has reached Guild");
  expect(plain(elsewhere.inside.pendingDelayedEffects()).map(({ shared }) => shared)).toEqual([true]);
});

test("the chronicle finds a deed by whom its word is for, and by the faction that someone followed then", async () => {
  const { gm } = await openTown();
  const deeds = (filter) => plain(gm.inside.chronicle(filter)).flatMap(({ id, cause }) => (cause === "deed" ? id : []));
  const [first, second] = [await gm.deed([GUILD, -1]), await gm.deed([gm.guard, -1, DAY])];
  await gm.inside.leave(gm.brannoc, gm.faction(GUILD));
  await gm.api.joinFaction(gm.silas, "Guild");
  expect([gm.brannoc, gm.silas, gm.guard].map((npc) => deeds({ who: [keyOf(npc)] }))).toEqual([[first], [], [second]]);
  expect(deeds({ text: gm.guard.name })).toEqual([second]);
});

test("a deed and a change to its faction that has followers to settle do not wait for each other", async () => {
  const { gm } = await openTown();
  await gm.check(gm.marta, gm.aria, [10, 10], { skill: "intimidation" });
  await gm.game.time.advance(DAY);
  const deed = { doers: [keyOf(gm.aria)], text: "x", effects: [{ who: keyOf(gm.faction(GUILD)), steps: 1, delay: 0 }] };
  const set = { type: "set", subject: keyOf(gm.aria), degree: "friendly" };
  await Promise.all([gm.inside.recordDeed(deed), gm.inside.commit(gm.faction(GUILD), [set])]);
  expect(gm.degrees([GUILD, gm.marta])).toEqual(["helpful", "neutral"]);
});
