// Works out which facts characters have been told. Nothing here reads a fact itself, so it is safe for a player's page.
import type { Appearance } from "../../rules/knowledge/appearances.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { baseDocumentOf } from "../../store/flags/flags.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import type { RecordKind } from "../../store/schemas/kinds.ts";
import { keysOfKind, recordValue } from "../../store/values.ts";
import { storyAt } from "../people/people.ts";
import { knowledgeSources } from "../visibility/memory.ts";
import { isSpokenOf } from "../visibility/spoken-of.ts";
import { viewerFor } from "../visibility/viewer.ts";
import { type Telling, TOLD_FACTS, TOLD_MEMBERSHIPS } from "./record-kinds.ts";

/** Gives the kind of record that holds the tellings of the fact with an id. */
export const tellingKindOf = (id: string): RecordKind<Telling[]> => (isFactionKey(id) ? TOLD_MEMBERSHIPS : TOLD_FACTS);

/** Lists the documents whose tellings count for someone. What was told of an actor is true of its unlinked tokens. */
export const tellersFor = (doc: AffinityDocument): AffinityDocument[] =>
  [baseDocumentOf(doc), doc].filter((each) => each !== null);

/** Lists the tellings of one fact that a document stores itself. */
export const ownTellings = (doc: AffinityDocument, id: string): Telling[] =>
  recordValue(doc, tellingKindOf(id), keyOf(doc), id) ?? [];

/** Lists the tellings of one fact, oldest first. */
export const tellingsOf = (doc: AffinityDocument, id: string): Telling[] =>
  tellersFor(doc).flatMap((teller) => ownTellings(teller, id));

/** Lists the ids of the facts that have been told of someone, in the order in which that first happened. */
export function idsTold(doc: AffinityDocument): string[] {
  const ids = [TOLD_MEMBERSHIPS, TOLD_FACTS].flatMap((kind) =>
    tellersFor(doc).flatMap((teller) => keysOfKind(teller, kind, keyOf(teller))),
  );
  return [...new Set(ids)];
}

/** A fact as it was told. A true one and a false one are alike. */
export interface KnownFact extends Pick<Telling, "label" | "text" | "skill" | "time"> {
  /** The fact's id. Keep it off a player's page: the same id under two appearances would link them. */
  id: string;
  /** The id of the change that told it. */
  changeId: string;
  /** For a membership, the faction's key. */
  faction: string | null;
}

/** Lists what some characters have been told of someone, as far as it was told of an appearance that `isMeant`. */
export function factsToldTo(
  characters: readonly Person[],
  doc: AffinityDocument,
  isMeant: (told: Appearance | undefined) => boolean,
): KnownFact[] {
  const hearers = knowledgeSources(characters).map(keyOf);
  return idsTold(doc).flatMap((id) => {
    const heard = tellingsOf(doc, id).findLast(({ to, as }) => to.some((key) => hearers.includes(key)) && isMeant(as));
    if (!heard) return [];
    const { label, text, skill, time } = heard;
    return { id, label, text, skill, time, changeId: heard.id, faction: isFactionKey(id) ? id : null };
  });
}

/** Lists what a character knows of the NPC with a key under one appearance or, with none, of a faction. */
export function knownFacts(character: Person, key: string, seen?: Appearance): KnownFact[] {
  const doc = storyAt(key);
  return doc ? factsToldTo([character], doc, (told) => isSpokenOf(viewerFor(character), key, told, seen)) : [];
}
