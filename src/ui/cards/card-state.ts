// What this user has done on a card and not stored. Foundry throws a message's element away whenever it is updated.
import { t } from "../../host/text.ts";
import { type Message, type Request, trustedRequest } from "../../world/checks/card.ts";
import { Memory } from "../view/control.ts";

/** A card about many lists this many until it is opened. */
const FIRST_ROWS = 5;

export class CardState {
  readonly memory = new Memory();
  /** The GM's changes to a check's request. They are written on the card when it is applied. */
  edits: Partial<Request> = {};
  opened = false;

  /** The rows to draw, and the text of the button for the rest. */
  firstOf<Row>(rows: readonly Row[]): { rows: Row[]; more: string | null } {
    const count = this.opened ? 0 : rows.length - FIRST_ROWS;
    return count > 0
      ? { rows: rows.slice(0, FIRST_ROWS), more: t("common.more", { count }) }
      : { rows: [...rows], more: null };
  }
}

const states = new WeakMap<Message, CardState>();

export function stateOf(message: Message): CardState {
  const state = states.get(message) ?? new CardState();
  states.set(message, state);
  return state;
}

/** A card's request as Apply would take it, from the card or from the editor. */
export const requestAsEdited = (message: Message, stored: Request): Request => ({
  ...trustedRequest(message, stored),
  ...stateOf(message).edits,
});
