// Times work that takes long enough to show its progress, and fails if it shows none.
import { aimAt, control, QUESTION } from "./gestures.js";
import { cpuTime } from "./meters.js";

/** `bench.finished` resolves once a progress bar has appeared in an element, and gone again. */
function watchProgress(selector) {
  const PATIENCE_MS = 300_000;
  const element = document.querySelector(selector);
  let wasShown = false;
  globalThis.bench.finished = new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No progress came and went in ${selector}.`)), PATIENCE_MS);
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

/** Milliseconds of processor time from `start` until the progress bar that it brings up in an element has gone. */
export async function timeWithProgress(page, selector, start) {
  await page.evaluate(watchProgress, selector);
  return cpuTime(page, () => start().then(() => page.evaluate(() => globalThis.bench.finished)));
}

/** Times an Undo that asks first: from the click until the question, and from the answer until it is done. */
export async function timeAskedUndo(page, selector, action) {
  const confirm = control(page.locator(QUESTION), "confirm");
  const click = await aimAt(control(page.locator(selector), action));
  const question = await cpuTime(page, () => click().then(() => confirm.waitFor()));
  return { question, work: await timeWithProgress(page, selector, await aimAt(confirm)) };
}
