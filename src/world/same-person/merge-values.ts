// Merges two values of one record, when two people turn out to be one. What is set beats what is not, and then the one
// changed latest stands.
import { dequal } from "dequal";
import { degreeName, t } from "../../host/text.ts";
import { isPlainObject } from "../../host/unknown-values.ts";
import { type AttitudeValue, type RecordPath, subjectOf } from "../../rules/log/records.ts";
import type { AffinityDocument } from "../../store/flags/documents.ts";
import type { Log } from "../../store/log/log.ts";
import { changedAt } from "../../store/log/past-values.ts";
import { keysIn, kindAt } from "../../store/schemas/kinds.ts";
import { nameAt, nameOf } from "../visibility/names.ts";

/** One of the two values, and where it is stored. Without a log, nothing says when it was changed. */
export interface Side {
  value: unknown;
  path: RecordPath;
  log: Log | null;
}

/** Two values that were both set and differ, of which only one can stay. */
export interface Clash {
  /** The document that keeps the merged record. */
  doc: AffinityDocument;
  path: RecordPath;
  kept: unknown;
  dropped: unknown;
}

/** Takes some fields of a value. Null if none of them is set. */
function fieldsOf(value: unknown, fields: readonly string[]): object | null {
  const set = Object.entries(isPlainObject(value) ? value : {}).filter(([field]) => fields.includes(field));
  return set.length > 0 ? Object.fromEntries(set) : null;
}

/** Gives the merged value for the record at `newer.path`, and calls `onClash` for each part that has to be dropped. */
export function mergeValues(older: Side, newer: Side, onClash: (kept: unknown, dropped: unknown) => void): unknown {
  if (older.value === null || newer.value === null) return newer.value ?? older.value;
  const { join, fields } = kindAt(newer.path) ?? {};
  if (join) return join(older.value, newer.value);

  function choose(pick: (value: unknown) => unknown): unknown {
    const oldPart = pick(older.value);
    const newPart = pick(newer.value);
    if (oldPart === null || newPart === null || dequal(oldPart, newPart)) return newPart ?? oldPart;
    const timeOf = ({ log, path }: Side): number => (log ? changedAt(log, path, pick) : 0);
    const isOlderLater = timeOf(older) > timeOf(newer);
    onClash(isOlderLater ? oldPart : newPart, isOlderLater ? newPart : oldPart);
    return isOlderLater ? oldPart : newPart;
  }
  if (!fields) return choose((value) => value ?? null);
  return Object.assign({}, ...fields.map((group) => choose((value) => fieldsOf(value, group)))) as object;
}

/** Describes one side of a clash. It is empty for a part that is not worth telling of, such as a timer. */
function sideText(path: RecordPath, value: unknown): string {
  const { permanent, chemistry } = (subjectOf(path) === null ? {} : value) as AttitudeValue;
  if (permanent) return degreeName(permanent);
  if (chemistry != null) return t("transfer.about", { what: t("common.chemistry"), text: chemistry });
  return kindAt(path)?.describe?.(value, keysIn(path)) ?? "";
}

/** Describes the clashes that a GM would want to know of, each in a sentence. */
export const clashLines = (clashes: readonly Clash[]): string[] =>
  clashes.flatMap(({ doc, path, ...sides }) => {
    const kept = sideText(path, sides.kept);
    const dropped = sideText(path, sides.dropped);
    const subject = subjectOf(path);
    const what = subject ? t("common.toward", { name: nameOf(doc), subject: nameAt(subject) }) : nameOf(doc);
    return kept === dropped ? [] : t("same.clash", { what, kept, dropped });
  });
