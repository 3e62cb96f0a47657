// Decides whether one document's part in a change can be undone, or redone.
import { INDIVISIBLE_CAUSES } from "../../rules/basics/causes.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { chainedPaths, isOnChain, type LogEntry, narrowed, type Scope } from "../../rules/log/entry.ts";
import { type RecordPath, subjectOf, TALKING_PATH } from "../../rules/log/records.ts";
import { features } from "../features.ts";
import { type AffinityDocument, keyOf, tokenOf } from "../flags/documents.ts";
import { unlessUnreadable } from "../load.ts";
import { Log } from "../log/log.ts";
import { readRecords } from "../records/read.ts";
import { peopleIn } from "../schemas/kinds.ts";

export interface UndoOptions {
  /** The ids of changes that will have been undone first, and so are not in the way. */
  undoneFirst?: readonly string[] | undefined;
  /** Limits the Undo or the Redo to some of the records that the change touched. */
  scope?: Scope | undefined;
}

/**
 * Finds the newest entry on any of the wanted records, among a document's details and its relations toward some
 * subjects.
 */
export function latestEntry(
  doc: AffinityDocument,
  subjects: readonly string[],
  isWanted: (path: RecordPath) => boolean,
): LogEntry | null {
  const records = Object.entries(unlessUnreadable(() => readRecords(doc, subjects).records.own) ?? {});
  const latestIds = records
    .filter(([path]) => path !== TALKING_PATH && isWanted(path))
    .flatMap(([, { last }]) => last || []);
  return new Log(doc).newestOwn(latestIds);
}

/** Tells whether any part of an entry is still on a record's chain. */
export const isInForce = (log: Log, entry: LogEntry): boolean =>
  log.status(entry) === "stands" || entry.status === "partlyUndone" || log.chainPositions(entry).some(isOnChain);

/** Tells whether an entry is only there to be read, or lacks the old values that Undo needs. */
const isHistoryOnly = (entry: LogEntry): boolean => {
  if (entry.status) return true;
  const lacksOldValue = Object.values(entry.parts).map(({ before }) => !before);
  return entry.multiDocument ? lacksOldValue.every(Boolean) : lacksOldValue.some(Boolean);
};

/** Makes the refusal for an Undo that a later change is in the way of. It describes that change if it can be read. */
function changedSinceRefusal(log: Log, id: string | null | undefined): Refusal {
  const later = id ? log.entry(id) : null;
  if (!later) return new Refusal("changedSince");
  const name = features().nameOf(log.doc);
  return new Refusal("changedSince", { name, later: features().describeChange(log, later), id: later.id });
}

/** Gives an entry without the relations and details that have been changed since. It refuses if nothing is left. */
function unblockedPart(log: Log, entry: LogEntry): LogEntry | Refusal {
  const unitOf = (path: RecordPath): string => subjectOf(path) ?? path;
  const blocked = new Set(
    chainedPaths(entry)
      .filter((path) => log.positionOn(path, entry) !== "latest")
      .map(unitOf),
  );
  const rest = narrowed(entry, (path) => !blocked.has(unitOf(path)));
  return chainedPaths(rest).length > 0 ? rest : changedSinceRefusal(log, log.laterThan(entry)[0]);
}

/** Cuts an entry down to a scope, unless it counts as one thing. */
function inScope(entry: LogEntry, scope: Scope | undefined): LogEntry {
  const isWhole = entry.roll || INDIVISIBLE_CAUSES.includes(entry.cause);
  if (!scope || isWhole) return entry;
  // A temporary degree that the end of a conversation took away comes back only if the conversation does.
  return narrowed(entry, (path) => scope(path) || (path === TALKING_PATH && entry.cause === "conversationEnded"));
}

/**
 * Gives the part of a change that Undo would take back on a log's document, or the refusal that says why there is none.
 */
export function undoablePart(log: Log, id: string, { undoneFirst = [], scope }: UndoOptions = {}): LogEntry | Refusal {
  const whole = log.ownEntry(id);
  const entry = whole && inScope(whole, scope);
  if (!entry || !isInForce(log, entry)) return log.problem ?? new Refusal("nothingToUndo");
  const [later] = log.laterThan(entry).filter((laterId) => !undoneFirst.includes(laterId));
  if (entry.status !== undefined || Object.values(entry.parts).every(({ before }) => !before))
    return new Refusal("nothingToUndo", { historyOnly: 1 });
  if (isHistoryOnly(entry)) return changedSinceRefusal(log, later);
  // Undoing Save to actor takes the saved values off the actor, so the token must get back as many of them as it can.
  if (entry.cause === "savedToActor" && tokenOf(log.doc)) return unblockedPart(log, entry);
  if (later !== undefined) return changedSinceRefusal(log, later);
  const blocker = features().undoBlocker(log, entry);
  return blocker && !undoneFirst.includes(blocker.id) ? changedSinceRefusal(blocker.log, blocker.id) : entry;
}

/**
 * Gives the part of a change that Redo would put back on a log's document, or the refusal that says why there is none.
 * Each record must be as Undo left it, since Redo would otherwise overwrite a later change.
 */
export function redoablePart(log: Log, id: string, { scope }: UndoOptions = {}): LogEntry | Refusal {
  const whole = log.ownEntry(id);
  if (!whole?.undone || whole.status) return log.problem ?? new Refusal("nothingToRedo");
  const isUndone = (path: RecordPath): boolean =>
    whole.parts[path]?.redo !== undefined && (path === TALKING_PATH || !isOnChain(log.positionOn(path, whole)));
  const entry = narrowed(inScope(whole, scope), isUndone);
  if (Object.keys(entry.parts).length === 0) return new Refusal("nothingToRedo");
  const blocked = chainedPaths(entry).some((path) => log.latestIdOn(path) !== entry.parts[path]?.previousId);
  // Nobody reads the records of someone who has been merged into another since, or those about them.
  const people = [keyOf(log.doc), ...Object.keys(entry.parts).flatMap(peopleIn)];
  const isStale = people.some((key) => whole.mergedInto?.[key]);
  return blocked || isStale ? new Refusal("cannotRedo") : entry;
}

/** Tells whether an entry has what Undo needs, once no later change is in its way. */
export const hasOldValues = (entry: LogEntry | null): boolean => entry !== null && !isHistoryOnly(entry);
