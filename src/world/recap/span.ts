// Which part of the campaign a recap covers.
import type { Run } from "../sessions/runs.ts";
import { isInSession } from "../sessions/sessions.ts";

/** When something happened, by the world's clock and in real time. Either is null if it is not known. */
export interface Moment {
  time: number | null;
  timestamp: number | null;
}

/** Tells whether something is in a recap. */
export type RecapSpan = (moment: Moment) => boolean;

/**
 * Makes the span from a world time on. At many tables the clock stands still for a whole evening, so a recap from one
 * line of the chronicle gives its timestamp too, which orders it among those of the same world time.
 */
export const since =
  (start: { time: number; timestamp?: number }): RecapSpan =>
  ({ time, timestamp }) => {
    if (time !== start.time) return time !== null && time > start.time;
    return (timestamp ?? -Infinity) >= (start.timestamp ?? -Infinity);
  };

export const during =
  (session: Run): RecapSpan =>
  ({ timestamp }) =>
    timestamp !== null && isInSession(session, { timestamp });
