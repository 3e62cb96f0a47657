// A short list of what a character has yet to learn of an NPC, for a GM's chat card. One click reveals a fact to that
// character, or to the party.
import { t } from "../../host/text.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import type { Fact } from "../../world/facts/facts.ts";
import { plainText } from "../../world/facts/links.ts";
import { wouldShowTo } from "../../world/facts/reveal.ts";
import { party } from "../../world/people/lists.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { LastChangeBar, type LastChangeModel } from "../changes/last-change.ts";
import { dataAt, type ViewAction } from "../view/control.ts";
import { Pager } from "../view/pager.ts";
import type { View } from "../view/view.ts";
import { reveal } from "./changes.ts";
import { hearerName, hearersOf, isRevealedTo, type RevealButton, revealButton, unlessDone } from "./reveal-button.ts";

/** A card lists this many facts at first, and then a page more at a time. */
const FIRST_PAGE_SIZE = 3;
const PAGE_SIZE = 10;

/** The model of facts/hidden.hbs. */
export interface HiddenFactsModel {
  heading: string;
  facts: {
    id: string;
    label: string;
    text: string;
    isFalse: boolean;
    /** The button for the character or, if none was given, for the party. */
    main: RevealButton;
    /** The button for the party, where that is someone other than the character. */
    party: RevealButton | null;
  }[];
  more: string | null;
  /** Says that what is revealed waits until they have met. */
  waits: string | null;
  last: LastChangeModel | null;
}

/** Whom a list is about, and who is to learn of them. Without a character, that is the party. */
export interface FactAudience {
  holder: AffinityDocument;
  character: Person | null;
}

/** One card's list. Keep it for as long as the card's state, since it remembers what was revealed from it. */
export class HiddenFacts {
  readonly #pager = new Pager(FIRST_PAGE_SIZE, PAGE_SIZE);
  readonly #bar = new LastChangeBar();
  /** The facts that have been listed. Each keeps its row once it is revealed, so that no other slides under the pointer. */
  readonly #listed = new Set<string>();
  readonly #listOf: (holder: AffinityDocument) => Fact[];

  /** `listOf` gives the facts that may be offered, in the order in which to list them. */
  constructor(listOf: (holder: AffinityDocument) => Fact[]) {
    this.#listOf = listOf;
  }

  /** Builds the list, or returns null if there is nothing to reveal. */
  model({ holder, character }: FactAudience): HiddenFactsModel | null {
    const hearers = hearersOf(character);
    const facts = this.#listOf(holder).filter((fact) => {
      const row = [keyOf(holder), character && keyOf(character), fact.id].join();
      if (!isRevealedTo(holder, fact, character)) this.#listed.add(row);
      return this.#listed.has(row);
    });
    if (facts.length === 0) return null;
    const { rows, more } = this.#pager.page(facts);
    const hasOthers = party().some((member) => !hearers.includes(member));
    const waits = character && !wouldShowTo(holder, character);
    return {
      heading: t("fact.hiddenFrom", { name: hearerName(character) }),
      facts: rows.map((fact) => ({
        id: fact.id,
        label: fact.label,
        text: plainText(fact.text),
        isFalse: fact.isFalse,
        main: revealButton(holder, fact, character),
        party: hasOthers ? revealButton(holder, fact, null) : null,
      })),
      more,
      waits: waits ? t("fact.waits", { names: nameOf(character), count: 1 }) : null,
      last: this.#bar.model(),
    };
  }

  /** Returns the list's actions, to spread into the view's own. */
  actions(view: () => View, audience: () => FactAudience): Record<string, ViewAction> {
    const revealTo = (hearers: () => Person[]): ViewAction =>
      unlessDone((control) =>
        this.#bar.run(view(), () => reveal(audience().holder, dataAt(control, "fact"), hearers())),
      );
    return {
      revealHidden: revealTo(() => hearersOf(audience().character)),
      revealHiddenToParty: revealTo(party),
      moreHidden: () => this.#pager.more(),
      ...this.#bar.actions(view),
    };
  }
}
