// A check that moves nothing is in the history, and leaves the Undo and the Redo beside the relation as they were.
import { expect, test } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { keyOf, MODULE, openTable, plain, refusal } from "./table.js";

const code = await bundle("tests/world/inside-checks.js", "iife");
const MISS = [1, 2];

async function openTavern() {
  const table = openTable();
  const gm = await table.join("Gamemaster", { code });
  return {
    ...table,
    gm,
    history: (subject = gm.aria) => plain(gm.inside.history(gm.marta, subject)),
    onOffer: () => plain(gm.inside.onOffer(gm.marta, gm.aria)),
    /** Has Aria fail a check against Marta, and gives its card and the id of its change. */
    async fail(options) {
      await gm.check(gm.marta, gm.aria, [...MISS, 1], options);
      const [{ id }] = await gm.api.log({ all: true });
      return { id, card: gm.game.messages.contents.at(-1) };
    },
  };
}

test("it is in the history, and in the log only if all is asked for", async () => {
  const { gm, fail, history } = await openTavern();
  const heard = [];
  gm.Hooks.on(`${MODULE}.change`, (change) => heard.push(change));
  await fail();
  expect(history()).toEqual([["diplomacy", "stands"]]);
  expect(plain(await gm.api.log())).toEqual([]);
  expect(plain(await gm.api.log({ all: true }))).toMatchObject([
    { cause: "diplomacy", npc: gm.marta.uuid, subject: gm.aria.uuid, from: "neutral", to: "neutral", undone: false },
  ]);
  expect([gm.result(gm.marta).outcome.changed, heard]).toEqual([false, []]);
});

test("it gives the relation no attitude of its own, and is no reason for one", async () => {
  const { gm, fail } = await openTavern();
  await gm.api.setDefault(gm.marta, "dislike", { reason: "Surly" });
  const { id } = await fail();
  await gm.inside.saveReason(gm.marta, id, "Asked for a room");
  expect(plain(gm.inside.reasons(gm.marta, gm.aria))).toEqual(["Surly"]);
  await gm.api.setDefault(gm.marta, "friendly");
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("friendly");
});

test.each([
  ["a permanent attitude", {}],
  ["a temporary attitude, whose timer it restarts", { temporary: true }],
])("it leaves the Undo and the Redo on offer for %s", async (_name, options) => {
  const { gm, fail, history, onOffer } = await openTavern();
  const id = await gm.api.set(gm.marta, gm.aria, "dislike", options);
  await gm.game.time.advance(100);
  await fail();
  expect(onOffer()).toEqual({ undo: id, redo: null });
  expect(await gm.api.undo(gm.marta, gm.aria)).toBe(id);
  expect(history().map(([, status]) => status)).toEqual(["stands", "undone"]);

  await fail();
  expect(onOffer()).toEqual({ undo: null, redo: id });
  expect((await refusal(() => gm.api.undo(gm.marta, gm.aria))).code).toBe("nothingToUndo");
  await gm.api.redoChange(id);
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("dislike");
});

test("it is undone from its card and redone, whatever has changed since", async () => {
  const { gm, fail, onOffer } = await openTavern();
  const { id, card } = await fail();
  const later = await gm.api.set(gm.marta, gm.aria, "friendly");
  const status = () => gm.inside.cardStatuses(card)[0][1];
  await gm.inside.undoCard(card);
  expect([status(), onOffer()]).toEqual(["undone", { undo: later, redo: null }]);
  await gm.api.redoChange(id);
  expect([status(), onOffer()]).toEqual(["applied", { undo: later, redo: null }]);
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("friendly");
});

test("its backfire has to be undone first, and cannot be redone without it", async () => {
  const { gm, fail } = await openTavern();
  const { id, card } = await fail();
  await gm.inside.backfire(card, keyOf(gm.marta));
  expect((await refusal(() => gm.api.undoChange(id))).code).toBe("changedSince");
  const backfire = await gm.api.undo(gm.marta, gm.aria);
  await gm.api.undoChange(id);
  await refusal(() => gm.api.redoChange(backfire));
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("neutral");
});

test("a corrected grade takes its place and its backfire's", async () => {
  const { gm, fail, history } = await openTavern();
  const { card } = await fail();
  await gm.inside.backfire(card, keyOf(gm.marta));
  await gm.inside.gradeCard(card, "success");
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("positive");
  expect(history().filter(([, status]) => status === "stands")).toEqual([["diplomacy", "stands"]]);
});

test("a card shows the success that Redo brings back, and not the failure that was given in its place", async () => {
  const { gm, onOffer } = await openTavern();
  await gm.check(gm.marta, gm.aria, [10, 10]);
  const card = gm.game.messages.contents.at(-1);
  const shown = () => [gm.inside.cardResult(card, gm.marta).outcome.success, gm.api.get(gm.marta, gm.aria).degree];
  await gm.inside.undoCard(card);
  await gm.inside.gradeCard(card, "failure");
  expect(shown()).toEqual([false, "neutral"]);
  await gm.api.redoChange(onOffer().redo);
  expect(shown()).toEqual([true, "positive"]);
  await gm.inside.undoCard(card);
  expect(shown()).toEqual([false, "neutral"]);
});

test("one about a third party is in the history of the attitude toward them", async () => {
  const { gm, fail, history } = await openTavern();
  await fail({ about: gm.borin });
  expect([history(), history(gm.borin)]).toEqual([[], [["diplomacy", "stands"]]]);
});

test("it goes with Same person, and an earlier backup then has nothing to add", async () => {
  const { gm, fail, history } = await openTavern();
  await fail();
  const backup = await gm.api.exportData("json");
  const again = await gm.Actor.create({ name: "Aria II", type: "character", ownership: gm.aria.ownership });
  await gm.api.samePerson(gm.aria, again);
  expect(history(again)).toContainEqual(["diplomacy", "stands"]);
  expect((await gm.api.importData(backup)).id).toBeUndefined();
});

test("a player's is listed once it is applied, and not while it waits", async () => {
  const { gm, history, join, settled } = await openTavern();
  const player = await join("Player1");
  for (let tries = 0; tries < 2; tries++) await player.check(player.marta, player.aria, MISS);
  await settled();
  expect(history()).toHaveLength(1);
  await gm.inside.applyCard(gm.game.messages.contents.at(-1));
  expect(history()).toHaveLength(2);
});

test("downtime that comes to nothing is listed in the same way", async () => {
  const { gm, onOffer } = await openTavern();
  const id = await gm.api.set(gm.marta, gm.aria, "dislike");
  gm.sandbox.dice(MISS);
  await gm.inside.passDowntime([{ character: gm.aria, npc: gm.marta, skill: "diplomacy" }], 1);
  const rows = async (all) => plain(await gm.api.log({ all })).map(({ cause, npc }) => [cause, npc]);
  const set = ["set", gm.marta.uuid];
  expect(await rows(false)).toEqual([set]);
  expect(await rows(true)).toEqual([["downtime", gm.marta.uuid], set]);
  expect(onOffer().undo).toBe(id);
});
