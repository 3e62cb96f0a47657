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
/** How far a node's portrait and name reach from its centre. */
export const NODE_EXTENT = { x: 74, y: 56 };
/** The area that a node needs, with its share of the edges. */
export const AREA_PER_NODE = 180 * 150;

/** How far below a portrait's centre its name starts and ends. */
export const NAMEPLATE = { top: 28, bottom: 48 };

/** The node at one end of an edge: its centre, and the width of its name. */
export interface EdgeEnd extends Point {
  nameplateWidth: number;
}

/** An edge's curve and its arrowhead, as SVG path data. */
export interface EdgePath {
  path: string;
  arrow: string;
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

/**
 * Finds where an edge leaves a node: at the portrait's rim or, going down, beyond the name, which would hide an arrow.
 */
function exitPoint(end: EdgeEnd, next: Point): Point {
  const distance = Math.hypot(next.x - end.x, next.y - end.y) || 1;
  const across = Math.abs(next.x - end.x) / distance;
  const down = (next.y - end.y) / distance;
  const crossesNameplate = down > 0 && (NAMEPLATE.top / down) * across < end.nameplateWidth / 2;
  const reach = crossesNameplate ? Math.min(NAMEPLATE.bottom / down, end.nameplateWidth / 2 / across) : PORTRAIT_RADIUS;
  return pointToward(end, next, Math.max(PORTRAIT_RADIUS, Math.min(reach, distance - ARROW_LENGTH)));
}

/**
 * Works out the curve between two nodes. An edge that shares both ends with another is bent. One without an arrow, as a
 * membership is, runs all the way to the rim.
 */
export function edgePathBetween(from: EdgeEnd, to: EdgeEnd, { isBent = false, hasArrow = true } = {}): EdgePath {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const bend = pointToward(from, to, length / 2, isBent ? 56 : 0);
  const start = exitPoint(from, bend);
  const tip = exitPoint(to, bend);
  const coordinateAt = (share: number, axis: keyof Point): number =>
    Math.round((1 - share) ** 2 * start[axis] + 2 * share * (1 - share) * bend[axis] + share ** 2 * tip[axis]);
  const wings = [-1, 1].map((side) => svgPoint(pointToward(tip, bend, ARROW_LENGTH, (side * ARROW_LENGTH) / 2)));
  return {
    path: `M${svgPoint(start)}Q${svgPoint(bend)} ${svgPoint(hasArrow ? pointToward(tip, bend, ARROW_LENGTH - 1) : tip)}`,
    arrow: `M${svgPoint(tip)}L${wings.join("L")}Z`,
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
