// A deed as the GM is putting it together.
import type { Effect } from "../../rules/deeds.ts";
import { PARTY, subjectsOf } from "../../world/changes/toward.ts";
import type { Deed } from "../../world/deeds/plan.ts";
import { type Suggestion, suggestionsFor } from "../../world/deeds/spread.ts";
import { holderAt } from "../../world/people/people.ts";
import { secondsIn, type Span } from "../../world/time/clock.ts";

export interface Chosen {
  who: string;
  steps: number;
  span: Span | "";
}

export interface Suggested extends Chosen, Pick<Suggestion, "tie"> {
  kept: boolean;
}

const asEffect = ({ who, steps, span }: Chosen): Effect => ({ who, steps, delay: span ? secondsIn(span) : 0 });

export class DeedDraft {
  text = "";
  shared = false;
  /** The characters who had no part in it. */
  readonly innocent = new Set<string>();
  #chosen: Chosen[] = [];
  /** What the GM has made of each suggestion. The rest of it follows the effect that it comes from. */
  readonly #edits = new Map<string, Partial<Suggested>>();

  get doers(): string[] {
    return subjectsOf(PARTY).filter((key) => !this.innocent.has(key));
  }

  get chosen(): readonly Chosen[] {
    return this.#chosen.filter(({ who }) => holderAt(who));
  }

  get suggested(): Suggested[] {
    const { chosen } = this;
    return suggestionsFor(chosen.map(asEffect)).map(({ who, steps, tie }) => {
      const span = chosen.find((each) => each.who === tie.toward)?.span ?? "";
      return { who, steps, span, tie, kept: true, ...this.#edits.get(who) };
    });
  }

  has(who: string): boolean {
    return this.#chosen.some((each) => each.who === who);
  }

  /** It starts with the steps of the one before it. */
  add(who: string): void {
    if (!this.has(who)) this.#chosen.push({ who, steps: this.#chosen.at(-1)?.steps ?? -1, span: "" });
  }

  remove(who: string): void {
    this.#chosen = this.#chosen.filter((each) => each.who !== who);
  }

  edit(who: string, edit: (row: Chosen) => Partial<Suggested>): void {
    const own = this.#chosen.find((each) => each.who === who);
    const suggested = !own && this.suggested.find((each) => each.who === who);
    if (own) Object.assign(own, edit(own));
    else if (suggested) this.#edits.set(who, { ...this.#edits.get(who), ...edit(suggested) });
  }

  deed(suggested = this.suggested): Deed {
    const { doers, text, shared } = this;
    return { doers, text, shared, effects: [...this.chosen, ...suggested.filter(({ kept }) => kept)].map(asEffect) };
  }
}
