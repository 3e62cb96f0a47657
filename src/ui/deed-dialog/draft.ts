// A deed as the GM is putting it together.
import type { DeedEffect } from "../../rules/deeds.ts";
import { PARTY, subjectsOf } from "../../world/attitudes/toward.ts";
import type { Deed } from "../../world/deeds/plan.ts";
import { type Suggestion, suggestionsFor } from "../../world/deeds/spread.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import { type Delay, delaySeconds } from "../news/delay.ts";

export interface ChosenEffect {
  /** The key of the NPC or faction that is affected. */
  who: string;
  steps: number;
  delay: Delay;
}

/** An effect that the dialog suggests, on someone who has a tie to the target of a chosen one. */
export interface SuggestedEffect extends ChosenEffect, Pick<Suggestion, "tie"> {
  kept: boolean;
}

const asEffect = ({ who, steps, delay }: ChosenEffect): DeedEffect => ({ who, steps, delay: delaySeconds(delay) });

export class DeedDraft {
  text = "";
  shared = false;
  /**
   * Whether each suggested effect starts out ticked. It is false for a prepared deed, since its link in the journal
   * already lists all the effects that the GM wants.
   */
  keepsSuggestions = true;
  idPrefix: Deed["idPrefix"];
  /** The id of the change that was begun for this draft, if that was cut short. */
  cutShortId: string | null = null;
  /** The characters who had no part in it. */
  readonly uninvolved = new Set<string>();
  #chosen: ChosenEffect[];
  /**
   * The GM's edits to each suggestion. Whatever has not been edited follows the effect that the suggestion comes from.
   */
  readonly #edits = new Map<string, Partial<SuggestedEffect>>();

  constructor(chosen: ChosenEffect[] = []) {
    this.#chosen = chosen;
  }

  get doers(): string[] {
    return subjectsOf(PARTY).filter((key) => !this.uninvolved.has(key));
  }

  get chosen(): readonly ChosenEffect[] {
    return this.#chosen.filter(({ who }) => personOrFactionAt(who));
  }

  get suggested(): SuggestedEffect[] {
    const { chosen } = this;
    return suggestionsFor(chosen.map(asEffect)).map(({ who, steps, tie }) => {
      const delay = chosen.find((effect) => effect.who === tie.toward)?.delay ?? "";
      return { who, steps, delay, tie, kept: this.keepsSuggestions, ...this.#edits.get(who) };
    });
  }

  has(who: string): boolean {
    return this.#chosen.some((effect) => effect.who === who);
  }

  /** Adds an effect, with the same steps as the one before it. */
  add(who: string): void {
    if (!this.has(who)) this.#chosen.push({ who, steps: this.#chosen.at(-1)?.steps ?? -1, delay: "" });
  }

  remove(who: string): void {
    this.#chosen = this.#chosen.filter((effect) => effect.who !== who);
  }

  edit(who: string, edit: (row: ChosenEffect) => Partial<SuggestedEffect>): void {
    const chosen = this.#chosen.find((effect) => effect.who === who);
    if (chosen) {
      Object.assign(chosen, edit(chosen));
      return;
    }
    const suggested = this.suggested.find((effect) => effect.who === who);
    // Giving an unticked suggestion steps or a delay ticks it, since they would otherwise count for nothing.
    if (suggested) this.#edits.set(who, { ...this.#edits.get(who), kept: true, ...edit(suggested) });
  }

  effects(suggested = this.suggested): ChosenEffect[] {
    return [...this.chosen, ...suggested.filter(({ kept }) => kept)];
  }

  deed(suggested?: SuggestedEffect[]): Deed {
    const { doers, text, shared, idPrefix } = this;
    const effects = this.effects(suggested).map((effect) => ({
      ...asEffect(effect),
      ...(!this.has(effect.who) && { suggested: true as const }),
    }));
    return { doers, text, shared, idPrefix, effects };
  }
}
