// The editor's follow-up for a faction. It says how many members do not follow the faction's degree, and has a button
// that shifts them too.
import { signed, t } from "../../host/text.ts";
import { reportFailures } from "../../store/commit/bulk.ts";
import { type AffinityDocument, isActor } from "../../store/flags/documents.ts";
import type { UndoTarget } from "../../store/undo/targets.ts";
import type { Toward } from "../../world/attitudes/toward.ts";
import { type MemberShift, memberShiftAfter } from "../../world/factions/shift-members.ts";
import type { ExtraFollowUp } from "./state.ts";

function followUpFor({ count, distances, isApplied, apply, undo }: MemberShift): ExtraFollowUp {
  if (isApplied) return { text: t("factions.shifted"), button: t("factions.unshift"), run: undo };
  return {
    text: t("factions.apart", { count }),
    button: shiftLabel(distances),
    run: async () => reportFailures(await apply()),
  };
}

/** Words the button, given the distances that the faction has moved. It names the distance if there is only one. */
function shiftLabel([steps, another]: number[]): string | null {
  if (steps === undefined) return null;
  return another === undefined ? t("factions.shiftBy", { steps: signed(steps) }) : t("factions.shift");
}

/** Makes the editor's `extra` option for a document. For an NPC, it gives no follow-up. */
export const shiftMembersFollowUp =
  (doc: AffinityDocument, toward: Toward) =>
  (changes: UndoTarget[]): ExtraFollowUp | null => {
    const shift = isActor(doc) ? null : memberShiftAfter(doc.id ?? "", toward, ...changes);
    return shift && followUpFor(shift);
  };
