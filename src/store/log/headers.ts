// Reads entries' headers straight from the flags. The chronicle sorts tens of thousands of entries, and can afford to
// validate only the page that it shows.
import { peek } from "../../host/unknown-values.ts";
import type { LogEntry } from "../../rules/log/entry.ts";
import { type AffinityDocument, keyOf } from "../flags/documents.ts";
import { keysAt, ownFlags } from "../flags/flags.ts";
import { ADOPTIONS, MERGES, REASONS, RELATION_REASONS } from "../schemas/own-kinds.ts";
import { hasEntryFor } from "./brought.ts";

export interface EntryHeader extends Pick<LogEntry, "id" | "time" | "timestamp" | "cause" | "undone"> {
  doc: AffinityDocument;
  reason: string;
  /** An object whose keys include the paths of the records that the change touched. */
  parts: object;
}

type RawLog = Record<
  string,
  { change?: Partial<Pick<LogEntry, "on" | "time" | "cause"> & { at: number }>[]; undone?: unknown } | null | undefined
>;

/** Lists the headers of the entries for changes that were made on a document itself. */
export function entryHeadersOn(doc: AffinityDocument): EntryHeader[] {
  const flags = ownFlags(doc);
  const key = keyOf(doc);
  const reasonFor = (id: string): string => {
    const text = peek(flags, "reasons", id, 0, "value", "text");
    return typeof text === "string" ? text : "";
  };

  const mayHideEntries = (peek(flags, MERGES.name) ?? peek(flags, ADOPTIONS.name)) != null;
  const headers: EntryHeader[] = [];
  const log = peek(flags, "log") as RawLog;
  for (const id of keysAt(flags, "log")) {
    const parts = log[id];
    const { on, time, at, cause } = parts?.change?.[0] ?? {};
    if (
      on === key &&
      parts &&
      typeof time === "number" &&
      typeof at === "number" &&
      cause &&
      (!mayHideEntries || hasEntryFor(flags, doc, id))
    )
      headers.push({
        id,
        time,
        timestamp: at,
        cause,
        undone: parts.undone != null,
        doc,
        reason: reasonFor(id),
        parts,
      });
  }

  return headers;
}

/** Gives the text of the reasons that single relations have for a change, unvalidated. */
export function relationReasonTextIn({ doc, id }: Pick<EntryHeader, "doc" | "id">): string {
  const reasons = peek(ownFlags(doc), RELATION_REASONS.name, id, 0, "value");
  return Array.isArray(reasons) ? reasons.map((reason) => peek(reason, "text")).join(" ") : "";
}

/** Lists the text of a document's reasons, unvalidated, but for those of changes that have been undone. */
export function reasonTextsOn(doc: AffinityDocument): unknown[] {
  const flags = ownFlags(doc);
  const idsOf = (kind: string): string[] =>
    keysAt(flags, kind).filter((id) => peek(flags, "log", id, "undone") == null);
  return [
    ...idsOf(REASONS.name).map((id) => peek(flags, REASONS.name, id, 0, "value", "text")),
    ...idsOf(RELATION_REASONS.name).map((id) => relationReasonTextIn({ doc, id })),
  ];
}

/** Tells whether someone is in the faction with this id or, according to their log, ever was. */
export function wasEverInFaction(doc: AffinityDocument, faction: string): boolean {
  const flags = ownFlags(doc);
  const records = [
    peek(flags, "details", "faction"),
    ...keysAt(flags, "log").map((id) => peek(flags, "log", id, "details/faction")),
  ];
  return records.some((record) => record != null && JSON.stringify(record).includes(faction));
}

/** Gives the cause of a document's own or copied entry, unvalidated.  */
export const causeIn = (doc: AffinityDocument, id: string): unknown =>
  peek(ownFlags(doc), "log", id, "change", 0, "cause") ?? peek(ownFlags(doc), "past", id, 0, "value", "cause");
