// The bar in a window that says what was just done, with buttons to undo it or to finish it.
import { notify } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { t } from "../../host/text.ts";
import { type BulkResult, finishChange } from "../../store/commit/bulk.ts";
import type { Change } from "../../store/commit/commit.ts";
import type { Progress } from "../../store/commit/turns.ts";
import { documentsChangedBy, standsOnAny } from "../../store/undo/status.ts";
import { undoAt, type UndoTarget, undoTargetFor } from "../../store/undo/targets.ts";
import { redoChange } from "../../store/undo/undo.ts";
import type { ViewAction } from "../view/control.ts";
import type { View } from "../view/view.ts";
import { confirmUndo, wholeChange } from "./ask-undo.ts";
import { redoModel, type UndoModel, undoModel } from "./undo.ts";

/** What the bar says of one change. */
export interface LastChange {
  text: string;
  problems?: string[];
  /** The change that the bar's Undo button points at. */
  undoTarget?: UndoTarget | null;
  /** Set if the change did not reach all of its documents. It makes the rest. */
  finish?: ((progress: Progress) => Promise<LastChange | null>) | null;
}

/** Describes a change to one document, or returns null if it changed nothing. */
export const lastChangeOf = ({ id, doc, changed }: Change, text: string): LastChange | null =>
  changed ? { text, undoTarget: undoTargetFor(doc, id) } : null;

/**
 * Describes a change to many documents, or returns null if it changed nothing and met no problem. `textFor` is given
 * the number of actors that changed.
 */
export function lastBulkChangeOf(
  result: BulkResult,
  textFor = (count: number): string => t("bulk.changed", { count }),
): LastChange | null {
  const { id, changed, problems, isUnfinished } = result;
  const [first] = changed;
  if (!first && problems.length === 0) return null;
  return {
    text: textFor(changed.filter((doc) => doc.documentName === "Actor").length),
    problems,
    undoTarget: first && undoTargetFor(first, id),
    finish: isUnfinished
      ? async (progress): Promise<LastChange | null> => lastBulkChangeOf(await finishChange(id, progress), textFor)
      : null,
  };
}

export interface ProgressModel {
  done: number;
  total: number;
}

/** The model of changes/last-change.hbs. */
export interface LastChangeModel {
  text: string;
  problems: string[];
  undo: UndoModel | null;
  redo: UndoModel | null;
  canFinish: boolean;
  progress: ProgressModel | null;
}

const MOST_REMEMBERED = 20;
let barCount = 0;

/** Runs a view's changes one after another, and keeps what its bar shows: first the progress, and then the result. */
export class LastChangeBar {
  #last: LastChange | null = null;
  /** The changes that the bar has shown, oldest first. Undo goes back through them, and Redo forward again. */
  readonly #shown: (LastChange & { undoTarget: UndoTarget })[] = [];
  #progress: ProgressModel | null = null;
  readonly #queue = `line ${++barCount}`;

  get last(): LastChange | null {
    return this.#last;
  }

  set last(change: LastChange | null) {
    this.#last = change;
    const undoTarget = change?.undoTarget;
    if (!undoTarget) return;
    const index = this.#shown.findIndex((shown) => shown.undoTarget.entry.id === undoTarget.entry.id);
    this.#shown.splice(index < 0 ? this.#shown.length : index, 1, { ...change, undoTarget });
    this.#shown.splice(0, this.#shown.length - MOST_REMEMBERED);
  }

  /** Finds the latest of the bar's changes that still stands, and the one after it, which is the next to redo. */
  #neighbours(): { toUndo: UndoTarget | null; toRedo: (LastChange & { undoTarget: UndoTarget }) | null } {
    const index = this.#shown.findLastIndex(({ undoTarget }) => standsOnAny(undoTarget.entry.id, undoTarget.docs));
    return { toUndo: this.#shown[index]?.undoTarget ?? null, toRedo: this.#shown[index + 1] ?? null };
  }

  get busy(): boolean {
    return this.#progress !== null;
  }

  /**
   * Runs work after any that is under way, and shows its result. Work that resolves to null has changed nothing, so the
   * bar keeps the change before it, with its Undo button.
   */
  run(view: View, work: (progress: Progress) => Promise<LastChange | null>): Promise<void> {
    return enqueue(this.#queue, async () => {
      this.#progress = { done: 0, total: 0 };
      try {
        const result = await work((done, total) => {
          this.#progress = { done, total };
          view.drawSoon();
        });
        if (!result) return notify("info", t("bulk.unchanged"));
        this.last = result;
        view.announce(result.text);
      } finally {
        this.#progress = null;
      }
    });
  }

  /** Returns the actions of the bar's buttons, to spread into the view's own. */
  actions(view: () => View): Record<string, ViewAction> {
    return {
      undoLast: async () => {
        const target = this.#neighbours().toUndo;
        if (target && (await confirmUndo(target))) await this.run(view(), (progress) => this.#undo(target, progress));
      },
      redoLast: () => this.run(view(), (progress) => this.#redo(progress)),
      finishLast: () => this.run(view(), async (progress) => (await this.last?.finish?.(progress)) ?? null),
    };
  }

  async #undo(target: UndoTarget, progress: Progress): Promise<LastChange> {
    const { left, problems } = await undoAt(target, progress);
    return { text: t(left.length === 0 ? "bulk.undone" : "bulk.undoneExcept"), problems };
  }

  async #redo(progress: Progress): Promise<LastChange | null> {
    const { toRedo } = this.#neighbours();
    if (!toRedo) return null;
    // The Undo may have deleted documents, so those that the change is on are looked up again.
    const { id } = toRedo.undoTarget.entry;
    const { problems } = await redoChange(id, documentsChangedBy(id), { progress });
    return { text: toRedo.text, problems, undoTarget: wholeChange(id) };
  }

  model(): LastChangeModel | null {
    const progress = this.#progress;
    if (progress?.total)
      return {
        text: t("bulk.progress", { ...progress }),
        problems: [],
        undo: null,
        redo: null,
        canFinish: false,
        progress,
      };
    const target = this.last?.undoTarget;
    // The change may have been undone from somewhere else.
    if (target && !standsOnAny(target.entry.id, target.docs)) this.last = { text: t("bulk.undone") };
    if (!this.last) return null;
    const { text, problems = [], finish } = this.last;
    const { toUndo, toRedo } = this.#neighbours();
    const redo = toRedo && redoModel(wholeChange(toRedo.undoTarget.entry.id));
    return { text, problems, undo: undoModel(toUndo, null), redo, canFinish: Boolean(finish), progress: null };
  }
}
