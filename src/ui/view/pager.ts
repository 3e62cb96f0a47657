import { t } from "../../host/text.ts";

/** A long list is drawn a page at a time, so that drawing it costs the same however long it grows. */
export class Pager {
  #count: number;
  readonly #step: number;

  constructor(first: number, step = first) {
    this.#count = first;
    this.#step = step;
  }

  get count(): number {
    return this.#count;
  }

  /** The rows to draw, and the text of the button for more. */
  page<Row>(rows: readonly Row[]): { rows: Row[]; more: string | null } {
    const left = rows.length - this.#count;
    return { rows: rows.slice(0, this.#count), more: left > 0 ? t("common.more", { count: left }) : null };
  }

  more(): void {
    this.#count += this.#step;
  }
}
