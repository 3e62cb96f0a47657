// What an attempt on a guest does, and how a guest's influence points add up.
import type { Grade } from "../basics/grades.ts";
import { RANGES } from "../basics/limits.ts";

/** The points that each grade of an attempt to influence is worth. */
export const INFLUENCE_POINTS: Record<Grade, number> = {
  criticalSuccess: 2,
  success: 1,
  failure: 0,
  criticalFailure: -1,
};

/** How many facts each grade of an attempt to discover gives, and whether they are false. */
export const DISCOVERIES: Record<Grade, { count: number; isFalse: boolean }> = {
  criticalSuccess: { count: 2, isFalse: false },
  success: { count: 1, isFalse: false },
  failure: { count: 0, isFalse: false },
  criticalFailure: { count: 1, isFalse: true },
};

/** One thing that moved a guest's points: some points, or with `restarts` a return to 0. */
export interface PointsEvent {
  points: number;
  restarts?: true | undefined;
}

/**
 * Gives the total after each event, in order. It never falls below 0. The total is not stored, so any one attempt can be
 * undone or rolled again, and the rest still add up.
 */
export function runningTotals(events: readonly PointsEvent[]): number[] {
  let total = 0;
  return events.map(({ points, restarts }) => {
    total = restarts ? 0 : Math.max(0, Math.min(RANGES.total[1], total + points));
    return total;
  });
}
