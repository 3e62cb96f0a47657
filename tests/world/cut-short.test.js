// Changes that are cut short, and changes of two GMs that cross.
import { describe, expect, test } from "vitest";
import { keyOf, MODULE, plain, refusal } from "./table.js";
import { DAY, failNext, GUILD, openTown, WATCH } from "./town.js";

async function townWithPast() {
  const town = await openTown();
  const { api, marta, silas, doorGuard, borin, aria } = town.gm;
  await api.joinFaction(doorGuard, "Guild");
  for (const npc of [marta, silas, doorGuard])
    for (const subject of [aria, borin]) await api.set(npc, subject, "friendly");
  await town.gm.Actor.create({ name: "Borin II", type: "character" });
  return town;
}

const CHANGES = {
  deed: (gm) => gm.deed([GUILD, -2], [gm.silas, 1], [gm.brannoc, 1, DAY]),
  import: ({ api }) =>
    api.importData("Name,Faction,Attitude\nOdo,Watch,hostile\nWat,Guild,helpful\nSilas the Fence,Watch,devoted", {
      create: true,
    }),
  downtime: (gm) =>
    gm.inside.passDowntime(
      [
        [gm.aria, gm.marta],
        [gm.cass, gm.brannoc],
      ].map(([character, npc]) => ({ character, npc, skill: "diplomacy" })),
      7,
    ),
  "Same person": ({ api, borin, game }) => api.samePerson(borin, game.actors.getName("Borin II")),
};

function outcome({ game, api, inside, doorGuard }, withClock = true) {
  const party = game.actors.filter(({ type }) => type === "character");
  const npcs = [...game.actors.filter(({ type }) => type === "npc"), doorGuard];
  return plain({
    standings: npcs.map((npc) => [npc.name, party.map((subject) => api.get(npc, subject))]).sort(),
    known: party.map((character) => inside.peopleKnown(character).map(({ name }) => name)),
    factions: inside.factions().map(({ name }) => name),
    news: inside.pendingNews().length,
    ...(withClock && { time: game.time.worldTime, cards: game.messages.size }),
    unfinished: inside.unfinishedChanges(),
  });
}

describe.each(Object.entries(CHANGES))("%s, when the GM drops out at any write", (_name, change) => {
  test(
    "is offered to the next GM, whose Finish gives the whole change and whose Undo gives none",
    { timeout: 120_000 },
    async () => {
      const clean = await townWithPast();
      const before = outcome(clean.gm, false);
      clean.gm.sandbox.resetStats();
      await change(clean.gm);
      const after = outcome(clean.gm);
      const { writes } = clean.gm.sandbox.stats;
      expect(writes).toBeGreaterThan(4);

      let offers = 0;
      for (let stored = 0; stored < writes; stored++) {
        for (const choice of ["finish", "undo"]) {
          const { gm, join, settled } = await townWithPast();
          gm.dropAfter(stored);
          void change(gm);
          await gm.dropped;
          const next = await join(stored % 2 ? "Assistant" : "Gamemaster");
          const [offer] = next.inside.unfinishedChanges();
          if (offer) {
            offers++;
            expect(next.told()).toContain("cut short");
            await (choice === "finish" ? next.inside.finishChange(offer.id) : next.api.undoChange(offer.id));
            expect((await refusal(() => next.inside.finishChange(offer.id))).code).toBe("nothingToFinish");
          }
          await settled();
          const isWhole = offer && choice === "finish";
          expect(outcome(await join(), Boolean(isWhole)), `${choice} after ${stored}`).toEqual(
            isWhole ? after : before,
          );
        }
      }
      expect(offers).toBeGreaterThan(writes);
    },
  );
});

describe("asking again for a change whose write was refused finishes it", () => {
  test.each([
    ["deed", (gm) => failNext(gm, "JournalEntry")],
    ["downtime", (gm) => gm.sandbox.rejectWrites({ type: "Actor" })],
    ["Same person", (gm) => gm.Hooks.once("updateActor", () => gm.sandbox.rejectWrites({ type: "Actor" }))],
    [
      "Same person",
      (gm) =>
        gm.Hooks.on(
          "preUpdateActor",
          (actor) =>
            void (
              actor === gm.silas &&
              !gm.hasFailed &&
              (gm.hasFailed = true) &&
              gm.sandbox.rejectWrites({ type: "Actor" })
            ),
        ),
    ],
  ])("%s %#", async (name, hinder) => {
    const clean = await townWithPast();
    await CHANGES[name](clean.gm);
    const { gm } = await townWithPast();
    hinder(gm);
    await CHANGES[name](gm).catch(({ code }) => expect(code).toBe("writeFailed"));
    expect(gm.inside.unfinishedChanges()).toHaveLength(1);
    await CHANGES[name](gm);
    expect(outcome(gm)).toEqual(outcome(clean.gm));
  });
});

test("Finish does not overwrite what has been changed since", async () => {
  const { gm } = await openTown();
  gm.sandbox.rejectWrites({ type: "Actor" });
  const { id } = await gm.api.importData(
    "Name,Role,Aria\nMarta the Innkeeper,Cook,hostile\nSilas the Fence,Fence,hostile",
  );
  await gm.api.set(gm.marta, gm.aria, "devoted");
  await gm.inside.finishChange(id);
  expect([gm.degrees([gm.marta, gm.silas]), gm.inside.dossierOf(gm.marta).calling]).toEqual([
    ["devoted", "hostile"],
    "Cook",
  ]);
});

test("a change that another GM is still making is not offered, and a finished one leaves nothing on any user", async () => {
  const { gm, join, settled } = await townWithPast();
  const slow = await join("Assistant", { holds: ({ address }) => address?.type === "JournalEntry" });
  const deed = slow.deed([GUILD, -1]);
  await slow.held;
  await gm.sandbox.settled();
  expect(gm.inside.unfinishedChanges()).toEqual([]);
  slow.release();
  await deed;
  await settled();
  expect(plain(gm.game.users.map(({ flags }) => flags[MODULE]?.intents ?? {}))).toEqual(Array(4).fill({}));
});

describe("two GMs at once", () => {
  /** Has both plan from the same world, and the assistant's writes land last. */
  async function cross(prepare, first, second, holds = ({ address }) => address?.type !== "User") {
    const town = await openTown();
    await prepare(town.gm);
    const assistant = await town.join("Assistant", { holds });
    const late = second(assistant);
    await assistant.held;
    await first(town.gm);
    assistant.release();
    await late;
    await town.settled();
    return { ...town, assistant };
  }

  async function applyAgain({ gm, assistant, settled }) {
    expect([gm.told(), assistant.told()]).toEqual([expect.stringMatching(/Another GM changed Silas the Fence/), ""]);
    for (const crossing of gm.inside.crossings()) await crossing.makeAgain();
    await settled();
    expect([gm.inside.crossings(), assistant.inside.crossings()].flat()).toEqual([]);
  }

  test("a deed each: the loser is told, and one click keeps both", async () => {
    const deed = (doers) => (gm) =>
      gm.api.recordDeed({ text: "Paid", doers: doers(gm), effects: [{ who: gm.silas, steps: 1 }] });
    const town = await cross(
      () => null,
      deed(({ aria, borin }) => [aria, borin]),
      deed(({ aria }) => [aria]),
    );
    await applyAgain(town);
    const { gm } = town;
    expect([gm.aria, gm.borin].flatMap((subject) => gm.degrees([gm.silas], subject))).toEqual(["friendly", "positive"]);
    expect(
      plain(
        gm.inside
          .chronicle()
          .slice(0, 2)
          .map(({ status }) => status),
      ),
    ).toEqual(["stands", "stands"]);
  });

  test("a dossier's note each: the loser is told, and has not lost the text", async () => {
    const note =
      (notes) =>
      ({ inside, silas }) =>
        inside.saveDossier(silas, { notes });
    const town = await cross(() => null, note("Mine"), note("Theirs"));
    await applyAgain(town);
    expect(town.gm.inside.dossierOf(town.gm.silas).notes).toBe("Mine");
  });

  test("a faction each for one NPC: the loser is told, and one click keeps both", async () => {
    const join =
      (name) =>
      ({ api, silas }) =>
        api.joinFaction(silas, name);
    const town = await cross(({ inside }) => inside.addFaction("Watch"), join("Guild"), join("Watch"));
    await applyAgain(town);
    const { gm } = town;
    expect(plain(gm.silas.flags[MODULE].details.faction[0].value)).toEqual(
      [WATCH, GUILD].map((each) => ({ id: gm.faction(each).id })),
    );
  });

  test("points each: the loser is told, and one click keeps both", async () => {
    const add =
      (points) =>
      ({ api, silas }) =>
        api.addPoints(silas, "party", points);
    const town = await cross(({ api, silas }) => api.setTrack(silas, "reputation"), add(3), add(4));
    await applyAgain(town);
    const { api, silas, aria } = town.gm;
    expect([plain(api.points(silas, aria)), api.get(silas, aria).permanent]).toEqual([
      { points: 7, rank: "Liked" },
      "friendly",
    ]);
  });

  test("the same new faction: there is one, with both members", async () => {
    const join = (who) => (gm) => gm.api.joinFaction(gm[who], "Watch");
    const { gm } = await cross(() => null, join("silas"), join("guard"));
    expect([plain(gm.inside.factions().map(({ name }) => name)), gm.inside.crossings()]).toEqual([
      ["Guild", "Watch"],
      [],
    ]);
    await gm.api.setDefault(WATCH, "hostile");
    expect(gm.degrees([gm.silas, gm.guard])).toEqual(["hostile", "hostile"]);
  });

  test.each([
    [true, false],
    [false, true],
  ])(
    "one applies news as the other drops it, and the chronicle agrees with the NPC: the first applies, %s",
    async (...applies) => {
      const prepare = (gm) => gm.deed([gm.silas, 1, DAY]).then(() => gm.game.time.advance(DAY));
      const [first, second] = applies.slice(0, 2).map(
        (each) =>
          ({ inside }) =>
            inside.resolveDelayedEffect(inside.pendingNews()[0].id, each),
      );
      const { gm } = await cross(prepare, first, second);
      const standing = gm.inside.chronicle({ who: [keyOf(gm.silas)] }).filter(({ status }) => status === "stands");
      expect([gm.degrees([gm.silas]), plain(standing.map(({ cause }) => cause)), gm.inside.pendingNews()]).toEqual([
        ["positive"],
        ["word", "deed"],
        [],
      ]);
    },
  );
});

/** Records a deed that reaches Silas, and is cut short before it reaches the Guild. */
async function halfADeed() {
  const { gm } = await openTown();
  failNext(gm, "JournalEntry");
  await refusal(() => gm.deed([gm.silas, 1], [GUILD, -2]));
  return { gm, id: gm.inside.unfinishedChanges()[0].id };
}

test("a deed that was undone half done can be finished once it is redone", async () => {
  const { gm, id } = await halfADeed();
  await gm.api.undoChange(id);
  expect(gm.inside.unfinishedChanges()).toHaveLength(0);
  await gm.api.redoChange(id);
  await gm.inside.finishChange(id);
  expect(gm.degrees([gm.silas, GUILD])).toEqual(["positive", "dislike"]);
});

test("a paste that was undone with its NPCs still blank fills them in when it is redone and finished", async () => {
  const { gm, settled } = await openTown();
  gm.Hooks.once("createActor", () => gm.sandbox.rejectWrites({ type: "Actor" }));
  const { id } = await gm.api.importData("Name,Attitude\nOdo,hostile\nPip,helpful", { create: true });
  await gm.api.undoChange(id);
  await gm.api.redoChange(id);
  await gm.inside.finishChange(id);
  await settled();
  expect(gm.degrees(["Odo", "Pip"].map((name) => gm.game.actors.getName(name)))).toEqual(["hostile", "helpful"]);
});

test("an Undo that fails leaves the change to be finished", async () => {
  const { gm, id } = await halfADeed();
  gm.sandbox.rejectWrites({ type: "Actor" });
  expect((await refusal(() => gm.api.undoChange(id))).code).toBe("writeFailed");
  expect(gm.inside.unfinishedChanges()).toHaveLength(1);
});

test("undoing a deed also takes back its word that was cut short", async () => {
  const { gm } = await openTown();
  const id = await gm.deed([gm.marta, 1], [gm.silas, 1, DAY]);
  await gm.game.time.advance(DAY);
  failNext(gm, "JournalEntry");
  await gm.inside.applyNews(gm.inside.pendingNews()[0].id);
  expect(gm.degrees([gm.silas])).toEqual(["positive"]);
  await gm.api.undoChange(id);
  expect([gm.degrees([gm.silas]), gm.inside.unfinishedChanges().length]).toEqual([["neutral"], 0]);
});

test("a deed with the same sentence and other effects is refused while the first is unfinished", async () => {
  const { gm } = await halfADeed();
  expect((await refusal(() => gm.deed([gm.brannoc, 1]))).code).toBe("unfinished");
  expect(gm.degrees([GUILD])).toEqual(["neutral"]);
});

test("another downtime is refused while one is unfinished", async () => {
  const { gm } = await openTown();
  const court = (character, days) => gm.inside.passDowntime([{ character, npc: gm.marta, skill: "diplomacy" }], days);
  gm.sandbox.rejectWrites({ type: "Actor" });
  const first = await court(gm.aria, 7);
  expect((await refusal(() => court(gm.cass, 30))).code).toBe("unfinished");
  expect(await court(gm.aria, 7)).toMatchObject({ id: first.id, isUnfinished: false });
});

test("finishing a restore saves a setting whose own write was lost", async () => {
  const { gm: source } = await openTown();
  await source.game.settings.set(MODULE, "ruleSet", "pf2e");
  await source.api.set(source.silas, source.aria, "friendly");
  const { gm } = await openTown();
  gm.sandbox.rejectWrites({ type: "Setting" });
  await gm.api.importData(await source.api.exportData("json"));
  expect(gm.game.settings.get(MODULE, "ruleSet")).toBe("unbound");
  await gm.inside.finishChange(gm.inside.unfinishedChanges()[0].id);
  expect(gm.game.settings.get(MODULE, "ruleSet")).toBe("pf2e");
});
