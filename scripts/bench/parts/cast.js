// Cast and the search, at 100 NPCs and at 1,000. Each NPC has a faction and 20 changes, and each change has a reason.
import { BOARD, closeWindow, control, openBoard } from "../gestures.js";
import { median } from "../meters.js";
import { timePaint, timeTyping } from "../page/timers.js";
import { addFactions, addNpcs, addParty, addPast } from "../page/worlds.js";
import { atMost, byCase, ratio } from "../report.js";

/** In turn, these find a tenth of the NPCs by their reasons and all of them, so that each is answered by a redraw. */
const SEARCHES = ["5,", "e", "7,", "wedding", "3,", "faction", "dragon"];
const LOADS = 5;

/** Times the board's opening in the layout that it was last left in, which is how a GM meets each. */
async function timeOpening(page, layout, content) {
  const board = await openBoard(page);
  await control(board, "layout", layout).click();
  await board.locator(content).first().waitFor();
  await closeWindow(board);
  const time = await page.evaluate(timePaint, [".npc-affinity-overview", content]);
  await closeWindow(board);
  return time;
}

async function timeLoad(page) {
  const grid = await timeOpening(page, "grid", ".aff-cell");
  const cast = await timeOpening(page, "cast", ".aff-cast-card");
  await openBoard(page);
  const searches = await page.evaluate(timeTyping, [
    `${BOARD} [data-affinity=search]`,
    `${BOARD} .aff-viewport`,
    SEARCHES,
  ]);
  return { grid, cast, search: median(searches) };
}

export async function measure({ inPage }) {
  const { grid, cast, search } = await byCase([100, 1000], "NPCs", async (size) => {
    await inPage(`cast-${size}`, async (page) => {
      await page.evaluate(addParty);
      await page.evaluate(addFactions, 50);
      await page.evaluate(addNpcs, size);
      await page.evaluate(addPast);
    });
    const loads = [];
    while (loads.length < LOADS) loads.push(await inPage(`cast-${size}`, timeLoad));
    return Object.fromEntries(Object.keys(loads[0]).map((name) => [name, median(loads.map((load) => load[name]))]));
  });
  const largest = (times) => Object.values(times).at(-1);
  return [
    ratio("Opening the board at Cast (ms)", cast),
    ratio("The same against the grid, at 1,000 NPCs (ms)", { grid: largest(grid), Cast: largest(cast) }, 1.5),
    ratio("A keystroke in its search (ms)", search),
    // This is the target of a keystroke in the chronicle.
    atMost("The same at 1,000 NPCs (ms)", { usual: largest(search) }, 50),
  ];
}
