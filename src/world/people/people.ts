// Finds the person behind an actor, a token, a UUID or a stored key. A person is a world actor, or the synthetic actor
// of an unlinked NPC token.
//
// Someone in another shape, such as a polymorphed druid, is still the same person. A group actor, such as a party, is
// not a person: it stands for its members.
//
// There are two ways to look someone up, and each has a `require…` form that throws a refusal in place of giving null:
// - `findPerson` takes whatever a user or a caller points at, and follows shapes and merges. The wolf gives the druid.
// - `personAt` takes a stored key, and follows neither. The wolf's key gives the wolf.
import { worldDocument } from "../../host/compat.ts";
import { peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { factionByIdOrKey } from "../../rules/engine/factions.ts";
import { type AffinityDocument, archivedAt, isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { deltaFlags, ownFlags } from "../../store/flags/flags.ts";
import { moduleJournalById } from "../../store/records/journals.ts";
import { mergedKeyIn } from "../../store/records/raw-flags.ts";
import { factionIdIn, isFactionKey, keyOfUuid, uuidOfKey } from "../../store/schemas/keys.ts";
import { MERGES } from "../../store/schemas/own-kinds.ts";
import { gmsValue } from "../../store/upgrade/handover.ts";
import { systemMembers, systemOriginal } from "../../systems/active.ts";
import { factions } from "./factions.ts";
import { isNpc, markedRole } from "./roles.ts";

/** Anything by which a caller can name a person. A string is a UUID. */
export type PersonRef = Actor.Implementation | Token.Implementation | TokenDocument.Implementation | string;

/** Finds the actor behind an actor, a token or a UUID. A player character's token always gives their world actor. */
function actorOf(ref: unknown): Person | null {
  const found = typeof ref === "string" ? worldDocument(ref) : ref;
  const actor = (peek(found, "documentName") === "Actor" ? found : peek(found, "actor")) as Person | null | undefined;
  if (!actor) return null;
  const baseActor = actor.token?.baseActor;
  return baseActor && !isNpc(baseActor) && !isNpc(actor) ? baseActor : actor;
}

/** Gives the key of whom someone has been merged into. A player could write that on their own actor, so the GM must agree. */
function heirKeyOf(doc: AffinityDocument): string | null {
  const heir = mergedKeyIn(ownFlags(doc), () => keyOf(doc));
  return heir && isActor(doc) && doc.hasPlayerOwner && gmsValue(MERGES, keyOf(doc)) !== heir ? null : heir;
}

/** Gives the person whom Same person has merged this actor into, if any. */
export function mergedInto(actor: Person): Person | null {
  const mergedKey = heirKeyOf(actor);
  return mergedKey ? personAt(mergedKey) : null;
}

/**
 * Gives the actor of which the system says that this one is a shape. A player could claim that of their own actor, so it
 * counts only if one of the shape's players owns the original too, as they do after a real transformation.
 */
function originalOfShape(shape: Person): Person | null {
  const original = shape.isToken ? null : systemOriginal(shape);
  if (!original) return null;
  const owns = (user: User.Implementation, actor: Person): boolean => actor.testUserPermission(user, "OWNER");
  const owners = game.users.filter((user) => !user.isGM && owns(user, shape));
  return owners.length === 0 || owners.some((user) => owns(user, original)) ? original : null;
}

/**
 * Finds who an actor really is, by following shapes and merges to their end. An unlinked token changes shape in place,
 * so only its merges are followed.
 */
export function originalOf(actor: Person): Person {
  if (actor.pack) return actor;
  const visited: Person[] = [];
  let next: Person | null = actor;
  while (next) {
    // Merges and shapes that lead in a circle have no original.
    if (visited.includes(next)) return actor;
    visited.push(next);
    next = mergedInto(next) ?? originalOfShape(next);
  }
  return visited.at(-1) ?? actor;
}

/** Tells whether an unlinked token has been merged into someone else, without building its actor. */
export const isMergedToken = (token: TokenDocument.Implementation): boolean =>
  mergedKeyIn(deltaFlags(token), () => keyOfUuid(token.uuid ?? "")) !== null;

/**
 * Lists a group's members, or returns null for any other actor. A group that the GM has marked as an NPC, such as a
 * guild, counts as a person.
 */
export function groupMembersOf(actor: Person): Person[] | null {
  const members = systemMembers(actor);
  return members && markedRole(actor) !== "npc" ? members : null;
}

/** Finds the one person behind an actor, a token or a UUID. Returns null for a group, or if nothing is found. */
export function findPerson(ref: unknown): Person | null {
  const actor = actorOf(ref);
  return actor && !groupMembersOf(actor) ? originalOf(actor) : null;
}

/** Lists the people behind some tokens, each once. A group gives its members. */
export function peopleOf(tokens: Iterable<unknown>): Person[] {
  const actors = [...tokens].flatMap((token) => actorOf(token) ?? []);
  return [...new Set(actors.flatMap((actor) => groupMembersOf(actor) ?? actor).map(originalOf))];
}

/**
 * Finds the actor that a stored key names. An old record may name a shape or a group, and that very actor is returned,
 * so that the record opens under its own name.
 */
export const personAt = (key: string): Person | null => actorOf(uuidOfKey(key));

/** Finds the person, or the module's journal entry, that a key names. */
export const documentAt = (key: string): AffinityDocument | null =>
  personAt(key) ?? moduleJournalById(factionIdIn(key));

/** Finds the document that has a key's story: the one in the world or, if there is none, the one in the archive. */
export const storyAt = (key: string): AffinityDocument | null => documentAt(key) ?? archivedAt(key);

/** Gives the key of whom a person, in the world or in the archive, has since turned out to be, or else the same key. */
export function currentKeyOf(key: string, visited: readonly string[] = []): string {
  const story = storyAt(key);
  const heir = story && heirKeyOf(story);
  return heir && !visited.includes(heir) ? currentKeyOf(heir, [...visited, key]) : key;
}

/** Finds the person or the faction that a key names. Returns null for one that has been deleted. */
export const personOrFactionAt = (key: string): AffinityDocument | null =>
  isFactionKey(key) && !factionByIdOrKey(factions(), key) ? null : documentAt(key);

function requireActor(ref: unknown): Person {
  const actor = actorOf(ref);
  if (actor) return actor;
  const name = String(peek(ref, "name") ?? ref);
  throw new Refusal(name.startsWith("Compendium.") ? "inCompendium" : "unknownActor", { name });
}

/**
 * Finds a person as `findPerson` does, but throws a refusal if there is none. A group is returned as it is, so that its
 * old records can be read.
 */
export const requirePerson = (ref: unknown): Person => originalOf(requireActor(ref));

/** Finds an actor as `personAt` does, but throws a refusal if there is none. */
export const requirePersonAt = (key: string): Person => requireActor(uuidOfKey(key));

/** Throws a refusal if the actor is a group. */
export function refuseGroup(actor: Person): void {
  if (groupMembersOf(actor)) throw new Refusal("noCharacter");
}

/**
 * Gives the key under which attitudes toward someone are stored. It refuses a group, and an actor in a compendium,
 * which is only a template.
 */
export function subjectKey(subject: Person): string {
  if (subject.pack) throw new Refusal("inCompendium", { name: subject.name });
  refuseGroup(subject);
  return keyOf(subject);
}
