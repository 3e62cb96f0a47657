// A track counts whole points, and turns them into ranks at thresholds. This file says what a track is, which rank some
// points have, and what adding points does.
import type { Degree } from "../basics/degrees.ts";
import { requireInRange } from "../basics/limits.ts";

/** The sizes in which a game may give points for a deed, smallest first. */
export const SIZES = ["minor", "moderate", "major"] as const;
export type Size = (typeof SIZES)[number];

export const POINTS_FOR_SIZE: Record<Size, number> = { minor: 1, moderate: 2, major: 5 };

/** What players are shown of their own standing: nothing, the rank, or the rank and the points. */
export const SHOWN_STANDINGS = ["nothing", "rank", "points"] as const;

export interface Rank {
  /** The threshold. A rank at 5 begins at 5 points and runs upward, and one at −5 begins there and runs downward. */
  at: number;
  name?: string | undefined;
  /** The attitude that comes with the rank. Without one, it has that of the next rank toward zero. */
  attitude?: Degree | undefined;
  /** What the rank earns, and whether the GM has revealed that to the players. */
  earns?: string | undefined;
  revealed?: true | undefined;
  /** The smallest gain and the smallest loss that count at this rank. Without them, any does. */
  leastGain?: Size | undefined;
  leastLoss?: Size | undefined;
}

export interface Track {
  /** What its points are called, such as "Renown". */
  name: string;
  /** The party has one pool of points. Otherwise each character has their own. */
  pool: boolean;
  floor: number;
  /** Null if there is none. */
  ceiling: number | null;
  /** The lowest threshold comes first. */
  ranks: Rank[];
  shown: (typeof SHOWN_STANDINGS)[number];
  /** The id of the preset that this is a copy of. */
  preset?: string | undefined;
}

/** Points that are given or, if they are negative, taken. */
export interface Award {
  points: number;
  /** They are for a deed of that size, which does not count at every rank. Otherwise they always count. */
  sized?: true | undefined;
}

/** Gives the size of a deed that is worth some points, either way: 1 is minor, 2 to 4 moderate, and 5 or more major. */
export const sizeOf = (points: number): Size =>
  SIZES.findLast((size) => Math.abs(points) >= POINTS_FOR_SIZE[size]) ?? "minor";

/** Tells whether the size of a deed decides, at any of a track's ranks, whether it counts. */
export const isSized = ({ ranks }: Pick<Track, "ranks">): boolean =>
  ranks.some(({ leastGain, leastLoss }) => leastGain ?? leastLoss);

/** Gives the least that a deed can be worth on a track: one point up, for a `way` of 1, or one down. */
export const smallestAward = (track: Track, way: number): Award => ({
  points: way,
  ...(isSized(track) && { sized: true }),
});

export const withinTrack = ({ floor, ceiling }: Track, points: number): number =>
  Math.max(floor, Math.min(ceiling ?? Infinity, points));

/** Lists the ranks that are passed on the way from zero to some points, in that order. */
export function ranksReached({ ranks }: Track, points: number): Rank[] {
  if (points < 0) return ranks.filter(({ at }) => at <= 0 && at >= points).reverse();
  return ranks.filter(({ at }) => at >= 0 && at <= points);
}

/** Finds the rank that some points have. Below the first there is none. */
export const rankAt = (track: Track, points: number): Rank | undefined => ranksReached(track, points).at(-1);

/** Gives a rank's name or, if it has none, its number. They count outward from zero: 1, 2, 3 and −1, −2, −3. */
export function nameOrNumberOf(track: Track, { at, name }: Rank): string | number {
  const place = ranksReached(track, at).filter((rank) => rank.at !== 0).length;
  return name ?? (at < 0 ? -place : place);
}

/** Gives the attitude that goes with some points. It is Neutral until a rank says otherwise. */
export const attitudeAt = (track: Track, points: number): Degree =>
  ranksReached(track, points).findLast(({ attitude }) => attitude)?.attitude ?? "neutral";

/** Tells whether an award counts for someone who has `from` points. */
function counts(track: Track, from: number, { points, sized }: Award): boolean {
  const rank = rankAt(track, from);
  const least = (points > 0 ? rank?.leastGain : rank?.leastLoss) ?? "minor";
  return !sized || points === 0 || Math.abs(points) >= POINTS_FOR_SIZE[least];
}

/** What an award does to one character's points, or to the party's. */
export interface PointsMove {
  from: number;
  to: number;
  /** False if the deed was too small for the rank. */
  counted: boolean;
  /** The attitude of the rank that it ends on, if that differs from the attitude of the one that it left. */
  attitude: Degree | null;
}

/**
 * Works out what an award does to someone who has some points.
 *
 * @throws {Refusal} If the award, or the total on a track without a ceiling, is beyond the limit.
 */
export function movePoints(track: Track, stored: number, award: Award): PointsMove {
  requireInRange("points", award.points);
  const from = withinTrack(track, stored);
  const counted = counts(track, from, award);
  const to = counted ? requireInRange("total", withinTrack(track, from + award.points)) : from;
  const attitude = attitudeAt(track, to);
  return { from, to, counted, attitude: attitude === attitudeAt(track, from) ? null : attitude };
}
