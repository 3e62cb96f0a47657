// Promises as a GM sees them, wherever they are listed: a line for each, which unfolds to settle, edit or share it.
//
// A view keeps one `PromiseLines`, spreads its `actions` into its own, sets `clock`, and draws promises/line.hbs for each
// of `lines.model(promisesOf(npc))`.
import { t } from "../../host/text.ts";
import { requireOneOf } from "../../rules/basics/limits.ts";
import { Log } from "../../store/log/log.ts";
import { redoTargetIn, type UndoTarget, undoTargetFor } from "../../store/undo/targets.ts";
import { storyAt } from "../../world/people/people.ts";
import { editPromise, type PromiseRef, settlePromise } from "../../world/promises/edits.ts";
import { isOpen, promisesOf, type RecordedPromise, statusOf } from "../../world/promises/promises.ts";
import { PROMISES, SETTLEMENTS } from "../../world/promises/record-kinds.ts";
import { askAndUndo, redoWithProgress } from "../changes/ask-undo.ts";
import { type PlaceUndoModel, redoModel, undoModel } from "../changes/undo.ts";
import { type Likeness, likenessAt } from "../parts/likeness.ts";
import { type SentenceModel, sentenceModel } from "../parts/sentence.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";
import { openPromiseEditor } from "./dialog.ts";
import { type DueModel, dueModel } from "./due.ts";
import { type StepOffer, stepOffers } from "./settling.ts";
import { sidesText } from "./wording.ts";

/** The model of promises/line.hbs. */
export interface PromiseLineModel extends PromiseRef {
  text: string;
  /** The NPC or the faction. */
  portrait: Likeness;
  icon: string;
  /** Who owes whom. */
  sides: SentenceModel;
  due: DueModel;
  shared: boolean;
  isOpen: boolean;
  /** The buttons, while the line is unfolded. */
  controls: (PlaceUndoModel & { offers: StepOffer[] }) | null;
}

const ICONS = { open: "handshake", kept: "check", broken: "heart-crack", dropped: "xmark" };
const UNDONE_ICON = "rotate-left";

const refAt = (control: Control): PromiseRef => ({ holder: dataAt(control, "holder"), id: dataAt(control, "promise") });

/** Finds a promise as it is now. One that has been undone is not found. */
export function promiseAt({ holder, id }: PromiseRef): RecordedPromise | undefined {
  const doc = storyAt(holder);
  return doc ? promisesOf(doc).find((promise) => promise.id === id) : undefined;
}

/** Gives the whole of a change to a promise, with the step that it may have made. */
function changeAt({ holder }: PromiseRef, changeId: string | null | undefined): UndoTarget | null {
  const doc = storyAt(holder);
  return doc && changeId ? undoTargetFor(doc, changeId) : null;
}

function undoAndRedo(ref: PromiseRef): PlaceUndoModel {
  const doc = storyAt(ref.holder);
  if (!doc) return { undo: null, redo: null };
  const path = PROMISES.path(ref.holder, ref.id);
  const undone = redoTargetIn({ doc, subjects: [], scope: (each) => each === path });
  return {
    undo: undoModel(changeAt(ref, new Log(doc).latestIdOn(path)), null),
    redo: redoModel(changeAt(ref, undone?.entry.id)),
  };
}

/** The promises that one view lists, and which of them are unfolded. */
export class PromiseLines {
  /** Each promise that has been listed, as it was then, with its list and its place there. */
  readonly #listed = new Map<string, { promise: RecordedPromise; list: string; index: number }>();
  readonly #unfolded = new Set<string>();
  /** What each promise's steps would have moved while it was open. It stays on show, so that no button moves. */
  readonly #offers = new Map<string, StepOffer[]>();

  /**
   * Picks the promises to draw, out of open and settled ones alike. One that is settled or undone while the view is open
   * keeps its line, and with it its Undo or Redo. A view that has several lists gives each a name.
   */
  listed(promises: readonly RecordedPromise[], list = ""): RecordedPromise[] {
    const listed = promises.filter((promise) => isOpen(promise) || this.#listed.has(promise.id));
    for (const id of this.#unfolded) {
      const last = this.#listed.get(id);
      if (last?.list === list && !promiseAt(last.promise)) listed.splice(last.index, 0, last.promise);
    }
    listed.forEach((promise, index) => this.#listed.set(promise.id, { promise, list, index }));
    return listed;
  }

  /** Builds one promise's line. A view that pages its list calls this for a page of `listed`. */
  line(promise: RecordedPromise): PromiseLineModel {
    const { id, holder, text } = promise;
    const isUndone = !promiseAt(promise);
    return {
      id,
      holder,
      text,
      portrait: likenessAt(holder),
      icon: isUndone ? UNDONE_ICON : ICONS[statusOf(promise)],
      sides: sentenceModel((naming) => sidesText(promise, naming)),
      due: isUndone ? { text: t("promise.undone"), date: null, isOverdue: false } : dueModel(promise),
      shared: promise.shared === true,
      isOpen: isOpen(promise) && !isUndone,
      controls: this.#unfolded.has(id) ? { offers: this.#offersFor(promise), ...undoAndRedo(promise) } : null,
    };
  }

  model(promises: readonly RecordedPromise[], list?: string): PromiseLineModel[] {
    return this.listed(promises, list).map((promise) => this.line(promise));
  }

  #offersFor(promise: RecordedPromise): StepOffer[] {
    if (isOpen(promise)) this.#offers.set(promise.id, stepOffers(promise));
    return this.#offers.get(promise.id) ?? [];
  }

  unfold(id: string): void {
    this.#unfolded.add(id);
  }

  readonly actions: Record<string, ViewAction> = {
    foldPromise: (control) => {
      const { id } = refAt(control);
      if (!this.#unfolded.delete(id)) this.unfold(id);
    },
    settlePromise: (control) => settlePromise(refAt(control), requireOneOf("status", SETTLEMENTS, control.value)),
    settlePromiseWithStep: (control) =>
      settlePromise(refAt(control), requireOneOf("status", SETTLEMENTS, control.value), { step: true }),
    sharePromise: (control) => editPromise(refAt(control), { shared: control.ariaPressed !== "true" }),
    editPromise(control) {
      const promise = promiseAt(refAt(control));
      return promise && openPromiseEditor(promise);
    },
    undoPromise: (control) => askAndUndo(changeAt(refAt(control), control.value)),
    redoPromise: (control) => redoWithProgress(changeAt(refAt(control), control.value)),
  };
}
