// Reads format 1's history lines, and the one change that each record could undo (its pending Undo), as log entries.
import { peek } from "../../../host/unknown-values.ts";
import { PERMANENT_CAUSES } from "../../../rules/basics/causes.ts";
import { unlessRefused } from "../../../rules/basics/refusal.ts";
import type { LogEntry } from "../../../rules/log/entry.ts";
import { attitudePath, TALKING_PATH } from "../../../rules/log/records.ts";
import { DEFAULT_RULE_SET } from "../../../rules/sets/in-use.ts";
import { formerKeys, formerProfile, formerRelation, type Unit } from "./records.ts";
import { readFormer, RelationSchema, unpackLine } from "./schemas.ts";

/** A history this long may have dropped its oldest lines: it held 20, and an Undo took up to three away again. */
const NEARLY_FULL = 17;

/** Builds the entries on all relations and on the details, by id. What cannot be read is skipped. */
export function formerEntries(flags: unknown, key: string): Map<string, LogEntry> {
  const entries = new Map<string, LogEntry>();
  function entryFor(id: string, first: Pick<LogEntry, "time" | "timestamp" | "cause">): LogEntry {
    const entry = entries.get(id) ?? {
      id,
      on: key,
      by: null,
      rules: DEFAULT_RULE_SET.id,
      multiDocument: false,
      parts: {},
      undone: false,
      ...first,
    };
    entries.set(id, entry);
    return entry;
  }

  function addPending({ pending }: Unit, cause: LogEntry["cause"]): void {
    if (!pending) return;
    const entry = entryFor(pending.id, { time: 0, timestamp: -1, cause: pending.bulk === "" ? "savedToActor" : cause });
    Object.assign(entry, { multiDocument: pending.bulk !== undefined, on: pending.bulk || key });
    for (const [path, part] of Object.entries(pending.parts))
      entry.parts[path] = { ...part, moves: entry.parts[path]?.moves ?? [] };
    if (pending.talking) entry.parts[TALKING_PATH] = { before: { value: 0 }, previousId: null, moves: [] };
  }

  function addRelation(subject: string): void {
    const record = readFormer(RelationSchema, peek(flags, "relations", subject));
    const packed = [...(record?.undo?.history ?? []), ...(record?.history ?? [])];
    const lines = [...new Map(packed.map((line) => [line.join(), line])).values()].map(unpackLine);
    const unit = formerRelation(flags, subject);
    lines.forEach(({ id, time, cause, from, to }, index) => {
      // A resentment drop with no change before it had no id.
      const entry = entryFor(/^[^\W_]+$/.test(id) ? id : `line${index}${subject.slice(-8)}`, {
        time,
        timestamp: index - lines.length,
        cause,
      });
      const path = (id === unit.pending?.id && Object.keys(unit.pending.parts)[0]) || attitudePath(subject);
      const temporary = from !== to && !PERMANENT_CAUSES.includes(cause) && cause !== "conversationEnded";
      (entry.parts[path] ??= { previousId: null, moves: [] }).moves.push({
        from,
        to,
        cause,
        time,
        ...(temporary && { temporary }),
      });
    });
    addPending(unit, "import");
  }

  for (const subject of [...formerKeys(flags, "relations"), null]) {
    const add = (): void => (subject === null ? addPending(formerProfile(flags), "details") : addRelation(subject));
    unlessRefused(add, () => null);
  }
  return entries;
}

const linesOf = (flags: unknown, subject: string): unknown[] => {
  const lines = peek(flags, "relations", subject, 0, "history");
  return Array.isArray(lines) ? lines : [];
};

/**
 * Tells whether any of these relations' histories may have overflowed. Format 1's Undo removed a change's lines too, so
 * a missing line means "undone" only in a short history.
 */
export const mayHaveDroppedLines = (flags: unknown, subjects: readonly string[]): boolean =>
  subjects.some((subject) => linesOf(flags, subject).length >= NEARLY_FULL);
