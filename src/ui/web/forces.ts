// Finds places for nodes with a force simulation. It runs to its end at once, so nothing drifts under the pointer.
import {
  forceCollide,
  forceLink,
  forceManyBody,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";
import { PARTY } from "../../world/attitudes/toward.ts";
import type { GraphEdge } from "../../world/web/web.ts";
import { AREA_PER_NODE, type Box, clamp, clampToBox, isClearOf, NODE_EXTENT, type Point } from "./geometry.ts";
import { untangle } from "./untangle.ts";

/** The lengths that edges aim for. A tie's leaves room for a label, and a membership's keeps a faction together. */
const EDGE_LENGTH = { attitude: 210, membership: 120 };
/** How much the length of an edge to the party matters. Almost everyone has one, and they cannot all be short. */
const PULL_OF_PARTY = 0.3;
/** A web with more nodes and edges than this, taken together, is left as the forces place it. */
const MAX_TO_TIDY = 120;
/** The size of the stage in the board as it opens. A web that would not fit is packed into the same shape. */
const USUAL_STAGE = { width: 990, height: 460 };
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** How many places around a crowded node are tried before it may leave its box. */
const TRIES_WITHIN_BOX = 1200;

interface Body extends SimulationNodeDatum {
  x: number;
  y: number;
  id: string;
}

export interface PlacementOptions {
  /** The point around which the new nodes start. */
  near: Point;
  /** A box that the new nodes must stay inside. */
  within?: Box;
}

const isFree = ({ fx }: Body): boolean => fx == null;

/** Gives a point of a spiral, which spreads points evenly around a centre without chance. */
function onSpiral(centre: Point, index: number, spacing: number): Point {
  const radius = spacing * Math.sqrt(index);
  const angle = index * GOLDEN_ANGLE;
  return { x: centre.x + 1.4 * radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) };
}

/** Gives a box around a point with room for some nodes. It is no larger than they need, so that names stay legible. */
function boxFor(count: number, { x, y }: Point): Box {
  const { width, height } = USUAL_STAGE;
  const half = Math.max(1, Math.sqrt((count * AREA_PER_NODE) / (width * height))) / 2;
  return { left: x - width * half, top: y - height * half, right: x + width * half, bottom: y + height * half };
}

/** Moves each free body that still touches another to the nearest clear place. Forces alone cannot promise that. */
function separate(bodies: readonly Body[], within?: Box): void {
  const settled: Point[] = bodies.filter((body) => !isFree(body));
  for (const body of bodies.filter(isFree)) {
    let place: Point = body;
    for (let tries = 1; !settled.every((other) => isClearOf(other, place)); tries++) {
      place = onSpiral(body, tries, 24);
      if (within && tries < TRIES_WITHIN_BOX) place = clampToBox(within, place);
    }
    settled.push(Object.assign(body, place));
  }
}

/** Adds a place to `places` for each node that has none, and moves no other. The same web always comes out the same. */
export function placeNodes(
  ids: readonly string[],
  edges: readonly GraphEdge[],
  places: Map<string, Point>,
  options: PlacementOptions,
): void {
  const { near, within } = options;
  let newCount = 0;
  const bodies = ids.map((id): Body => {
    const place = places.get(id);
    const { x, y } = place ?? onSpiral(near, ++newCount, NODE_EXTENT.x);
    // All bodies have the same fields from the start, which makes the loops over them much faster.
    return { id, x, y, fx: place?.x ?? null, fy: place?.y ?? null, vx: 0, vy: 0, index: 0 };
  });
  if (newCount === 0) return;

  const byId = new Map(bodies.map((body) => [body.id, body]));
  const links = edges.map(({ kind, from, to }) => ({
    source: byId.get(from) as Body,
    target: byId.get(to) as Body,
    length: EDGE_LENGTH[kind],
    pull: to === PARTY ? PULL_OF_PARTY : 1,
  }));
  // A large web gets fewer, larger steps.
  const ticks = clamp(Math.round(8000 / bodies.length), 40, 120);
  const simulation = forceSimulation(bodies)
    .stop()
    .alphaDecay(1 - 0.001 ** (1 / ticks))
    .force(
      "edges",
      forceLink<Body, (typeof links)[number]>(links).distance(({ length }) => length),
    )
    .force("apart", forceManyBody().strength(-1100))
    .force("room", forceCollide(NODE_EXTENT.x + 4))
    // The sideways pull is the weaker, since a window is wider than it is tall.
    .force("across", forceX(near.x).strength(0.035))
    .force("down", forceY(near.y).strength(0.1));
  const free = bodies.filter(isFree);
  const isSmall = bodies.length + edges.length <= MAX_TO_TIDY;
  const box = within ?? (isSmall ? boxFor(bodies.length, near) : undefined);
  for (let tick = 0; tick < ticks; tick++) {
    simulation.tick();
    if (box) for (const body of free) Object.assign(body, clampToBox(box, body));
  }
  separate(bodies, box);
  if (box && isSmall) untangle(free, bodies, links, box);
  for (const { id, x, y } of bodies) places.set(id, { x: Math.round(x), y: Math.round(y) });
}
