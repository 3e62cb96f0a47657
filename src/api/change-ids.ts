// Gives the id to which a method of the API resolves once it has stored something.
import { type BulkResult, throwIfAnyFailed } from "../store/commit/bulk.ts";
import type { Change } from "../store/commit/commit.ts";
import type { ChangeId } from "./types.ts";

export const idOf = ({ id, changed }: Change): ChangeId => (changed ? id : undefined);

/**
 * Gives the id of a change to several documents. It throws if any part failed, and what was stored can then be undone.
 */
export function idOfBulkChange(result: BulkResult): ChangeId {
  return throwIfAnyFailed(result).changed.length > 0 ? result.id : undefined;
}
