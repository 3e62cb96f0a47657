// Takes back what is left of a check that Undo cannot reach, because the relation has been changed since. A reroll or a
// corrected grade does this to the first result, so that only the new one counts and the later changes stay.
import { dequal } from "dequal";
import type { Degree } from "../basics/degrees.ts";
import type { CheckEffect } from "../basics/grades.ts";
import type { AttitudeEdit, StateDraft } from "./draft.ts";
import { dismissLie, stepTemporary } from "./edits.ts";
import { currentDegree, dayOf } from "./standing.ts";
import type { Attitude, RulesContext } from "./state.ts";

/** What an earlier check did to one relation. */
export interface EarlierCheck {
  id: string;
  subject: string;
  before: Attitude;
  after: Attitude;
  /**
   * The steps by which it moved the temporary degree, if only other checks have moved that since, and the degree that
   * the last of them left. While the NPC is at that degree, the steps are still part of it.
   */
  carried?: { steps: number; to: Degree } | undefined;
  /** The other checks since then that still count. What one of them has earned too, such as a good day, stays. */
  others: { time: number; effects: readonly CheckEffect[] }[];
}

/** The fields in which each of these effects is stored. */
const GRUDGE_FIELDS = { resentful: ["resentful", "resents"], wary: ["wary"], barred: ["barred"] } as const;

/** Puts back each of some fields that still has the value which the check gave it. */
const restore =
  ({ before, after }: EarlierCheck, fields: readonly (keyof Attitude)[]): AttitudeEdit =>
  (attitude) => {
    const untouched = fields.filter(
      (field) => !dequal(before[field], after[field]) && dequal(attitude[field], after[field]),
    );
    return { ...attitude, ...Object.fromEntries(untouched.map((field) => [field, before[field]])) };
  };

function restoreGrudges(check: EarlierCheck): AttitudeEdit {
  const repeated = new Set<string>(check.others.flatMap(({ effects }) => effects));
  const fields = Object.entries(GRUDGE_FIELDS).flatMap(([effect, stored]) => (repeated.has(effect) ? [] : stored));
  return restore(check, fields);
}

const restoreTemporary =
  (check: EarlierCheck, context: RulesContext): AttitudeEdit =>
  (attitude, inherited) => {
    const { after, carried } = check;
    if (attitude.temporary && dequal(attitude.temporary, after.temporary))
      return restore(check, ["temporary"])(attitude, inherited);
    if (!carried?.steps || carried.to !== currentDegree(attitude, inherited)) return attitude;
    // This is no fall from favour, so it costs no good days.
    return { ...stepTemporary(-carried.steps, context)(attitude, inherited), marks: attitude.marks };
  };

/** Takes away the check's good day. It gives back those that the check cleared, unless the permanent degree has moved. */
const restoreGoodDays =
  ({ before, after, others }: EarlierCheck, context: RulesContext): AttitudeEdit =>
  (attitude) => {
    const earned = others
      .filter(({ effects }) => effects.includes("marked"))
      .map(({ time }) => dayOf({ ...context, now: time }));
    const added = after.marks.filter((day) => !before.marks.includes(day) && !earned.includes(day));
    const cleared = before.marks.filter((day) => !after.marks.includes(day) && attitude.permanent === before.permanent);
    return { ...attitude, marks: [...new Set([...cleared, ...attitude.marks.filter((day) => !added.includes(day))])] };
  };

export function takeBack(draft: StateDraft, check: EarlierCheck): void {
  const { context } = draft;
  const { id, subject } = check;
  const edits = [
    restoreTemporary(check, context),
    restoreGoodDays(check, context),
    restoreGrudges(check),
    dismissLie(id),
  ];

  draft.change(subject, "takenBackForGood", restore(check, ["permanent"]));
  draft.change(subject, "takenBack", (attitude, inherited) =>
    edits.reduce((edited, edit) => edit(edited, inherited), attitude),
  );
}
