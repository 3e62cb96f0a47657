// Words an Undo button: what it will take back, and above all whether that reaches beyond what is on the screen.
import { dequal } from "dequal";
import { ruleSetOf } from "../../host/rule-set.ts";
import { degreeName, shortListText, t } from "../../host/text.ts";
import { type LogEntry, movesBySubject, narrowed, netMove } from "../../rules/log/entry.ts";
import { subjectOf } from "../../rules/log/records.ts";
import { withoutWorldJournal } from "../../store/records/journals.ts";
import { createdItsDocument } from "../../store/schemas/own-kinds.ts";
import { canRedo } from "../../store/undo/status.ts";
import { redoTargetIn, type UndoPlace, type UndoTarget, undoTargetIn } from "../../store/undo/targets.ts";
import { delayedEffectsOf } from "../../world/deeds/delayed-effects.ts";
import { causeText, changeText } from "../../world/history/change-text.ts";
import { nameOf, peopleText } from "../../world/visibility/names.ts";

/** The model of changes/undo-button.hbs. */
export interface UndoModel {
  id: string;
  text: string;
  /** All that the button will take back, for its tooltip. */
  label: string;
}

/** Gives a target's entry with only what its button reaches. A check is reached whole. */
const reachedBy = ({ entry, scope }: UndoTarget): LogEntry => (scope && !entry.roll ? narrowed(entry, scope) : entry);

/** Names those whom a change was made on. The module's own journal entry is nobody, so it is named only if it is alone. */
function namesOn({ docs }: UndoTarget): string {
  const people = withoutWorldJournal(docs);
  return shortListText((people.length > 0 ? people : docs).map(nameOf));
}

function tooltipSentences(target: UndoTarget): string[] {
  const { docs, reason, scope } = target;
  const entry = reachedBy(target);
  const [first, another] = movesBySubject(entry).values();
  const move = first && !another && docs.length === 1 ? netMove(entry, first) : null;
  const sentences = [t("undo.takesBack", { change: changeText(entry), names: namesOn(target) })];
  if (move) {
    const from = degreeName(move.from, ruleSetOf(entry));
    const to = degreeName(move.to, ruleSetOf(entry));
    if (from !== to) sentences.push(t("undo.move", { from, to }));
  }
  if (scope && (target.entry.multiDocument || !dequal(entry, target.entry))) sentences.push(t("undo.onlyHere"));
  if (!scope && entry.cause === "deed" && delayedEffectsOf(entry.id).length > 0) sentences.push(t("undo.withWord"));
  if (createdItsDocument(entry)) sentences.push(t("undo.withMade"));
  // The reason comes last, since the GM may have typed it without a full stop.
  if (reason) sentences.push(t("undo.reason", { reason }));
  return sentences;
}

function buttonText(target: UndoTarget, inView: readonly string[] | null): string {
  const { docs, scope } = target;
  const entry = reachedBy(target);
  if (scope && docs.length === 1 && !entry.roll) return t("undo.one", { cause: causeText(entry) });
  if (entry.cause === "deed" || entry.cause === "word" || entry.cause === "downtime") return t(`undo.${entry.cause}`);
  const cause = causeText(entry);
  const count = withoutWorldJournal(docs).length;
  if (count > 1) return t("undo.everyone", { count, cause });
  const subjects = [...new Set(Object.keys(entry.parts).flatMap((path) => subjectOf(path) ?? []))];
  const reachesBeyondView = inView !== null && subjects.some((subject) => !inView.includes(subject));
  if (reachesBeyondView) return t("undo.relations", { count: subjects.length, cause });
  // Beside the whole party, a change toward only some of them says who they are.
  const isPartOfView = subjects.length > 0 && subjects.length < (inView?.length ?? 0);
  return t("undo.one", { cause: isPartOfView ? t("undo.toward", { cause, subjects: peopleText(subjects) }) : cause });
}

/**
 * Words the button for an Undo target, or returns null if there is none. `inView` lists the subjects of the relations
 * on the screen, and is null if all of the document's relations are.
 */
export function undoModel(target: UndoTarget | null, inView: readonly string[] | null): UndoModel | null {
  if (!target) return null;
  return { id: target.entry.id, text: buttonText(target, inView), label: tooltipSentences(target).join(" ") };
}

/** Words the Redo button for a change that has been undone, or returns null if it cannot be redone. */
export function redoModel(target: UndoTarget | null): UndoModel | null {
  if (!target || !canRedo(target.entry.id, target.docs, target.scope)) return null;
  const label = t("redo.putsBack", {
    change: changeText(reachedBy(target)),
    names: namesOn(target),
  });
  return { id: target.entry.id, text: t("common.redo"), label };
}

/** The model of the Undo and Redo buttons that stand beside one place. */
export interface PlaceUndoModel {
  undo: UndoModel | null;
  redo: UndoModel | null;
}

export const placeUndoModel = (place: UndoPlace): PlaceUndoModel => ({
  undo: undoModel(undoTargetIn(place), place.subjects),
  redo: redoModel(redoTargetIn(place)),
});
