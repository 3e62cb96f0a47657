// The line in a window that says what was just done, and offers to take it back.
import { peek } from "../host/module.ts";
import { notify, t } from "../host/text.ts";
import type { Holder } from "../rules/state.ts";
import { type BulkResult, failureLines, type Progress, undoAll } from "../world/changes/bulk.ts";
import { type Change, queued } from "../world/changes/commit.ts";
import { nameAt } from "../world/people/people.ts";
import type { View } from "./view/view.ts";

export interface LastChange {
  text: string;
  problems?: string[];
  /** Whether it is still the latest, and so worth a line. */
  stands?(): boolean;
  /** Resolves to a line for each part that could not be taken back. */
  undo?(progress?: Progress): Promise<string[]>;
}

export function describe({ events, holder }: Pick<Change, "events" | "holder">): string {
  const event = events.at(-1);
  const name = nameAt(holder.key);
  if (!event || !holder.npc) return t("bulk.saved", { name });
  const degree = t(`degree.${event.to}`);
  return event.subject
    ? t("time.lapse", { name, subject: nameAt(event.subject), degree })
    : t("drop.default", { name, degree });
}

/** If what an action resolved to is a change, tells a screen reader of it and returns it. */
export function announceChange(view: View, result: unknown): Change | null {
  const change = peek(result, "holder") === undefined ? null : (result as Change);
  if (change) view.announce(describe(change));
  return change;
}

/** What a relation's Undo would take back, and whether that reaches beyond it. Null if there is nothing. */
export function undoText({ key, relations }: Holder, subject: string, isAllInView = false): string | null {
  const { undo, history } = relations[subject] ?? {};
  if (!undo) return null;
  const cause = t(`cause.${history?.find((line) => line.id === undo.id)?.cause ?? "import"}`);
  return t(undo.bulk === key && !isAllInView ? "editor.undoBulk" : "editor.undo", { cause });
}

/** Null if nothing came of it. */
export function bulkChange(result: BulkResult): LastChange | null {
  const { id, changed, failed } = result;
  if (changed.length + failed.length === 0) return null;
  return {
    text: t("bulk.changed", { count: changed.length }),
    problems: failureLines(result),
    ...(changed.length > 0 && { undo: (progress) => undoAll(id, changed, progress) }),
  };
}

export interface LastChangeModel {
  text: string;
  problems: string[];
  canUndo: boolean;
  progress: { done: number; total: number } | null;
}

let serial = 0;

/** Runs a view's changes one after another, and keeps what its line should say: the progress, and then the result. */
export class ChangeLine {
  last: LastChange | null = null;
  #progress: LastChangeModel["progress"] = null;
  readonly #queue = `line ${++serial}`;

  get busy(): boolean {
    return this.#progress !== null;
  }

  /** Work that resolves to null has changed nothing, and leaves the Undo that is on offer. */
  run(view: View, work: (progress: Progress) => Promise<LastChange | null>): Promise<void> {
    return queued(this.#queue, async () => {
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

  undo(view: View): Promise<void> {
    return this.run(view, async (progress) => {
      const skipped = await this.last?.undo?.(progress);
      return skipped ? { text: t(skipped.length > 0 ? "bulk.undoneExcept" : "bulk.undone"), problems: skipped } : null;
    });
  }

  model(): LastChangeModel | null {
    const [progress, last] = [this.#progress, this.last];
    if (progress?.total) return { text: t("bulk.progress", progress), problems: [], canUndo: false, progress };
    if (!last || last.stands?.() === false) return null;
    return { text: last.text, problems: last.problems ?? [], canUndo: last.undo !== undefined, progress: null };
  }
}
