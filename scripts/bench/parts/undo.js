// One change to every NPC: its card, and taking it back from there and from the board.
import assert from "node:assert/strict";
import { aimAt, BOARD, closeWindow, control, openBoard } from "../gestures.js";
import { timeAskedUndo } from "../long-work.js";
import { usualTime } from "../meters.js";
import { addNpcs, addParty } from "../page/worlds.js";
import { byCase, ratio } from "../report.js";

const CARD = "#chat .chat-message:last-child .aff-card";

const countUndone = () =>
  game.actors.contents
    .flatMap((npc) => Object.values(globalThis.bench.flagsOf(npc).log ?? {}))
    .filter(({ undone }) => undone).length;

async function timeUndo(page, selector, action, size) {
  const before = await page.evaluate(countUndone);
  const { question, work } = await timeAskedUndo(page, selector, action);
  assert.equal((await page.evaluate(countUndone)) - before, size, "It was not undone on every NPC.");
  return question + work;
}

async function timeMore(page) {
  const rows = page.locator(`${CARD} .aff-listed`);
  const before = await rows.count();
  let click;
  const prepare = async () => (click = await aimAt(control(page.locator(CARD), "more")));
  const time = await usualTime(page, { prepare, act: () => click(), redraws: CARD, warmUps: 0, samples: 3 });
  assert((await rows.count()) > before, "No more rows were shown.");
  return time;
}

async function timeCrowd(page, size) {
  await page.evaluate(addParty);
  await page.evaluate(addNpcs, size);
  const board = await openBoard(page);
  await control(board, "selectAll").check();
  await control(board, "setSelected", "devoted").click();
  const onBoard = await timeUndo(page, BOARD, "undoLast", size);

  await control(board, "meet").click();
  await control(page.locator(CARD), "undo").waitFor();
  await closeWindow(board);
  const weigh = () => page.locator(CARD).evaluate(({ outerHTML }) => new Blob([outerHTML]).size / 1000);
  const [first, more, grown] = [await weigh(), await timeMore(page), await weigh()];
  return { onBoard, first, more, grown, onCard: await timeUndo(page, CARD, "undo", size) };
}

export async function measure({ inPage }) {
  const at = await byCase([100, 1000], "NPCs", (size) => inPage(size, (page) => timeCrowd(page, size)));
  return [
    ratio("Undo on the board, with progress shown (CPU ms)", at.onBoard, 15),
    ratio("Undo on a Meet the party card, with progress shown (CPU ms)", at.onCard, 15),
    ratio('"More" on that card (CPU ms)', at.more),
    ratio("That card in the page (KB)", at.first),
    ratio('  after three clicks on "more"', at.grown),
  ];
}
