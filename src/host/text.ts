import type language from "../../lang/en.json";
import { Refusal } from "../rules/refusal.ts";

type Paths<T> = { [K in keyof T & string]: T[K] extends string ? K : `${K}.${Paths<T[K]>}` }[keyof T & string];

/** A key of the language file, below its root. A missing one is a compile error. */
export type TextKey = Paths<(typeof language)["NPCAFFINITY"]>;

export const fullKey = (key: TextKey): string => `NPCAFFINITY.${key}`;

/** Localised plain text. It must be escaped wherever it goes into HTML. */
export const t = (key: TextKey, data: Readonly<Record<string, string | number>> = {}): string =>
  game.i18n.format(fullKey(key), data as Record<string, string>);

export const signed = (value: number): string => (value < 0 ? `−${-value}` : `+${value}`);

/** "today", "yesterday", "3 days ago" */
export const daysAgo = (days: number, style: Intl.RelativeTimeFormatStyle = "long"): string =>
  new Intl.RelativeTimeFormat(game.i18n.lang, { numeric: "auto", style }).format(0 - days, "day");

export const listed = (items: readonly string[]): string => new Intl.ListFormat(game.i18n.lang).format(items);

const LONGEST_LIST = 8;

const firstOf = (items: readonly string[]): readonly string[] =>
  items.length <= LONGEST_LIST
    ? items
    : [...items.slice(0, LONGEST_LIST), t("common.more", { count: items.length - LONGEST_LIST })];

/** A list that stays readable however long it is. */
export const someOf = (items: readonly string[]): string => listed(firstOf(items));

export const someSentences = (sentences: readonly string[]): string => firstOf(sentences).join(" ");

/** Two refusals say more when they know more. */
function textOf({ code, details }: Refusal): TextKey {
  if (code === "atLimit" && !details.degree) return "refusal.atLimitHidden";
  return code === "changedSince" && details.later ? "refusal.changedSinceBy" : `refusal.${code}`;
}

/** Gives a refusal its localised message, and the names that the rules do not know. */
export function localised<E>(error: E, names: Record<string, string> = {}): E {
  if (!(error instanceof Refusal) || error.message !== error.code) return error;
  const details = Object.assign(error.details, { ...names, ...error.details });
  const { field, degree } = details;
  error.message = t(textOf(error), {
    ...details,
    ...(field && { field: t(`field.${field}` as TextKey) }),
    ...(degree && { degree: t(`degree.${degree}` as TextKey) }),
  });
  return error;
}

export const reasonOf = (error: unknown): string => (error instanceof Error ? localised(error).message : String(error));

export function notify(type: "info" | "warn" | "error", text: string): void {
  ui.notifications[type](foundry.utils.escapeHTML(text));
}

/** Tells the user why something did not happen. */
export function report(error: unknown): void {
  if (!(error instanceof Refusal)) console.error(error);
  notify(error instanceof Refusal && error.code !== "writeFailed" ? "warn" : "error", reasonOf(error));
}

/** Starts work that nobody awaits, so that its failure is still told. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    report(error);
  }
}
