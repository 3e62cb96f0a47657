// Makes a sheet's window taller when the strip would otherwise hide part of the sheet. Most sheets scroll, and simply
// give up the room. One that is laid out like a printed form would lose its last lines.
import { elementOf, type HostWindow } from "../../host/sheets.ts";

/** An allowance for rounding. */
const SLACK_PX = 1;

const hiddenHeight = (part: Element): number => part.scrollHeight - part.clientHeight;

const cutsContentOff = (part: Element): boolean =>
  hiddenHeight(part) > SLACK_PX && /hidden|clip/.test(getComputedStyle(part).overflowY);

/** Takes a measurement while the strip takes no room. Hiding it or removing it would lose the focus. */
function withoutStrip<T>(strip: HTMLElement, measure: () => T): T {
  strip.style.setProperty("--aff-strip-position", "absolute");
  const result = measure();
  strip.style.removeProperty("--aff-strip-position");
  return result;
}

/**
 * Grows the window by as much as the strip has cut off. What the sheet cuts off by itself does not count, so a window
 * that has grown does not grow again when it is next opened.
 */
export function makeRoom(sheet: HostWindow, strip: HTMLElement): void {
  const window = elementOf(sheet);
  if (!window) return;
  const cut = [window, ...window.querySelectorAll("*")].filter(cutsContentOff);
  const cutByStrip = withoutStrip(strip, () => cut.filter((part) => hiddenHeight(part) <= SLACK_PX));
  const missing = Math.max(0, ...cutByStrip.map(hiddenHeight));
  if (missing > 0) sheet.setPosition({ height: window.offsetHeight + missing });
}
