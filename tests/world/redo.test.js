// How far an Undo reaches, and Redo.
import { describe, expect, test } from "vitest";
import { keyOf, MODULE, plain, refusal } from "./table.js";
import { DAY, GUILD, openTown } from "./town.js";

const codeOf = async (work) => (await refusal(work)).code;
const statusOf = ({ inside }, id) => inside.chronicle().find((item) => item.id === id).status;

async function withCast(platform) {
  const town = await openTown(platform);
  const rows = Array.from({ length: 15 }, (_, index) => `NPC ${index},Smith,Watch,friendly`);
  const text = [
    "Name,Role,Faction,Attitude",
    "Wat the Tanner,Tanner,Watch,hostile",
    "Pip,Boy,Watch,helpful",
    ...rows,
  ].join("\n");
  const { id } = await town.gm.api.importData(text, { create: true });
  return { ...town, id, named: (name) => town.gm.game.actors.getName(name) };
}

describe("Undo of one relation", () => {
  test("of a pasted cast leaves everyone else, and that NPC's other relations, faction and dossier", async () => {
    const { gm, id, named } = await withCast();
    const pip = named("Pip");
    const heard = [];
    gm.Hooks.on(`${MODULE}.change`, ({ subject, cause }) => heard.push([subject.name, cause]));
    for (const subject of [gm.aria, gm.cass]) expect(await gm.api.undo(pip, subject)).toBe(id);
    expect([gm.aria, gm.borin].map((subject) => gm.degrees([pip, named("NPC 3")], subject))).toEqual([
      ["neutral", "friendly"],
      ["helpful", "friendly"],
    ]);
    expect([gm.inside.dossierOf(pip).calling, statusOf(gm, id), heard]).toEqual([
      "Boy",
      "partlyUndone",
      [
        ["Aria", "undo"],
        ["Cass", "undo"],
      ],
    ]);
    expect(gm.inside.gmRecap({ withPrep: true })).toMatch(/Pip\n.*Warmed to Borin, from Neutral to Helpful/);
    await gm.api.redoChange(id);
    expect([gm.degrees([pip]), statusOf(gm, id)]).toEqual([["helpful"], "stands"]);
  });

  test("takes a check back whole, with its lie and its third party", async () => {
    const { gm } = await openTown();
    await gm.check(gm.silas, gm.aria, [10, 10, 10], { skill: "deception", about: gm.borin, bonus: 9 });
    await gm.api.undo(gm.silas, gm.borin);
    expect([gm.api.get(gm.silas, gm.borin).degree, gm.api.get(gm.silas, gm.aria).lies]).toEqual(["neutral", 0]);
  });

  test("asked for six times at once takes back six changes", async () => {
    const { gm } = await openTown();
    for (const degree of ["devoted", "hostile", "friendly", "dislike", "helpful", "negative", "enraged"])
      await gm.api.set(gm.silas, gm.aria, degree);
    await Promise.all(Array.from({ length: 6 }, () => gm.api.undo(gm.silas, gm.aria)));
    expect(gm.degrees([gm.silas])).toEqual(["devoted"]);
  });

  test("of a faction takes the shift of its members along, and Redo brings both back", async () => {
    const { gm } = await openTown();
    const { api, inside, marta, aria } = gm;
    await api.set(marta, aria, "helpful");
    const id = await api.set(GUILD, aria, "dislike");
    const guild = gm.faction(GUILD);
    await inside.memberShiftAfter(guild.id, keyOf(aria), inside.undoTargetFor(guild, id)).apply();
    expect(gm.degrees([GUILD, marta])).toEqual(["dislike", "positive"]);
    await api.undo(guild, aria);
    expect(gm.degrees([GUILD, marta])).toEqual(["neutral", "helpful"]);
    await api.redoChange(id);
    expect(gm.degrees([GUILD, marta])).toEqual(["dislike", "positive"]);
  });
});

describe("Undo of a pasted cast", () => {
  test("spares those whom a page or a biography links to, and leaves no empty folder", async () => {
    const { gm, id, named } = await withCast();
    await gm.JournalEntry.create({
      name: "Prep",
      pages: [{ name: "Prep", text: { content: "<p>@Affinity[Wat] sulks.</p>" } }],
    });
    await gm.borin.update({ "system.biography": `Owes @UUID[${named("Pip").uuid}]{a boy}` });
    await gm.api.undoChange(id);
    expect(
      plain(gm.game.actors.filter(({ folder }) => folder?.name === "Affinity & Chemistry").map(({ name }) => name)),
    ).toEqual(["Wat the Tanner", "Pip"]);

    const other = await withCast();
    await other.gm.api.undoChange(other.id);
    expect(other.gm.game.folders.filter(({ contents }) => contents.length === 0)).toEqual([]);
  });

  test.each(["generic", "pf2e"])(
    "in %s is redone by any GM, under the old ids, and can be undone again",
    async (system) => {
      const { gm, id, join, settled, named } = await withCast({ system });
      const world = ({ game, api, inside, aria }) =>
        plain([
          game.actors
            .map((actor) => [actor.id, actor.name, actor.folder?.name, api.get(actor, aria), inside.dossierOf(actor)])
            .sort(),
          inside.factions(),
          inside.chronicle(),
          inside.archiveList(),
        ]);
      const before = world(gm);
      for (const client of [await join("Assistant"), gm]) {
        await client.api.undoChange(id);
        await settled();
        expect([named("Pip"), statusOf(gm, id)]).toEqual([undefined, "undone"]);
        expect((await client.api.redoChange(id)).redone).toHaveLength(18);
        await settled();
        expect(world(gm)).toEqual(before);
      }
    },
  );
});

describe("Redo", () => {
  test("puts changes back in the order in which they were made, and no later change is overwritten", async () => {
    const { gm, join } = await openTown();
    const { api, silas, aria } = gm;
    const first = await api.set(silas, aria, "hostile");
    const second = await api.set(silas, aria, "devoted");
    expect(await codeOf(() => api.redoChange(second))).toBe("nothingToRedo");
    for (const id of [second, first]) await api.undoChange(id);
    expect(await codeOf(() => api.redoChange(second))).toBe("cannotRedo");
    expect(plain(await api.redoChange(first))).toEqual({ redone: [silas.uuid], left: [] });
    const later = await api.set(silas, aria, "friendly");
    expect(await codeOf(() => api.redoChange(second))).toBe("cannotRedo");
    await api.undoChange(later);
    await api.redoChange(second);
    expect(gm.degrees([silas])).toEqual(["devoted"]);
    const player = await join("Player1");
    expect(await codeOf(() => player.api.redoChange(later))).toBe("gmOnly");
  });

  test("of a token's change makes it stop following its actor again", async () => {
    const { gm } = await openTown();
    await gm.api.set(gm.guard, gm.aria, "hostile");
    const id = await gm.api.set(gm.doorGuard, gm.aria, "devoted");
    for (let round = 0; round < 2; round++) {
      await gm.api.undoChange(id);
      expect(gm.degrees([gm.doorGuard])).toEqual(["hostile"]);
      await gm.api.redoChange(id);
      expect([gm.degrees([gm.doorGuard]), statusOf(gm, id)]).toEqual([["devoted"], "stands"]);
    }
  });

  test("of a deed brings back the news that was undone with it, which cannot be redone without it", async () => {
    const { gm } = await openTown();
    const id = await gm.deed([gm.silas, 1], [gm.marta, 1, DAY], [gm.brannoc, 1, DAY]);
    await gm.game.time.advance(DAY);
    const applied = [];
    for (const news of gm.inside.pendingNews()) applied.push((await gm.inside.applyNews(news.id)).id);
    await gm.api.undoChange(applied[1]);
    await gm.api.undoChange(id);
    expect(await codeOf(() => gm.api.redoChange(applied[0]))).toBe("cannotRedo");
    await gm.api.redoChange(id);
    expect([gm.degrees([gm.silas, gm.marta, gm.brannoc]), gm.inside.pendingNews().length]).toEqual([
      ["positive", "positive", "neutral"],
      1,
    ]);
  });

  test("of a prepared deed is refused once it has been recorded again, though on other people", async () => {
    const { gm } = await openTown();
    const record = (npc) =>
      gm.inside.recordDeed({
        doers: [keyOf(gm.aria)],
        text: "Paid",
        idPrefix: gm.inside.preparedIdPrefix("page"),
        effects: [{ who: keyOf(npc), steps: 1, delay: 0 }],
      });
    const { id } = await record(gm.silas);
    expect(gm.inside.lastRecordedAt("  paid")).toBe(gm.game.time.worldTime);
    await gm.api.undoChange(id);
    expect(gm.inside.lastRecordedAt("Paid")).toBeNull();
    await record(gm.marta);
    expect(await codeOf(() => gm.api.redoChange(id))).toBe("cannotRedo");
  });

  test("of a restore and of Same person gives the same world again", async () => {
    const { gm: source } = await withCast();
    const { gm, settled } = await openTown();
    const world = async () =>
      plain([gm.game.actors.map((npc) => [npc.name, gm.api.get(npc, gm.aria)]).sort(), await gm.api.log({})]);
    const { id: restore } = await gm.api.importData(await source.api.exportData("json"), { create: true });
    for (const make of [() => restore, () => gm.api.samePerson(gm.game.actors.getName("Pip"), gm.silas)]) {
      const id = await make();
      const after = await world();
      await gm.api.undoChange(id);
      await settled();
      expect(await world()).not.toEqual(after);
      await gm.api.redoChange(id);
      expect(await world()).toEqual(after);
    }
  });
});

test("a deed whose news an Undo had to leave is partly undone, and its Undo can be finished", async () => {
  const { gm } = await openTown();
  const id = await gm.deed([gm.silas, 1], [gm.marta, 1, DAY]);
  await gm.game.time.advance(DAY);
  await gm.inside.applyNews(gm.inside.pendingNews()[0].id);
  const later = await gm.api.set(gm.marta, gm.aria, "devoted");
  expect(plain((await gm.api.undoChange(id)).left)).toEqual([gm.marta.uuid]);
  await gm.api.undoChange(later);
  expect([statusOf(gm, id), gm.degrees([gm.marta])]).toEqual(["partlyUndone", ["positive"]]);
  await gm.api.undoChange(id);
  expect([statusOf(gm, id), gm.degrees([gm.marta])]).toEqual(["undone", ["neutral"]]);
});

test("news for a faction that has been deleted is void, and moves nobody when the faction comes back", async () => {
  const { gm } = await openTown();
  await gm.deed([GUILD, -1, DAY]);
  const { id } = await gm.inside.removeFaction(gm.faction(GUILD).id);
  await gm.game.time.advance(DAY);
  const [news] = gm.inside.pendingDelayedEffects();
  expect(news.isVoid).toBe(true);
  await gm.inside.applyNews(news.id);
  await gm.api.undoChange(id);
  expect([gm.degrees([GUILD, gm.marta]), gm.inside.delayedEffectsOf(news.deed)[0].dropped]).toEqual([
    ["neutral", "neutral"],
    true,
  ]);
});

test("Undo of downtime leaves someone unmet who was met only in it", async () => {
  const { gm } = await openTown();
  await gm.check(gm.marta, gm.cass, [1, 2]);
  const before = plain(gm.inside.peopleKnown(gm.cass));
  for (const npc of [gm.silas, gm.marta]) {
    const { id } = await gm.inside.passDowntime([{ character: gm.cass, npc, skill: "diplomacy" }], 7);
    expect(plain(gm.inside.peopleKnown(gm.cass))).not.toEqual(before);
    await gm.api.undoChange(id);
    expect(plain(gm.inside.peopleKnown(gm.cass))).toEqual(before);
  }
});

test.each([
  ["faction", "Name,Faction\nSilas the Fence,Watch"],
  ["NPC", "Name,Attitude\nPip,helpful"],
])("a paste is not redone once its %s has been made again", async (_what, cast) => {
  const { gm } = await openTown();
  const { id } = await gm.api.importData(cast, { create: true });
  await gm.api.undoChange(id);
  await gm.api.importData(cast, { create: true });
  expect((await refusal(() => gm.api.redoChange(id))).code).toBe("madeAgain");
});

test("a shared deed stays in the players' recap when one relation of it is undone", async () => {
  const { gm } = await openTown();
  await gm.api.recordDeed({ text: "Saved the town", shared: true, effects: [{ who: gm.silas, steps: 1 }] });
  await gm.api.undo(gm.silas, gm.cass);
  expect(gm.inside.playersRecap([gm.aria])).toContain("Saved the town");
});

test.each([
  ["a promise", ({ api, marta }) => api.addPromise({ from: "party", to: marta, text: "Ten crowns" })],
  ["an attitude", ({ api, marta, borin }) => api.set(marta, borin, "devoted")],
])("%s that is redone after Same person is in the way of the merge's Undo", async (_, make) => {
  const { gm } = await openTown();
  const { api, marta, borin } = gm;
  const heir = await gm.Actor.create({ name: "The widow", type: "npc" });
  const held = async (npc) => plain([await api.promises({ who: npc }), api.get(npc, borin).degree]);
  const atFirst = [await held(marta), await held(heir)];
  const made = await make(gm);
  await api.undoChange(made);
  const merge = await api.samePerson(marta, heir);
  await api.redoChange(made);
  const redone = await held(heir);
  expect(redone).not.toEqual(atFirst[1]);

  expect(plain((await api.undoChange(merge)).left)).toEqual([heir.uuid]);
  expect(await held(heir)).toEqual(redone);
  await api.undoChange(made);
  await api.undoChange(merge);
  expect([await held(marta), await held(heir)]).toEqual(atFirst);
});

test("a duplicate's copy of a change that its original has undone is not in the way of a merge's Undo", async () => {
  const { api, marta, borin } = (await openTown()).gm;
  const made = await api.set(marta, borin, "devoted");
  const copy = await marta.clone({}, { save: true });
  await api.set(copy, borin, "hostile");
  await api.undoChange(made);
  const merge = await api.samePerson(marta, copy);
  expect(plain((await api.undoChange(merge)).left)).toEqual([]);
});

test("a Redo waits for the Undo that is still deleting what the change made", async () => {
  const { id, join, settled } = await withCast();
  await settled();
  const gm = await join("Assistant", { holds: ({ action }) => action === "delete" });
  const undoing = gm.api.undoChange(id);
  await gm.held;
  const redoing = gm.api.redoChange(id);
  gm.release();
  await Promise.all([undoing, redoing]);
  await settled();
  expect([gm.degrees([gm.game.actors.getName("Pip")]), statusOf(gm, id)]).toEqual([["helpful"], "stands"]);
});
