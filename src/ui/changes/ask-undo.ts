// Runs the Undo and Redo buttons. An Undo that deletes a document, or that reaches far, first lists them and asks.
import { MANY_DOCUMENTS, withProgress } from "../../host/notify.ts";
import { shortListText, t } from "../../host/text.ts";
import type { Progress } from "../../store/commit/turns.ts";
import type { AffinityDocument } from "../../store/flags/documents.ts";
import { withoutWorldJournal } from "../../store/records/journals.ts";
import { createdBy } from "../../store/undo/created.ts";
import { documentsChangedBy, hasPartInForce, standingDependentsOf, standsOnAny } from "../../store/undo/status.ts";
import {
  changesBackTo,
  redoAt,
  undoAt,
  type UndoPlace,
  type UndoTarget,
  undoTargetAcross,
  undoTargetOnDocument,
} from "../../store/undo/targets.ts";
import type { RedoResult, UndoResult } from "../../store/undo/undo.ts";
import { causeText, changeText } from "../../world/history/change-text.ts";
import { sortCreated } from "../../world/import-export/created-documents.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { ask, type Question } from "../view/ask.ts";
import type { Control, ViewAction } from "../view/control.ts";

const MOST_PEOPLE_UNASKED = 5;

/** Lists the people and factions on whom an Undo would take something back. */
function reachOf({ entry: { id }, docs, scope }: UndoTarget): AffinityDocument[] {
  const dependents = standingDependentsOf(id, docs, !scope).flatMap((dependent) => documentsChangedBy(dependent));
  return withoutWorldJournal([...new Set([...docs.filter((doc) => standsOnAny(id, [doc])), ...dependents])]);
}

/** Lists, for a question, whom some Undos reach and what they delete. It is empty if there is no need to ask. */
function consequencesOf(targets: readonly UndoTarget[], isAskedAnyway = false): Question["lists"] {
  const reached = [...new Set(targets.flatMap(reachOf))];
  const sorted = targets.flatMap(({ entry: { id }, docs, scope }) => {
    const created = scope ? [] : createdBy(id, docs);
    return created.length > 0 ? sortCreated(id, created, false) : [];
  });
  const deleted = new Set(sorted.flatMap(({ unused }) => unused));
  if (!isAskedAnyway && deleted.size === 0 && reached.length <= MOST_PEOPLE_UNASKED) return [];
  const others = reached.filter((doc) => !deleted.has(doc));
  return [
    { heading: t("undo.askDeletes", { count: deleted.size }), lines: [...deleted].map(nameOf), isNames: true },
    { heading: t("undo.askReaches", { count: others.length }), lines: others.map(nameOf), isNames: true },
    { heading: t("undo.askKeeps"), lines: sorted.flatMap(({ kept }) => kept) },
  ].filter(({ lines }) => lines.length > 0);
}

const redoNote = (): Question["lists"] => [{ heading: t("undo.askRedo"), lines: [] }];

/** Resolves to whether an Undo may go ahead, which it may at once unless it deletes something or reaches far. */
export async function confirmUndo(target: UndoTarget): Promise<boolean> {
  const lists = consequencesOf([target]);
  if (lists.length === 0) return true;
  const title = t("undo.askTitle", { change: target.reason || causeText(target.entry) });
  return ask({ title, lists: [...lists, ...redoNote()], confirm: t("common.undo") });
}

const withProgressFor = <T>({ docs }: UndoTarget, text: string, work: (progress: Progress) => Promise<T>): Promise<T> =>
  withProgress(text, docs.length > MANY_DOCUMENTS, work);

/** Undoes what a button points at, once the GM has agreed if that is needed. Resolves to null if nothing was done. */
export async function askAndUndo(target: UndoTarget | null, progress?: Progress): Promise<UndoResult | null> {
  if (!target || !(await confirmUndo(target))) return null;
  return progress
    ? undoAt(target, progress)
    : withProgressFor(target, t("common.undo"), (shown) => undoAt(target, shown));
}

/** Gives the target for the whole of a change, by its id. */
export const wholeChange = (id: string): UndoTarget | null => undoTargetAcross(documentsChangedBy(id), id);

export const redoWithProgress = (target: UndoTarget | null): Promise<RedoResult> | null =>
  target && withProgressFor(target, t("common.redo"), (progress) => redoAt(target, progress));

/** Undoes some changes one after another, newest first, once the GM has seen the list. It stops at one that is refused. */
export async function askAndUndoAll(targets: readonly UndoTarget[]): Promise<void> {
  const lineOf = ({ entry, docs, reason }: UndoTarget): string =>
    [reason, changeText(entry), shortListText(withoutWorldJournal(docs).map(nameOf))].filter(Boolean).join(" · ");
  const changes = { heading: t("undo.askChanges", { count: targets.length }), lines: targets.map(lineOf) };
  const reach = targets.every(({ scope }) => scope) ? [] : consequencesOf(targets, true);
  if (
    !(await ask({ title: t("undo.backToHere"), lists: [changes, ...reach, ...redoNote()], confirm: t("common.undo") }))
  )
    return;
  await withProgress(t("undo.backToHere"), targets.length > MOST_PEOPLE_UNASKED, async (progress) => {
    for (const [index, target] of targets.entries()) {
      // A change may have gone along with another, as news does with its deed.
      if (hasPartInForce(target.entry.id, target.docs)) await undoAt(target);
      progress(index + 1, targets.length);
    }
  });
}

/** Tells whether an Undo will ask before it does anything. */
const asksFirst = (target: UndoTarget): boolean => consequencesOf([target]).length > 0;

/** A button names its change, so a click on one that is out of date cannot take back another. */
function targetAt({ doc, scope }: UndoPlace, id: string): UndoTarget | null {
  const target = undoTargetOnDocument(doc, id);
  return target && { ...target, scope };
}

/** Undoes a change in one place, such as a relation. `makeRoom` is called before Undo asks a question. */
export function undoIn(place: UndoPlace, id: string, makeRoom?: () => void): Promise<UndoResult | null> {
  const target = targetAt(place, id);
  if (makeRoom && target && asksFirst(target)) makeRoom();
  return askAndUndo(target);
}

export const redoIn = (place: UndoPlace, id: string): Promise<RedoResult> | null =>
  redoWithProgress(targetAt(place, id));

/** Returns the actions of changes/undo-redo.hbs, for buttons that stand beside one place. */
export const placeActions = (placeOf: (control: Control) => UndoPlace): Record<string, ViewAction> => ({
  undo: (control) => undoIn(placeOf(control), control.value),
  redo: (control) => redoIn(placeOf(control), control.value),
  undoBackTo: (control) => askAndUndoAll(changesBackTo(placeOf(control), control.value)),
});
