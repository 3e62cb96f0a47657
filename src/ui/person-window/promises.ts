// The promises on the page of an NPC, a faction or a character: the open ones, and the settled ones in a fold.
import { t } from "../../host/text.ts";
import { type AffinityDocument, isActor, keyOf } from "../../store/flags/documents.ts";
import { keyWorn } from "../../world/people/aliases.ts";
import { party } from "../../world/people/lists.ts";
import { isNpc } from "../../world/people/roles.ts";
import { allPromises, concerns, promisesOf, type RecordedPromise } from "../../world/promises/promises.ts";
import { type LastChange, lastChangeOf } from "../changes/last-change.ts";
import { openPromiseDialog, type PromiseDraft } from "../promises/dialog.ts";
import { type PromiseLineModel, PromiseLines } from "../promises/lines.ts";
import type { ViewAction } from "../view/control.ts";
import { Pager } from "../view/pager.ts";

const PROMISES_PER_PAGE = 6;

interface PromiseListModel {
  lines: PromiseLineModel[];
  more: string | null;
}

/** The model of person-window/promises.hbs. */
export interface PromisesModel {
  /** Whether the page is that of the NPC or the faction, whose portrait the lines then leave out. */
  isHolder: boolean;
  open: PromiseListModel;
  settled: (PromiseListModel & { heading: string }) | null;
}

/** The promises of one page, with how many of them are shown. */
export class PromisesSection {
  readonly #doc: AffinityDocument;
  readonly #lines = new PromiseLines();
  readonly #open = new Pager(PROMISES_PER_PAGE);
  readonly #settled = new Pager(PROMISES_PER_PAGE);

  constructor(doc: AffinityDocument) {
    this.#doc = doc;
  }

  /** Gives the side of a new promise that is this page's. A character makes one as whoever they are passing for. */
  get #side(): Pick<PromiseDraft, "holder" | "character"> {
    const doc = this.#doc;
    return isActor(doc) && !isNpc(doc) ? { character: keyWorn(doc) } : { holder: doc };
  }

  /** A character's page has their own promises under any name, and the party's if they are in it. */
  #promises(): readonly RecordedPromise[] {
    if (this.#side.holder) return promisesOf(this.#doc);
    const isInParty = party().some((member) => member === this.#doc);
    return allPromises().filter((promise) => concerns(promise, keyOf(this.#doc)) && (isInParty || promise.character));
  }

  #list(promises: readonly RecordedPromise[], pager: Pager): PromiseListModel {
    const { rows, more } = pager.page(promises);
    return { lines: rows.map((promise) => this.#lines.line(promise)), more };
  }

  model(): PromisesModel {
    const all = this.#promises();
    const open = this.#lines.listed(all);
    const listed = new Set(open);
    const settled = all.filter((promise) => !listed.has(promise)).sort((a, b) => b.time - a.time);
    const heading = t("person.settledPromises", { count: settled.length });
    return {
      isHolder: Boolean(this.#side.holder),
      open: this.#list(open, this.#open),
      settled: settled.length > 0 ? { ...this.#list(settled, this.#settled), heading } : null,
    };
  }

  /**
   * Returns the section's actions, to spread into a view's own. A view that turns from page to page changes `current`.
   * `onMade` is told of a new promise, for the view's Undo button.
   */
  static actions(
    current: () => PromisesSection,
    onMade: (made: LastChange | null) => void,
  ): Record<string, ViewAction> {
    const ofLines = Object.keys(new PromiseLines().actions).map((name): [string, ViewAction] => [
      name,
      (control, event) => current().#lines.actions[name]?.(control, event),
    ]);
    return {
      ...Object.fromEntries(ofLines),
      addPromise: () =>
        openPromiseDialog({
          ...current().#side,
          onMade: (change) => onMade(lastChangeOf(change, t("person.promiseMade"))),
        }),
      moreOpenPromises: () => current().#open.more(),
      moreSettledPromises: () => current().#settled.more(),
    };
  }
}
