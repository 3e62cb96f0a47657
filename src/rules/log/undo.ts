// Takes back the records that one log entry changed, and puts them in place again. Whether an Undo or a Redo is allowed
// is for the caller to decide.
import { dequal } from "dequal";
import type { Cause } from "../basics/causes.ts";
import { NO_ATTITUDE, type RulesContext } from "../engine/state.ts";
import type { LogEntry } from "./entry.ts";
import {
  attitudePath,
  type AttitudeValue,
  attitudeValue,
  type RecordContent,
  type RecordPath,
  subjectOf,
  TALKING_PATH,
} from "./records.ts";
import type { Transaction } from "./transaction.ts";

/**
 * The changes that copy records from elsewhere. Their timers came with the copy, so Undo restores the old ones exactly.
 */
const COPYING_CAUSES: readonly Cause[] = ["import", "savedToActor", "samePerson"];

/** Gives the value to put back in a record, allowing for what bookkeeping has added to its current value. */
export type KeepBookkeeping = (path: RecordPath, value: unknown, current: unknown) => unknown;

/**
 * Puts back each record whose latest change is this entry, and returns their paths. A timer that an interaction has
 * restarted since the change stays restarted.
 */
export function restoreRecords(
  transaction: Transaction,
  { id, cause, parts }: LogEntry,
  { now, rules }: RulesContext,
  keepBookkeeping: KeepBookkeeping,
): RecordPath[] {
  const { values } = transaction;
  const isCopy = COPYING_CAUSES.includes(cause);
  const resumesConversation = !isCopy && TALKING_PATH in parts;

  function contentToRestore(path: RecordPath, before: RecordContent): RecordContent {
    if (isCopy || before.follows) return before;
    if (path === TALKING_PATH) return { value: values[TALKING_PATH] ?? now };
    if (subjectOf(path) === null) return { value: keepBookkeeping(path, before.value, values[path]) };
    const old = before.value as AttitudeValue | null;
    if (path !== attitudePath(subjectOf(path) ?? "") || old?.until == null) return before;
    // Undoing End conversation gives a fresh timer, so that the conversation holds it again however late the Undo is.
    const until = resumesConversation
      ? now + rules.lapseSeconds
      : (values[path] as AttitudeValue | null | undefined)?.until;
    return { value: attitudeValue({ ...NO_ATTITUDE, ...old }, until ?? old.until) };
  }

  const restoredPaths: RecordPath[] = [];
  for (const [path, { before, previousId, adopted }] of Object.entries(parts)) {
    const isRestorable =
      adopted || transaction.latestChangeId(path) === id || (resumesConversation && path === TALKING_PATH);
    if (!before || !isRestorable) continue;
    transaction.keepForRedo(id, path);
    transaction.writeUnlogged(path, contentToRestore(path, before), previousId);
    restoredPaths.push(path);
  }
  return restoredPaths;
}

/** Puts each of an entry's undone records back as it was before the Undo, and returns their paths. */
export function redoRecords(
  transaction: Transaction,
  { parts }: LogEntry,
  keepBookkeeping: KeepBookkeeping,
): RecordPath[] {
  const { values } = transaction;
  return Object.entries(parts).flatMap(([path, { before, redo }]) => {
    if (!redo) return [];
    const { last, ...content } = redo;
    const isAsUndoLeftIt = content.follows || dequal(values[path] ?? null, before?.value);
    transaction.writeUnlogged(
      path,
      isAsUndoLeftIt ? content : { value: keepBookkeeping(path, content.value, values[path]) },
      last,
    );
    return path;
  });
}
