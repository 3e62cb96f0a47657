import { type Degree, rank, step } from "./degrees.ts";
import { HISTORY_LENGTH } from "./limits.ts";
import { type Attitude, type Faction, type Holder, type Moment, NO_RELATION } from "./state.ts";
import type { Relation, Traits } from "./state.ts";

/** How an NPC stands toward one subject at one moment. */
export interface Standing {
  /** The degree in force: the temporary one while it lasts, else the permanent one. */
  degree: Degree;
  permanent: Degree;
  temporary: Degree | null;
  /** The world time at which the temporary degree lapses. Null without one, and while in conversation. */
  revertsAt: number | null;
  /** Marked days in the current window. */
  days: number;
  lies: number;
  resentful: boolean;
  chemistry: number | null;
}

export interface Followed {
  degree: Degree;
  source: "default" | "factionDegree" | "factionDefault" | "neutral";
}

/** The permanent degree of a relation that has none of its own. */
export function followed(traits: Traits, subject: string, factions: readonly Faction[]): Followed {
  if (traits.default) return { degree: traits.default, source: "default" };
  const faction = factions.find(({ id }) => id === traits.faction);
  const degree = faction?.degrees[subject];
  if (degree) return { degree, source: "factionDegree" };
  if (faction?.default) return { degree: faction.default, source: "factionDefault" };
  return { degree: "neutral", source: "neutral" };
}

export const dayOf = ({ now, dayLength, dayOffset = 0 }: Moment): number => Math.floor((now + dayOffset) / dayLength);

export function marksInWindow(marks: readonly number[], moment: Moment): number[] {
  const today = dayOf(moment);
  return marks.filter((day) => day <= today && day > today - moment.rules.dayWindow);
}

export const currentDegree = (attitude: Attitude, base: Degree): Degree =>
  attitude.temporary?.degree ?? attitude.permanent ?? base;

/** A conversation holds whatever was still running when it was marked, and whatever has started since. */
const isHeld = ({ until }: Attitude, talking: number | null): boolean =>
  until !== null && talking !== null && until > talking;

export const isRunning = (attitude: Attitude, talking: number | null, now: number): boolean =>
  attitude.until !== null && (now < attitude.until || isHeld(attitude, talking));

/** When a settled attitude's count runs out: never while a conversation holds it, and null if nothing is running. */
export const runsUntil = (attitude: Attitude, talking: number | null): number | null =>
  isHeld(attitude, talking) ? Infinity : attitude.until;

export function landResentment(attitude: Attitude, base: Degree): Attitude {
  if (!attitude.resentful) return attitude;
  const permanent = attitude.permanent ?? base;
  const drops = rank(permanent) > rank("hostile");
  return { ...attitude, resentful: false, marks: [], permanent: drops ? step(permanent, -1) : attitude.permanent };
}

/** Ends a temporary degree that equals the permanent one, and a count with nothing left to count for. */
export function tidy(attitude: Attitude, base: Degree): Attitude {
  const temporary = attitude.temporary?.degree === (attitude.permanent ?? base) ? null : attitude.temporary;
  return { ...attitude, temporary, until: temporary || attitude.resentful ? attitude.until : null };
}

/** The relation with all that time has done to it. Reading stores nothing; a command stores this first. */
export function settle(holder: Holder, subject: string, moment: Moment): Relation {
  const relation = holder.relations[subject] ?? NO_RELATION;
  const base = followed(holder.profile.traits, subject, moment.factions).degree;
  let { attitude, history } = relation;
  const { until, temporary, resentful, permanent } = attitude;

  if (until !== null && !isRunning(attitude, holder.talking, moment.now)) {
    attitude = landResentment({ ...attitude, temporary: null }, base);
    if (resentful) {
      // The line shares the latest change's id, so that undoing that change takes it along.
      const line = { id: relation.undo?.id ?? "", time: until, cause: "resentment" } as const;
      history = [...history, { ...line, from: permanent ?? base, to: attitude.permanent ?? base }];
    }
  } else if (temporary && moment.now < temporary.since) {
    attitude = { ...attitude, temporary: null };
  }
  return { attitude: tidy(attitude, base), history: history.slice(-HISTORY_LENGTH), undo: relation.undo };
}

export function standing(holder: Holder, subject: string, moment: Moment): Standing {
  const { attitude } = settle(holder, subject, moment);
  const base = followed(holder.profile.traits, subject, moment.factions).degree;
  return {
    degree: currentDegree(attitude, base),
    permanent: attitude.permanent ?? base,
    temporary: attitude.temporary?.degree ?? null,
    revertsAt: attitude.temporary && !isHeld(attitude, holder.talking) ? attitude.until : null,
    days: marksInWindow(attitude.marks, moment).length,
    lies: attitude.lies.length,
    resentful: attitude.resentful,
    chemistry: attitude.chemistry,
  };
}
