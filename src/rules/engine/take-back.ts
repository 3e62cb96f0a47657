// Takes back what is left of a check that Undo cannot reach, because the relation has been changed since. A reroll does
// this to its first roll, so that only the reroll counts and the later changes stay.
import { dequal } from "dequal";
import type { Degree } from "../basics/degrees.ts";
import type { AttitudeEdit, StateDraft } from "./draft.ts";
import { dismissLie, stepTemporary } from "./edits.ts";
import { currentDegree } from "./standing.ts";
import type { Attitude } from "./state.ts";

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
}

/** Puts back each of some fields that still has the value which the check gave it. */
const restore =
  ({ before, after }: EarlierCheck, fields: readonly (keyof Attitude)[]): AttitudeEdit =>
  (attitude) => {
    const untouched = fields.filter(
      (field) => !dequal(before[field], after[field]) && dequal(attitude[field], after[field]),
    );
    return { ...attitude, ...Object.fromEntries(untouched.map((field) => [field, before[field]])) };
  };

export function takeBack(draft: StateDraft, check: EarlierCheck): void {
  const { id, subject, after, carried } = check;
  const restoreTemporary: AttitudeEdit = (attitude, inherited) => {
    if (attitude.temporary && dequal(attitude.temporary, after.temporary))
      return restore(check, ["temporary"])(attitude, inherited);
    const isCarried = carried?.steps && carried.to === currentDegree(attitude, inherited);
    return isCarried ? stepTemporary(-carried.steps, draft.context)(attitude, inherited) : attitude;
  };
  const edits = [restoreTemporary, restore(check, ["marks", "resentful", "resents", "wary", "barred"]), dismissLie(id)];

  draft.change(subject, "takenBackForGood", restore(check, ["permanent"]));
  draft.change(subject, "takenBack", (attitude, inherited) =>
    edits.reduce((edited, edit) => edit(edited, inherited), attitude),
  );
}
