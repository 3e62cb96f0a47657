// Tells whose an entry is to show, once a restore or Same person has brought it from one document to another.
import { peek } from "../../host/unknown-values.ts";
import { type AffinityDocument, keyOf, liveOrArchivedAt } from "../flags/documents.ts";
import { ownFlags } from "../flags/flags.ts";
import { mergedKeyIn } from "../records/raw-flags.ts";
import { keyOfUuid } from "../schemas/keys.ts";
import { ADOPTIONS } from "../schemas/own-kinds.ts";

/** Lists the ids of the restores and merges that have brought an entry, whether or not they stand. */
export function broughtBy(flags: unknown, id: string): string[] {
  const via = peek(flags, "log", id, "change", 0, "via");
  return Array.isArray(via) ? via.map(String) : [];
}

/** Tells whether an entry is hidden, because the restore or the merge that brought it has been undone. */
export function isHidden(flags: unknown, id: string): boolean {
  const via = broughtBy(flags, id);
  return via.length > 0 && !via.some((adoption) => peek(flags, ADOPTIONS.name, adoption, 0, "value") === true);
}

/** Gives the key of whom Same person has taken an entry from, if it has. */
export const takenFrom = (flags: unknown, id: string): unknown => peek(flags, "log", id, "change", 0, "takenFrom");

/** Tells whether a document has been merged into someone who took this entry over. It is then theirs to show and undo. */
function isTakenOver(flags: unknown, key: string, id: string): boolean {
  const heirKey = mergedKeyIn(flags, () => key);
  const heir = heirKey !== null && heirKey !== key && liveOrArchivedAt(heirKey);
  return !!heir && takenFrom(ownFlags(heir), id) === key && !isHidden(ownFlags(heir), id);
}

/** Tells whether a change was made on a document. It validates nothing, since it is asked of everyone. */
export function hasEntryFor(
  flags: unknown,
  document: AffinityDocument | TokenDocument.Implementation,
  id: string,
): boolean {
  const on = peek(flags, "log", id, "change", 0, "on");
  if (typeof on !== "string") return false;
  const key = document.documentName === "Token" ? keyOfUuid(document.uuid ?? "") : keyOf(document);
  return on === key && !isHidden(flags, id) && !isTakenOver(flags, key, id);
}
