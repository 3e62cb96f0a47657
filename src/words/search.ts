// What a search field finds. Every search takes its words in any order, and ignores case and accents.
import { NameIndex } from "./name-index.ts";
import { foldedName } from "./plain-name.ts";

export const searchWords = (typed: string): string[] => foldedName(typed).split(" ").filter(Boolean);

/** Makes a test of whether a text has every word that was typed. The text must have been through `foldedName`. */
export function searchFor(typed: string): (foldedText: string) => boolean {
  const words = searchWords(typed);
  return (text) => words.every((word) => text.includes(word));
}

/** What a search by name has found. */
export interface Found<Item> {
  /** All that match, starting with those that fit best. */
  items: Item[];
  /** The one that is clearly meant, if any: the only match, or the only one whose whole name was typed. */
  sole: Item | undefined;
}

/** Prepares a list for searching by name, so that each keystroke only has to compare. */
export function searchByName<Item extends { name: string }>(all: readonly Item[]): (typed: string) => Found<Item> {
  const entries = all.map((who) => ({ who, name: who.name, folded: foldedName(who.name) }));
  const index = new NameIndex(entries);
  return (typed) => {
    const matches = searchFor(typed);
    const found = entries.filter(({ folded }) => matches(folded)).map(({ who }) => who);
    const items = [...new Set([...index.find(typed, "start"), ...found])];
    const meant = items.length === 1 ? items : index.find(typed, "words");
    return { items, sole: meant.length === 1 ? meant[0] : undefined };
  };
}
