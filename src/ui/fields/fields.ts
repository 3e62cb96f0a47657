// Builds the options of select lists, and reads and formats the values of fields.
import { textLanguage } from "../../host/language.ts";
import { sortedBy } from "../../host/lists.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { degreeName, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { type RANGES, requireInRange } from "../../rules/basics/limits.ts";
import type { ShownDegree } from "../../rules/engine/state.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { factions } from "../../world/people/factions.ts";
import { requirePersonAt } from "../../world/people/people.ts";
import { distinctNamesOf } from "../../world/visibility/names.ts";
import { type Control, dataAt } from "../view/control.ts";
import { handleOf } from "./handles.ts";

/** One option of a select list, for fields/options.hbs. */
export interface SelectOption {
  value: string;
  label: string;
  selected: boolean;
  /** The option only says what its list is for, and cannot be chosen. */
  prompt?: boolean;
}

/** Turns `[value, label]` pairs into options. If nothing is chosen, the option whose value is "" is selected. */
export const selectOptions = (
  entries: readonly (readonly [string, string])[],
  chosen?: string | null,
): SelectOption[] => entries.map(([value, label]) => ({ value, label, selected: value === (chosen ?? "") }));

/** Builds the options of a list of things to do, under a prompt that cannot be chosen. */
export const menuOptions = (prompt: string, entries: readonly (readonly [string, string])[]): SelectOption[] => [
  { value: "?", label: prompt, selected: true, prompt: true },
  ...selectOptions(entries, "?"),
];

/** Lists the degrees of the rule set in use, worst first, each with its name. */
export const degreeEntries = (): [Degree, string][] => ruleSet().scale.map((degree) => [degree, degreeName(degree)]);

/** Lists people by handle (see handles.ts), with names that tell namesakes apart. */
export const personEntries = (people: readonly Person[]): [string, string][] =>
  [...distinctNamesOf(people)].map(([person, name]) => [handleOf(keyOf(person)), name]);

/**
 * Reads a number field without checking it, and returns null if it is empty. A bad value is passed on, so that it can
 * be refused later with its reason.
 */
export const typedNumber = (control: Control): number | null =>
  control.value === "" && !control.validity.badInput ? null : control.valueAsNumber;

/** Returns the person whom the `data-npc` attribute on or around a control names. */
export const npcAt = (control: Control): Person => requirePersonAt(dataAt(control, "npc"));

export const factionEntries = (): [string, string][] =>
  sortedBy(({ name }) => name, factions()).map(({ id, name }) => [id, name]);

/** Lists what an NPC can show to players: what the setting says, nothing, the truth, or a false degree. */
export const shownEntries = (): [ShownDegree | "", string][] => [
  ["", t("traits.shownUsual")],
  ["hidden", t("traits.shownHidden")],
  ["truth", t("traits.shownTruth")],
  ...degreeEntries().map(([degree, name]): [ShownDegree, string] => [degree, t("traits.shownFalse", { degree: name })]),
];

/** Formats a chance as a percentage. It never rounds to a false certainty: 0.99999 becomes "> 99.99%". */
export function formatChance(odds: number): string {
  const format = (value: number): string =>
    new Intl.NumberFormat(textLanguage(), { style: "percent", maximumFractionDigits: 2 }).format(value);
  if (odds > 0 && odds < 0.0001) return `< ${format(0.0001)}`;
  return odds < 1 && odds > 0.9999 ? `> ${format(0.9999)}` : format(odds);
}

/** Reads a number field, and returns null if it is empty. A value that is out of range or no number is refused. */
export function numberIn(control: Control, field: keyof typeof RANGES): number | null {
  const typed = typedNumber(control);
  return typed === null ? null : requireInRange(field, typed);
}
