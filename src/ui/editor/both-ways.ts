// The editor's Both ways box. While it is ticked, the editor stands for both ends of a tie: ticking it gives the other
// end what this one has, and later changes, reasons, Undo and Redo reach both.
import { t } from "../../host/text.ts";
import type { AffinityState } from "../../rules/engine/state.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { relationsPlace, undoAt, type UndoPlace, type UndoTarget, undoTargetIn } from "../../store/undo/targets.ts";
import { mirrorRelation, otherEnd } from "../../world/attitudes/ties.ts";
import { type AttitudeSummary, summariseRelation } from "../../world/summaries/attitude-summary.ts";
import { nameOf } from "../../world/visibility/names.ts";
import type { ViewAction } from "../view/control.ts";
import { type EditorState, inTurn, latestChangeIn } from "./state.ts";

export interface TieModel {
  label: string | undefined;
  bothWays: boolean;
  /** How the other end feels. It is null if that cannot be read. */
  inReturn: (Pick<AttitudeSummary, "degree" | "temporary"> & { text: string }) | null;
}

export function tieModel({ npc, toward, bothWays }: EditorState, { key, relations }: AffinityState): TieModel | null {
  const other = otherEnd(npc, toward);
  if (!other) return null;
  const summary = unlessUnreadable(() => summariseRelation(loadState(other, key), key));
  const inReturn = summary ? { ...summary, text: t("editor.inReturn", { name: nameOf(other) }) } : null;
  return { label: relations[toward]?.label, bothWays, inReturn };
}

function otherPlace({ npc, toward }: EditorState): UndoPlace | null {
  const other = otherEnd(npc, toward);
  return other && relationsPlace(other, [keyOf(npc)]);
}

/** Finds what a change did at the other end, if Both ways is ticked and `find` points at that there. */
export function counterpartOf(state: EditorState, id: string, find = undoTargetIn): UndoTarget | null {
  const place = state.bothWays && otherPlace(state);
  const target = place && find(place);
  return target && (target.entry.id === id || target.entry.parent === id) ? target : null;
}

/** Gives the other end what this one has, as a change that belongs to this end's latest. */
export async function mirror(state: EditorState): Promise<void> {
  const latest = latestChangeIn(state);
  const change = await mirrorRelation(state.npc, state.toward, { reason: latest?.reason, parent: latest?.entry.id });
  if (change?.changed) state.made.set(change.id, keyOf(state.npc));
}

/** Takes back what ticking the box did, unless the other end has been changed since. */
async function unmirror(state: EditorState): Promise<void> {
  const place = otherPlace(state);
  const latest = place && undoTargetIn(place);
  if (latest && state.made.get(latest.entry.id) === keyOf(state.npc)) await undoAt(latest);
}

export const bothWaysAction =
  (state: EditorState): ViewAction =>
  async ({ checked }) => {
    state.bothWays = checked;
    try {
      await inTurn(state, () => (checked ? mirror(state) : unmirror(state)));
    } catch (error) {
      state.bothWays = false;
      throw error;
    }
  };
