// Remembers how far each of the briefing's lists has been paged.
import { getOrCompute } from "../../../host/caches.ts";
import { Pager } from "../../view/pager.ts";

const PAGE_SIZE = 20;

export class Pagers {
  readonly #byList = new Map<string, Pager>();

  of(list: string, firstPageSize: number): Pager {
    return getOrCompute(this.#byList, list, () => new Pager(firstPageSize, PAGE_SIZE));
  }

  more(list: string): void {
    this.#byList.get(list)?.more();
  }
}
