// One roll in an influence encounter counts once, whatever is undone, redone or clicked at the same moment.
import { expect, test } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { keyOf, openTable, refusal } from "./table.js";

const code = await bundle("tests/world/inside-influence.js", "iife");

/** A banquet with two GMs, at which Aria has rolled at Marta. */
async function openBanquet() {
  const { join, settled } = openTable({ system: "pf2e" });
  const gm = await join("Gamemaster", { code });
  const [other, player] = [await join("Assistant", { code }), await join("Player1", { code })];
  await gm.set("ruleSet", "pf2e");
  await gm.inside.saveEncounter({ guests: [gm.marta, gm.silas], rounds: 3, seconds: 900 });
  await settled();
  player.inside.addressGuest(player.marta);
  await player.aria.skills.crafting.roll({ skipDialog: true });
  await settled();
  const latest = (client) => client.game.messages.contents.at(-1);
  return {
    gm,
    other,
    join,
    settled,
    latest,
    apply: (client = gm, message = latest(client)) => client.inside.applyAttempt(message, { grade: "success" }),
    turnToSilas: () => gm.inside.editAttempt(latest(gm), { npc: keyOf(gm.silas) }),
    reroll: () => player.game.pf2e.Check.rerollFromMessage(latest(player)).then(settled),
    points: () => [gm.marta, gm.silas].map((npc) => gm.inside.influencePointsOf(npc)),
  };
}

test("a card that was undone and given to another guest can be undone there, and is not redone on the first", async () => {
  const { gm, apply, turnToSilas, points } = await openBanquet();
  const first = await apply();
  await gm.api.undoChange(first.id);
  await turnToSilas();
  const second = await apply();
  expect((await refusal(() => gm.api.redoChange(first.id))).code).toBe("cannotRedo");
  await gm.api.undoChange(second.id);
  expect(points()).toEqual([0, 0]);
});

test("a card that one GM applies while another changes its guest counts only for the new guest", async () => {
  const { other, apply, turnToSilas, points, settled } = await openBanquet();
  await Promise.all([apply(other), turnToSilas()]);
  await settled();
  await apply();
  expect(points()).toEqual([0, 1]);
});

test("a roll that was undone is not redone beside its reroll", async () => {
  const { gm, apply, reroll, points } = await openBanquet();
  const { id } = await apply();
  await gm.api.undoChange(id);
  await reroll();
  await apply();
  expect([(await refusal(() => gm.api.redoChange(id))).code, points()]).toEqual(["cannotRedo", [1, 0]]);
});

test("a roll and its reroll that two GMs apply at once count once", async () => {
  const { gm, other, apply, reroll, latest, points, settled } = await openBanquet();
  const first = latest(other);
  await reroll();
  await Promise.all([apply(other, first), apply(gm)]);
  await settled();
  expect(points()).toEqual([1, 0]);
});

test.each([
  ["given to another guest", [0, 1], ({ turnToSilas, apply }) => turnToSilas().then(() => apply())],
  ["undone", [0, 0], ({ gm }, { id }) => gm.api.undoChange(id)],
])("an older backup does not bring back a result that has since been %s", async (_how, expected, change) => {
  const banquet = await openBanquet();
  const { gm, apply, points, settled } = banquet;
  const first = await apply();
  const backup = await gm.api.exportData("json");
  await change(banquet, first);
  await gm.api.importData(backup);
  await settled();
  expect(points()).toEqual(expected);
});

/** An assistant applies the card to Marta. While that write is on its way, the GM gives it to Silas and applies it. */
async function crossOnTwoGuests() {
  const banquet = await openBanquet();
  const { join, apply, turnToSilas } = banquet;
  const slow = await join("Assistant", { code, holds: ({ address }) => address?.type === "Actor" });
  const applying = apply(slow);
  await slow.held;
  await turnToSilas();
  await apply();
  return { ...banquet, arrive: () => (slow.release(), applying) };
}

test("a card that two GMs apply to different guests at once counts only for the guest whom it names", async () => {
  const { arrive, points, settled } = await crossOnTwoGuests();
  await arrive();
  await settled();
  expect(points()).toEqual([0, 1]);
});

test("the next GM takes back the second result, if the active one drops out before doing so", async () => {
  const { gm, other, arrive, settled } = await crossOnTwoGuests();
  gm.dropAfter(0);
  await Promise.all([arrive(), gm.dropped]);
  await settled();
  expect([other.marta, other.silas].map((npc) => other.inside.influencePointsOf(npc))).toEqual([0, 1]);
});
