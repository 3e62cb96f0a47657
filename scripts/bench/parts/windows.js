// A change or a tick with a window open, at the usual size and at ten times that.
import assert from "node:assert/strict";
import { BOARD, change, closeWindow, control, keystroke, openBoard, openPerson, PERSON } from "../gestures.js";
import { usualTime } from "../meters.js";
import { timePaint } from "../page/timers.js";
import { addNpcs, addParty } from "../page/worlds.js";
import { byCase, plain, ratio } from "../report.js";

const PEOPLE = "#npc-affinity-people";
/** First by name, and so in view. */
const FIRST = "NPC 0";

async function timeBoard(page, size) {
  await page.evaluate(addParty);
  await page.evaluate(addNpcs, size);
  const board = await openBoard(page);
  await control(board, "toward").selectOption({ label: "Hero 1" });
  const cast = await usualTime(page, { act: change(page, FIRST), redraws: `${BOARD} .aff-cast` });
  await control(board, "layout", "grid").click();
  const grid = await usualTime(page, { act: change(page, FIRST), redraws: `${BOARD} .aff-grid` });
  await control(board, "layout", "lanes").click();
  await board.locator(".aff-lanes").waitFor();
  const counts = await board.locator(".aff-count").allTextContents();
  assert.equal(
    counts.reduce((sum, count) => sum + Number(count), 0),
    size,
  );
  return { cast, grid, lanes: await usualTime(page, { act: change(page, FIRST), redraws: `${BOARD} .aff-lanes` }) };
}

/** On a player's page, for a change that the GM makes on theirs. */
async function timePeople(gm, size, join) {
  await gm.evaluate(addParty);
  await gm.evaluate(addNpcs, size);
  await gm.evaluate(async () => {
    await game.settings.set("npc-affinity", "playersSee", "degree");
    const ownership = { [game.users.getName("Player1").id]: 0, [game.users.getName("Player2").id]: 3 };
    for (const number of [2, 3, 4, 5, 6]) await globalThis.bench.hero(number).update({ ownership });
  });
  const board = await openBoard(gm);
  await control(board, "selectAll").check();
  await control(board, "introduce").click();
  await gm.waitForFunction((size) => {
    const { flagsOf, hero } = globalThis.bench;
    return Object.keys(flagsOf(hero(6))?.met ?? {}).length === size;
  }, size);
  await closeWindow(board);

  const player = await join({ user: "Player1" });
  const opening = await player.evaluate(timePaint, [".npc-affinity-overview", `${PEOPLE} .aff-known`]);
  const redraws = `${PEOPLE} ul`;
  const people = await usualTime(player, { act: change(gm, FIRST), redraws });
  await control(player.locator(PEOPLE), "search").focus();
  const search = await usualTime(player, { act: keystroke(player, "7"), redraws });
  await player.close();
  return { opening, people, search };
}

/** Gives an NPC so many relations, one of them with a countdown. */
async function addRows(count) {
  const { bench } = globalThis;
  const npc = await Actor.create({ name: "Gossip", type: "npc" });
  const others = await Actor.createDocuments(
    Array.from({ length: count - 6 }, (_, index) => ({ name: `NPC ${index}`, type: "npc" })),
  );
  for (const other of others) await bench.flip(npc, other);
  await bench.api.set(npc, bench.hero(), "helpful", { temporary: true });
}

async function timeTick(page, size) {
  await page.evaluate(addParty);
  await page.evaluate(addRows, size);
  await control(await openPerson(page, "Gossip"), "moreRows").waitFor();
  const act = () => page.evaluate(async () => void (await game.time.advance(6)));
  return { tick: await usualTime(page, { act, redraws: PERSON }) };
}

export async function measure({ inPage, join }) {
  const at = (sizes, unit, time) =>
    byCase(sizes, unit, (size) => {
      const world = `${time.name}-${size}`;
      return inPage(world, (page) => time(page, size, (options) => join(world, options)));
    });
  const { cast, grid, lanes } = await at([100, 1000], "NPCs", timeBoard);
  const { opening, people, search } = await at([150, 1500], "NPCs", timePeople);
  const { tick } = await at([30, 300], "rows", timeTick);
  return [
    ratio("A change with Cast open (CPU ms)", cast),
    ratio("A change with the board's grid open (CPU ms)", grid),
    ratio("A change with the board's lanes open (CPU ms)", lanes),
    ratio("A change with People we know open (CPU ms)", people),
    ratio("A keystroke in its search (CPU ms)", search),
    plain("Its first paint (ms)", opening),
    ratio("An idle tick with an NPC's window open (CPU ms)", tick),
  ];
}
