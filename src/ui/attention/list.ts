// What needs the GM's decision: changes that were cut short, and changes of theirs that another GM's overwrote.
import { withProgress } from "../../host/notify.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import { reportFailures } from "../../store/commit/bulk.ts";
import { finishChange } from "../../store/commit/finish.ts";
import { type Crossing, crossings } from "../../store/commit/crossings.ts";
import { undoChange } from "../../store/undo/undo.ts";
import { unfinishedChanges } from "../../store/undo/unfinished.ts";
import { causeText } from "../../world/history/change-text.ts";
import { askAndUndo, wholeChange } from "../changes/ask-undo.ts";
import type { Control, ViewAction } from "../view/control.ts";
import { redrawViews } from "../view/view.ts";

/** The model of attention/list.hbs. */
export interface AttentionModel {
  unfinished: { id: string; text: string; state: string }[];
  crossed: Pick<Crossing, "key" | "text" | "versions">[];
}

export const attentionModel = (): AttentionModel => ({
  unfinished: unfinishedChanges().map(({ id, cause, reason, ...state }) => ({
    id,
    text: [cause ? causeText({ cause, rules: ruleSet().id }) : t("attention.manyAtOnce"), reason]
      .filter(Boolean)
      .join(": "),
    state: t("attention.cutShort", state),
  })),
  crossed: crossings(),
});

const crossingAt = ({ value }: Control): Crossing | undefined => crossings().find(({ key }) => key === value);

export const attentionActions: Record<string, ViewAction> = {
  finishChange: ({ value }) =>
    withProgress(t("bulk.finish"), true, async (progress) => reportFailures(await finishChange(value, progress))),
  undoUnfinished({ value }) {
    const target = wholeChange(value);
    // Nothing of it may have been stored yet, apart from blank actors.
    return target ? askAndUndo(target) : undoChange(value);
  },
  makeAgain: (control) => crossingAt(control)?.makeAgain(),
  dismissCrossing(control) {
    crossingAt(control)?.dismiss();
    // The window and the chronicle both list it, and no document changes to tell the other.
    redrawViews(null);
  },
};
