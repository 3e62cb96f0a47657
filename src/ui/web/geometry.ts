// The geometry of the web: the paths of edges, and the room that nodes take. Lengths are pixels at full size.
export interface Point {
  x: number;
  y: number;
}

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The distance from a portrait's centre at which its edges end. */
const PORTRAIT_RADIUS = 29;
const ARROW_LENGTH = 12;
/** How far to one side a bent edge is pulled. */
const BEND = 56;
/** How far a node's portrait and name reach from its centre. */
export const NODE_EXTENT = { x: 74, y: 56 };
/** The area that a node needs, with its share of the edges. */
export const AREA_PER_NODE = 180 * 150;

/** How far below a portrait's centre its name starts and ends. */
const NAMEPLATE = { top: 28, bottom: 48 };
/** The room for a node's "3 more", from the node's centre. */
const MORE_COUNT: Box = { left: 3, top: -32, right: 63, bottom: -12 };

/** The node at one end of an edge: its centre, the width of its name, and how many of its neighbours are not drawn. */
export interface EdgeEnd extends Point {
  nameplateWidth: number;
  more: number;
}

/** Gives the room that the text beside a portrait takes: its name and, if it has one, its "3 more". */
export function captionsOf({ x, y, nameplateWidth, more }: EdgeEnd): Box[] {
  const nameplate = { ...NAMEPLATE, left: -nameplateWidth / 2, right: nameplateWidth / 2 };
  return [nameplate, ...(more > 0 ? [MORE_COUNT] : [])].map(({ left, top, right, bottom }) => ({
    left: x + left,
    top: y + top,
    right: x + right,
    bottom: y + bottom,
  }));
}

/** An edge's curve and its arrowhead, as SVG path data. */
export interface EdgePath {
  path: string;
  arrow: string;
  /** The middle of the arrowhead. */
  head: Point;
  /** Gives the point at a share of the way along the curve, from 0 to 1. */
  along: (share: number) => Point;
}

/** Gives the point that is `length` from `from` in the direction of `to`, and `aside` to the right of that line. */
const pointToward = (from: Point, to: Point, length: number, aside = 0): Point => {
  const distance = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const dx = (to.x - from.x) / distance;
  const dy = (to.y - from.y) / distance;
  return { x: Math.round(from.x + dx * length - dy * aside), y: Math.round(from.y + dy * length + dx * aside) };
};

const svgPoint = ({ x, y }: Point): string => `${x} ${y}`;

/** Gives the share of the way from one point to another at which a line leaves a box. It is 0 if the line misses it. */
function shareBeyond({ left, top, right, bottom }: Box, from: Point, to: Point): number {
  const across = [left, right].map((x) => (x - from.x) / (to.x - from.x));
  const down = [top, bottom].map((y) => (y - from.y) / (to.y - from.y));
  const enters = Math.max(Math.min(...across), Math.min(...down));
  const leaves = Math.min(Math.max(...across), Math.max(...down));
  return enters < leaves ? Math.max(0, leaves) : 0;
}

/** Finds where an edge leaves a node: at the portrait's rim, or beyond any of its text that would hide an arrow. */
function exitPoint(end: EdgeEnd, next: Point): Point {
  const distance = Math.hypot(next.x - end.x, next.y - end.y);
  const reach = Math.max(...captionsOf(end).map((box) => distance * shareBeyond(box, end, next)));
  return pointToward(end, next, Math.max(PORTRAIT_RADIUS, Math.min(reach, distance - ARROW_LENGTH)));
}

/**
 * Works out the curve between two nodes. An edge that shares both ends with another is bent. One without an arrow, as a
 * membership is, runs all the way to the rim.
 */
export function edgePathBetween(from: EdgeEnd, to: EdgeEnd, { isBent = false, hasArrow = true } = {}): EdgePath {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const aside = pointToward(from, to, length / 2, BEND);
  // The tip is placed first, so that between close nodes it is the arrowhead that gets the room.
  const behind = isBent ? aside : from;
  const tip = exitPoint(to, behind);
  const start = exitPoint(from, isBent ? aside : tip);
  const bend = isBent ? aside : { x: Math.round((start.x + tip.x) / 2), y: Math.round((start.y + tip.y) / 2) };
  const coordinateAt = (share: number, axis: keyof Point): number =>
    Math.round((1 - share) ** 2 * start[axis] + 2 * share * (1 - share) * bend[axis] + share ** 2 * tip[axis]);
  const wings = [-1, 1].map((side) => svgPoint(pointToward(tip, behind, ARROW_LENGTH, (side * ARROW_LENGTH) / 2)));
  return {
    path: `M${svgPoint(start)}Q${svgPoint(bend)} ${svgPoint(hasArrow ? pointToward(tip, behind, ARROW_LENGTH - 1) : tip)}`,
    arrow: `M${svgPoint(tip)}L${wings.join("L")}Z`,
    head: pointToward(tip, behind, ARROW_LENGTH / 2),
    along: (share) => ({ x: coordinateAt(share, "x"), y: coordinateAt(share, "y") }),
  };
}

/** Gives the smallest box that holds nodes at all these places. */
export function boxAround(places: readonly Point[]): Box {
  const xs = places.map(({ x }) => x);
  const ys = places.map(({ y }) => y);
  return {
    left: Math.min(...xs) - NODE_EXTENT.x,
    top: Math.min(...ys) - NODE_EXTENT.y,
    right: Math.max(...xs) + NODE_EXTENT.x,
    bottom: Math.max(...ys) + NODE_EXTENT.y,
  };
}

/** Two nodes' portraits and names cannot touch if their centres are this far apart, across or down. */
const CLEARANCE = { x: 2 * NODE_EXTENT.x + 2, y: 84 };

export const isClearOf = (a: Point, b: Point): boolean =>
  Math.abs(a.x - b.x) >= CLEARANCE.x || Math.abs(a.y - b.y) >= CLEARANCE.y;

export const overlaps = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

/** Gives the nearest place at which a node is wholly inside a box. */
export const clampToBox = ({ left, top, right, bottom }: Box, { x, y }: Point): Point => ({
  x: clamp(x, left + NODE_EXTENT.x, right - NODE_EXTENT.x),
  y: clamp(y, top + NODE_EXTENT.y, bottom - NODE_EXTENT.y),
});
