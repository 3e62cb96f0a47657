// The editor's Undo and Redo buttons. They wait for what was done before them, and reach both ends of a tie while Both
// ways is ticked.
import { Log } from "../../store/log/log.ts";
import { redoAt, redoTargetIn, undoAt } from "../../store/undo/targets.ts";
import type { RedoResult, UndoResult } from "../../store/undo/undo.ts";
import { redoIn, undoIn } from "../changes/ask-undo.ts";
import { counterpartOf } from "./both-ways.ts";
import { type EditorState, latestChangeIn, pendingWrites, placeOf, wasMadeHere } from "./state.ts";

/**
 * Undoes the change that the button shows, unless the GM has made a later one here that it has yet to show. A label
 * that is still in its field is such a change, since the click on Undo saves it.
 */
export async function undoInEditor(
  state: EditorState,
  shownId: string,
  makeRoom: () => void,
): Promise<UndoResult | null> {
  await pendingWrites(state);
  const latest = latestChangeIn(state);
  const isLater =
    latest && wasMadeHere(state, latest) && latest.entry.timestamp > new Log(state.npc).timestampOf(shownId);
  const id = isLater ? latest.entry.id : shownId;
  const counterpart = counterpartOf(state, id);
  const result = await undoIn(placeOf(state), id, makeRoom);
  if (result && counterpart) await undoAt(counterpart);
  return result;
}

export async function redoInEditor(state: EditorState, id: string): Promise<RedoResult | null> {
  await pendingWrites(state);
  const counterpart = counterpartOf(state, id, redoTargetIn);
  const result = await redoIn(placeOf(state), id);
  if (result && counterpart) await redoAt(counterpart);
  return result;
}
