// Finds whom a typed name means. Commands, links and imports all ask here, and differ only in the names that they offer
// and in how loose a fit they accept.
import { bareName, foldedName, plainName } from "./plain-name.ts";

/**
 * How well a typed name fits, from best to loosest. For "Éloïse the Red", these fit in turn: "éloïse the red",
 * "eloise the red", "Eloise, the Red", "eloise" and "elo".
 */
const FITS = ["spelling", "letters", "words", "someWords", "start"] as const;
export type Fit = (typeof FITS)[number];

const SIMPLIFY = { spelling: plainName, letters: foldedName, words: bareName };

export interface NameEntry<Who> {
  who: Who;
  name: string;
  /** A second name, such as the one on an actor's token. It counts only where no first name fits as well. */
  isSecond?: boolean;
}

export class NameIndex<Who> {
  readonly #entries: readonly NameEntry<Who>[];
  readonly #byForm = new Map<keyof typeof SIMPLIFY, Map<string, NameEntry<Who>[]>>();

  constructor(entries: readonly NameEntry<Who>[]) {
    this.#entries = entries;
  }

  #entriesBy(form: keyof typeof SIMPLIFY): Map<string, NameEntry<Who>[]> {
    const known = this.#byForm.get(form);
    if (known) return known;
    const entries = new Map<string, NameEntry<Who>[]>();
    for (const entry of this.#entries) {
      const name = SIMPLIFY[form](entry.name);
      const namesakes = entries.get(name) ?? [];
      namesakes.push(entry);
      entries.set(name, namesakes);
    }
    this.#byForm.set(form, entries);
    return entries;
  }

  #fitting(typed: string, fit: Fit): NameEntry<Who>[] {
    if (fit !== "someWords" && fit !== "start") return this.#entriesBy(fit).get(SIMPLIFY[fit](typed)) ?? [];
    if (bareName(typed) === "") return [];
    const part = fit === "start" ? ` ${bareName(typed)}` : ` ${bareName(typed)} `;
    return [...this.#entriesBy("words")].flatMap(([name, entries]) => (` ${name} `.includes(part) ? entries : []));
  }

  /** Lists all who fit a typed name best, and no more loosely than `loosest`. If they are several, the caller must ask. */
  find(typed: string, loosest: Fit): Who[] {
    for (const fit of FITS.slice(0, FITS.indexOf(loosest) + 1)) {
      const entries = this.#fitting(typed, fit);
      const first = entries.filter(({ isSecond }) => !isSecond);
      if (entries.length > 0) return [...new Set((first.length > 0 ? first : entries).map(({ who }) => who))];
    }
    return [];
  }
}

/** Makes an index of things that each have one name. */
export const indexByName = <Who extends { name: string }>(items: Iterable<Who>): NameIndex<Who> =>
  new NameIndex([...items].map((who) => ({ who, name: who.name })));
