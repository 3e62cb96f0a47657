// The field that edits a change's reason, and the button that shares the reason with the party.
import type { AffinityDocument } from "../../store/flags/documents.ts";
import type { UndoTarget } from "../../store/undo/targets.ts";
import { DEFAULT } from "../../world/attitudes/toward.ts";
import { type Beside, saveReason, shareReason } from "../../world/history/reasons.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";

/** The model of changes/reason.hbs. */
export interface ReasonModel {
  id: string;
  reason: string;
  shared: boolean;
}

export const reasonModel = (target: UndoTarget | null): ReasonModel | null =>
  target && { id: target.entry.id, reason: target.reason, shared: target.shared };

/** Reads which relation a reason stands beside, from its line's `data-toward`. A card and the chronicle have none. */
function besideOf(control: Control): Beside | undefined {
  const toward = dataAt(control, "toward");
  return toward ? [toward === DEFAULT ? null : toward] : undefined;
}

/** Saves a field's text as the reason for the change that its `data-change` names. */
export const editReason = (doc: AffinityDocument, control: Control): ReturnType<typeof saveReason> =>
  saveReason(doc, dataAt(control, "change"), control.value, besideOf(control));

/** Shares the reason for the change that a button's `data-change` names, or stops sharing it. */
export const toggleShared = (doc: AffinityDocument, control: Control): ReturnType<typeof shareReason> =>
  shareReason(doc, dataAt(control, "change"), control.ariaPressed !== "true", besideOf(control));

/** Returns the actions of changes/reason.hbs. `docOf` finds a document that the change was made on. */
export function reasonActions(
  docOf: (control: Control) => AffinityDocument | null | undefined,
): Record<string, ViewAction> {
  const actionFor =
    (save: typeof editReason): ViewAction =>
    (control) => {
      const doc = docOf(control);
      return doc && save(doc, control);
    };
  return { reason: actionFor(editReason), share: actionFor(toggleShared) };
}
