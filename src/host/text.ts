// Makes localised text: the language file's strings, names of degrees, lists, and the messages of refusals.
import type language from "../../lang/en.json";
import type { Degree } from "../rules/basics/degrees.ts";
import { Refusal } from "../rules/basics/refusal.ts";
import { formulaOf } from "../rules/sets/first-impression.ts";
import type { RuleSet } from "../rules/sets/rule-set.ts";
import { cached } from "./caches.ts";
import { textLanguage } from "./language.ts";
import { ruleSet, stepOf } from "./rule-set.ts";

/** A text that has a count in it may have a form for each of its language's plural categories. */
type Text = string | { one: string; other: string };

type Paths<T> = { [K in keyof T & string]: T[K] extends Text ? K : `${K}.${Paths<T[K]>}` }[keyof T & string];

/** A key of the language file, below its root. A missing one is a compile error. */
export type TextKey = Paths<(typeof language)["NPCAFFINITY"]>;

export const fullKey = (key: TextKey): string => `NPCAFFINITY.${key}`;

const pluralRules = cached([], (language: string) => new Intl.PluralRules(language));

/** Lists the keys of a text's forms for a count in a language, best first. */
const pluralForms = (key: string, count: unknown, language: string): string[] =>
  typeof count === "number" ? [`${key}.${pluralRules(language).select(count)}`, `${key}.other`, key] : [key];

/** Finds the form of a text for a count. Where Foundry falls back to English, so do the rules for plurals. */
const formOf = (key: string, count: unknown): string | undefined =>
  pluralForms(key, count, textLanguage()).find((form) => game.i18n.has(form, false)) ??
  pluralForms(key, count, "en").find((form) => game.i18n.has(form));

/** Lists where the language file may have a text, best first: among a rule set's own words, and then in general. */
export const keysInSet = (key: TextKey, set: RuleSet): string[] => [
  ...(set.wordings ?? [`games.${set.game}`]).map((wording) => `${wording}.${key}`),
  key,
];

/**
 * Gives localised plain text, in a rule set's own words where it has any, and in the plural form that `data.count`
 * needs. It must be escaped wherever it goes into HTML.
 */
export function t(key: TextKey, data: Readonly<Record<string, string | number>> = {}, set = ruleSet()): string {
  const found = keysInSet(key, set)
    .map((candidate) => formOf(`NPCAFFINITY.${candidate}`, data.count))
    .find(Boolean);
  return set.words?.[key] ?? game.i18n.format(found ?? fullKey(key), data as Record<string, string>);
}

/** Gives the key of an action's name (`goal`), or of its card's caption. A test finds these for every set's actions. */
export const actionKey = (part: "goal" | "card", action: string): TextKey => `${part}.${action}` as TextKey;

export const degreeName = (degree: Degree, set = ruleSet()): string => t(`degree.${stepOf(degree, set)}`, {}, set);

/** Describes how an NPC behaves at a degree. */
export const conductText = (degree: Degree, set = ruleSet()): string => t(`conduct.${stepOf(degree, set)}`, {}, set);

/** Gives the dice of a rule set's first impression, as data for the texts that name them. */
export const firstImpressionDice = ({ firstImpression } = ruleSet()): { dice: string } => ({
  dice: formulaOf(firstImpression).plain,
});

export const signed = (value: number): string => (value < 0 ? `−${-value}` : `+${value}`);

/** Words a number of days as "today", "yesterday" or "3 days ago". */
export const daysAgo = (days: number, style: Intl.RelativeTimeFormatStyle = "long"): string =>
  new Intl.RelativeTimeFormat(textLanguage(), { numeric: "auto", style }).format(0 - days, "day");

/** Making a formatter takes far longer than using one, and the board needs a list for each row. */
const listFormat = cached([], (language: string) => new Intl.ListFormat(language));

/** Joins items as a sentence does: "Aria, Borin, and Cass". */
export const listText = (items: readonly string[]): string => listFormat(textLanguage()).format(items);

const LONGEST_LIST = 8;

const shortened = (items: readonly string[]): readonly string[] =>
  items.length <= LONGEST_LIST
    ? items
    : [...items.slice(0, LONGEST_LIST), t("common.more", { count: items.length - LONGEST_LIST })];

/** Words a list so that it stays readable: after the first few items, it only says how many more there are. */
export const shortListText = (items: readonly string[]): string => listText(shortened(items));

/** Joins the first few sentences, and says how many more there are. */
export const joinFirstSentences = (sentences: readonly string[]): string => shortened(sentences).join(" ");

/** Gives the language key for a refusal. Some codes have other texts too, chosen by which details are known. */
function textKeyOf({ code, details }: Refusal): TextKey {
  if (code === "atLimit" && !details.degree) return "refusal.atLimitHidden";
  if (code === "badCommand" && details.languages) return "refusal.twoLanguages";
  if (code === "noSkill" && details.roller) return "refusal.noSkillOf";
  if (details.historyOnly) return "refusal.historyOnly";
  return code === "changedSince" && details.later ? "refusal.changedSinceBy" : `refusal.${code}`;
}

/**
 * Gives a refusal its localised message, unless it has one, using `names` for the details that the rules do not know.
 * It changes the refusal and returns it. Any other error is returned as it is.
 */
export function localiseRefusal<E>(error: E, names: Record<string, string> = {}): E {
  if (!(error instanceof Refusal) || error.message !== error.code) return error;
  const details = Object.assign(error.details, { ...names, ...error.details });
  const { field, degree, flaw } = details;
  error.message = t(textKeyOf(error), {
    ...details,
    ...(field && { field: t(`field.${field}` as TextKey) }),
    ...(degree && { degree: degreeName(degree as Degree) }),
    ...(flaw && { reason: t(`flaw.${flaw}` as TextKey, details) }),
  });
  return error;
}

export const errorText = (error: unknown): string =>
  error instanceof Error ? localiseRefusal(error).message : String(error);
