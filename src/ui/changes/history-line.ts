// Prepares one line of a relation's history for drawing.
import { ruleSetOf } from "../../host/rule-set.ts";
import { signed, t } from "../../host/text.ts";
import { isDeedCause } from "../../rules/basics/causes.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { DEFAULT, type Toward } from "../../world/attitudes/toward.ts";
import { dateOf } from "../../world/clock/calendar.ts";
import { causeText } from "../../world/history/change-text.ts";
import type { HistoryLine } from "../../world/history/history.ts";
import { reachesBeyond } from "../../world/history/reasons.ts";
import { type ShiftModel, shiftModel } from "../attitudes/degrees.ts";
import { rollText } from "../checks/wording.ts";

export interface HistoryLineModel {
  key: string;
  /** The id of the change, if its reason can be edited here. */
  id: string | null;
  /** The key of the document whose log holds the change. */
  doc: string;
  toward: Toward;
  cause: string;
  date: string;
  shift: ShiftModel;
  /** How far the degree moved, such as "−2". It is empty if the degree did not move. */
  steps: string;
  roll: string | null;
  reason: string;
  shared: boolean;
  /** The reason is that of a wider change, so that editing it here edits it for others too. */
  isReasonOfMany: boolean;
  /** What has become of the change, or null while it stands. */
  status: string | null;
  /** The id of the change, if the line offers to undo it and all that came after it. */
  backTo: string | null;
}

/** Says what has become of a change, such as "Undone", or returns null while it stands. */
export const changeStatusText = (status: HistoryLine["status"]): string | null =>
  status === "stands" ? null : t(`status.${status}`);

function isReasonOfMany({ id, doc, subject, reason }: HistoryLine): boolean {
  if (!id || !reason) return false;
  const log = new Log(doc);
  const own = log.relationReason(id, [subject]);
  const entry = log.entry(id);
  return own
    ? own.subjects.length > 1
    : entry !== null && (isDeedCause(entry.cause) || reachesBeyond(entry, [subject]));
}

export function historyLineModel(line: HistoryLine): HistoryLineModel {
  const { key, id, doc, subject, time, move, reason, shared, status, roll } = line;
  const set = ruleSetOf(line);
  const shift = shiftModel(move.from, move.to, set, { from: false, to: move.temporary === true });
  return {
    key: `${keyOf(doc)} ${subject} ${key}`,
    id,
    doc: keyOf(doc),
    toward: subject ?? DEFAULT,
    cause: causeText(line),
    date: dateOf(time),
    shift,
    steps: shift.from ? signed(set.scale.indexOf(shift.to) - set.scale.indexOf(shift.from)) : "",
    roll: roll ? rollText(roll, set) : null,
    reason,
    shared,
    isReasonOfMany: isReasonOfMany(line),
    status: changeStatusText(status),
    backTo: null,
  };
}
