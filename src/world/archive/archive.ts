// Lists what the archive holds, for the GM, and removes an item from it for good.
import { sortedBy } from "../../host/lists.ts";
import {
  type About,
  aboutArchived,
  archiveContents,
  archivedDocuments,
  hasAnyValue,
  isMergedAway,
  noteRemoval,
  ON_PURPOSE,
  removeFromArchive,
} from "../../store/archive/items.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { archivedAt, type ArchivedDocument, keyOf } from "../../store/flags/documents.ts";
import { keysAt, ownFlags } from "../../store/flags/flags.ts";
import { factionJournals, type Journal } from "../../store/records/journals.ts";
import { awaitWrite } from "../../store/records/write.ts";
import { isFactionKey, isTokenKey } from "../../store/schemas/keys.ts";
import { recordValue } from "../../store/values.ts";
import { currentKeyOf, personOrFactionAt } from "../people/people.ts";
import { LISTED } from "../people/record-kinds.ts";

export interface ArchiveItem extends Pick<About, "name" | "img" | "role" | "why" | "scene"> {
  key: string;
  /** The world time at which it came to the archive, if that is known. */
  time?: number | undefined;
}

/** Lists the journal entries of the factions that have been deleted in the module. They keep their history. */
const deletedFactions = (): Journal[] =>
  factionJournals().filter(
    (journal) =>
      !personOrFactionAt(keyOf(journal)) &&
      recordValue(journal, LISTED) === null &&
      keysAt(ownFlags(journal), "log").length > 0,
  );

/** Someone merged into another is that other now, and someone whose backup was undone has left nothing here. */
const isWorthListing = (doc: ArchivedDocument): boolean =>
  !isMergedAway(doc) && (aboutArchived(doc).why !== "awaited" || hasAnyValue(doc));

export const hasArchive = (): boolean => archivedDocuments().some(isWorthListing) || deletedFactions().length > 0;

/** Lists the archived people and the deleted factions, by name. */
export function archiveList(): ArchiveItem[] {
  const people = archivedDocuments()
    .filter(isWorthListing)
    .map((doc) => ({ ...aboutArchived(doc), key: doc.id }));
  const deleted = deletedFactions().map(
    (journal) => ({ key: keyOf(journal), name: journal.name, role: "faction", why: "deleted" }) as const,
  );
  return sortedBy<ArchiveItem>(({ name }) => name, [...people, ...deleted]);
}

/**
 * Removes an item with all its records and history, and with those who were merged into it. What others hold toward it
 * stays. There is no Undo.
 */
export async function removeForGood(key: string): Promise<void> {
  requireGm();
  const journal = deletedFactions().find((candidate) => keyOf(candidate) === key);
  if (!journal && !archivedAt(key)) return;
  // A faction's members still name it, and a token whose actor is deleted still has its flags.
  if (isFactionKey(key) || isTokenKey(key)) await noteRemoval(key);
  if (journal) await awaitWrite(journal.name, journal.delete(ON_PURPOSE));
  else
    await removeFromArchive(archiveContents().flatMap(({ id }) => (id === key || currentKeyOf(id) === key ? id : [])));
}
