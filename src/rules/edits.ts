import { type Degree, rank, step } from "./degrees.ts";
import type { Edit } from "./draft.ts";
import { currentDegree, dayOf, marksInWindow } from "./standing.ts";
import type { Attitude, Moment } from "./state.ts";

export const setPermanent =
  (permanent: Degree | null): Edit =>
  (attitude) => ({ ...attitude, permanent, temporary: null, marks: [] });

/** A temporary degree below the current one clears the marks. */
export const setTemporary =
  (degree: Degree, now: number): Edit =>
  (attitude, base) => ({
    ...attitude,
    temporary: attitude.temporary?.degree === degree ? attitude.temporary : { degree, since: now },
    marks: rank(degree) < rank(currentDegree(attitude, base)) ? [] : attitude.marks,
  });

export const backfire =
  (now: number): Edit =>
  (attitude, base) => ({ ...setTemporary(step(currentDegree(attitude, base), -1), now)(attitude, base), marks: [] });

export const dismissLie =
  (id: string): Edit =>
  (attitude) => ({ ...attitude, lies: attitude.lies.filter((lie) => lie.id !== id) });

export const revealLie =
  (id: string): Edit =>
  (attitude, base) =>
    setPermanent(step(attitude.permanent ?? base, -1))(dismissLie(id)(attitude, base), base);

/** Marks outside the window are kept a while, so that a clock moved by mistake and moved back loses none. */
export function markDay(attitude: Attitude, moment: Moment, day = dayOf(moment)): Attitude {
  if (attitude.marks.includes(day)) return attitude;
  return { ...attitude, marks: [...attitude.marks, day].slice(-2 * moment.rules.dayWindow) };
}

export const winOver =
  (moment: Moment): Edit =>
  (attitude, base) =>
    marksInWindow(attitude.marks, moment).length < moment.rules.daysNeeded
      ? attitude
      : { ...attitude, permanent: step(attitude.permanent ?? base, 1), marks: [] };
