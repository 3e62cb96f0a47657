// A sentence in which each name opens the page of its person or faction. It is for GMs, since it holds keys.
import { nameAt, type Naming } from "../../world/visibility/names.ts";
import { pageAt } from "./page.ts";

/** The model of parts/sentence.hbs: plain text and names, in order. A name without a key opens nothing. */
export type SentenceModel = { text?: string; name?: string; key?: string | null }[];

/** Stands on both sides of a key, in the place where its name will go. */
const MARK = "\0";

/** Makes a sentence of what `word` says with the naming that it is given. Someone who has been deleted has no page. */
export const sentenceModel = (word: (naming: Naming) => string): SentenceModel =>
  word((key) => MARK + key + MARK)
    .split(MARK)
    .map((piece, index) => {
      if (index % 2 === 0) return { text: piece };
      return { name: nameAt(piece), key: pageAt(piece) };
    });

/** Gives the same sentence with names that open nothing. */
export const withoutPages = (sentence: SentenceModel): SentenceModel =>
  sentence.map((piece) => ({ ...piece, key: null }));
