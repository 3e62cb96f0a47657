// Hashes a document, so that Undo can tell whether one that a change created has been edited since.
import { MODULE } from "../../host/module.ts";
import { isPlainObject } from "../../host/unknown-values.ts";
import type { Journal } from "../records/journals.ts";
import { hash32 } from "../schemas/hashes.ts";

const withSortedKeys = (_key: string, value: unknown): unknown =>
  isPlainObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/**
 * Hashes a document as it is now, apart from the module's flags. The time of
 * its last edit would not do, since the module's own writes move that. Its place in the sidebar is left out, since
 * sorting a neighbour may change it.
 */
export function creationHashOf(doc: Actor.Implementation | Journal, creatorId: string | null): string {
  const { _stats, sort, flags, ...fields } = doc.toObject();
  // Foundry makes whoever creates a document an owner of it, and another GM may have made it again by Redo.
  const isCounted = ([id]: [string, unknown]): boolean => id === creatorId || !game.users.get(id)?.isGM;
  fields.ownership = Object.fromEntries(Object.entries(fields.ownership).filter(isCounted));
  const otherFlags = Object.entries(flags).filter(([scope]) => scope !== MODULE);
  return hash32(JSON.stringify([fields, Object.fromEntries(otherFlags)], withSortedKeys));
}
