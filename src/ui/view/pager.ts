// Paging for long lists.
import { t } from "../../host/text.ts";

/**
 * Counts how many rows of a list are shown. Only those are drawn, so a draw costs the same however long the list grows.
 */
export class Pager {
  #count: number;
  readonly #step: number;

  constructor(firstPageSize: number, step = firstPageSize) {
    this.#count = firstPageSize;
    this.#step = step;
  }

  get count(): number {
    return this.#count;
  }

  /** Returns the rows to draw, and the text of the button that shows more, which is null if all are shown. */
  page<Row>(rows: readonly Row[]): { rows: Row[]; more: string | null } {
    const remaining = rows.length - this.#count;
    return { rows: rows.slice(0, this.#count), more: remaining > 0 ? t("common.more", { count: remaining }) : null };
  }

  /** Adds a page to the rows that are shown. */
  more(): void {
    this.#count += this.#step;
  }

  /** Shows as many rows as it takes to include the one at this index. */
  reach(index: number): void {
    this.#count = Math.max(this.#count, index + 1);
  }
}
