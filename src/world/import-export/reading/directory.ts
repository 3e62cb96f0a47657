// Matching the names in a file with the people of this world.
import { groupBy } from "../../../host/lists.ts";
import { allTokens, type Person, uuidOf } from "../../../store/flags/documents.ts";
import { keyOfUuid } from "../../../store/schemas/keys.ts";
import { type Fit, indexByName } from "../../../words/name-index.ts";
import { foldedName } from "../../../words/plain-name.ts";
import { peopleOf, personAt } from "../../people/people.ts";
import { nameOf } from "../../visibility/names.ts";
import { party } from "../../people/lists.ts";
import { flawOfName, unmarked } from "./cells.ts";
import { unescaped } from "./delimited.ts";

/** Reads a cell's name, and the key of the UUID that an export may have put after it. */
export function nameIn(cell: string): { name: string; key: string } {
  const [mark = "", uuid = ""] = /\[((?:Actor|Scene)\.[\w.]+)\]$/.exec(cell) ?? [];
  const name = cell.slice(0, cell.length - mark.length);
  return { name: mark || name !== unescaped(name) ? unescaped(name).trim() : unmarked(name), key: keyOfUuid(uuid) };
}

/** An index of this world's actors and unlinked tokens by name, as they are when it is made. */
export class Directory {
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
    const { name, key } = nameIn(cell);
    const exact = key && personAt(key);
    if (exact) return [exact];
    for (const fit of ["spelling", "letters"] as const) {
      for (const candidate of new Set([unescaped(cell), cell, name])) {
        const actors = this.actorsNamed(candidate, fit);
        const found = actors.length > 0 ? actors : this.tokensNamed(candidate, fit);
        if (found.length > 0) return found;
      }
    }
    return [];
  }

  isCharacter(cell: string): boolean {
    return this.matching(cell).some((person) => party().includes(person));
  }

  /** Writes a cell that means this person and no other. It adds their UUID if the name is shared, or reads as no name. */
  labelOf(person: Person): string {
    const name = nameOf(person);
    const isTheirs = this.matching(name).every((candidate) => candidate === person);
    return isTheirs && nameIn(name).name === name && !flawOfName(name) ? name : `${name} [${uuidOf(person)}]`;
  }
}
