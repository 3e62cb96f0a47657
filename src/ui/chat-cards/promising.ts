// Makes a promise from a GM's card, which then lists it with its Undo and Redo.
import { t } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import type { CheckRequest, Message } from "../../world/chat/card-data.ts";
import { aliasOnCard } from "../../world/checks/roller-alias.ts";
import { allPromises } from "../../world/promises/promises.ts";
import { askAndUndo, redoWithProgress, wholeChange } from "../changes/ask-undo.ts";
import { redoModel, type UndoModel, undoModel } from "../changes/undo.ts";
import { openPromiseDialog } from "../promises/dialog.ts";
import type { Control, ViewAction } from "../view/control.ts";
import { redrawViews } from "../view/view.ts";
import { cardStateOf } from "./card-state.ts";

/** A row of chat-cards/promised.hbs. */
export interface PromisedModel {
  id: string;
  text: string;
  undo: UndoModel | null;
  redo: UndoModel | null;
}

/** Lists the promises that this user has made from a card. The id of each is that of the change which made it. */
export const promisedModel = (message: Message): PromisedModel[] =>
  cardStateOf(message).promised.map((id) => {
    const promise = allPromises().find((each) => each.id === id);
    const change = wholeChange(id);
    return {
      id,
      text: promise ? t("card.promised", { text: promise.text }) : t("card.promiseUndone"),
      undo: promise ? undoModel(change, null) : null,
      redo: redoModel(change),
    };
  });

/** Returns the actions for promises. `sidesOf` gives the NPC whom a button stands beside, and the card's roll. */
export const promiseActions = (
  message: Message,
  sidesOf: (control: Control) => { holder: Person; roll: Pick<CheckRequest, "roller" | "alias"> },
): Record<string, ViewAction> => ({
  promise(control) {
    const { holder, roll } = sidesOf(control);
    return openPromiseDialog({
      holder,
      // The name that was given stands even if the NPC knows better, since players may be shown the promise.
      character: aliasOnCard(roll)?.key ?? roll.roller ?? undefined,
      onMade({ id }) {
        cardStateOf(message).promised.push(id);
        redrawViews(holder);
      },
    });
  },
  undoPromised: ({ value }) => askAndUndo(wholeChange(value)),
  redoPromised: ({ value }) => redoWithProgress(wholeChange(value)),
});
