// The small edits to one attitude from which commands and checks are built. None modifies the attitude that it is
// given.
import { type Degree, rank, readAs, stepOn } from "../basics/degrees.ts";
import { ruleSetIn } from "../sets/in-use.ts";
import type { AttitudeEdit } from "./draft.ts";
import { currentDegree, dayOf, goodDaysInWindow } from "./standing.ts";
import type { Attitude, RulesContext } from "./state.ts";

/**
 * Sets the permanent degree, ends the temporary one and clears the good days. With null, it follows the default again.
 */
export const setPermanent =
  (permanent: Degree | null): AttitudeEdit =>
  (attitude) => ({ ...attitude, permanent, temporary: null, marks: [] });

/** How long a temporary degree lasts at least: some seconds, or whatever is left of the duration that is running. */
export type Duration = number | "running";

/**
 * Sets the temporary degree, for at least a duration if one is given. Without one, any earlier duration is forgotten. A
 * degree below the current one clears the good days.
 */
export const setTemporary =
  (degree: Degree, now: number, seconds?: Duration): AttitudeEdit =>
  (attitude, inherited) => {
    const since = attitude.temporary?.degree === degree ? attitude.temporary.since : now;
    const lasts = seconds === "running" ? attitude.temporary?.lasts : now + (seconds ?? 0);
    return {
      ...attitude,
      temporary: { degree, since, ...(lasts !== undefined && lasts > now && { lasts }) },
      marks: rank(degree) < rank(currentDegree(attitude, inherited)) ? [] : attitude.marks,
    };
  };

/**
 * Picks the degree to store for a step of the rule set: one of `stored` that already reads as that step, or else the
 * step itself. So choosing Indifferent in D&D for an NPC who is stored as Positive leaves them Positive.
 */
export const keepEquivalentDegree = (step: Degree, stored: readonly Degree[], context: RulesContext): Degree =>
  stored.find((degree) => readAs(ruleSetIn(context).scale, degree) === step) ?? step;

/** Sets the permanent degree to a step of the rule set, keeping a stored degree that already reads as that step. */
export const setPermanentToStep =
  (step: Degree, context: RulesContext): AttitudeEdit =>
  (attitude, inherited) =>
    setPermanent(keepEquivalentDegree(step, [attitude.permanent ?? inherited], context))(attitude, inherited);

/**
 * Sets the temporary degree to a step of the rule set. If that is the permanent degree's step, the temporary one ends.
 */
export const setTemporaryToStep =
  (step: Degree, context: RulesContext, seconds?: Duration): AttitudeEdit =>
  (attitude, inherited) => {
    const to = keepEquivalentDegree(
      step,
      [currentDegree(attitude, inherited), attitude.permanent ?? inherited],
      context,
    );
    return setTemporary(to, context.now, seconds)(attitude, inherited);
  };

/** Moves the temporary degree by some steps from the degree in force. */
export const stepTemporary =
  (steps: number, context: RulesContext): AttitudeEdit =>
  (attitude, inherited) =>
    setTemporaryToStep(stepOn(ruleSetIn(context).scale, currentDegree(attitude, inherited), steps), context)(
      attitude,
      inherited,
    );

/** Moves the permanent degree by some steps. If it does not move, it still becomes the relation's own. */
export const stepPermanent =
  (steps: number, context: RulesContext): AttitudeEdit =>
  (attitude, inherited) => {
    const from = attitude.permanent ?? inherited;
    const to = stepOn(ruleSetIn(context).scale, from, steps);
    return to === from ? { ...attitude, permanent: from } : setPermanent(to)(attitude, inherited);
  };

/** Moves the temporary degree one step down, and clears the good days. */
export const backfire =
  (context: RulesContext): AttitudeEdit =>
  (attitude, inherited) => ({ ...stepTemporary(-1, context)(attitude, inherited), marks: [] });

/** Lowers the permanent degree to this one, unless it is already as low. Either way, the temporary degree ends. */
export const fallTo =
  (degree: Degree, context: RulesContext): AttitudeEdit =>
  (attitude, inherited) => {
    const { scale } = ruleSetIn(context);
    const step = readAs(scale, degree);
    const falls = rank(step) < rank(readAs(scale, attitude.permanent ?? inherited));
    return setPermanent(falls ? step : attitude.permanent)(attitude, inherited);
  };

/** Moves the permanent degree to a rank's, but only up for a gain of points, and only down for a loss. */
export const takeRank =
  (degree: Degree, isGain: boolean, context: RulesContext): AttitudeEdit =>
  (attitude, inherited) => {
    const { scale } = ruleSetIn(context);
    const distance = rank(readAs(scale, degree)) - rank(readAs(scale, attitude.permanent ?? inherited));
    const moves = isGain ? distance > 0 : distance < 0;
    return moves ? setPermanent(readAs(scale, degree))(attitude, inherited) : attitude;
  };

export const dismissLie =
  (id: string): AttitudeEdit =>
  (attitude) => ({ ...attitude, lies: attitude.lies.filter((lie) => lie.id !== id) });

/** Closes a lie, and lowers the permanent degree by one step. */
export const revealLie =
  (id: string, context: RulesContext): AttitudeEdit =>
  (attitude, inherited) => {
    const lowered = stepOn(ruleSetIn(context).scale, attitude.permanent ?? inherited, -1);
    const withoutLie = dismissLie(id)(attitude, inherited);
    return setPermanent(lowered)(withoutLie, inherited);
  };

/**
 * Costs a character what a revealed lie does, for an alias that has been seen through. The permanent degree falls one
 * step from `towardAlias`, if that is given and is worse, and otherwise from where it stands.
 */
export const seeThrough =
  (towardAlias: Degree | null, context: RulesContext): AttitudeEdit =>
  (attitude, inherited) => {
    const own = attitude.permanent ?? inherited;
    const from = towardAlias && rank(towardAlias) < rank(own) ? towardAlias : own;
    return setPermanent(stepOn(ruleSetIn(context).scale, from, -1))(attitude, inherited);
  };

/** Marks a good day. Days outside the window are kept a while, so that a clock moved by mistake and back loses none. */
export function markGoodDay(attitude: Attitude, context: RulesContext, day = dayOf(context)): Attitude {
  if (attitude.marks.includes(day)) return attitude;
  return { ...attitude, marks: [...attitude.marks, day].slice(-2 * context.rules.dayWindow) };
}

/** Raises the permanent degree by one step and clears the good days, if there are enough of them. */
export const winOver =
  (context: RulesContext): AttitudeEdit =>
  (attitude, inherited) =>
    goodDaysInWindow(attitude.marks, context).length < context.rules.daysNeeded
      ? attitude
      : { ...attitude, permanent: stepOn(ruleSetIn(context).scale, attitude.permanent ?? inherited, 1), marks: [] };
