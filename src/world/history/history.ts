// Reads the log as the lines of a relation's history, and finds the reasons why the relation stands as it does.
import { type Cause, isDeedCause } from "../../rules/basics/causes.ts";
import { inheritedDegree } from "../../rules/engine/factions.ts";
import type { Traits } from "../../rules/engine/state.ts";
import { type DegreeMove, type EntryStatus, type LogEntry, movesBySubject, netMove } from "../../rules/log/entry.ts";
import { attitudePath, detailPath, followsActor, type RecordPath } from "../../rules/log/records.ts";
import type { AffinityDocument } from "../../store/flags/documents.ts";
import { baseDocumentOf } from "../../store/flags/flags.ts";
import type { LoadedDocument } from "../../store/load.ts";
import { Log } from "../../store/log/log.ts";
import { contentAt, ownDegreeSince } from "../../store/log/past-values.ts";
import { factionJournal } from "../../store/records/journals.ts";
import { rulesContext } from "../clock/rules-context.ts";

/** One move of a degree, with the change that made it. A change that moved a degree twice has two lines. */
export interface HistoryLine {
  /** A key that is unique within a relation's history. */
  key: string;
  /** The change's id, on its first line only. A resentment drop has none. */
  id: string | null;
  /** The document whose log holds the change. */
  doc: AffinityDocument;
  /** Whom the relation is toward. It is null for a default. */
  subject: string | null;
  time: number;
  cause: Cause;
  move: DegreeMove;
  reason: string;
  /** Whether the party may know the reason. */
  shared: boolean;
  /** `takenBack` is for a check that a reroll or another grade has replaced, where Undo could not reach it. */
  status: EntryStatus | "takenBack";
  roll: LogEntry["roll"];
  /** The id of the rule set that the change was made under. */
  rules: string;
}

/** Makes the lines for an entry's moves toward one subject, or with null on the default, newest first. */
export function historyLinesOf(log: Log, entry: LogEntry, subject: string | null): HistoryLine[] {
  const { id, roll, rules } = entry;
  const common = {
    doc: log.doc,
    subject,
    rules,
    status: log.takenBackBy(id) ? ("takenBack" as const) : log.statusToward(entry, subject),
    shared: log.reasonRecord(id, subject)?.shared === true,
  };
  const moves = movesBySubject(entry).get(subject) ?? [];
  const lines = moves.map((move, index) => {
    const isFirst = index === 0;
    return {
      ...common,
      key: `${id} ${index}`,
      ...(isFirst ? { id, reason: log.reason(id, subject), roll } : { id: null, reason: "", roll: undefined }),
      time: move.time ?? entry.time,
      cause: isFirst && entry.cause === "import" ? entry.cause : (move.cause ?? entry.cause),
      move,
    };
  });
  return lines.reverse();
}

/**
 * Lists the documents that hold a record's history: the person and, if that is an unlinked token which follows its
 * actor's record, the actor.
 */
export function documentsBehind(
  person: AffinityDocument,
  { records }: LoadedDocument,
  path: RecordPath,
): AffinityDocument[] {
  const baseActor = baseDocumentOf(person);
  return baseActor && followsActor(records, path) ? [person, baseActor] : [person];
}

/** Takes up to `count` lines from the sources in turn, and reads no further. */
export function takeLines(count: number, sources: readonly Iterable<HistoryLine>[]): HistoryLine[] {
  const lines: HistoryLine[] = [];
  for (const source of sources) {
    for (const line of source) {
      lines.push(line);
      if (lines.length >= count) return lines;
    }
  }
  return lines;
}

/** Tells from a change's id whether its entry is worth reading, for the relation toward a subject. */
type EntryFilter = (log: Log, id: string, subject: string | null) => boolean;

const hasReason: EntryFilter = (log, id, subject) => log.reason(id, subject) !== "";

/** Gives one line for each change that still stands, newest first, with the change's moves summed up as one. */
function* linesInForce(doc: AffinityDocument, subject: string | null, isWanted: EntryFilter): Generator<HistoryLine> {
  const log = new Log(doc);
  for (const entry of log.entries(subject, (id) => isWanted(log, id, subject))) {
    const line = historyLinesOf(log, entry, subject).at(-1);
    const move = netMove(entry, movesBySubject(entry).get(subject) ?? []);
    // Neither a mention nor a deed that keeps someone at their degree is a reason for how they feel.
    const isHeld = move?.unmoved ?? (isDeedCause(entry.cause) && move?.from === move?.to);
    if (line?.status === "stands" && move && !isHeld) yield { ...line, move };
  }
}

/**
 * Gives the changes to whatever a relation inherits from: the NPC's default, or its faction's degree or default. For a
 * relation that has a degree of its own, it gives the changes from before that was set, since they led up to it.
 */
export function followedLines(
  person: AffinityDocument,
  loaded: LoadedDocument,
  subject: string,
  isWanted: EntryFilter,
): Iterable<HistoryLine>[] {
  const { key, traits, relations } = loaded.state;
  const log = new Log(person);
  const until = relations[subject]?.permanent ? ownDegreeSince(log, subject) : Infinity;
  /** Gives the NPC's default or factions as they were when the relation last inherited its degree. */
  function traitThen<Name extends "default" | "faction">(name: Name): Traits[Name] {
    const content = contentAt(log, detailPath(name), until);
    return content && !content.follows ? (content.value as Traits[Name]) : traits[name];
  }
  const traitsThen = { default: traitThen("default"), faction: traitThen("faction") };
  const { source, faction, toward = null } = inheritedDegree({ key, traits: traitsThen }, subject, rulesContext());
  const isWantedThen: EntryFilter = (followedLog, id, followed) =>
    followedLog.timestampOf(id) < until && isWanted(followedLog, id, followed);
  const journal = faction && factionJournal(faction.id);
  if (journal) return [linesInForce(journal, toward, isWantedThen)];
  if (source !== "default") return [];
  return documentsBehind(person, loaded, detailPath("default")).map((doc) => linesInForce(doc, toward, isWantedThen));
}

/**
 * Finds the newest changes that stand and have a reason, toward any of the subjects or, if none is given, on the
 * default. The relations' own changes come before those that they inherit.
 */
export function latestReasons(
  person: AffinityDocument,
  loaded: LoadedDocument,
  subjects: readonly string[],
  limit: number,
  isWanted = hasReason,
): HistoryLine[] {
  const direct = subjects.flatMap((subject) =>
    takeLines(
      limit,
      documentsBehind(person, loaded, attitudePath(subject)).map((doc) => linesInForce(doc, subject, isWanted)),
    ),
  );
  const inherited = (subjects.length > 0 ? subjects : [""]).flatMap((subject) =>
    takeLines(limit, followedLines(person, loaded, subject, isWanted)),
  );
  const newest = direct.sort((a, b) => new Log(b.doc).timestampOf(b.id) - new Log(a.doc).timestampOf(a.id));
  return [...newest, ...inherited]
    .filter((line, index, all) => all.findIndex(({ id, reason }) => id === line.id && reason === line.reason) === index)
    .slice(0, limit);
}
