// Decides what an actor counts as (an NPC, a character, or neither, such as a loot pile), and who belongs in lists.
import type { AffinityDocument, Person } from "../../store/flags/documents.ts";
import { detailOf, holdsAffinity, ownDetail } from "../../store/records/raw-flags.ts";
import { systemSaysNeither, systemSaysNpc } from "../../systems/active.ts";
import { hasActorType } from "../../systems/generic.ts";
import { GONE, NEITHER } from "./record-kinds.ts";

export const ROLES = ["npc", "character", "neither"] as const;
export type Role = (typeof ROLES)[number];

/** Gives the role that the GM has set for an actor, or null if there is none. */
export function markedRole(actor: Person): Role | null {
  if (detailOf(actor, NEITHER) === true) return "neither";
  const npc = detailOf(actor, "npc");
  if (typeof npc !== "boolean") return null;
  return npc ? "npc" : "character";
}

/** Guesses whether an actor is an NPC. One with attitudes stays an NPC even if the system takes it for an object. */
const looksLikeNpc = (actor: Person): boolean =>
  systemSaysNpc(actor) && (!systemSaysNeither(actor) || holdsAffinity(actor));

export function isNpc(person: Person): boolean {
  const marked = markedRole(person);
  return marked ? marked === "npc" : looksLikeNpc(person);
}

const hasCharacterType = (actor: Person): boolean =>
  (actor.type as string) === "character" || !hasActorType("character");

/**
 * Tells whether an actor looks like the party's shared chest: every player owns it and nobody plays it, in a world
 * where some other character is not shared like that.
 */
function isPartyStash(actor: Person): boolean {
  const players = game.users.filter(({ isGM }) => !isGM);
  const isShared = (candidate: Person): boolean =>
    (players.length > 1 || candidate.ownership.default === CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER) &&
    players.every((user) => candidate.testUserPermission(user, "OWNER") && user.character !== candidate);
  return (
    isShared(actor) &&
    game.actors.some((candidate) => hasCharacterType(candidate) && candidate.hasPlayerOwner && !isShared(candidate))
  );
}

/** Guesses an actor's role, for when the GM has not set one. */
export function guessedRole(actor: Person): Role {
  if (looksLikeNpc(actor)) return "npc";
  return hasCharacterType(actor) && !systemSaysNeither(actor) && !isPartyStash(actor) ? "character" : "neither";
}

export const roleOf = (actor: Person): Role => markedRole(actor) ?? guessedRole(actor);

/** Tells whether a person is dead or departed. An unlinked token never inherits this from its actor. */
export const isGone = (person: AffinityDocument): boolean => ownDetail(person, GONE) !== null;

/**
 * Tells whether an NPC is probably a player's familiar or hireling. It can hold attitudes, but is left out of lists
 * until it holds one or the GM sets its role.
 */
const isCompanion = (npc: Person): boolean => npc.hasPlayerOwner && !markedRole(npc) && !holdsAffinity(npc);

/** Tells whether someone belongs in lists, and in changes to many people at once. */
export const isListed = (person: Person): boolean =>
  !isGone(person) && (isNpc(person) ? !isCompanion(person) : roleOf(person) === "character");

export const isListedNpc = (person: Person): boolean => isNpc(person) && isListed(person);
