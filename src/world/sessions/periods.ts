// Sorts changes into the sessions in which they were made, and the breaks between those.
import { groupBy } from "../../host/lists.ts";
import { realTimeOf } from "./logs.ts";
import { allSessions, isInSession, type Session } from "./sessions.ts";

/** A session or, if that is null, the time outside any: the break after `earlier`, or all before the first. */
export interface Period {
  session: Session | null;
  /** The session before it. */
  earlier: Session | null;
}

/** Finds the first of some sessions, newest first, that began no later than a real time. Past the end if none did. */
function indexAt(sessions: readonly Session[], realTime: number): number {
  let low = 0;
  let high = sessions.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sessions[middle] as Session).start <= realTime) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Groups changes by period, the newest period first. Within one, they keep their order. */
export function byPeriod<Change extends { timestamp: number }>(changes: readonly Change[]): [Period, Change[]][] {
  const sessions = allSessions();
  const isIn = (index: number, change: Change): boolean => {
    const session = sessions[index];
    return session !== undefined && isInSession(session, change);
  };
  // A session's place is its index, and a break's lies halfway between those of its two sessions.
  function placeOf(change: Change): number {
    const index = indexAt(sessions, realTimeOf(change));
    if (isIn(index, change)) return index;
    return isIn(index - 1, change) ? index - 1 : index - 0.5;
  }
  return [...groupBy(changes, placeOf)]
    .sort(([a], [b]) => a - b)
    .map(([place, group]) => [
      { session: sessions[place] ?? null, earlier: sessions[Math.floor(place) + 1] ?? null },
      group,
    ]);
}
