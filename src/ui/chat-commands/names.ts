// Finds whom a name in a command means, where that may be a faction or an alias as well as a person.
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { type Fit, type NameEntry, NameIndex } from "../../words/name-index.ts";
import { contactsNamed } from "../../world/knowledge/typed-names.ts";
import { aliasesOf } from "../../world/people/aliases.ts";
import { npcsInConversation, party, selectedPeople, targetedNpcs } from "../../world/people/lists.ts";
import { placedTokens } from "../../world/visibility/appearance.ts";
import { nameOf } from "../../world/visibility/names.ts";

/** The NPCs that a command is about if it names none: those who are targeted, or else those in conversation. */
export const npcsAtHand = (): Person[] => (targetedNpcs().length > 0 ? targetedNpcs() : npcsInConversation());

/** Those whom a name means first, if it fits several people. */
export const peopleAtHand = (): Person[] => [...npcsAtHand(), ...selectedPeople()];

export interface Named {
  key: string;
  name: string;
}

/** Lists the aliases that the party's characters can put on. */
export const partyAliases = (): Named[] => party().flatMap(aliasesOf);

const entriesOf = (person: Person): NameEntry<string>[] => [
  { who: keyOf(person), name: nameOf(person) },
  ...[person.token?.baseActor ?? person, ...placedTokens(person)].map(({ name }) => ({
    who: keyOf(person),
    name,
    isSecond: true,
  })),
];

/**
 * Gives a function that lists the keys of all who fit a typed name best, out of the people and some `others`. It goes by
 * true names, and so is for a GM.
 */
export function keysNamed(typed: string, others: readonly Named[]): (loosest: Fit) => string[] {
  const people = contactsNamed(typed, peopleAtHand()).flatMap(({ person }) => entriesOf(person));
  const index = new NameIndex([...people, ...others.map(({ key, name }) => ({ who: key, name }))]);
  return (loosest) => index.find(typed, loosest);
}

/** Tells whether a typed name fits anyone whom this user can name. */
export const fitsAnyone = (typed: string): boolean =>
  contactsNamed(typed, []).length > 0 || (game.user.isGM && keysNamed(typed, partyAliases())("start").length > 0);
