// Tidies a small web after the forces have placed it. Forces know nothing of lines that cross or that run behind a face,
// so this tries many small moves, and keeps those that leave the web easier to read. It is simulated annealing.
import { type Box, clampToBox, isClearOf, type Point } from "./geometry.ts";

/** A line between two nodes, with the least length that it needs, and how much its being long matters. */
export interface Line {
  source: Point;
  target: Point;
  length: number;
  pull: number;
}

/** What each flaw costs. A line that is too short or too long pays for each 100 pixels. */
const COST = { crossing: 1, behindFace: 5, short: 5, long: 1, crowding: 4, outside: 100 };
/** The circle around a portrait and its name, within which a line looks as if it ended there. */
const FACE_RADIUS = 48;
const FACE_DROP = 10;
/** Nodes that are nearer to each other than this are crowded. */
const ELBOW_ROOM = 180;
/** How far one move may take a node, and how much worse it may make the web. Both fall to nothing by the last move. */
const FIRST_REACH = 360;
const FIRST_TOLERANCE = 4;
const MOVES_PER_NODE = 300;
/** A move takes longer the more nodes and lines there are. This bounds the moves times that number, and so the time. */
const MAX_WORK = 400_000;

/** Makes a source of numbers from 0 to 1 that is the same every time, so that the same web comes out the same. */
function steadyRandom(): () => number {
  let state = 1;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

const distance = (dx: number, dy: number): number => Math.sqrt(dx * dx + dy * dy);

const sideOf = ({ source, target }: Line, { x, y }: Point): number =>
  (target.x - source.x) * (y - source.y) - (target.y - source.y) * (x - source.x);

const straddles = (line: Line, other: Line): boolean => sideOf(line, other.source) * sideOf(line, other.target) < 0;

/** Gives the cost of a line's running behind a node that is neither of its ends. */
function costOfPassing(line: Line, node: Point): number {
  const { source, target } = line;
  const dx = target.x - source.x;
  const dy = target.y - source.y;
  const along = (node.x - source.x) * dx + (node.y - source.y) * dy;
  if (along <= 0 || along >= dx * dx + dy * dy) return 0;
  const squaredGap = (dx * (node.y + FACE_DROP - source.y) - dy * (node.x - source.x)) ** 2 / (dx * dx + dy * dy);
  return squaredGap < FACE_RADIUS ** 2 ? COST.behindFace * (1.5 - Math.sqrt(squaredGap) / FACE_RADIUS) : 0;
}

function costOfLength({ source, target, length, pull }: Line): number {
  const excess = (distance(target.x - source.x, target.y - source.y) - length) / 100;
  return excess < 0 ? -excess * COST.short : excess * COST.long * pull;
}

/** Adds up the flaws that one node and its lines have a part in. */
function costAround(node: Point, nodes: readonly Point[], lines: readonly Line[]): number {
  let cost = 0;
  for (const other of nodes)
    if (other !== node)
      cost += COST.crowding * Math.max(0, 1 - distance(other.x - node.x, other.y - node.y) / ELBOW_ROOM);
  for (const line of lines) {
    if (line.source !== node && line.target !== node) {
      cost += costOfPassing(line, node);
      continue;
    }
    cost += costOfLength(line);
    for (const other of nodes) cost += costOfPassing(line, other);
    for (const other of lines) if (straddles(line, other) && straddles(other, line)) cost += COST.crossing;
  }
  return cost;
}

function isInBox(box: Box, node: Point): boolean {
  const { x, y } = clampToBox(box, node);
  return x === node.x && y === node.y;
}

function putAt(node: Point, { x, y }: Point): void {
  node.x = x;
  node.y = y;
}

/**
 * Moves the `free` nodes about inside a box, and brings in any that found no room there.
 * Nodes that were clear of each other stay so.
 */
export function untangle(free: readonly Point[], nodes: readonly Point[], lines: readonly Line[], box: Box): void {
  const random = steadyRandom();
  const costOf = (node: Point): number => costAround(node, nodes, lines) + (isInBox(box, node) ? 0 : COST.outside);
  const moves = Math.min(MAX_WORK / (nodes.length + lines.length), MOVES_PER_NODE * free.length);
  for (let move = 0; move < moves; move++) {
    const heat = 1 - move / moves;
    const node = free[move % free.length] as Point;
    const home = { x: node.x, y: node.y };
    const shift = (): number => (2 * random() - 1) * FIRST_REACH * heat;
    const from = isInBox(box, node) ? home : (nodes[Math.floor(random() * nodes.length)] as Point);
    const place = clampToBox(box, { x: from.x + shift(), y: from.y + shift() / 2 });
    // If the place is taken, the two nodes change places.
    const occupant = nodes.find((other) => other !== node && !isClearOf(other, place));
    if (occupant && !free.includes(occupant)) continue;

    const cost = (): number => costOf(node) + (occupant ? costOf(occupant) : 0);
    const before = cost();
    putAt(node, occupant ?? place);
    if (occupant) putAt(occupant, home);
    if (cost() - before < FIRST_TOLERANCE * heat * heat * -Math.log(random())) continue;
    if (occupant) putAt(occupant, node);
    putAt(node, home);
  }
}
