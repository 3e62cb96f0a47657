// The words by which an import understands a heading. They are in the language files, and all languages count at once.
import { cached } from "../../../host/caches.ts";
import { t } from "../../../host/text.ts";
import { typedWords } from "../../../host/typed-words.ts";
import { bareName } from "../../../words/plain-name.ts";

/** What a heading can say that its column holds. The words for `fact` are common headings, such as Race and Voice. */
export const FIELDS = [
  "name",
  "forename",
  "surname",
  "calling",
  "faction",
  "attitude",
  "default",
  "points",
  "wants",
  "notes",
  "beauty",
  "fact",
] as const;
export type Field = (typeof FIELDS)[number];

/**
 * Words that mark a title over many people, notes that are about nobody, a heading that may be over attitudes, a secret
 * membership, an empty value, and a sentence.
 */
export const MARKERS = ["many", "others", "standing", "secret", "none", "sentence"] as const;
type WordList = Field | (typeof MARKERS)[number];

/** Reduces "Faction(s):", "party_standing" and "firstName" to their words. */
const wordsIn = (text: string): string => bareName(text.replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})|\(s\)/gu, " "));

const wordsFor = cached([], (list: WordList) => new Set(typedWords(`heading.${list}`).map(wordsIn)));

export const isWordFor = (list: WordList, text: string): boolean => wordsFor(list).has(wordsIn(text));

export const hasWordFor = (list: WordList, text: string): boolean =>
  wordsIn(text)
    .split(" ")
    .some((word) => wordsFor(list).has(word));

/** Gives the name of a field, which is the first word for it. */
export const fieldName = (field: Field): string => t(`heading.${field}`).split(",")[0] ?? "";

const FACT_MARK = /\((fact|false)(?: \d+)?(, no DCs)?\)$/i;

/** What a heading says about the facts under it. */
export interface FactHeading {
  label: string;
  /** It is undefined if the file does not say. */
  isFalse: boolean | undefined;
  /** Players are told them without their DCs. */
  hidesDcs?: true | undefined;
}

/** Makes a heading that can only mean a fact with this label. `count` tells a person's second such fact from the first. */
export const factHeading = ({ label, isFalse, hidesDcs }: FactHeading, count: number): string =>
  `${label} (${isFalse ? "false" : "fact"}${count > 1 ? ` ${count}` : ""}${hidesDcs ? ", no DCs" : ""})`.trim();

/** Gives the label of the facts under a heading. Only a marked heading says more about them. */
export function factUnder(heading: string): FactHeading {
  const [, kind, noDcs] = FACT_MARK.exec(heading) ?? [];
  return {
    label: heading.replace(FACT_MARK, "").trim(),
    isFalse: kind ? kind.toLowerCase() === "false" : undefined,
    hidesDcs: noDcs ? true : undefined,
  };
}

export function fieldOf(heading: string): Field | undefined {
  if (FACT_MARK.test(heading)) return "fact";
  const words = wordsIn(heading);
  const field = FIELDS.find((each) => wordsFor(each).has(words));
  if (field || !/^\S+ name$/.test(words)) return field;
  // `display_name` is a name, and "Item name" is not.
  if (hasWordFor("others", words)) return undefined;
  return hasWordFor("faction", words) ? "faction" : "name";
}
