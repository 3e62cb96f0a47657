// Works out from a log what a record held before, and since when it has held what it does.
import { dequal } from "dequal";
import { peek } from "../../host/unknown-values.ts";
import { PERMANENT_CAUSES } from "../../rules/basics/causes.ts";
import { isOnChain, type LogEntry, narrowed, subjectIn } from "../../rules/log/entry.ts";
import { attitudePath, type RecordContent, type RecordPath } from "../../rules/log/records.ts";
import { keysAt } from "../flags/flags.ts";
import { ADOPTIONS } from "../schemas/own-kinds.ts";
import type { FlagsLog } from "./log.ts";

/** Gives the value that a change gave one of its records, as far as the log still says. */
export function valueAfter(log: FlagsLog, entry: LogEntry, path: RecordPath): unknown {
  if (!isOnChain(log.positionOn(path, entry))) return entry.parts[path]?.redo?.value ?? null;
  const next = log.laterThan(narrowed(entry, (other) => other === path)).at(-1);
  return next ? (log.entry(next)?.parts[path]?.before?.value ?? null) : log.value(path);
}

/** Tells whether a change only brought records from elsewhere, together with the entries that explain them. */
export function isCopy(log: FlagsLog, { id, cause, timestamp, parts }: LogEntry): boolean {
  if (cause === "samePerson" || ADOPTIONS.path(id) in parts) return true;
  if (cause !== "import" && cause !== "savedToActor") return false;
  return keysAt(log.flags, "past").some(
    (other) => Number(peek(log.flags, "past", other, 0, "value", "at")) < timestamp,
  );
}

/** Gives the timestamp of the change since which a relation has had a permanent degree of its own. */
export function ownDegreeSince(log: FlagsLog, subject: string): number {
  const path = attitudePath(subject);
  const hadNoDegreeBefore = (id: string): boolean => !peek(log.flags, "log", id, path, 0, "was", "permanent");
  const id = log.idsOn(path).find(hadNoDegreeBefore);
  const entry = id ? log.entry(id) : null;
  if (!entry || !isCopy(log, entry)) return log.timestampOf(id ?? null);

  // The degree is older than the copy that brought it here, so look among the entries that came with it.
  let since = 0;
  for (const earlier of log.entries(subject)) {
    if (earlier.timestamp > entry.timestamp || isCopy(log, earlier) || log.status(earlier) !== "stands") continue;
    const [, part] = Object.entries(earlier.parts).find(([other]) => subjectIn(earlier, other) === subject) ?? [];
    if (
      !part?.moves.some(
        ({ cause = earlier.cause, unmoved }) =>
          !unmoved && (PERMANENT_CAUSES.includes(cause) || cause === "peopleAdded" || cause === "import"),
      )
    )
      continue;
    since = Math.max(earlier.timestamp, 0);
    if (part.before && !peek(part.before.value, "permanent")) break;
  }
  return since;
}

/** Gives the timestamp of the change in force that last altered what `pick` takes from a record's value. */
export function changedAt(log: FlagsLog, path: RecordPath, pick: (value: unknown) => unknown): number {
  const current = pick(peek(log.flags, ...path.split("/"), 0, "value"));
  const altered = (id: string): boolean => !dequal(pick(peek(log.flags, "log", id, path, 0, "was")), current);
  return log.timestampOf(log.idsOn(path).find(altered) ?? null);
}

/** Gives what a record held at a timestamp. Undefined if it has not been changed since. */
export function contentAt(log: FlagsLog, path: RecordPath, timestamp: number): RecordContent | undefined {
  const next = log.idsOn(path).findLast((id) => log.timestampOf(id) > timestamp);
  return next ? log.entry(next)?.parts[path]?.before : undefined;
}
