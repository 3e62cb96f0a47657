// What a search field finds. Every search takes its words in any order, and ignores case and accents.
import { NameIndex } from "./name-index.ts";
import { foldedName } from "./plain-name.ts";

export const searchWords = (typed: string): string[] => foldedName(typed).split(" ").filter(Boolean);

/** What a search has found. */
export interface Found<Item> {
  /** All that match. Those whose names match come first, starting with those that fit best. */
  items: Item[];
  /** The one that is clearly meant, if any: the only match, the only name that matches, or the only whole name typed. */
  sole: Item | undefined;
}

/**
 * Prepares a list for searching. `textOf` gives what else an item is found by, apart from its name. That must have been
 * through `foldedName`, and is asked for at each search.
 */
export function searchAmong<Item extends { name: string }>(
  all: readonly Item[],
  textOf: (item: Item) => string,
): (typed: string) => Found<Item> {
  const entries = all.map((who) => ({ who, name: who.name, folded: foldedName(who.name) }));
  const index = new NameIndex(entries);
  return (typed) => {
    const words = searchWords(typed);
    const named = entries.filter(({ folded }) => words.every((word) => folded.includes(word))).map(({ who }) => who);
    const byName = new Set([...index.find(typed, "start"), ...named]);
    const others = entries.filter(
      ({ who, folded }) =>
        !byName.has(who) && words.every((word) => folded.includes(word) || textOf(who).includes(word)),
    );
    const items = [...byName, ...others.map(({ who }) => who)];
    const meant = [items, [...byName], index.find(typed, "words")].find(({ length }) => length === 1);
    return { items, sole: meant?.[0] };
  };
}
