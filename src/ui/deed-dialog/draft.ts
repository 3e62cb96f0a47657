// A deed as the GM is putting it together.
import { shortListText } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { DeedEffect } from "../../rules/deeds.ts";
import type { Award } from "../../rules/points/track.ts";
import { PARTY, subjectsOf } from "../../world/attitudes/toward.ts";
import type { Deed } from "../../world/deeds/plan.ts";
import { type Suggestion, suggestionsFor } from "../../world/deeds/spread.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import { nameAt } from "../../world/visibility/names.ts";
import { type Delay, delaySeconds } from "../news/delay.ts";

export interface ChosenEffect {
  /** The key of the NPC or faction that is affected. */
  who: string;
  /** Null until the GM has said how far, and which way. */
  steps: number | null;
  /** The points that it gives, where the target has a track. An effect with points needs no steps. */
  award?: Award | undefined;
  delay: Delay;
}

/** An effect that the dialog suggests, on someone who has a tie to the target of a chosen one. */
export interface SuggestedEffect extends ChosenEffect, Pick<Suggestion, "tie"> {
  kept: boolean;
}

const isSettled = ({ steps, award }: ChosenEffect): boolean => steps !== null || award !== undefined;

const asEffect = ({ who, steps, award, delay }: ChosenEffect): DeedEffect => ({
  who,
  steps,
  ...(award && { award }),
  delay: delaySeconds(delay),
});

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
  /** The keys of the characters whom the sentence starts with. They are the doers until the GM chooses. */
  namedDoers: readonly string[] = [];
  #chosenDoers: readonly string[] | null = null;
  #chosen: ChosenEffect[];
  /**
   * The GM's edits to each suggestion. Whatever has not been edited follows the effect that the suggestion comes from.
   */
  readonly #edits = new Map<string, Partial<SuggestedEffect>>();

  constructor(chosen: ChosenEffect[] = []) {
    this.#chosen = chosen;
  }

  /** The keys of the characters who are singled out as its doers. If nobody is, the whole party did it. */
  get singledOut(): readonly string[] {
    return this.#chosenDoers ?? this.namedDoers;
  }

  get doers(): string[] {
    const { singledOut } = this;
    return subjectsOf(PARTY).filter((key) => singledOut.length === 0 || singledOut.includes(key));
  }

  /** Singles out some characters or, given none, the whole party. The sentence no longer decides. */
  chooseDoers(keys: readonly string[]): void {
    this.#chosenDoers = keys;
  }

  toggleDoer(key: string): void {
    const { singledOut } = this;
    this.chooseDoers(singledOut.includes(key) ? singledOut.filter((other) => other !== key) : [...singledOut, key]);
  }

  get chosen(): readonly ChosenEffect[] {
    return this.#chosen.filter(({ who }) => personOrFactionAt(who));
  }

  /** Whether the GM has given anyone steps or points. A deed in which they have not only names people. */
  get hasEffect(): boolean {
    return this.chosen.some(({ steps, award }) => steps || award);
  }

  /**
   * The chosen effects whose steps the deed waits for. Beside other people's steps, missing ones may have been forgotten,
   * and to take them for 0 would spare a member from their faction's change.
   */
  get unsettled(): ChosenEffect[] {
    return this.chosen.some(({ steps }) => steps) ? this.chosen.filter((effect) => !isSettled(effect)) : [];
  }

  get suggested(): SuggestedEffect[] {
    const { chosen } = this;
    const suggestions = suggestionsFor(chosen.filter(isSettled).map(asEffect)).filter(({ who }) => !this.has(who));
    return suggestions.map(({ who, steps, award, tie }) => {
      const source = chosen.find((effect) => effect.who === tie.toward);
      // A whole step is more than a few points, so one that only points suggest waits for the GM's tick.
      const kept = this.keepsSuggestions && (!steps || Boolean(source?.steps));
      return { who, steps, award, delay: source?.delay ?? "", tie, kept, ...this.#edits.get(who) };
    });
  }

  has(who: string): boolean {
    return this.#chosen.some((effect) => effect.who === who);
  }

  /** Adds an effect, whose steps have yet to be chosen. */
  add(who: string): void {
    if (!this.has(who)) this.#chosen.push({ who, steps: null, delay: "" });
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

  /** Refuses a draft that has an unsettled effect, which `effects` and `deed` would leave out. */
  requireSteps(): void {
    const names = this.unsettled.map(({ who }) => nameAt(who));
    if (names.length > 0) throw new Refusal("noSteps", { names: shortListText(names) });
  }

  effects(suggested = this.suggested): ChosenEffect[] {
    const { unsettled } = this;
    const chosen = this.chosen
      .filter((effect) => !unsettled.includes(effect))
      .map((effect) => (isSettled(effect) ? effect : { ...effect, steps: 0 }));
    return [...chosen, ...suggested.filter((effect) => effect.kept && isSettled(effect))];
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
