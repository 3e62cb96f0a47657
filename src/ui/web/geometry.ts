// Where lines run. Lengths are pixels at full size.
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

/** From a portrait's centre to where its lines end. */
const RIM = 29;
const ARROW = 12;
/** How far a portrait and its name reach from its centre. */
export const REACH = { x: 74, y: 56 };

export interface Course {
  path: string;
  arrow: string;
  /** The point that is some share of the way along it. */
  along: (share: number) => Point;
}

const toward = (from: Point, to: Point, length: number, aside = 0): Point => {
  const distance = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const [dx, dy] = [(to.x - from.x) / distance, (to.y - from.y) / distance];
  return { x: Math.round(from.x + dx * length - dy * aside), y: Math.round(from.y + dy * length + dx * aside) };
};

const pair = ({ x, y }: Point): string => `${x} ${y}`;

/** A line that shares its two ends with another is bent. A membership has no arrow, and so runs to the rim. */
export function courseBetween(from: Point, to: Point, { isBent = false, hasArrow = true } = {}): Course {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const bend = toward(from, to, length / 2, isBent ? 56 : 0);
  const [start, tip] = [toward(from, bend, RIM), toward(to, bend, RIM)];
  const on = (share: number, axis: keyof Point): number =>
    Math.round((1 - share) ** 2 * start[axis] + 2 * share * (1 - share) * bend[axis] + share ** 2 * tip[axis]);
  const wings = [-1, 1].map((side) => pair(toward(tip, bend, ARROW, (side * ARROW) / 2)));
  return {
    path: `M${pair(start)}Q${pair(bend)} ${pair(hasArrow ? toward(tip, bend, ARROW - 1) : tip)}`,
    arrow: `M${pair(tip)}L${wings.join("L")}Z`,
    along: (share) => ({ x: on(share, "x"), y: on(share, "y") }),
  };
}

/** The room that portraits at some places take. */
export function boxAround(places: readonly Point[]): Box {
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  return {
    left: Math.min(...xs) - REACH.x,
    top: Math.min(...ys) - REACH.y,
    right: Math.max(...xs) + REACH.x,
    bottom: Math.max(...ys) + REACH.y,
  };
}
