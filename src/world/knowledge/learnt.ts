// Gathers what a character has been told of one acquaintance or one faction: facts, memberships and shared promises.
import { sortedBy } from "../../host/lists.ts";
import { type Appearance, withNameUntold } from "../../rules/knowledge/appearances.ts";
import type { Person } from "../../store/flags/documents.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { idsTold, type KnownFact, knownFacts } from "../facts/known.ts";
import { storyAt } from "../people/people.ts";
import { allPromises, isOpen, knownPromises, type RecordedPromise } from "../promises/promises.ts";
import { recognised } from "../visibility/recognition.ts";
import { isSpokenOf } from "../visibility/spoken-of.ts";
import { viewerFor } from "../visibility/viewer.ts";
import { type Acquaintance, acquaintancesAt } from "./acquaintances.ts";

/** A faction, by the name that it has now. Factions have no disguises. */
export interface NamedFaction {
  key: string;
  name: string;
}

export interface Learnt {
  occupation: string;
  /** The factions that they are known to be in, by name. */
  factions: NamedFaction[];
  /** Every other fact. */
  facts: KnownFact[];
  /** The open ones come first. */
  promises: RecordedPromise[];
}

const OCCUPATION = "calling";

export const namedFactions = (keys: Iterable<string>): NamedFaction[] =>
  sortedBy(
    ({ name }) => name,
    [...keys].flatMap((key) => {
      const faction = storyAt(key);
      return faction ? { key, name: faction.name } : [];
    }),
  );

const factionsIn = (facts: readonly KnownFact[]): NamedFaction[] =>
  namedFactions(facts.flatMap(({ faction }) => faction ?? []));

/** Gives what a character has learnt of the NPC with a key under one appearance or, with none, of a faction. */
export function learntOf(character: Person, key: string, seen?: Appearance): Learnt {
  const told = knownFacts(character, key, seen);
  const promises = knownPromises(character, key, seen);
  return {
    occupation: told.find(({ id }) => id === OCCUPATION)?.text ?? "",
    factions: factionsIn(told),
    facts: told.filter(({ id, faction }) => id !== OCCUPATION && !faction),
    promises: [...promises.filter(isOpen), ...promises.filter((promise) => !isOpen(promise))],
  };
}

/** Lists the factions that an acquaintance is known to be in. It is asked of everyone, so it reads as little as it can. */
export function knownMemberships(character: Person, { key, appearances }: Acquaintance): NamedFaction[] {
  const doc = storyAt(key);
  return doc && idsTold(doc).some(isFactionKey) ? factionsIn(knownFacts(character, key, appearances[0])) : [];
}

/**
 * Lists the shared promises that are still open, by due date. Those that are due together are in the order of their
 * words, since in the stored order the promises of two appearances of one person would stand side by side.
 */
export function openSharedPromises(): RecordedPromise[] {
  const shared = allPromises().filter((promise) => promise.shared && isOpen(promise));
  const dueOf = ({ due }: RecordedPromise): number => due ?? Number.MAX_SAFE_INTEGER;
  return sortedBy(({ text }) => text, shared).sort((a, b) => dueOf(a) - dueOf(b));
}

/**
 * Says how a character knows the NPC or the faction of a shared promise. Someone whom they have not met has no portrait,
 * and has a name only if it is shown to them: the promise may store one that only another character was told.
 */
export function holderKnownTo(character: Person, { holder, as }: RecordedPromise): Appearance {
  if (isFactionKey(holder)) return { name: storyAt(holder)?.name ?? null, img: null };
  const viewer = viewerFor(character);
  const isMeant = ({ appearances }: Acquaintance): boolean => isSpokenOf(viewer, holder, as, appearances[0]);
  const met = acquaintancesAt(character, holder).find(isMeant);
  if (met) return { name: met.name, img: met.img };
  const meant = as ?? { name: storyAt(holder)?.name ?? null, img: null };
  return { name: recognised(viewer, holder, withNameUntold(meant)).name, img: null };
}
