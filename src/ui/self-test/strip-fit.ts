// Measures how the strip fits on a real sheet, for the self-test.
import { STRIP_CLASS } from "../strip/strip.ts";

/** An allowance for rounding, and for a gap that the sheet puts beside the strip. */
const SLACK_PX = 2;
/** Parts of a sheet that are shorter than this are not checked. */
const MIN_HEIGHT_PX = 60;
/** The strip leaves a margin at its sides, where the handle that resizes the window may be. */
const SIDE_PX = 20;
const DRAW_WAIT_MS = 400;

/** Waits for a window to be drawn, or to finish moving. An ApplicationV1 gives no promise to wait on. */
export const drawn = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, DRAW_WAIT_MS));

export const stripsOn = (sheet: HTMLElement): HTMLElement[] => [
  ...sheet.querySelectorAll<HTMLElement>(`.${STRIP_CLASS}`),
];

/** Whether the strip has a size, and no part of the sheet clips it or lies over it. Other windows do not count. */
export function isInView(strip: HTMLElement, sheet: HTMLElement): boolean {
  const { left, right, top, bottom, width, height } = strip.getBoundingClientRect();
  const showsAt = (x: number, y: number): boolean =>
    strip.ownerDocument.elementsFromPoint(x, y).find((element) => sheet.contains(element)) === strip;
  const inset = Math.min(8, height / 2);
  const corners = [left + SIDE_PX, right - SIDE_PX].flatMap((x) =>
    [top + inset, bottom - inset].map((y) => showsAt(x, y)),
  );
  return width > 0 && height > 0 && corners.every(Boolean);
}

/** Maps each part of the sheet that the user can reach, by scrolling if need be, to its height. */
function reachableParts(strip: HTMLElement, sheet: HTMLElement): Map<Element, number> {
  const parts = new Map<Element, number>();
  const limit = sheet.getBoundingClientRect().bottom + SLACK_PX;
  const visit = (parent: Element): void => {
    const scrolls = /auto|scroll/.test(getComputedStyle(parent).overflowY);
    for (const part of parent.children) {
      const { bottom, height } = part.getBoundingClientRect();
      if (part === strip || (!scrolls && bottom > limit)) continue;
      parts.set(part, height);
      if (!scrolls) visit(part);
    }
  };
  visit(sheet);
  return parts;
}

/**
 * Names the parts of the sheet that the strip pushes out of the window or squeezes flat. It compares the sheet with and
 * without the strip.
 */
export function partsPushedOut(strip: HTMLElement, sheet: HTMLElement): string[] {
  const withStrip = reachableParts(strip, sheet);
  const { parentNode, nextSibling } = strip;
  strip.remove();
  const withoutStrip = reachableParts(strip, sheet);
  parentNode?.insertBefore(strip, nextSibling);

  const isLost = ([part, height]: [Element, number]): boolean =>
    height >= MIN_HEIGHT_PX && (withStrip.get(part) ?? 0) < Math.min(MIN_HEIGHT_PX, height / 2);
  const lost = [...withoutStrip].filter(isLost).map(([part]) => part);
  return lost
    .filter(({ parentElement }) => !parentElement || !lost.includes(parentElement))
    .map(({ localName, classList }) => [localName, ...classList].join("."));
}
