// The bar in a window that says what was just done, with buttons to undo it or to finish it.
import { notify } from "../../host/notify.ts";
import { enqueue } from "../../host/queue.ts";
import { t } from "../../host/text.ts";
import { type BulkResult } from "../../store/commit/bulk.ts";
import { finishChange, isCutShort } from "../../store/commit/finish.ts";
import type { Change } from "../../store/commit/commit.ts";
import type { Progress } from "../../store/commit/turns.ts";
import { type AffinityDocument, isActor } from "../../store/flags/documents.ts";
import { documentsChangedBy, standsOnAny, statusOn } from "../../store/undo/status.ts";
import { currentDocumentsOf, undoAt, type UndoTarget, undoTargetFor } from "../../store/undo/targets.ts";
import { redoChange } from "../../store/undo/undo.ts";
import { party } from "../../world/people/lists.ts";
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
  /** Set if the change did not reach all of its documents. `finish` makes the rest. */
  unfinished?: { id: string; finish(progress: Progress): Promise<LastChange | null> } | null;
  /** Set if this says that a change is no longer in force, to that change's id. */
  undoneId?: string | null;
}

type UndoableChange = LastChange & { undoTarget: UndoTarget };

const stands = (target: UndoTarget): boolean => standsOnAny(target.entry.id, currentDocumentsOf(target));

/** Describes a change to one document, or returns null if it changed nothing. */
export const lastChangeOf = ({ id, doc, changed }: Change, text: string): LastChange | null =>
  changed ? { text, undoTarget: undoTargetFor(doc, id) } : null;

/** Counts the NPCs among those whom a change reached. Characters are counted only if it reached no NPC. */
function countText(changed: readonly AffinityDocument[]): string {
  const people = changed.filter(isActor);
  const npcs = people.filter((person) => !party().includes(person));
  if (npcs.length === 0 && people.length > 0) return t("bulk.charactersChanged", { count: people.length });
  return t("bulk.changed", { count: npcs.length });
}

/** Describes a change to many documents, or returns null if it changed nothing and met no problem. */
export function lastBulkChangeOf(result: BulkResult, textFor = countText): LastChange | null {
  const { id, changed, problems, isUnfinished } = result;
  const [first] = changed;
  if (!first && problems.length === 0) return null;
  const finish = async (progress: Progress): Promise<LastChange | null> =>
    lastBulkChangeOf(await finishChange(id, progress), textFor);
  return {
    text: textFor(changed),
    problems,
    undoTarget: first && undoTargetFor(first, id),
    unfinished: isUnfinished ? { id, finish } : null,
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
  #shown: UndoableChange[] = [];
  #progress: ProgressModel | null = null;
  readonly #queue = `line ${++barCount}`;

  get last(): LastChange | null {
    return this.#last;
  }

  set last(change: LastChange | null) {
    this.#last = change;
    const undoTarget = change?.undoTarget;
    if (!undoTarget) return;
    const index = this.#indexOf(undoTarget.entry.id);
    if (index >= 0) {
      this.#shown[index] = { ...change, undoTarget };
      return;
    }
    // A new change takes the place of those that were waiting to be redone.
    const earlier = this.#shown.slice(0, this.#latestStandingIndex() + 1);
    this.#shown = [...earlier, { ...change, undoTarget }].slice(-MOST_REMEMBERED);
  }

  #indexOf(id: string): number {
    return this.#shown.findIndex(({ undoTarget }) => undoTarget.entry.id === id);
  }

  #latestStandingIndex(): number {
    return this.#shown.findLastIndex(({ undoTarget }) => stands(undoTarget));
  }

  /** Finds the latest of the bar's changes that still stands, and the one after it, which is the next to redo. */
  #neighbours(): { toUndo: UndoTarget | null; toRedo: UndoableChange | null } {
    const index = this.#latestStandingIndex();
    const target = this.#shown[index]?.undoTarget;
    return {
      toUndo: target ? { ...target, docs: currentDocumentsOf(target) } : null,
      toRedo: this.#shown[index + 1] ?? null,
    };
  }

  /** Keeps what the bar says true when its change has been finished, undone or redone from somewhere else. */
  #catchUp(): void {
    const { undoTarget, unfinished, undoneId } = this.last ?? {};
    if (unfinished && !isCutShort(unfinished.id)) {
      const whole = wholeChange(unfinished.id);
      this.last = whole && { text: t("bulk.finished"), undoTarget: whole };
    }
    if (undoTarget && !stands(undoTarget)) {
      const { doc, entry } = undoTarget;
      const isOverwritten = statusOn(doc, entry.id) === "overwritten";
      this.last = { text: t(isOverwritten ? "bulk.overwritten" : "bulk.undone"), undoneId: entry.id };
    }
    const redone = undoneId && wholeChange(undoneId);
    if (redone && stands(redone))
      this.last = { text: this.#shown[this.#indexOf(undoneId)]?.text ?? t("redo.done"), undoTarget: redone };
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
      finishLast: () => this.run(view(), async (progress) => (await this.last?.unfinished?.finish(progress)) ?? null),
    };
  }

  async #undo(target: UndoTarget, progress: Progress): Promise<LastChange> {
    const { left, problems } = await undoAt(target, progress);
    if (left.length > 0) return { text: t("bulk.undoneExcept"), problems };
    return { text: t("bulk.undone"), problems, undoneId: target.entry.id };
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
    if (!progress) this.#catchUp();
    if (!this.last) return null;
    const { text, problems = [], unfinished } = this.last;
    const { toUndo, toRedo } = this.#neighbours();
    const redo = toRedo && redoModel(wholeChange(toRedo.undoTarget.entry.id));
    return { text, problems, undo: undoModel(toUndo, null), redo, canFinish: Boolean(unfinished), progress: null };
  }
}
