// Finds one of a rule set's own names at the start of a command. They count only there, so that a person's name is
// never taken for one.
import { meaningOf, plainName } from "../../words/plain-name.ts";

/** This is twice what a rule set allows a name, which leaves room for stray spaces. So a long line costs no more to try. */
const LONGEST_NAME = 80;

/** Gives the meaning of the longest name that starts a line, and the rest of the line. */
export function leadingName<T>(line: string, names: ReadonlyMap<string, T>): [meaning: T | undefined, rest: string] {
  const ends = [...line.slice(0, LONGEST_NAME).matchAll(/(?<=\S)(?=[\s,:+]|[-−–]\d|$)/g)].map(({ index }) => index);
  for (const end of ends.reverse()) {
    const words = plainName(line.slice(0, end));
    const meaning = meaningOf(names, words) ?? meaningOf(names, words.replaceAll("-", " "));
    if (meaning !== undefined) return [meaning, line.slice(end)];
  }
  return [undefined, line];
}
