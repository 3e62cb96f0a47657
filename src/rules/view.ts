import type { Check } from "./check.ts";
import type { Degree } from "./degrees.ts";
import type { ChangeEvent } from "./draft.ts";
import type { Outcome } from "./resolve.ts";
import { type Standing, standing } from "./standing.ts";
import { type Holder, type Moment, NO_ATTITUDE, type Shown } from "./state.ts";

export const PLAYERS_SEE = ["dice", "result", "degree"] as const;
export type PlayersSee = (typeof PLAYERS_SEE)[number];

export interface Viewer {
  gm: boolean;
  ownsSubject: boolean;
}

/** What one user may know of one relation. */
export interface Clearance {
  everything: boolean;
  /** Whether a check succeeded. */
  result: boolean;
  degree: Shown;
}

/** The one decision about who sees what. Everything below only applies it. */
export function clearance(viewer: Viewer, shown: Shown | null, playersSee: PlayersSee): Clearance {
  if (viewer.gm) return { everything: true, result: true, degree: "truth" };
  const degree = viewer.ownsSubject ? (shown ?? (playersSee === "degree" ? "truth" : "hidden")) : "hidden";
  return { everything: false, result: playersSee !== "dice", degree };
}

export function viewDegree(truth: Degree, { degree }: Clearance): Degree | null {
  if (degree === "hidden") return null;
  return degree === "truth" ? truth : degree;
}

/** A player gets the degree and nothing else, so that a true one and a false one look alike. */
export function viewStanding(standing: Standing, allowed: Clearance): Standing | null {
  if (allowed.everything) return standing;
  const degree = viewDegree(standing.degree, allowed);
  const blank = { temporary: null, revertsAt: null, days: 0, lies: 0, resentful: false, chemistry: null };
  return degree && { degree, permanent: degree, ...blank };
}

export type SeenEvent = Pick<ChangeEvent, "subject" | "from" | "to"> & Partial<ChangeEvent>;

/** A player hears of a change only when the degree that they are shown moves, and never why. */
export function viewEvent(event: ChangeEvent, allowed: Clearance): SeenEvent | null {
  if (allowed.everything) return event;
  const { subject, from, to } = event;
  return allowed.degree === "truth" && from !== to ? { subject, from, to } : null;
}

/** What a player's card says. `shown` is the degree that the subject's owners were shown when it was applied. */
export function viewOutcome(
  { success }: Outcome,
  shown: Degree | undefined,
  allowed: Clearance,
): { success: boolean | null; to: Degree | null } {
  return { success: allowed.result ? success : null, to: (allowed.degree !== "hidden" && shown) || null };
}

/** The NPC as a user knows it, for working out a check's odds. Null if they would rest on anything hidden. */
export function viewHolder(
  holder: Holder,
  check: Check,
  allowedOn: (subject: string) => Clearance,
  moment: Moment,
): Holder | null {
  if (allowedOn(check.roller).everything) return holder;
  if (check.trust || check.base != null) return null;
  const relations: Holder["relations"] = {};
  for (const subject of [check.roller, check.about ?? check.roller]) {
    const permanent = viewDegree(standing(holder, subject, moment).degree, allowedOn(subject));
    if (!permanent) return null;
    relations[subject] = { ...NO_ATTITUDE, permanent };
  }
  return { ...holder, relations };
}
