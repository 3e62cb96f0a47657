// The button that reveals a fact to a character or to the party. It only ever reveals, and stays in its place once used.
import { t } from "../../host/text.ts";
import type { AffinityDocument, Person } from "../../store/flags/documents.ts";
import type { Fact } from "../../world/facts/facts.ts";
import { factLine } from "../../world/facts/record-kinds.ts";
import { knowledgeOf } from "../../world/facts/reveal.ts";
import { party } from "../../world/people/lists.ts";
import { nameOf } from "../../world/visibility/names.ts";
import type { Control, ViewAction } from "../view/control.ts";

/** The model of facts/reveal-button.hbs. */
export interface RevealButton {
  label: string;
  done: boolean;
}

/** Lists who is meant: one character or, with null, the party. */
export const hearersOf = (character: Person | null): Person[] => (character ? [character] : party());

export const hearerName = (character: Person | null): string => (character ? nameOf(character) : t("common.theParty"));

export function isRevealedTo(holder: AffinityDocument, fact: Fact, character: Person | null): boolean {
  const hearers = hearersOf(character);
  return hearers.length > 0 && hearers.every((hearer) => knowledgeOf(holder, fact, hearer) === "knows");
}

export function revealButton(holder: AffinityDocument, fact: Fact, character: Person | null): RevealButton {
  const done = isRevealedTo(holder, fact, character);
  const values = { name: hearerName(character), fact: factLine(fact) };
  return { done, label: t(done ? "fact.revealedTo" : "fact.revealTo", values) };
}

/** Makes a button's action. A used button is only marked as disabled, so that it keeps the keyboard's focus. */
export const unlessDone =
  (action: (control: Control) => unknown): ViewAction =>
  (control) =>
    control.ariaDisabled !== "true" && action(control);
