// Divides things that have a real time into runs, with a break of six hours between one and the next.
import { cached } from "../../host/caches.ts";
import { findWorldJournal } from "../../store/records/journals.ts";
import { keysOfKind, recordValue } from "../../store/values.ts";
import { realTimeOf } from "./logs.ts";
import { SESSION_MARKS, type SessionMark } from "./record-kinds.ts";

/** How long a break is, in milliseconds of real time. */
export const BREAK = 6 * 60 * 60 * 1000;

/** The real times of the first and the last thing in a run. */
export interface Run {
  start: number;
  end: number;
}

interface Dated {
  timestamp: number;
}

const allMarks = cached(["factions"], (): (SessionMark & { id: string })[] => {
  const journal = findWorldJournal();
  if (!journal) return [];
  return keysOfKind(journal, SESSION_MARKS).flatMap((id) => {
    const mark = recordValue(journal, SESSION_MARKS, id);
    return mark ? { ...mark, id } : [];
  });
});

/** Tells whether a real time is in a run, or less than a break away from it. */
export const isWithin = ({ start, end }: Run, realTime: number): boolean =>
  realTime > start - BREAK && realTime < end + BREAK;

/** Lists what the GM has said of a run. */
export const marksOn = (run: Run): (SessionMark & { id: string })[] =>
  allMarks().filter(({ start, end }) => start < run.end + BREAK && end > run.start - BREAK);

/** Tells whether a break lies between an earlier real time and a later one, which the GM has not joined up. */
const isBreakBetween = (earlier: number, later: number): boolean =>
  later - earlier >= BREAK && !allMarks().some((mark) => isWithin(mark, earlier) && isWithin(mark, later));

/** Finds the runs that some things make, newest first. */
export function runsOf(things: readonly Dated[]): Run[] {
  const runs: Run[] = [];
  for (const realTime of Float64Array.from(things, realTimeOf).sort().reverse()) {
    const run = runs.at(-1);
    if (run && !isBreakBetween(realTime, run.start)) run.start = realTime;
    else runs.push({ start: realTime, end: realTime });
  }
  return runs;
}

/** Some things that take work to read, with a real time that none of them is later than. */
export interface Source<Thing> {
  latest: number;
  read(): Thing[];
}

const FIRST_BATCH = 8;

/** Finds the last run, and the things in it. It reads the latest sources first, and stops once the rest are too old. */
export function lastRunIn<Thing extends Dated>(sources: readonly Source<Thing>[]): (Run & { things: Thing[] }) | null {
  const unread = sources.filter(({ latest }) => latest >= 0).sort((a, b) => b.latest - a.latest);
  let things: Thing[] = [];
  for (let batch = FIRST_BATCH; unread.length > 0; batch *= 2) {
    things = things.concat(unread.splice(0, batch).flatMap((source) => source.read()));
    const [run] = runsOf(things);
    if (run && (!unread[0] || isBreakBetween(unread[0].latest, run.start)))
      return { ...run, things: things.filter((thing) => realTimeOf(thing) >= run.start) };
  }
  return null;
}
