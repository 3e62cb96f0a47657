// Gives the words that users may type, such as an import's headings, in every shipped language at once.
import WORDS from "virtual:typed-words";
import type { RuleSet } from "../rules/sets/rule-set.ts";
import { ENGLISH, splitList, VOCABULARIES, type Vocabulary } from "../words/vocabulary.ts";
import { textLanguage } from "./language.ts";
import { keysInSet, type TextKey } from "./text.ts";

/**
 * Lists the comma-separated words of a key in every shipped language, starting with English, whatever the client's own
 * language is. scripts/lib/typed-words.js says which sections of the language files are at hand.
 */
export function typedWords(key: TextKey): string[] {
  const texts = VOCABULARIES.flatMap(({ language }) => WORDS[language]?.[key] ?? []);
  if (texts.length === 0) throw new Error(`${key} is not among the typed words.`);
  return [...new Set(texts.flatMap(splitList))];
}

/** Gives what a rule set calls a degree, a skill or an action in a language, as `t` would on a client of that language. */
export const nameIn = ({ language }: Vocabulary, key: TextKey, set: RuleSet): string =>
  set.words?.[key] ?? keysInSet(key, set).flatMap((each) => WORDS[language]?.[each] ?? [])[0] ?? key;

/** Gives the words of the language that this user reads. */
export const ownVocabulary = (): Vocabulary =>
  VOCABULARIES.find(({ language }) => language === textLanguage()) ?? ENGLISH;
