// What an open editor remembers between draws.
import type { AffinityDocument } from "../../store/flags/documents.ts";
import {
  defaultPlace,
  relationsPlace,
  type UndoPlace,
  type UndoTarget,
  undoTargetIn,
} from "../../store/undo/targets.ts";
import { DEFAULT, subjectsOf, type Toward } from "../../world/attitudes/toward.ts";
import type { Span } from "../../world/clock/calendar.ts";
import { Pager } from "../view/pager.ts";

/** A line of text with an optional button, which the code that opens the editor can add to it. */
export interface ExtraFollowUp {
  text: string;
  button: string | null;
  run(): Promise<unknown>;
}

export interface EditorState {
  /** An NPC or a faction. */
  npc: AffinityDocument;
  toward: Toward;
  /** Whether a click sets the temporary degree. */
  temporary: boolean;
  /** The least time that a temporary degree is to last, or "" for the usual lapse. */
  span: Span | "";
  /** Whether a change to a tie is also made from its other end. */
  bothWays: boolean;
  /** Whether the editor lists subjects to choose from. It does when it opens from a token, which names no subject. */
  choosesSubject: boolean;
  /** The id of the latest change that was made in this editor. */
  lastChangeId: string | null;
  /** The text in the "because…" field. */
  reason: string;
  liesPager: Pager;
  /** Gives one more follow-up for the latest change. It comes from the code that opened the editor. */
  extra?: ((latest: UndoTarget | null) => ExtraFollowUp | null) | undefined;
}

/** Gives what the editor shows, which is all that its Undo and Redo buttons reach. */
export const placeOf = ({ npc, toward }: EditorState): UndoPlace =>
  toward === DEFAULT ? defaultPlace(npc) : relationsPlace(npc, subjectsOf(toward));

/** Finds the latest change to what the editor shows, which is the one that its Undo button points at. */
export const latestChangeIn = (state: EditorState): UndoTarget | null => undoTargetIn(placeOf(state));
