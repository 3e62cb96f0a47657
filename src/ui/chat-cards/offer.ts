// Something that a GM's card offers to do with one click, in a row that then holds its Undo.
import { standsOnAny } from "../../store/undo/status.ts";
import { wholeChange } from "../changes/ask-undo.ts";

/** The model of chat-cards/offer.hbs. */
export interface OfferModel {
  /** What the GM should know before the click. */
  text: string;
  action: string;
  button: string;
  hint: string;
  /** Set once the offer has been taken. Its button then stays in its place, and is off. */
  undo: { action: string; label: string } | null;
}

/** Tells whether the change with this id is in force. */
export function stands(id: string): boolean {
  const change = wholeChange(id);
  return change !== null && standsOnAny(id, change.docs);
}
