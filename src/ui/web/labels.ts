// Measures names and edge labels, and places each label along its edge, so that it covers no node, arrowhead or other label.
// An element is never drawn wider than the room that it is given here. The other sizes are those of styles/web.css.
import { cached } from "../../host/caches.ts";
import { degreeName, t } from "../../host/text.ts";
import { DEGREES } from "../../rules/basics/degrees.ts";
import type { AttitudeEdge } from "../../world/web/web.ts";
import { type Box, captionsOf, type EdgeEnd, type EdgePath, NODE_EXTENT, overlaps, type Point } from "./geometry.ts";

/** The places to try for a label, as shares of the way along its edge, with the best first. */
const SHARES = [0.46, 0.38, 0.54, 0.3, 0.62, 0.22, 0.7, 0.14, 0.78];
/** How far a label may be lifted or lowered. It still touches its edge then. */
const LIFTS = [0, -12, 12];
/** The shares of the way along a line at which it is checked for a label that lies on it. */
const SAMPLES = Array.from({ length: 41 }, (_, index) => index / 40);
/** With more lines than this, every place lies on some line, and labels do not look for a clear one. */
const MAX_LINES_TO_AVOID = 120;
const HEIGHT = 26;
/** The width of a label that has only its icon, and what an icon adds to a text. */
const ICON_ONLY_WIDTH = 30;
const ICON_WIDTH = 19;
const PADDING = 18;
/** The line before the word "varies", with the space on both its sides. */
const DIVIDER_WIDTH = 9;
const MAX_WIDTH = 140;
/** The side of the square that holds a portrait with its ring. */
const PORTRAIT_SIDE = 58;
/** The side of the square that holds an arrowhead. */
const ARROW_SIDE = 14;

export interface EdgeLabel {
  at: Point;
  /** How much of the label shows while the pointer is not on its edge. */
  shows: "whole" | "icon" | "nothing";
  maxWidth: number;
}

const ruler = cached([], (pixels: number) => {
  const ctx = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  ctx.font = `600 ${pixels}px ${getComputedStyle(document.body).fontFamily}`;
  return ctx;
});

export const nameplateWidth = cached([], (name: string) =>
  Math.min(2 * NODE_EXTENT.x, Math.ceil(ruler(14).measureText(name).width) + 14),
);

const textWidth = cached([], (text: string) => Math.ceil(ruler(12).measureText(text).width));

/** Gives the room for a whole label. It is enough for any degree, so a new one moves no label unless it adds "varies". */
function widthOf({ label, mixed }: AttitudeEdge): number {
  const texts = label ? [label] : DEGREES.map((degree) => degreeName(degree));
  const varies = mixed ? textWidth(t("mark.varies")) + DIVIDER_WIDTH : 0;
  return Math.min(MAX_WIDTH, Math.max(...texts.map((text) => textWidth(text))) + PADDING + ICON_WIDTH) + varies;
}

const boxAt = ({ x, y }: Point, width: number, height = HEIGHT): Box => ({
  left: x - width / 2,
  top: y - height / 2,
  right: x + width / 2,
  bottom: y + height / 2,
});

/** Puts a label halfway along its edge, where it shows only under the pointer. */
export const hiddenLabel = ({ along }: EdgePath): EdgeLabel => ({
  at: along(0.5),
  shows: "nothing",
  maxWidth: MAX_WIDTH,
});

/** A line that is drawn, and whether it is faded, so that a label may lie on it without seeming to belong to it. */
interface DrawnLine {
  path: EdgePath;
  hasArrow: boolean;
  isFaded: boolean;
}

/** Places labels one after another, and remembers the room that each has taken. */
export class EdgeLabelPlacer {
  readonly #taken: Box[];
  /** Points along each line that labels should keep off. */
  readonly #lines: { path: EdgePath; points: Point[] }[];

  constructor(nodes: readonly EdgeEnd[], lines: readonly DrawnLine[]) {
    this.#taken = [
      ...nodes.flatMap((node) => [boxAt(node, PORTRAIT_SIDE, PORTRAIT_SIDE), ...captionsOf(node)]),
      ...lines.flatMap(({ path, hasArrow }) => (hasArrow ? boxAt(path.head, ARROW_SIDE, ARROW_SIDE) : [])),
    ];
    const plain = lines.filter(({ isFaded }) => !isFaded);
    this.#lines =
      plain.length > MAX_LINES_TO_AVOID ? [] : plain.map(({ path }) => ({ path, points: SAMPLES.map(path.along) }));
  }

  /** Counts the other lines that pass under a box. */
  #linesUnder(box: Box, own: EdgePath): number {
    const isUnder = (point: Point): boolean => overlaps(boxAt(point, 0, 0), box);
    return this.#lines.filter(({ path, points }) => path !== own && points.some(isUnder)).length;
  }

  /** Takes the free place for a label of some width that lies on the fewest other lines, if any place is free. */
  #take(path: EdgePath, width: number): Point | undefined {
    const places = LIFTS.flatMap((lift) => SHARES.map(path.along).map(({ x, y }) => ({ x, y: y + lift })));
    let best: { at: Point; crossings: number } | undefined;
    for (const at of places) {
      const box = boxAt(at, width + 2);
      if (this.#taken.some((other) => overlaps(other, box))) continue;
      const crossings = this.#linesUnder(box, path);
      if (!best || crossings < best.crossings) best = { at, crossings };
      if (crossings === 0) break;
    }
    if (best) this.#taken.push(boxAt(best.at, width));
    return best?.at;
  }

  /** Finds room for a label or, failing that, for its icon. */
  place(path: EdgePath, edge: AttitudeEdge): EdgeLabel {
    const maxWidth = widthOf(edge);
    const whole = this.#take(path, maxWidth);
    if (whole) return { at: whole, shows: "whole", maxWidth };
    const icon = this.#take(path, ICON_ONLY_WIDTH);
    return icon ? { at: icon, shows: "icon", maxWidth } : hiddenLabel(path);
  }
}
