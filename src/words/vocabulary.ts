// The words of chat commands in each shipped language, which are the section `typed` of its language file.
import WORDS from "virtual:typed-words";
import type language from "../../lang/en.json";
import { foldedName, plainName } from "./plain-name.ts";

type Groups = (typeof language)["NPCAFFINITY"]["typed"];

/** Names a list of words that mean the same, such as "keyword.toward". */
export type WordKey = { [Group in keyof Groups]: `${Group}.${keyof Groups[Group] & string}` }[keyof Groups];

export type Keyword = keyof Groups["keyword"];

const KEYWORD_KEYS = Object.keys(WORDS.en ?? {}).flatMap(
  (key) => /^typed\.(keyword\..+)/.exec(key)?.[1] ?? [],
) as WordKey[];

/** No entry of a list has more characters than this. So a long line costs no more to try. */
const LONGEST_ENTRY = 40;
/** Matches where an entry may end: before a space or a pause, or after the apostrophe of "parce qu'il". */
const ENTRY_END = /(?<=\S)(?=[\s.,:;…]|$)|(?<=\p{L}['’])/gu;

export const splitList = (list: string): string[] => list.split(",").flatMap((entry) => entry.trim() || []);

/**
 * One language's words. The English ones count in every language, so that "vs" or "dc" may stand in a German line.
 * Accents are ignored in the language's own words, but do not make an English one: "Röll" is a name, and not "roll".
 */
export class Vocabulary {
  readonly language: string;
  readonly #folded = new Map<WordKey, Set<string>>();

  constructor(language: string) {
    this.language = language;
  }

  /** Lists the language's own entries, as its file spells them. */
  own(key: WordKey): string[] {
    return splitList(WORDS[this.language]?.[`typed.${key}`] ?? "");
  }

  /** Gives the usual entry, which is the first, for use in a message. */
  usual(key: WordKey): string {
    return this.own(key)[0] ?? "";
  }

  #entries(key: WordKey): Set<string> {
    const entries = this.#folded.get(key) ?? new Set(this.own(key).map(foldedName));
    this.#folded.set(key, entries);
    return entries;
  }

  has(key: WordKey, typed: string): boolean {
    return (
      ENGLISH.#entries(key).has(plainName(typed)) || (this !== ENGLISH && this.#entries(key).has(foldedName(typed)))
    );
  }

  isKeyword(typed: string): boolean {
    const folded = foldedName(typed);
    return KEYWORD_KEYS.some((key) => this.#entries(key).has(folded));
  }

  /** Gives what follows the longest entry that starts a text, or null if none does. */
  after(key: WordKey, text: string): string | null {
    const ends = [...text.slice(0, LONGEST_ENTRY).matchAll(ENTRY_END)].map(({ index }) => index);
    const end = ends.findLast((index) => this.has(key, text.slice(0, index)));
    return end === undefined ? null : text.slice(end).trimStart();
  }

  /** Drops the entry that starts a text, if one does. */
  without(key: WordKey, text: string): string {
    return this.after(key, text) ?? text;
  }
}

export const ENGLISH = new Vocabulary("en");

/** Every shipped language's words, starting with English. */
export const VOCABULARIES: readonly Vocabulary[] = [
  ENGLISH,
  ...Object.keys(WORDS).flatMap((language) => (language === "en" ? [] : new Vocabulary(language))),
];

export const isInAnyLanguage = (key: WordKey, typed: string): boolean =>
  VOCABULARIES.some((words) => words.has(key, typed));
