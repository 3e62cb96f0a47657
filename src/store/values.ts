// Reads the values of one kind of record. This is the usual way for a feature to read what it has stored.
import { unlessRefused } from "../rules/basics/refusal.ts";
import { type AffinityDocument, isActor, keyOf } from "./flags/documents.ts";
import { baseDocumentOf, keysAt, ownFlags } from "./flags/flags.ts";
import { ownRecord, pathsUnder } from "./records/read.ts";
import { type AnyKind, isLeftByCopying, keysIn, type RecordKind } from "./schemas/kinds.ts";

function mayRead(doc: AffinityDocument, { seenBy }: AnyKind): boolean {
  return seenBy === "rules" || game.user.isGM || (seenBy === "owner" && isActor(doc) && doc.hasPlayerOwner);
}

/**
 * Gives the value of one of a document's records, or of its actor's if it is a token that follows that. Null if it is
 * empty, or this user may not see it. A damaged one counts as empty too: it is a change to it that is refused.
 */
export function recordValue<Value>(doc: AffinityDocument, kind: RecordKind<Value>, ...keys: string[]): Value | null {
  if (!mayRead(doc, kind)) return null;
  const record = unlessRefused(
    () => ownRecord(doc, kind.path(...keys)),
    () => ({ value: null, follows: undefined }),
  );
  const actor = kind.tokenFollows && (!record || record.follows) && baseDocumentOf(doc);
  return actor ? recordValue(actor, kind, ...keys) : ((record?.value ?? null) as Value | null);
}

/** Lists the next key of each record of a kind that a document stores itself, after the keys that are given. */
export const keysOfKind = (doc: AffinityDocument, kind: AnyKind, ...keys: string[]): string[] =>
  keysAt(ownFlags(doc), ...kind.path(...keys).split("/"));

/** Lists the values of all of a document's records of one kind, with those that it follows its actor in. */
export function valuesOfKind<Value>(doc: AffinityDocument, kind: RecordKind<Value>): Value[] {
  const pathsOn = (holder: AffinityDocument | null): string[] =>
    unlessRefused(
      () => (holder ? pathsUnder(ownFlags(holder), kind.name) : []),
      () => [],
    );
  const paths = new Set([...pathsOn(kind.tokenFollows ? baseDocumentOf(doc) : null), ...pathsOn(doc)]);
  return [...paths]
    .filter((path) => !isLeftByCopying(path, keyOf(doc)))
    .map((path) => recordValue(doc, kind, ...keysIn(path)))
    .filter((value) => value !== null);
}
