// Who is who. A person is a world actor, or the synthetic actor of an unlinked NPC token.
import { worldDocument } from "../host/compat.ts";
import { peek } from "../host/module.ts";
import { t } from "../host/text.ts";
import { Refusal } from "../rules/refusal.ts";
import { systemSaysNpc } from "../systems/active.ts";
import { hasActorType } from "../systems/generic.ts";
import { deltaFlags, ownFlags, rawRecord } from "./flags.ts";

export type Person = Actor.Implementation;
export type PersonRef = Actor.Implementation | Token.Implementation | TokenDocument.Implementation | string;

export const keyOfUuid = (uuid: string): string => uuid.replaceAll(".", "_");
const uuidOfKey = (key: string): string => key.replaceAll("_", ".");
export const keyOf = (person: Person): string => keyOfUuid((person.token ?? person).uuid);

/** What anyone at the table calls a person: their token's name, which may be a disguise. */
export function publicName(person: Person): string {
  const token =
    person.token ?? game.scenes.viewed?.tokens.find(({ actorId, actorLink }) => actorLink && actorId === person.id);
  return token?.name || person.prototypeToken.name || person.name;
}

const mayLookAt = (person: Person, user: User.Implementation): boolean =>
  user.isGM || person.testUserPermission(user, "LIMITED");

export const nameOf = (person: Person): string => nameFor(person, game.user);

export const nameFor = (person: Person, user: User.Implementation): string =>
  mayLookAt(person, user) ? (person.token ?? person).name : publicName(person);

/** A person's portrait, unless it would give a disguise away. */
export const portraitFor = (person: Person, user: User.Implementation): string | null =>
  mayLookAt(person, user) || publicName(person) === person.name ? person.img : null;

/** A person's name, or their last known one once they are deleted. */
export function nameAt(key: string, lastKnown?: string): string {
  const person = personAt(key);
  return person ? nameOf(person) : lastKnown || t("common.someone");
}

export function isNpc(person: Person): boolean {
  const marked = peek(rawRecord(person, "profile"), 0, "traits", "npc");
  return typeof marked === "boolean" ? marked : systemSaysNpc(person);
}

/** The id of a person's faction, read without validating their profile. */
export const factionOf = (person: Person): unknown => peek(rawRecord(person, "profile"), 0, "traits", "faction");

/** The person behind an actor, a token or a UUID. A player character's token is always their world actor. */
export function findPerson(ref: unknown): Person | null {
  const found = typeof ref === "string" ? worldDocument(ref) : ref;
  const actor = (peek(found, "documentName") === "Actor" ? found : peek(found, "actor")) as Person | null | undefined;
  if (!actor) return null;
  const base = actor.token?.baseActor;
  return base && !isNpc(base) && !isNpc(actor) ? base : actor;
}

export const personAt = (key: string): Person | null => findPerson(uuidOfKey(key));

export function personOf(ref: unknown): Person {
  const person = findPerson(ref);
  if (person) return person;
  const name = String(peek(ref, "name") ?? ref);
  throw new Refusal(name.startsWith("Compendium.") ? "inCompendium" : "unknownActor", { name });
}

export const requirePerson = (key: string): Person => personOf(uuidOfKey(key));

/** The key of someone whom an attitude can be toward. A compendium's actors are templates, and nobody yet. */
export function subjectKey(subject: Person): string {
  if (subject.pack) throw new Refusal("inCompendium", { name: subject.name });
  return keyOf(subject);
}

export function sortedBy<T>(name: (item: T) => string, items: Iterable<T>): T[] {
  const { compare } = new Intl.Collator(game.i18n.lang, { numeric: true });
  const named = Array.from(items, (item) => ({ item, name: name(item) }));
  return named.sort((a, b) => compare(a.name, b.name)).map(({ item }) => item);
}

export const byName = (people: Iterable<Person>): Person[] => sortedBy(nameOf, people);

let cachedParty: Person[] | null = null;

/** The characters that players own. Their vehicles, groups and loot are not among them. */
export function party(): Person[] {
  const isCharacter = (actor: Person): boolean =>
    (actor.type as string) === "character" ||
    !hasActorType("character") ||
    peek(ownFlags(actor), "profile", 0, "traits", "npc") === false;
  cachedParty ??= byName(game.actors.filter((actor) => isCharacter(actor) && !isNpc(actor) && actor.hasPlayerOwner));
  return cachedParty;
}

export function forgetParty(): void {
  cachedParty = null;
}

export const allTokens = (): TokenDocument.Implementation[] =>
  game.scenes.contents.flatMap((scene) => scene.tokens.contents);

/** The people behind some tokens, each once. */
export const peopleOf = (tokens: Iterable<unknown>): Person[] => [
  ...new Set([...tokens].flatMap((token) => findPerson(token) ?? [])),
];

/** Everyone who stores records of their own. */
export const holders = (): Person[] => [
  ...game.actors.filter((actor) => ownFlags(actor) != null),
  ...peopleOf(allTokens().filter((token) => deltaFlags(token) != null)).filter((person) => person.isToken),
];

/** Every world actor, and each unlinked NPC token that stores records of its own or stands in the viewed scene. */
export function everyone(): Person[] {
  const tokens = allTokens().filter((token) => deltaFlags(token) != null || token.parent === game.scenes.viewed);
  return [...game.actors, ...peopleOf(tokens).filter((person) => person.isToken)];
}

export function tokensOf(person: Person, scene: Scene.Implementation): TokenDocument.Implementation[] {
  if (person.token) return person.token.parent === scene ? [person.token] : [];
  return scene.tokens.filter((token) => token.actorId === person.id && findPerson(token) === person);
}

export const targetedNpcs = (): Person[] => peopleOf(game.user.targets).filter(isNpc);
export const selectedPeople = (): Person[] => peopleOf(canvas.ready ? (canvas.tokens?.controlled ?? []) : []);
export const npcsInConversation = (): Person[] =>
  holders().filter((person) => peek(ownFlags(person), "talking", 0) && isNpc(person));
