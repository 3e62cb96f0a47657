// What adding points sends for a small faction and for a large one, and what an influence encounter adds to the room.
import assert from "node:assert/strict";
import { change, closeWindow, control, openBoard } from "../gestures.js";
import { usualTime } from "../meters.js";
import { addNpcs, addParty } from "../page/worlds.js";
import { atMost, byCase, plain, ratio } from "../report.js";

const ROOM = "#npc-affinity-room";
const GUESTS = 12;
const STAT_BLOCK = `Discovery DC 14 Cooking Lore, DC 18 Perception, DC 16 Society
Influence Skills DC 15 Alcohol Lore (praising her cellar), DC 18 Crafting (mending the roof), DC 21 Diplomacy
Influence 2 She shares a rumour.
Influence 4 She lends the back room.
Resistances She hates flattery, which increases the DC by 2.
Weaknesses Asking after her son reduces the Diplomacy DC by 2.`;

/** Makes a faction of so many members, and gives the bytes that each kind of addition sends. */
async function weighPoints(size) {
  const { api, assert, hero } = globalThis.bench;
  const guild = { faction: "Guild" };
  const members = await Actor.createDocuments(
    Array.from({ length: size }, (_, index) => ({ name: `NPC ${index}`, type: "npc" })),
  );
  for (const member of members) await api.joinFaction(member, guild.faction);

  async function weigh(points, degree) {
    sandbox.resetStats();
    await api.addPoints(guild, hero(), points, { reason: "Carried a letter" });
    await sandbox.settled();
    assert(api.get(members.at(-1), hero()).permanent === degree, `The last member is not ${degree}.`);
    return sandbox.writes.reduce((sum, { bytes }) => sum + bytes, 0);
  }
  await api.setTrack(guild, "renown");
  const renown = await weigh(1, "neutral");
  const newRank = await weigh(2, "friendly");
  await api.setTrack(guild, "reputation");
  const pool = await weigh(1, "friendly");
  return { renown, newRank, pool, poolRank: await weigh(29, "helpful") };
}

async function startEncounter(page) {
  await control(page.locator(ROOM), "encounter").click();
  const setup = page.locator("#npc-affinity-encounter-setup");
  for (const button of await control(setup, "profile").all()) {
    await button.click();
    const profile = page.locator(".aff-profile");
    await control(profile, "paste").fill(STAT_BLOCK);
    await control(profile, "save").click();
    await profile.waitFor({ state: "detached" });
  }
  await control(setup, "start").click();
  await page.locator(`${ROOM} .aff-guest`).last().waitFor();
  assert.equal(await page.locator(`${ROOM} .aff-guest`).count(), GUESTS);
}

/** Has each of the six characters make an attempt in each of three rounds. */
async function playRounds(page) {
  for (let turn = 0; turn < 18; turn++) {
    if (turn > 0 && turn % 6 === 0) await control(page.locator(ROOM), "moveRound", '"1"').click();
    await page.evaluate(async (turn) => {
      const { api, hero } = globalThis.bench;
      const guests = game.actors.filter(({ type }) => type === "npc");
      await api.check(guests[turn % guests.length], hero((turn % 6) + 1), { skill: "diplomacy", bonus: 0 });
    }, turn);
    const card = page.locator("#chat .chat-message").last();
    await control(card, "grade", "success").dispatchEvent("click");
    await control(card, "undo").waitFor();
  }
}

async function timeRoom(page) {
  await page.evaluate(addParty);
  await page.evaluate(addNpcs, GUESTS);
  const board = await openBoard(page);
  await control(board, "selectAll").check();
  await control(board, "putInRoom").click();
  await page
    .locator(`${ROOM} .aff-present`)
    .nth(GUESTS - 1)
    .waitFor();
  await closeWindow(board);

  const gesture = { act: change(page, "NPC 0"), redraws: `${ROOM} .aff-tab-list` };
  const room = await usualTime(page, gesture);
  await startEncounter(page);
  await playRounds(page);
  const encounter = await usualTime(page, gesture);
  const plus = control(page.locator(ROOM), "correctInfluence", '"1"').first();
  const point = await usualTime(page, { ...gesture, act: () => plus.dispatchEvent("click") });
  return { room, encounter, point };
}

export async function measure({ inPage }) {
  const { renown, newRank, pool, poolRank } = await byCase([5, 500], "members", (size) =>
    inPage(`points-${size}`, async (page) => {
      await page.evaluate(addParty);
      return page.evaluate(weighPoints, size);
    }),
  );
  const { room, encounter, point } = await inPage("encounter", timeRoom);
  return [
    atMost("Adding renown, with a reason (bytes)", renown, 1024),
    atMost("  where its new rank sets an attitude", newRank, 1024),
    atMost("Adding to a pool, with a reason (bytes)", pool, 1024),
    atMost("  where its new rank sets six attitudes", poolRank, 1024),
    ratio("A change with the room open (CPU ms)", { plain: room, [`${GUESTS} guests`]: encounter }),
    plain("An influence point there (CPU ms)", { [`${GUESTS} guests`]: point }),
  ];
}
