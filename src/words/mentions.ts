// Finds the names that a sentence has in it. It goes by whole words, and ignores case and accents.
import { foldedName } from "./plain-name.ts";
import { isInAnyLanguage } from "./vocabulary.ts";

/** Some words of a sentence that are a name, or part of one. */
export interface Mention<Who> {
  /** All whose names fit those words, starting with any whose whole name they are. */
  fitting: Who[];
  /** Who is clearly meant: the only one who fits, if the words are their whole name or its start. */
  meant: Who | undefined;
  /** Whether it is among the names that the sentence starts with, as both are in "Aria and Borin freed Cass". */
  isOpening: boolean;
}

/** One word of one name. */
interface NameWord<Who> {
  who: Who;
  words: readonly string[];
  /** Whether each word says enough by itself. "Marta" and "Innkeeper" do, and the "the" between them does not. */
  telling: readonly boolean[];
  index: number;
}

/** Splits a text at whatever is no letter or digit, so that "Aria's" has the word "Aria". */
const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

function nameWordsOf<Who extends { name: string }>(who: Who): NameWord<Who>[] {
  const written = wordsIn(who.name.replace(/^the\s+/i, ""));
  const words = written.map(foldedName);
  const telling = written.map(
    (word, index) =>
      word.length > 1 &&
      !/^(of|\p{N}+)$/iu.test(word) &&
      !(written.length > 1 && isInAnyLanguage("whom.article", word)) &&
      (index === 0 || !/^\p{Ll}/u.test(word)),
  );
  return words.map((_word, index) => ({ who, words, telling, index }));
}

/**
 * Counts how many words of a sentence, from one place on, go on as a name does from one of its words. A run does not end
 * on a word that says nothing, or "gave Marta the key" would fit Marta the Innkeeper better than another Marta.
 */
function runLength(sentence: readonly string[], start: number, { words, telling, index }: NameWord<unknown>): number {
  let length = 1;
  while (index + length < words.length && words[index + length] === sentence[start + length]) length++;
  while (length > 1 && length < words.length && !telling[index + length - 1]) length--;
  return length;
}

/**
 * Prepares some names, to be looked for in sentences. The longest fit wins: "the Dyers' Guild" names that guild alone,
 * and "the guild" names every guild.
 */
export function mentionsAmong<Who extends { name: string }>(all: readonly Who[]): (text: string) => Mention<Who>[] {
  const byWord = new Map<string | undefined, NameWord<Who>[]>();
  for (const nameWord of all.flatMap(nameWordsOf)) {
    const word = nameWord.words[nameWord.index];
    if (!byWord.has(word)) byWord.set(word, []);
    byWord.get(word)?.push(nameWord);
  }

  return (text) => {
    const sentence = wordsIn(foldedName(text));
    const mentions: Mention<Who>[] = [];
    let isOpening = true;
    for (let start = 0; start < sentence.length;) {
      const runs = (byWord.get(sentence[start]) ?? [])
        .map((nameWord) => ({ ...nameWord, length: runLength(sentence, start, nameWord) }))
        .filter(({ telling, index, length, words }) => telling[index] || length === words.length);
      const isWhole = ({ length, words }: (typeof runs)[number]): boolean => length === words.length;
      const longest = runs.reduce((most, { length }) => Math.max(most, length), 1);
      const best = runs.filter(({ length }) => length === longest);
      const fitting = [...new Set([...best.filter(isWhole), ...best].map(({ who }) => who))];
      const isClear =
        fitting.length === 1 &&
        best.some(
          ({ index, words }) => index === 0 || (index === 1 && isInAnyLanguage("whom.article", words[0] ?? "")),
        );
      if (fitting.length > 0) mentions.push({ fitting, meant: isClear ? fitting[0] : undefined, isOpening });
      else if (!isInAnyLanguage("whom.and", sentence[start] ?? "")) isOpening = false;
      start += longest;
    }
    return mentions;
  };
}
