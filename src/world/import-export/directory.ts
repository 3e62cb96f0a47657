// Matching the names in a file with the people of this world.
import { groupBy } from "../../host/lists.ts";
import { allTokens, type Person } from "../../store/flags/documents.ts";
import { keyOfUuid } from "../../store/schemas/keys.ts";
import { type Fit, indexByName } from "../../words/name-index.ts";
import { foldedName, plainName } from "../../words/plain-name.ts";
import { findPerson, peopleOf } from "../people/people.ts";
import { nameOf } from "../visibility/names.ts";
import { headingReader, unlisted } from "./cells.ts";
import { unescaped } from "./grid.ts";

/** Reads a cell's name, without any list marks, and the key of the UUID that an export may have put after it. */
export function nameIn(cell: string): { name: string; key: string } {
  const [, name = cell, uuid = ""] = /^(.*)\[((?:Actor|Scene)\.[\w.]+)\]$/s.exec(cell) ?? [];
  return { name: name === unescaped(name) ? unlisted(name) : unescaped(name).trim(), key: keyOfUuid(uuid) };
}

/** An index of this world's actors and unlinked tokens by name, as they are when it is made. */
export class Directory {
  readonly #fieldOf = headingReader();
  readonly #actors = indexByName<Person>(game.actors);
  readonly #tokens = indexByName(allTokens().filter((token) => !token.actorLink));
  #byFirstWord: Map<string | undefined, Person[]> | undefined;

  actorsNamed(name: string, loosest: Fit = "letters"): Person[] {
    return this.#actors.find(name, loosest);
  }

  /** Finds an actor whose name starts with the whole of this one, as "Marta the Innkeeper" does with "Marta". */
  startingWith(name: string): Person | undefined {
    const firstWord = (words: string): string | undefined => foldedName(words).split(" ")[0];
    this.#byFirstWord ??= groupBy<Person, string | undefined>(game.actors, (actor) => firstWord(actor.name));
    return this.#byFirstWord
      .get(firstWord(name))
      ?.find((actor) => foldedName(actor.name).startsWith(`${foldedName(name)} `));
  }

  tokensNamed(name: string, loosest: Fit = "letters"): Person[] {
    return peopleOf(this.#tokens.find(name, loosest));
  }

  /** Lists whom a cell can mean: the UUID at its end, else the actors of that name, else the unlinked tokens. */
  matching(cell: string): Person[] {
    const [, name = cell, uuid] = /^(.*)\[([\w.]+)\]$/s.exec(cell) ?? [];
    const exact = uuid && findPerson(uuid);
    if (exact) return [exact];
    // A leading apostrophe is how an export keeps a name from being a formula.
    const candidates = new Set([cell, name, name.replace(/^'/, ""), nameIn(cell).name]);
    for (const fit of ["spelling", "letters"] as const) {
      for (const candidate of candidates) {
        const actors = this.actorsNamed(candidate, fit);
        const found = actors.length > 0 ? actors : this.tokensNamed(candidate, fit);
        if (found.length > 0) return found;
      }
    }
    return [];
  }

  /**
   * Writes a cell that means this person and no other. It adds their UUID if the name is shared, or reads as a heading.
   */
  labelOf(person: Person): string {
    const name = nameOf(person);
    const isTheirs = (cell: string): boolean => this.matching(cell).every((candidate) => candidate === person);
    const isUnambiguous = plainName(name) && !this.#fieldOf(name) && isTheirs(name) && isTheirs(`'${name}`);
    return isUnambiguous ? name : `${name} [${(person.token ?? person).uuid}]`;
  }
}
