// Models for the small templates in parts/, and reading back what was entered in them.
import { signed, t } from "../host/text.ts";
import { type Goal, GOALS, type Skill, SKILLS } from "../rules/check.ts";
import { chemistryRow } from "../rules/chemistry.ts";
import { type Degree, DEGREES } from "../rules/degrees.ts";
import { type RANGES, within } from "../rules/limits.ts";
import type { Standing } from "../rules/standing.ts";
import type { Shown } from "../rules/state.ts";
import { factions } from "../world/faction-store.ts";
import { inScene } from "../world/names.ts";
import { byName, keyOf, nameOf, party, type Person, personAt, requirePerson, sortedBy } from "../world/people.ts";
import { type Control, dataAt } from "./view.ts";

export interface Option {
  value: string;
  label: string;
  selected: boolean;
}

export const options = (entries: readonly (readonly [string, string])[], chosen?: string | null): Option[] =>
  entries.map(([value, label]) => ({ value, label, selected: value === (chosen ?? "") }));

export const degreeEntries = (): [Degree, string][] => DEGREES.map((degree) => [degree, t(`degree.${degree}`)]);

export const skillEntries = (): [Skill, string][] => SKILLS.map((skill) => [skill, t(`skill.${skill}`)]);
export const goalEntries = (): [Goal, string][] => GOALS.map((goal) => [goal, t(`goal.${goal}`)]);

export const factionEntries = (): [string, string][] =>
  sortedBy(({ name }) => name, factions()).map(({ id, name }) => [id, name]);

export const shownEntries = (): [Shown | "", string][] => [
  ["", t("traits.shownUsual")],
  ["hidden", t("traits.shownHidden")],
  ["truth", t("traits.shownTruth")],
  ...degreeEntries().map(([degree, name]): [Shown, string] => [degree, t("traits.shownFalse", { degree: name })]),
];

export const personEntries = (people: readonly Person[]): [string, string][] =>
  people.map((person) => [keyOf(person), nameOf(person)]);

export function scale(permanent: Degree | null, temporary: Degree | null = null): object[] {
  return degreeEntries().map(([degree, name]) => ({
    degree,
    name,
    title:
      degree === permanent || degree === temporary
        ? t(degree === temporary ? "row.temporaryStep" : "row.permanentStep", { degree: name })
        : name,
    checked: degree === (temporary ?? permanent),
    permanent: degree === permanent,
    temporary: degree === temporary,
  }));
}

export function timeLeft({ temporary, revertsAt }: Partial<Standing>): string | null {
  if (!temporary) return null;
  if (revertsAt == null) return t("row.held");
  const seconds = Math.ceil(revertsAt - game.time.worldTime);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function chemistryModel(score: number): { score: string; feeling: string; meaning: string } {
  const { feeling, trust } = chemistryRow(score);
  const meaning = t("chemistry.meaning", {
    role: t(`feeling.${feeling}.role`),
    conduct: t(`feeling.${feeling}.conduct`),
    trust: signed(trust),
  });
  return { score: String(score).replace("-", "−"), feeling: t(`feeling.${feeling}.name`), meaning };
}

/** A chance, never rounded to a certainty that it is not. */
export function percent(odds: number): string {
  const format = (value: number): string =>
    new Intl.NumberFormat(game.i18n.lang, { style: "percent", maximumFractionDigits: 2 }).format(value);
  if (odds > 0 && odds < 0.0001) return `< ${format(0.0001)}`;
  return odds < 1 && odds > 0.9999 ? `> ${format(0.9999)}` : format(odds);
}

/** What is in a number field as it is being typed. A bad value is passed on, to be refused with its reason. */
export const typedNumber = (control: Control): number | null =>
  control.value === "" && !control.validity.badInput ? null : control.valueAsNumber;

/** What a number field holds: null when empty, and a refusal when it is out of range or no number. */
export function numberIn(control: Control, field: keyof typeof RANGES): number | null {
  const typed = typedNumber(control);
  return typed === null ? null : within(field, typed);
}

export const npcAt = (control: Control): Person => requirePerson(dataAt(control, "npc"));

const SOMEONE_ELSE = "*";

export type Fits = (person: Person) => boolean;

export const anyone: Fits = () => true;

/** The people at hand, and a last option that opens a search of everyone. */
export function personOptions(none: string, chosen: string | null, fits: Fits): Option[] {
  const current = chosen ? personAt(chosen) : null;
  const atHand = new Set([...[...party(), ...inScene()].filter(fits), ...(current ? [current] : [])]);
  return options([["", none], ...personEntries(byName(atHand)), [SOMEONE_ELSE, t("common.someoneElse")]], chosen);
}

export const pickPerson = async (title: string, fits: Fits): Promise<Person | null> =>
  (await import("./windows/picker.ts")).pick(title, fits);

export async function personChosen(select: Control, fits: Fits): Promise<Person | null> {
  return select.value === SOMEONE_ELSE ? pickPerson(t("common.someoneElse"), fits) : personAt(select.value);
}
