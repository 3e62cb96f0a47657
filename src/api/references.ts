// Turns the ways in which a caller of the API may name a person or a faction into documents and keys.
import { isPlainObject, peek } from "../host/unknown-values.ts";
import { factionByIdOrKey } from "../rules/engine/factions.ts";
import { requireGm } from "../store/commit/permission.ts";
import { type AffinityDocument, archivedAt, keyOf } from "../store/flags/documents.ts";
import { keyOfUuid } from "../store/schemas/keys.ts";
import { requireAliasNamed } from "../world/aliases/edits.ts";
import { factionNamed, requireFaction } from "../world/factions/find.ts";
import { subjectMeant } from "../world/people/aliases.ts";
import { factions } from "../world/people/factions.ts";
import { findPerson, personOrFactionAt, type PersonRef, requirePerson, subjectKey } from "../world/people/people.ts";
import type { AliasRef, FactionRef, PersonOrFaction, Subject } from "./types.ts";

/** Gives the key under which attitudes toward a person are stored. */
export const personSubjectKey = (subject: PersonRef): string => subjectKey(requirePerson(subject));

/**
 * Gives a person's key. Someone who has been deleted can still be named by their UUID, and the UUID of a token's actor
 * gives the token's key.
 */
export function keyEvenIfDeleted(ref: PersonRef): string {
  const uuid = typeof ref === "string" && !findPerson(ref) && /^(Actor\.\w+$|Scene\.\w+\.Token\.\w+)/.exec(ref)?.[0];
  return uuid ? keyOfUuid(uuid) : keyOf(requirePerson(ref));
}

/** Gives the key of a journal entry, from the entry or its UUID. Null for anything else. */
const journalKeyIn = (ref: unknown): string | null => {
  const uuid = String(peek(ref, "uuid") ?? ref);
  return uuid.startsWith("JournalEntry.") ? keyOfUuid(uuid) : null;
};

export const isAliasRef = (ref: Subject): ref is AliasRef =>
  isPlainObject(ref) && "alias" in ref && !("documentName" in ref);

export const isFactionRef = (ref: Subject): ref is FactionRef =>
  (isPlainObject(ref) && "faction" in ref && !("documentName" in ref)) || journalKeyIn(ref) !== null;

/**
 * Finds the document of a person or a faction. Only a GM may name a faction.
 *
 * @throws {Refusal} If there is no such person or faction.
 */
export function resolveDocument(ref: PersonOrFaction): AffinityDocument {
  if (!isFactionRef(ref)) return requirePerson(ref);
  requireGm();
  const key = journalKeyIn(ref);
  const name = String(peek(ref, "faction") ?? peek(ref, "name") ?? ref);
  const faction = key ? factionByIdOrKey(factions(), key) : factionNamed(name);
  return requireFaction(faction?.id ?? "", name);
}

/**
 * Finds the document to read someone's facts or promises from, which may be in the archive. A player may name a faction
 * too. If there is none of that name they get null, since a refusal would tell them which factions exist.
 */
export function documentForReading(ref: PersonOrFaction): AffinityDocument | null {
  if (game.user.isGM || !isFactionRef(ref)) return resolveStory(ref);
  return personOrFactionAt(journalKeyIn(ref) ?? factionNamed(String(peek(ref, "faction")))?.key ?? "");
}

/** Gives the key under which attitudes toward a person, an alias or a faction are stored. */
export function resolveSubjectKey(ref: Subject): string {
  if (isAliasRef(ref)) return requireAliasNamed(requirePerson(ref.of), ref.alias).key;
  return isFactionRef(ref) ? keyOf(resolveDocument(ref)) : personSubjectKey(ref);
}

/** Gives that key as a holder has it. To an NPC who knows an alias, it is its character. */
export const subjectKeyFor = (holder: AffinityDocument, ref: Subject): string =>
  subjectMeant(holder, resolveSubjectKey(ref));

/** Gives the key to search the log for, which may be that of someone who has been deleted. */
export const logSubjectKey = (ref: Subject): string =>
  isAliasRef(ref) || isFactionRef(ref) ? resolveSubjectKey(ref) : keyEvenIfDeleted(ref);

/** Finds the document to read the log of, which may be in the archive. */
export const resolveStory = (ref: PersonOrFaction): AffinityDocument =>
  (!isFactionRef(ref) && typeof ref === "string" && !findPerson(ref) && archivedAt(keyEvenIfDeleted(ref))) ||
  resolveDocument(ref);
