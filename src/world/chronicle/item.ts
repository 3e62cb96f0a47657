// The details of one chronicle item: whether it still stands, and which degrees it moved.
import { dequal } from "dequal";
import { getOrCompute } from "../../host/caches.ts";
import { groupBy } from "../../host/lists.ts";
import { t } from "../../host/text.ts";
import { type DegreeMove, type EntryStatus, type LogEntry, movesBySubject, netMove } from "../../rules/log/entry.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { holdsAttitudes } from "../../store/load.ts";
import type { EntryHeader } from "../../store/log/headers.ts";
import { Log } from "../../store/log/log.ts";
import { isCopy, valueAfter } from "../../store/log/past-values.ts";
import { findWorldJournal } from "../../store/records/journals.ts";
import { keysIn, kindAt, peopleIn } from "../../store/schemas/kinds.ts";
import { standingDependentsOf, statusOn } from "../../store/undo/status.ts";
import { type MembershipChange, membershipChangesBy, membershipChangesText } from "../factions/membership-changes.ts";
import { inFull, nameAt, nameOf, type Naming, peopleText } from "../visibility/names.ts";
import type { ChronicleItem } from "./chronicle.ts";

/** Gives a document's log. A log remembers the chains that it has walked, so share them when reading many items. */
export type LogOf = (doc: AffinityDocument) => Log;

export function sharedLogs(): LogOf {
  const logs = new Map<AffinityDocument, Log>();
  return (doc) => getOrCompute(logs, doc, () => new Log(doc));
}

/** Where a change stands differently on its documents, the first of these that it has on any is the status of them all. */
const PRECEDENCE: readonly EntryStatus[] = ["stands", "partlyUndone", "overwritten", "undone", "unrecorded"];

/** Gives a change's status on several documents. Most changes stand, and for those it reads only one log. */
function statusAcross(headers: readonly EntryHeader[], logOf: LogOf): EntryStatus | undefined {
  const found = new Set<EntryStatus>();
  for (const { id, doc, undone } of headers) {
    const status = statusOn(doc, id, logOf(doc)) ?? "unrecorded";
    if (status === "stands" && !undone) return status;
    found.add(status);
  }
  if (found.has("stands") && found.has("undone")) return "partlyUndone";
  return PRECEDENCE.find((status) => found.has(status));
}

/** Works out how a change stands as a whole, whatever the order of its documents. */
export function itemStatus({ id, headers }: ChronicleItem, logOf = sharedLogs()): EntryStatus {
  const byMark = groupBy(headers, ({ undone }) => undone);
  const unmarked = statusAcross(byMark.get(false) ?? [], logOf);
  const marked = statusAcross(byMark.get(true) ?? [], logOf);
  if (unmarked && marked && unmarked !== marked) return "partlyUndone";
  // An Undo may have had to leave a change that belongs to this one, such as a deed's news.
  if (
    marked === "undone" &&
    standingDependentsOf(
      id,
      headers.map(({ doc }) => doc),
    ).length > 0
  )
    return "partlyUndone";
  return unmarked ?? marked ?? "unrecorded";
}

export const stillStands = (status: EntryStatus): boolean => status === "stands" || status === "partlyUndone";

/** Lists the people whom an entry on the world journal is about, as a mask is about its wearer. */
export const peopleAbout = ({ doc, parts }: EntryHeader): string[] =>
  doc === findWorldJournal()
    ? [...new Set(Object.keys(parts).flatMap((path) => (kindAt(path)?.describe ? peopleIn(path) : [])))]
    : [];

/** Gives an item's headers on people and factions or, if it has none, the journal's header that is about someone. */
export function headersOfChanged({ headers }: ChronicleItem): EntryHeader[] {
  const changed = headers.filter(({ doc }) => doc !== findWorldJournal());
  return changed.length > 0 ? changed : headers.filter((header) => peopleAbout(header).length > 0);
}

/** The relations of one document that a change moved in the same way. */
export interface Movement {
  doc: AffinityDocument;
  /** For a change on the world journal, the keys of the people whom it is about. */
  about: string[];
  /** The subjects' keys, with null for the default. It is empty if the change moved no degree. */
  subjects: (string | null)[];
  /** The move. It is null if no degree moved, and for a character, who holds no Affinity. */
  move: DegreeMove | null;
  rules: string;
  status: EntryStatus;
  /** What the change did to the document's memberships. */
  membershipChanges: MembershipChange[];
}

/** Lists what a change did on one document, grouping the relations that moved in the same way. */
export function movementsOn(header: EntryHeader, logOf = sharedLogs()): Movement[] {
  const { id, doc } = header;
  const log = logOf(doc);
  const entry = log.ownEntry(id);
  if (!entry) return [];
  const common = {
    doc,
    about: peopleAbout(header),
    rules: entry.rules,
    status: log.status(entry),
    membershipChanges: membershipChangesBy(log, entry),
  };
  const movements = new Map<string, Movement>();
  // The world journal holds no relation, though it mentions the doers of a deed that names nobody else.
  for (const [subject, moves] of doc === findWorldJournal() ? [] : movesBySubject(entry)) {
    const move = holdsAttitudes(doc) ? netMove(entry, moves) : null;
    const status = log.statusToward(entry, subject);
    const isIdle = move?.from === move?.to && (entry.cause === "membership" || entry.cause === "factionAdded");
    if (isIdle) continue;
    const moveKey = [move?.from, move?.to, move?.temporary, status].join();
    getOrCompute(movements, moveKey, (): Movement => ({ ...common, subjects: [], move, status })).subjects.push(
      subject,
    );
  }
  return movements.size > 0 ? [...movements.values()] : [{ ...common, subjects: [], move: null }];
}

/** Describes what an entry did to its records, each as its kind does. */
export function recordLinesOf(log: Log, entry: LogEntry): string[] {
  if (isCopy(log, entry)) return [];
  return Object.entries(entry.parts).flatMap(([path, { before }]) => {
    const { describe, describeChange } = kindAt(path) ?? {};
    if (!describe) return [];
    const after = valueAfter(log, entry, path);
    if (describeChange) return describeChange(before?.value ?? null, after, keysIn(path)) || [];
    const lineFor = (value: unknown): string => (value == null ? "" : describe(value, keysIn(path)));
    const line = lineFor(after);
    return line && line !== lineFor(before?.value) ? line : [];
  });
}

/** Describes what a change did to the records of one document. */
export function recordLinesOn({ id, doc }: EntryHeader): string[] {
  const log = new Log(doc);
  const entry = log.ownEntry(id);
  return entry ? recordLinesOf(log, entry) : [];
}

/** Says whom a movement is about, with whatever `naming` puts in the place of each name. */
export function wordMovement({ doc, about, subjects, membershipChanges }: Movement, naming: Naming): string {
  const name = about.length > 0 ? peopleText(about, inFull(naming), "common.partyAsSubject") : naming(keyOf(doc));
  if (membershipChanges.length > 0 && !subjects[0]) return membershipChangesText(name, membershipChanges, naming);
  return subjects.length === 0 ? name : pairText(name, subjects, naming);
}

/** Says who holds some relations and whom they are toward. Null among the subjects stands for the default. */
function pairText(name: string, subjects: readonly (string | null)[], naming: Naming = nameAt): string {
  const keys = subjects.filter((subject) => subject !== null);
  return keys.length === 0
    ? t("common.towardAnyone", { name })
    : t("common.toward", { name, subject: peopleText(keys, inFull(naming)) });
}

/** Words the reasons that the relations in one movement of a change have been given for themselves. */
export function relationReasonLines(id: string, { doc, subjects }: Movement, logOf = sharedLogs()): string[] {
  const log = logOf(doc);
  return log.relationReasons(id).flatMap((reason) => {
    const explained = subjects.filter((subject) => dequal(log.relationReason(id, [subject]), reason));
    if (subjects.length > 0 && explained.length === 0) return [];
    const pair = pairText(nameOf(doc), subjects.length > 0 ? explained : reason.subjects);
    return t("chronicle.relationReason", { pair, reason: reason.text });
  });
}
