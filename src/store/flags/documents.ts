// The documents that hold the module's data.
import { getOrCompute } from "../../host/caches.ts";
import { MODULE } from "../../host/module.ts";
import { peek } from "../../host/unknown-values.ts";
import { currentFlags } from "../migrations/convert.ts";
import { factionIdIn, factionKey, isFactionKey, isTokenKey, keyOfUuid, uuidOfKey } from "../schemas/keys.ts";

export const WORLD_JOURNAL_ID = "npcAffinityWorld";

/** Gives the raw item that the archive has for a key, if it has one. */
export const archiveItemAt = (key: string): unknown => peek(archiveItems(), key);

/** Gives all of the archive's raw items, by key. They are kept in the flags of the world journal. */
export function archiveItems(): unknown {
  const flags = peek(game.journal.get(WORLD_JOURNAL_ID), "flags", MODULE);
  return peek(
    currentFlags(flags, () => factionKey(WORLD_JOURNAL_ID)),
    "archive",
  );
}

/**
 * Stands in for a document that is in the archive. Its records and its log are read and written as any other
 * document's are, so the chronicle, Undo and backups need no code of their own for it.
 */
export class ArchivedDocument {
  readonly documentName = "Archived";
  readonly pack = null;
  readonly isOwner = true;
  /** The key that the document had. */
  readonly id: string;

  constructor(key: string) {
    this.id = key;
  }

  get uuid(): string {
    return uuidOfKey(this.id);
  }

  get name(): string {
    return String(peek(archiveItemAt(this.id), "about", 0, "name") ?? "");
  }
}

const standIns = new Map<string, ArchivedDocument>();

/** Finds the archived document with a key. The same key always gives the same object. */
export const archivedAt = (key: string): ArchivedDocument | null =>
  archiveItemAt(key) == null ? null : getOrCompute(standIns, key, () => new ArchivedDocument(key));

/** A document that has records and a log: a person, a faction's journal entry, the world journal, or an archived one. */
export type AffinityDocument = Actor.Implementation | JournalEntry.Implementation | ArchivedDocument;

export const isArchived = (doc: object): doc is ArchivedDocument => doc instanceof ArchivedDocument;

export const isJournal = (doc: AffinityDocument): doc is JournalEntry.Implementation =>
  doc.documentName === "JournalEntry";

export const isActor = (document: AffinityDocument | ChatMessage.Implementation): document is Actor.Implementation =>
  document.documentName === "Actor";

/** Gives the unlinked token that a document is the actor of. Null for any other document. */
export const tokenOf = (
  document: AffinityDocument | ChatMessage.Implementation,
): TokenDocument.Implementation | null => (isActor(document) && document.isToken ? document.token : null);

/**
 * Gives a document's UUID, which for an unlinked token's actor is the token's. It is empty if the document was never
 * stored.
 */
export const uuidOf = (doc: AffinityDocument): string => (tokenOf(doc) ?? doc).uuid ?? "";
export const keyOf = (doc: AffinityDocument): string => keyOfUuid(uuidOf(doc));

/** An NPC or a character: a world actor, or the actor of an unlinked token. */
export type Person = Actor.Implementation;

export const allTokens = (): TokenDocument.Implementation[] =>
  game.scenes.contents.flatMap((scene) => scene.tokens.contents);

/** Finds the unlinked token with a key, as long as it still has an actor. */
export function liveTokenAt(key: string): TokenDocument.Implementation | null {
  const [, sceneId = "", , tokenId = ""] = key.split("_");
  const token = game.scenes.get(sceneId)?.tokens.get(tokenId);
  return token && !token.actorLink && token.baseActor ? token : null;
}

/** Finds the very actor, unlinked token's actor or journal entry that has a key, if it is in the world. */
export function liveDocumentAt(key: string): Actor.Implementation | JournalEntry.Implementation | null {
  if (isTokenKey(key)) return liveTokenAt(key)?.actor ?? null;
  return (isFactionKey(key) ? game.journal.get(factionIdIn(key)) : game.actors.get(key.slice("Actor_".length))) ?? null;
}

/** Finds the document that has a key's records: the one in the world or, failing that, the one in the archive. */
export const liveOrArchivedAt = (key: string): AffinityDocument | null => liveDocumentAt(key) ?? archivedAt(key);
