// One change to every NPC: its card, and taking it back from there and from the board.
import assert from "node:assert/strict";
import { aimAt, BOARD, closeWindow, control, openBoard } from "../gestures.js";
import { cpuTime, usualTime } from "../meters.js";
import { addNpcs, addParty } from "../page/worlds.js";
import { byCase, ratio } from "../report.js";

const CARD = "#chat .chat-message:last-child .aff-card";

const countUndone = () =>
  game.actors.contents
    .flatMap((npc) => Object.values(globalThis.bench.flagsOf(npc).log ?? {}))
    .filter(({ undone }) => undone).length;

/** `bench.finished` resolves once a progress bar has appeared in an element, and gone again. */
function watchProgress(selector) {
  const element = document.querySelector(selector);
  let wasShown = false;
  globalThis.bench.finished = new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No progress came and went in ${selector}.`)), 120_000);
    new MutationObserver((_records, observer) => {
      const isShown = element.querySelector("progress") !== null;
      wasShown ||= isShown;
      if (isShown || !wasShown) return;
      observer.disconnect();
      clearTimeout(timer);
      resolve();
    }).observe(element, { subtree: true, childList: true });
  });
}

async function timeUndo(page, selector, action, size) {
  const before = await page.evaluate(countUndone);
  const click = await aimAt(control(page.locator(selector), action));
  await page.evaluate(watchProgress, selector);
  const time = await cpuTime(page, () => click().then(() => page.evaluate(() => globalThis.bench.finished)));
  assert.equal((await page.evaluate(countUndone)) - before, size, "It was not undone on every NPC.");
  return time;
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
