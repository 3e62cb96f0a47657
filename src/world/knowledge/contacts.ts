// Lists the people whom this user can choose or name. For a player, someone whom they know under two appearances is two
// contacts, and nothing here tells them apart from two people.
import { groupBy, sortedBy } from "../../host/lists.ts";
import { type Appearance, appearanceId, copyAppearance } from "../../rules/knowledge/appearances.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { hash32 } from "../../store/schemas/hashes.ts";
import { everyone, party } from "../people/lists.ts";
import { personAt } from "../people/people.ts";
import { isListed, isNpc } from "../people/roles.ts";
import { npcsInRoom } from "../room/room.ts";
import { appearancesInView, peopleInScene, tokenInView } from "../visibility/appearance.ts";
import { knowledgeSources, peopleRemembered } from "../visibility/memory.ts";
import { distinctNamesOf, distinguishNames } from "../visibility/names.ts";
import { areOneTo, meetingsKnownTo, perceivedIdOf } from "../visibility/recognition.ts";
import { currentViewer } from "../visibility/viewer.ts";
import { appearanceSeen, type NameAndPortrait, visibilityOf, withFallbackName } from "../visibility/visibility.ts";
import { isKnownToBeGone } from "./masks.ts";
export interface Contact {
  person: Person;
  /** The appearance that is meant. It is left out for the one in view, and for anyone who is known in truth. */
  as?: Appearance | undefined;
}

/** Gives the id that tells one contact from another. */
export const contactId = ({ person, as }: Contact): string =>
  as ? `${keyOf(person)} ${appearanceId(as)}` : keyOf(person);

/** Finds the contact with an id. */
export function contactAt(id: string): Contact | null {
  const [key = ""] = id.split(" ", 1);
  const person = personAt(key);
  if (!person || id === key) return person && { person };
  const candidates = [
    ...meetingsKnownTo(currentViewer(), key),
    ...appearancesInView(person, game.scenes.viewed),
    { name: person.name, img: person.img },
  ];
  const as = candidates.find((candidate) => contactId({ person, as: candidate }) === id);
  return as ? { person, as: copyAppearance(as) } : null;
}

/** Gives how a contact appears to this user, before the GM's overrides. */
const seenAs = ({ person, as }: Contact): Appearance =>
  as ?? appearanceSeen(keyOf(person), person, currentViewer(), game.scenes.viewed);

/** Tells whether this user knows two contacts to be one person. */
export const isSameContact = (one: Contact, other: Contact): boolean =>
  one.person === other.person &&
  (game.user.isGM || areOneTo(currentViewer(), keyOf(one.person), seenAs(one), seenAs(other)));

/** Makes the contact for an appearance that has been met. If that is the one in view, it follows the token. */
export function contactFor(person: Person, as: Appearance | undefined): Contact {
  const isInView = game.user.isGM || tokenInView(person, game.scenes.viewed) !== undefined;
  return isInView && isSameContact({ person, as }, { person }) ? { person } : { person, as };
}

/** Gives the names for a list of contacts, with namesakes told apart. */
export function contactNames(contacts: readonly Contact[]): Map<Contact, string> {
  if (!game.user.isGM)
    return distinguishNames(new Map(contacts.map((contact) => [contact, contactKnownAs(contact).name])));
  const names = distinctNamesOf(contacts.map(({ person }) => person));
  return new Map(contacts.map((contact) => [contact, names.get(contact.person) ?? ""]));
}

/** Gives the appearance by which this user knows a contact. */
export const knownAppearanceOf = ({ person, as }: Contact): Appearance => visibilityOf(person, { as }).appearance();

/** Gives the name and portrait by which this user knows a contact. */
export const contactKnownAs = (contact: Contact): NameAndPortrait => withFallbackName(knownAppearanceOf(contact));

const knowsInTruth = (person: Person): boolean => game.user.isGM || person.isOwner || !isNpc(person);

/** Lists a player's contacts for one NPC: the one in view, and then each other appearance that they have met. */
function contactsFor(npc: Person, isInView: boolean): Contact[] {
  if (npc.hasPlayerOwner && !isListed(npc)) return [];
  const viewer = currentViewer();
  const key = keyOf(npc);
  const onTokens = appearancesInView(npc, game.scenes.viewed);
  const inView = isInView ? [seenAs({ person: npc }), ...onTokens.slice(1)] : [];
  const identities = groupBy([...inView, ...meetingsKnownTo(viewer, key)], (seen) => perceivedIdOf(viewer, key, seen));
  return [...identities.values()]
    .filter((appearances) => !isKnownToBeGone(npc, appearances))
    .map(([seen]) => ({ person: npc, as: seen === inView[0] ? undefined : copyAppearance(seen) }));
}

/** Lists those who are present for this user. A player has whom they can see, and a GM has the room's NPCs instead. */
const peoplePresent = (): Person[] =>
  game.user.isGM ? [...npcsInRoom(), ...peopleInScene().filter((person) => !isNpc(person))] : peopleInScene();

/** Lists the party, and those who are present. They are the first choices for a roll that has no target. */
export const contactsNearby = (): Contact[] =>
  [...new Set([...party(), ...peoplePresent()])].flatMap((person) => {
    if (knowsInTruth(person)) return isListed(person) ? { person } : [];
    return contactsFor(person, true).filter(({ as }) => !as);
  });

/** Lists the contacts that this user already knows to exist, and that can therefore be shown in a list. */
export function knownContacts(): Contact[] {
  const viewer = currentViewer();
  const inScene = new Set(peopleInScene());
  const met = knowledgeSources(viewer.characters())
    .flatMap(peopleRemembered)
    .flatMap((key) => personAt(key) ?? []);
  const people = new Set([...npcsInRoom(), ...inScene, ...party(), ...everyone(), ...(viewer.gm ? [] : met)]);
  const contacts = [...people].flatMap((person) => {
    if (!knowsInTruth(person)) return contactsFor(person, inScene.has(person));
    return isListed(person) && (inScene.has(person) || viewer.mayLookAt(person)) ? { person } : [];
  });
  // In any order that comes from who they are, two appearances of one person would stand side by side.
  return viewer.gm
    ? contacts
    : sortedBy((contact) => `${contactKnownAs(contact).name} ${hash32(contactId(contact))}`, contacts);
}
