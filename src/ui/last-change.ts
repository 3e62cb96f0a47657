// The line under a widget or the board that says what was just done, and offers to take it back.
import { peek } from "../host/module.ts";
import { notify, t } from "../host/text.ts";
import { type BulkResult, failureLines, type Progress, undoAll } from "../world/bulk.ts";
import type { Change } from "../world/commit.ts";
import { nameAt } from "../world/people.ts";
import type { View } from "./view.ts";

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

export const isChange = (result: unknown): result is Change => peek(result, "holder") !== undefined;

export const isLastChange = (result: unknown): result is LastChange => typeof peek(result, "text") === "string";

export function bulkChange(result: BulkResult): LastChange {
  const { id, changed } = result;
  return {
    text: t("bulk.changed", { count: changed.length }),
    problems: failureLines(result),
    ...(changed.length > 0 && { undo: (progress) => undoAll(id, changed, progress) }),
  };
}

export async function takeBack(last: LastChange | null, progress?: Progress): Promise<LastChange> {
  const skipped = (await last?.undo?.(progress)) ?? [];
  return { text: t(skipped.length > 0 ? "bulk.undoneExcept" : "bulk.undone"), problems: skipped };
}

/** Runs bulk changes one at a time, and keeps what the line should say: the progress, and then the result. */
export class BulkLine {
  last: LastChange | null = null;
  #progress: { done: number; total: number } | null = null;

  get busy(): boolean {
    return this.#progress !== null;
  }

  async run(view: View, work: (progress: Progress) => Promise<LastChange>): Promise<void> {
    if (this.busy) return notify("warn", t("bulk.busy"));
    this.#progress = { done: 0, total: 0 };
    try {
      this.last = await work((done, total) => {
        this.#progress = { done, total };
        view.drawSoon();
      });
      view.announce(this.last.text);
    } finally {
      this.#progress = null;
    }
  }

  undo(view: View): Promise<void> {
    return this.run(view, (progress) => takeBack(this.last, progress));
  }

  model(): object | null {
    const progress = this.#progress;
    return progress?.total ? { ...progress, text: t("bulk.progress", progress) } : lastChangeModel(this.last);
  }
}

export const lastChangeModel = (last: LastChange | null): object | null =>
  last && last.stands?.() !== false
    ? { text: last.text, problems: last.problems, canUndo: last.undo !== undefined }
    : null;
