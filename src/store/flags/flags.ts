// Finds the module's flags on a document. They come through the door, so they are always in the current format.
import { MODULE } from "../../host/module.ts";
import { peek } from "../../host/unknown-values.ts";
import { currentFlags, forgetConversion, needsConverting } from "../migrations/convert.ts";
import { keyOfUuid } from "../schemas/keys.ts";
import {
  type AffinityDocument,
  archivedAt,
  archiveItemAt,
  isArchived,
  keyOf,
  liveDocumentAt,
  tokenOf,
} from "./documents.ts";

/** Gives a token's own flags as they are stored, in whatever format, without making Foundry build its actor. */
export const storedDeltaFlags = (token: TokenDocument.Implementation): unknown =>
  token.actorLink ? undefined : peek(token, "_source", "delta", "flags", MODULE);

/** Gives a document's own flags as they are stored, in whatever format. An unlinked token's are its delta's. */
export function storedFlags(doc: AffinityDocument): unknown {
  if (isArchived(doc)) return peek(archiveItemAt(doc.id), "flags");
  const token = tokenOf(doc);
  return peek(token ? token.delta : doc, "flags", MODULE);
}

/** Gives the flags that a document stores itself, not yet validated. An unlinked token's leave out its actor's. */
export function ownFlags(doc: AffinityDocument): unknown {
  const stored = storedFlags(doc);
  return needsConverting(stored) ? currentFlags(stored, () => keyOf(doc)) : stored;
}

/** Gives the actor that an unlinked token follows. An archived token's may be in the archive too. Otherwise null. */
export function baseDocumentOf(doc: AffinityDocument): AffinityDocument | null {
  if (!isArchived(doc)) return tokenOf(doc)?.baseActor ?? null;
  const key = peek(archiveItemAt(doc.id), "about", 0, "actor");
  return typeof key === "string" ? (liveDocumentAt(key) ?? archivedAt(key)) : null;
}

/** Gives the flags of an unlinked token's actor, which the token follows wherever it has none of its own. */
export function baseFlags(doc: AffinityDocument): unknown {
  const actor = baseDocumentOf(doc);
  return actor ? ownFlags(actor) : undefined;
}

/** Gives a token's own flags, without making Foundry build its actor. */
export const deltaFlags = (token: TokenDocument.Implementation): unknown =>
  currentFlags(storedDeltaFlags(token), () => keyOfUuid(token.uuid ?? ""));

/** Gives a user's flags. They are converted on reading, and each is stored anew when its user next changes it. */
export const userFlags = (user: User.Implementation): unknown => currentFlags(peek(user, "flags", MODULE), () => "");

/** Drops what has been converted of a document's flags. It must be called first whenever they are updated. */
export function forgetConversionOf(doc: AffinityDocument | TokenDocument.Implementation | User.Implementation): void {
  const token = doc.documentName === "Actor" ? tokenOf(doc) : doc;
  forgetConversion(peek(doc, "flags", MODULE));
  // Reading a token's `delta` may make Foundry build it, so that is done only for one whose actor is built already.
  if (token !== doc) forgetConversion(peek(token, "delta", "flags", MODULE));
  forgetConversion(peek(token, "_source", "delta", "flags", MODULE));
}

/** Lists the keys of the object at a path in some flags. The list is empty if there is no object there. */
export const keysAt = (flags: unknown, ...path: string[]): string[] => {
  const group = peek(flags, ...path);
  return typeof group === "object" && group !== null ? Object.keys(group) : [];
};
