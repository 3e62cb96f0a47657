import { appraise, type Check, type Dice, failsOnOne, type FavourSources, thirdParty } from "./check.ts";
import { type Degree, step } from "./degrees.ts";
import type { Draft, Edit } from "./draft.ts";
import { markDay, setTemporary, winOver } from "./edits.ts";
import { standing } from "./standing.ts";

export const EFFECTS = ["one", "mayFailOutright", "failedOutright", "marked", "wonOver", "lie", "resentful"] as const;
export type Effect = (typeof EFFECTS)[number];

export interface Outcome {
  success: boolean;
  /** The dice's total, with the trust modifier. */
  total: number;
  trust: number;
  tn: number;
  /** The favour and slight that were due, and their net figure. */
  sources: FavourSources;
  favour: number;
  /** The degree in force of the relation aimed at, before and after. */
  from: Degree;
  to: Degree;
  effects: Effect[];
  /** Whether there is anything to undo. */
  changed: boolean;
}

/** Works out a rolled check, and makes its changes in the draft. */
export function resolveCheck(draft: Draft, check: Check, dice: Dice, failOutright = false): Outcome {
  const { context } = draft;
  const { roller, skill, goal } = check;
  const { subject, degree, tn, sources, favour, trust, mayFailOutright } = appraise(draft.holder, check, context);
  const about = thirdParty(check);
  const total = dice.total + trust;
  const one = failsOnOne(check) && dice.kept.includes(1);
  const success = total >= tn && !one && !failOutright;

  const moves = success && goal !== "other";
  const threat = skill === "intimidation";
  const marked = moves && goal === "improve" && !threat && context.rules.winOver;
  const lie = skill === "deception" && goal !== "other";
  const resentful = success && threat;
  const cowed = threat && goal === "improve" && !about && !context.rules.intimidationOneStep;

  const move: Edit = (attitude, base) => {
    if (!moves) return attitude;
    const to = cowed ? "helpful" : step(degree, goal === "improve" ? 1 : -1);
    const moved = setTemporary(to, context.now)(attitude, base);
    return marked ? markDay(moved, context) : moved;
  };
  const remember: Edit = (attitude) => ({
    ...attitude,
    resentful: attitude.resentful || resentful,
    lies: lie ? [...attitude.lies, { id: context.id, time: context.now, about }] : attitude.lies,
  });

  draft.interact(roller);
  if (about) {
    draft.interact(about);
    draft.change(about, skill, move);
    draft.change(roller, skill, remember);
  } else {
    draft.change(roller, skill, (attitude, base) => remember(move(attitude, base), base));
  }
  if (marked) draft.change(subject, "wonOver", winOver(context));

  const happened: Record<Effect, boolean> = {
    one,
    mayFailOutright: mayFailOutright && success,
    failedOutright: failOutright,
    marked,
    wonOver: draft.events.at(-1)?.cause === "wonOver",
    lie,
    resentful,
  };
  const effects = EFFECTS.filter((effect) => happened[effect]);
  const changed = draft.events.length > 0;
  const to = standing(draft.holder, subject, context).degree;
  return { success, total, trust, tn, sources, favour, from: degree, to, effects, changed };
}
