// Splits a typed line into words, and gives any run of them back as it was typed.
import { foldedName } from "./plain-name.ts";

interface Word {
  /** The word in lower case, without the punctuation around it. It is "" for anything in quotes. */
  bare: string;
  start: number;
  end: number;
}

/**
 * Matches text in quotes, the "d'" of "d'Aria", or a run of anything but spaces. A quote is given up at the next one that
 * opens.
 */
const WORD = /["“„«][^"“”„«»]*["“”»]|['‘](?:[^'‘’]|['’](?=\p{L})(?<=\p{L}.))*['’]|[dl]['’](?=\p{L})|\S+/gu;
const QUOTED = /^(?:["“„«]([^"“”„«»]*)["“”»]|['‘]((?:[^'‘’]|['’]\p{L})*)['’])$/u;
const PAUSES = " \t\n,;:–—-";

/** Strips some characters from the start of a text, and some from its end. */
function stripped(text: string, leading: string, trailing = leading): string {
  let start = 0;
  let end = text.length;
  while (start < end && leading.includes(text.charAt(start))) start++;
  while (start < end && trailing.includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

const withoutPunctuation = (text: string): string => stripped(text, `${PAUSES}()[].!`);

export function unquoted(text: string): string {
  const [, double, single] = QUOTED.exec(text) ?? [];
  return (double ?? single ?? text).trim();
}

/** A line's words, counted from 0. A run of them goes from `start` up to, and without, `end`. */
export class Sentence {
  readonly #line: string;
  readonly #words: Word[];

  constructor(line: string) {
    this.#line = line;
    this.#words = [...line.matchAll(WORD)].flatMap(({ 0: word, index }) => {
      const bare = QUOTED.test(word) ? "" : foldedName(withoutPunctuation(word));
      return withoutPunctuation(word) ? { bare, start: index, end: index + word.length } : [];
    });
  }

  get length(): number {
    return this.#words.length;
  }

  /** Gives a word in lower case, without accents or punctuation. A word in quotes is "", so that it is never a keyword. */
  bare(index: number): string {
    return this.#words[index]?.bare ?? "";
  }

  /** Gives a run without the punctuation around it, as a name or a date is wanted. */
  phrase(start: number, end: number): string {
    if (start >= end) return "";
    return withoutPunctuation(this.#line.slice(this.#words[start]?.start, this.#words[end - 1]?.end));
  }

  /** Gives a run with its own punctuation. Only what set it off from the words after it is dropped. */
  text(start: number, end: number): string {
    if (start >= end) return "";
    const text = this.#line.slice(start === 0 ? 0 : this.#words[start]?.start, this.#words[end]?.start);
    return unquoted((end < this.length ? stripped(text, "", PAUSES) : text).trim());
  }

  /** Tells whether punctuation stands between a word and the one before it. */
  hasPauseBefore(index: number): boolean {
    const before = this.#words[index - 1];
    const word = this.#words[index];
    return !!before && !!word && /[,:;.([–—-]/.test(this.#line.slice(before.end - 1, word.start + 1));
  }
}
