// Gives the names that this user may be shown for people and factions, and tells namesakes apart.
import { groupBy, sortedBy } from "../../host/lists.ts";
import { shortListText, t, type TextKey } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { aliasAt } from "../people/aliases.ts";
import { party } from "../people/lists.ts";
import { personAt, personOrFactionAt, storyAt } from "../people/people.ts";
import { knownAs, visibilityOf } from "./visibility.ts";

/** Gives the name by which this user knows a person or a faction. */
export function nameOf(doc: AffinityDocument): string {
  if (!isActor(doc)) return doc.name;
  // Thousands of names are asked for at a time, and a GM's are always the true ones, so they skip the look-up.
  return game.user.isGM ? (doc.token ?? doc).name : knownAs(doc).name;
}

/**
 * Gives the name of the person, faction or alias with this key or, if they have been deleted, the last name that this user
 * knew. `lastKnown` is their true name, so only a GM is given it.
 */
export function nameAt(key: string, lastKnown?: string): string {
  const alias = aliasAt(key);
  if (alias) return alias.name;
  const person = game.user.isGM ? storyAt(key) : personAt(key);
  if (person) return nameOf(person);
  if (game.user.isGM && lastKnown) return lastKnown;
  return visibilityOf(key).appearance().name ?? t("common.someone");
}

/** Makes a naming that gives an alias together with its character, as in "Aria as Lady Rosznar". */
export const inFull =
  (naming: Naming): Naming =>
  (key) => {
    const alias = aliasAt(key);
    return alias ? t("alias.as", { name: naming(alias.of), alias: alias.name }) : naming(key);
  };

/** Names a subject together with whoever is behind it. Anyone but an alias has just their name. */
export const fullNameAt = inFull(nameAt);

export const sortByName = (people: Iterable<Person>): Person[] => sortedBy(nameOf, people);

/** Gives what a sentence has in the place of the person or faction with a key, which is usually their name. */
export type Naming = (key: string) => string;

/**
 * Lists some people by name, or says "the party" if they are exactly the party. Those words usually follow a preposition,
 * and a language may have another form for them elsewhere.
 */
export const peopleText = (
  keys: readonly string[],
  naming: Naming = nameAt,
  partyKey: TextKey = "common.theParty",
): string =>
  keys.length > 1 && keys.length === party().length && party().every((character) => keys.includes(keyOf(character)))
    ? t(partyKey)
    : shortListText(keys.map((key) => naming(key)));

/** Tells a GM where an unlinked token stands: its column and row, and its scene unless that is the one in view. */
function placeOf({ token }: Person): string | null {
  const scene = token?.parent;
  if (!game.user.isGM || !token || !scene) return null;
  const square = (pixels: number): number => Math.floor(pixels / scene.grid.size) + 1;
  const place = { scene: scene.name, column: square(token.x), row: square(token.y) };
  return t(scene === game.scenes.viewed ? "common.atSquare" : "common.inScene", place);
}

/**
 * Adds a mark to each name that several share, and returns the same map. The mark is a number unless `markOf` gives
 * another. A name for which `markOf` gives null is left as it is.
 */
export function distinguishNames<Who>(
  names: Map<Who, string>,
  markOf: (who: Who, index: number) => string | null = (_who, index) => String(index + 1),
): Map<Who, string> {
  for (const [name, namesakes] of groupBy(names.keys(), (who) => names.get(who) as string)) {
    if (namesakes.length === 1) continue;
    namesakes.forEach((who, index) => {
      const mark = markOf(who, index);
      if (mark) names.set(who, t("common.namesake", { name, mark }));
    });
  }
  return names;
}

/** Gives the names for a list. Namesakes are told apart by where their tokens stand, or else by a number. */
export const distinctNamesOf = (people: Iterable<Person>): Map<Person, string> =>
  distinguishNames(distinguishNames(new Map([...people].map((person) => [person, nameOf(person)])), placeOf));

/** Gives distinct names for stored keys, in their order. Someone who has been deleted has their last known name. */
export function distinctNamesAt(
  keys: readonly string[],
  lastKnown: Record<string, string> = {},
): [key: string, name: string][] {
  const distinctNames = distinctNamesOf(keys.flatMap((key) => personAt(key) ?? []));
  const names = keys.map((key): [string, string] => {
    const person = personAt(key);
    return [key, (person && distinctNames.get(person)) ?? nameAt(key, lastKnown[key])];
  });
  function markOf(key: string): string | null {
    const alias = aliasAt(key);
    if (alias) return t("alias.of", { name: nameAt(alias.of) });
    return personOrFactionAt(key) ? null : t("common.deleted");
  }
  return [...distinguishNames(new Map(names), markOf)];
}

/** Returns the one person found for a typed name, and throws a refusal if there are none or several. */
export function requireOnlyOne(found: readonly Person[], name: string): Person {
  const [person, another] = found;
  if (!person) throw new Refusal("unknownActor", { name });
  if (another) throw new Refusal("ambiguousName", { name, names: shortListText([...distinctNamesOf(found).values()]) });
  return person;
}
