// Finds whom a name in a command means, without revealing anyone whom the user does not know by that name.
import { getOrCompute } from "../../host/caches.ts";
import { groupBy } from "../../host/lists.ts";
import type { Person } from "../../store/flags/documents.ts";
import { type NameEntry, NameIndex } from "../../words/name-index.ts";
import { everyone, worldPeople } from "../people/lists.ts";
import { isListed } from "../people/roles.ts";
import { isKnownAsThemselves, peopleInScene, placedTokens } from "../visibility/appearance.ts";
import { nameOf } from "../visibility/names.ts";
import { currentViewer } from "../visibility/viewer.ts";
import { type Contact, contactFor, contactId, knownAppearanceOf, knownContacts } from "./contacts.ts";
/** Lists the names that a GM can type: everyone's, and as second names those on the tokens in the scene. */
function namesForGm(): NameEntry<Contact>[] {
  const contacts = new Map(everyone().map((person) => [person, { person }]));
  const onTokens = peopleInScene().flatMap((person) => {
    const who = getOrCompute(contacts, person, () => ({ person }));
    return [person, ...placedTokens(person)].map(({ name }) => ({ who, name, isSecond: true }));
  });
  return [...[...contacts.values()].map((who) => ({ who, name: nameOf(who.person) })), ...onTokens];
}

/** Lists the names that a player can type: those that they know, and those that they can read in the sidebar. */
function namesForPlayer(): NameEntry<Contact>[] {
  const known = knownContacts().flatMap((who) => {
    const { name } = knownAppearanceOf(who);
    return name === null ? [] : { who, name };
  });
  const asThemselves = new Map(
    known.filter(({ who, name }) => isKnownAsThemselves({ name }, who.person)).map(({ who }) => [who.person, who]),
  );
  const inSidebar = worldPeople()
    .filter((person) => currentViewer().mayLookAt(person))
    .map((person) => {
      const { name, img } = person;
      return { who: asThemselves.get(person) ?? contactFor(person, { name, img }), name };
    });
  return [...known, ...inSidebar];
}

/**
 * Lists whom an actor's name stands for. If the actor is in the scene only as unlinked tokens, it is one of those that is
 * meant, since a change to the actor would move them all. A GM who has to choose can still choose the actor.
 */
function withTokensIn(inScene: readonly Person[], contact: Contact): Contact[] {
  const { person: actor } = contact;
  const tokens = inScene
    .filter((person) => person.token?.baseActor === actor)
    .filter((person) => game.user.isGM || isKnownAsThemselves(knownAppearanceOf({ person }), person))
    .map((person) => ({ person }));
  if (tokens.length === 0 || inScene.includes(actor)) return [contact];
  // An actor whose tokens are usually linked is one person, and an unlinked token may be their double.
  return game.user.isGM && (tokens.length > 1 || actor.prototypeToken.actorLink) ? [...tokens, contact] : tokens;
}

/**
 * Lists the contacts that fit a typed name best. The start of a word is enough. Among several, those `atHand` win, such
 * as the user's targets, and then those who are not gone. If several are left, the caller must ask.
 */
export function contactsNamed(typed: string, atHand: readonly Person[]): Contact[] {
  const index = new NameIndex(game.user.isGM ? namesForGm() : namesForPlayer());
  const inScene = peopleInScene();
  const all = index.find(typed, "start").flatMap((contact) => withTokensIn(inScene, contact));
  let found = [...groupBy(all, contactId).values()].map(([contact]) => contact);
  const preferences = [
    ({ person, as }: Contact): boolean => !as && atHand.includes(person),
    ({ person }: Contact): boolean => !game.user.isGM || isListed(person),
  ];
  for (const isPreferred of preferences) if (found.some(isPreferred)) found = found.filter(isPreferred);
  return found;
}
