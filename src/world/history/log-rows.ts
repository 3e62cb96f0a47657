// The log as the API gives it: a row for each relation that a change touched.
import type { Degree } from "../../rules/basics/degrees.ts";
import { compareNewestFirst, type EntryStatus, movesBySubject, netMove } from "../../rules/log/entry.ts";
import { archivedDocuments, isMergedAway } from "../../store/archive/items.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { type AffinityDocument, isArchived, uuidOf } from "../../store/flags/documents.ts";
import { ownFlags } from "../../store/flags/flags.ts";
import { hasEntryFor } from "../../store/log/brought.ts";
import { Log } from "../../store/log/log.ts";
import { factionJournals } from "../../store/records/journals.ts";
import { uuidOfKey } from "../../store/schemas/keys.ts";
import { foldedName } from "../../words/plain-name.ts";
import { peopleWithData } from "../people/lists.ts";

export interface LogRow {
  id: string;
  /** The world time. */
  time: number;
  cause: string;
  /** The UUID of whoever holds the attitude. */
  npc: string;
  /** The subject's UUID, or null for the default. */
  subject: string | null;
  /** `from` and `to` are the permanent degrees for a permanent change, and otherwise the degrees in force. */
  from: Degree;
  to: Degree;
  reason: string;
  undone: boolean;
  /** How the change stands on this relation. */
  status: EntryStatus;
}

export interface LogRowFilter {
  npc?: AffinityDocument | undefined;
  /** The subject's key. */
  subject?: string | undefined;
  /** Any part of the reason, in upper or lower case. */
  text?: string | undefined;
}

const reasonTextsFor = (log: Log, id: string): string[] => [
  log.reason(id),
  ...log.relationReasons(id).map(({ text }) => text),
];

/**
 * Lists the rows that match a filter, newest first. The entries that a duplicated NPC took over from the original are
 * listed only when that NPC is asked for.
 */
export function logRows({ npc, subject, text = "" }: LogRowFilter): LogRow[] {
  requireGm();
  const search = foldedName(text);
  const isMatch = (reason: string): boolean => foldedName(reason).includes(search);
  const found = (npc ? [npc] : [...peopleWithData(), ...factionJournals(), ...archivedDocuments()]).flatMap(
    (doc: AffinityDocument) => {
      const log = new Log(doc);
      const entries = [...log.entries(subject, (id) => !search || reasonTextsFor(log, id).some(isMatch))];
      const listed = npc
        ? entries
        : entries.filter((entry) =>
            entry.on === null ? !isArchived(doc) || !isMergedAway(doc) : hasEntryFor(ownFlags(doc), doc, entry.id),
          );
      return listed.map((entry) => ({ log, entry }));
    },
  );
  // Save to actor copies a token's entries to its actor. Drop a copy wherever its original is listed too.
  const originalIds = new Set(found.filter(({ entry }) => entry.on !== null).map(({ entry }) => entry.id));
  return found
    .filter(({ entry }) => entry.on !== null || !originalIds.has(entry.id))
    .sort((a, b) => compareNewestFirst(a.entry, b.entry))
    .flatMap(({ log, entry }) => {
      const { id, time, cause } = entry;

      return [...movesBySubject(entry)].flatMap(([key, moves]): LogRow | [] => {
        const move = netMove(entry, moves);
        const reason = log.reason(id, key);
        if (!move || (subject !== undefined && key !== subject) || (search && !isMatch(reason))) return [];
        const status = log.statusToward(entry, key);
        const relation = { npc: uuidOf(log.doc), subject: key && uuidOfKey(key), from: move.from, to: move.to };
        return { id, time, cause, ...relation, reason, undone: status === "undone", status };
      });
    });
}
