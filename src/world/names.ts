// Finding people by the names that users type.
import { Refusal } from "../rules/refusal.ts";
import { everyone, nameOf, party, peopleOf, type Person, publicName } from "./people.ts";

/** A name without what typing and spreadsheets vary: case, spacing, invisible characters and kinds of quote or dash. */
export const plainName = (name: string): string =>
  name
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\p{Pd}/gu, "-")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();

/** The people in the viewed scene whom this user can see there. */
export const inScene = (): Person[] =>
  peopleOf(
    game.scenes.viewed?.tokens.filter(
      (token) => game.user.isGM || (!token.hidden && token.object?.visible !== false),
    ) ?? [],
  );

/** The people whom this user can be offered in a list without learning that they exist. */
export function knownPeople(): Person[] {
  const known = game.user.isGM
    ? everyone()
    : game.actors.filter((actor) => actor.testUserPermission(game.user, "LIMITED"));
  return [...new Set([...inScene(), ...party(), ...known])];
}

export function onlyOne(found: readonly Person[], name: string): Person {
  const [person, another] = found;
  if (!person || another) throw new Refusal(another ? "ambiguousName" : "unknownActor", { name });
  return person;
}

/**
 * The person with this name or, failing that, the known person with a word that starts so. Among several, those at
 * hand win, then those in the scene.
 */
export function personNamed(typed: string, atHand: readonly Person[]): Person {
  const name = plainName(typed);
  let found = everyone().filter((person) => plainName(nameOf(person)) === name);
  const fits = (known: string): boolean => ` ${plainName(known)}`.includes(` ${name}`);
  if (found.length === 0) found = knownPeople().filter((person) => fits(nameOf(person)));
  if (found.length === 0) found = inScene().filter((person) => fits(publicName(person)));
  for (const preferred of [atHand, inScene()]) {
    if (found.some((person) => preferred.includes(person)))
      found = found.filter((person) => preferred.includes(person));
  }
  return onlyOne(found, typed);
}
