// Sorting and grouping lists.
import { textLanguage } from "./language.ts";

/** Sorts items by name in the text's language, with numbers in order: "Guard 2" comes before "Guard 10". */
export function sortedBy<T>(name: (item: T) => string, items: Iterable<T>): T[] {
  const { compare } = new Intl.Collator(textLanguage(), { numeric: true });
  const named = Array.from(items, (item) => ({ item, name: name(item) }));
  return named.sort((a, b) => compare(a.name, b.name)).map(({ item }) => item);
}

/** Groups items by a key, keeping their order. It stands in for `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyFor: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyFor(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
