// Gives the words that users may type, such as an import's headings, in every shipped language at once.
import WORDS from "virtual:typed-words";
import type { TextKey } from "./text.ts";

/**
 * Lists the comma-separated words of a key in every shipped language, starting with English, whatever the client's own
 * language is. scripts/lib/typed-words.js says which sections of the language files are at hand.
 */
export function typedWords(key: TextKey): string[] {
  const texts = Object.values(WORDS).flatMap((words) => words[key] ?? []);
  if (texts.length === 0) throw new Error(`${key} is not among the typed words.`);
  return [...new Set(texts.flatMap((text) => text.split(",").map((word) => word.trim())))];
}
