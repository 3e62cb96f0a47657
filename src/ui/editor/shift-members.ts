// The editor's follow-up for a faction. It says how many members do not follow the faction's degree, and has a button
// that shifts them too.
import { signed, t } from "../../host/text.ts";
import { reportFailures } from "../../store/commit/bulk.ts";
import { isActor } from "../../store/flags/documents.ts";
import { type MemberShift, memberShiftAfter } from "../../world/factions/shift-members.ts";
import { changesInARow, type EditorState } from "./state.ts";

export interface MembersFollowUp {
  text: string;
  button: string | null;
  run(): Promise<unknown>;
}

function followUpFor({ count, distances, isApplied, apply, undo }: MemberShift): MembersFollowUp {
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

/** Gives the follow-up, or null for an NPC and for a faction that all its members follow. */
export function membersFollowUp(state: EditorState): MembersFollowUp | null {
  const { npc, toward } = state;
  const shift = isActor(npc) ? null : memberShiftAfter(npc.id ?? "", toward, ...changesInARow(state));
  return shift && followUpFor(shift);
}
