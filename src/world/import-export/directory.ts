// Matching the names in a file with the people of this world.
import { groupBy } from "../../host/lists.ts";
import { allTokens, type Person } from "../../store/flags/documents.ts";
import { keyOfUuid } from "../../store/schemas/keys.ts";
import { plainName } from "../../words/plain-name.ts";
import { findPerson, peopleOf } from "../people/people.ts";
import { nameOf } from "../visibility/names.ts";
import { headingReader, unlisted } from "./cells.ts";
import { unescaped } from "./grid.ts";

const indexByName = <T extends { name: string }>(items: Iterable<T>): Map<string, T[]> =>
  groupBy(items, ({ name }) => plainName(name));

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
  #byFirstWord: Map<string, { actor: Person; name: string }[]> | undefined;

  actorsNamed(name: string): Person[] {
    return this.#actors.get(plainName(name)) ?? [];
  }

  /** Finds an actor whose name starts with the whole of this one, as "Marta the Innkeeper" does with "Marta". */
  startingWith(name: string): Person | undefined {
    const [first = ""] = plainName(name).split(" ");
    this.#byFirstWord ??= indexByName(
      game.actors.map((actor) => ({ actor, name: plainName(actor.name).split(" ")[0] ?? "" })),
    );
    return this.#byFirstWord.get(first)?.find(({ actor }) => plainName(actor.name).startsWith(`${plainName(name)} `))
      ?.actor;
  }

  tokensNamed(name: string): Person[] {
    return peopleOf(this.#tokens.get(plainName(name)) ?? []);
  }

  /** Lists whom a cell can mean: the UUID at its end, else the actors of that name, else the unlinked tokens. */
  matching(cell: string): Person[] {
    const [, name = cell, uuid] = /^(.*)\[([\w.]+)\]$/s.exec(cell) ?? [];
    const exact = uuid && findPerson(uuid);
    if (exact) return [exact];
    // A leading apostrophe is how an export keeps a name from being a formula.
    for (const candidate of new Set([cell, name, name.replace(/^'/, ""), nameIn(cell).name])) {
      const found = this.actorsNamed(candidate).length > 0 ? this.actorsNamed(candidate) : this.tokensNamed(candidate);
      if (found.length > 0) return found;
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
