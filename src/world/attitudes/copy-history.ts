// Copies one person's history to another.
import { movesBySubject } from "../../rules/log/entry.ts";
import type { RecordContent, RecordPath } from "../../rules/log/records.ts";
import type { Person } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { toCopiedEntry } from "../../store/schemas/entries.ts";
import { COPIED_ENTRIES, REASONS, RELATION_REASONS } from "../../store/schemas/own-kinds.ts";

/**
 * Builds the records that copy a person's standing changes of degree, with their reasons, into another's history. The
 * relations that the other takes over can then still say why they are as they are.
 */
export function copiedHistoryRecords(from: Person, to: Person): Record<RecordPath, RecordContent> {
  const log = new Log(from);
  const targetLog = new Log(to);
  const entries = [...log.entries()].filter(
    (entry) => log.status(entry) === "stands" && movesBySubject(entry).size > 0 && !targetLog.entry(entry.id),
  );
  const records = entries.flatMap((entry): [RecordPath, RecordContent][] => [
    [COPIED_ENTRIES.path(entry.id), { value: toCopiedEntry(entry, "stands") }],
    [REASONS.path(entry.id), { value: log.reasonRecord(entry.id) }],
    [RELATION_REASONS.path(entry.id), { value: log.value(RELATION_REASONS.path(entry.id)) }],
  ]);
  return Object.fromEntries(records);
}
