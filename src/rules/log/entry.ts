// A log entry: what one document remembers of one change. Each record stores the id of its latest change, and each
// entry the id of the change before it, so a record's changes form a chain that Undo walks back along.
import { type Cause, PERMANENT_CAUSES } from "../basics/causes.ts";
import type { Degree } from "../basics/degrees.ts";
import type { Outcome } from "../engine/resolve.ts";
import {
  isMention,
  type RecordContent,
  type RecordPath,
  type StoredRecord,
  subjectConcerned,
  TALKING_PATH,
} from "./records.ts";

/** How a degree moved: the permanent one for a permanent change, and otherwise the one in force. */
export interface DegreeMove {
  from: Degree;
  to: Degree;
  /** The cause and the world time of this move, where they differ from the entry's. */
  cause?: Cause | undefined;
  time?: number | undefined;
  /** `to` is a temporary degree. */
  temporary?: true | undefined;
  /** The change only mentions the relation, and this is the degree at which it left it. */
  unmoved?: true | undefined;
}

/** How a check came out, as its entry keeps it. */
export interface LoggedRoll extends Pick<
  Outcome,
  "success" | "grade" | "total" | "tn" | "trust" | "crowd" | "sources" | "effects"
> {
  /** Who rolled, for a check about a third party. Any other is toward its roller. */
  roller?: string | undefined;
}

/** What a change did to one record. */
export interface RecordChange {
  /** What Undo puts back. A part without it is shown in the history, but cannot be undone. */
  before?: RecordContent | undefined;
  /** The id of the record's change before this one. */
  previousId: string | null;
  moves: DegreeMove[];
  /** The record came from elsewhere with its own chain, and so points at the last change of that, and not at this one. */
  adopted?: true | undefined;
  /** For an entry that is history only, this part was not in force where it came from. */
  off?: true | undefined;
  /** What Redo puts back: the record as it was when this part was undone. */
  redo?: StoredRecord | undefined;
}

export const ENTRY_STATUSES = ["stands", "undone", "partlyUndone", "overwritten", "unrecorded"] as const;
export type EntryStatus = (typeof ENTRY_STATUSES)[number];

/** What one document remembers of one change. */
export interface LogEntry {
  id: string;
  /** The key of the document that the change was made on. Null if the entry was imported. */
  on: string | null;
  /** The world time. */
  time: number;
  /**
   * The real time in milliseconds, which orders entries. Where that is not known it is a negative number, which keeps
   * such entries in order among themselves.
   */
  timestamp: number;
  /** The id of the user who made it. */
  by: string | null;
  cause: Cause;
  /** The id of the rule set that the change was made under. Unlike a context's `rules`, it is not the house rules. */
  rules: string;
  /** Other documents may have an entry for the same change. */
  multiDocument: boolean;
  /** For a check. */
  roll?: LoggedRoll | undefined;
  /** What the change did to each record that it touched. */
  parts: Record<RecordPath, RecordChange>;
  /** Undo has been used on it. The chains overrule this, since another GM's write may have crossed the Undo. */
  undone: boolean;
  /** The id of the change that this one was undone along with, and is redone along with. */
  undoneWith?: string | undefined;
  /** The id of the change that this one belongs to, as news does to its deed and a backfire to its check. */
  parent?: string | undefined;
  /** Of the changes that share this key, only one may stand. Each application of one piece of news has the same. */
  once?: string | undefined;
  /** The ids of the restores or merges that have brought this entry here. It is hidden while all of them are undone. */
  via?: string[] | undefined;
  /** The key of the earlier identity from whom Same person took this entry over. Unlike `via`, a backup keeps it. */
  takenFrom?: string | undefined;
  /** For an entry that is history only and cannot be undone, its status where it came from. */
  status?: EntryStatus | undefined;
  /** For each subject that Same person has since merged, whom it was merged into. This is worked out on reading. */
  mergedInto?: Record<string, string>;
}

/** Orders entries by timestamp, newest first. Those whose real time is not known come last, by world time. */
export const compareNewestFirst = (
  a: Pick<LogEntry, "timestamp" | "time">,
  b: Pick<LogEntry, "timestamp" | "time">,
): number => Math.max(b.timestamp, 0) - Math.max(a.timestamp, 0) || b.time - a.time || b.timestamp - a.timestamp;

/** Where an entry is on a record's chain. It is `unknown` if the chain breaks off before the entry is found. */
export type ChainPosition = "latest" | "earlier" | "off" | "unknown";

/** Lists the records on whose chains an entry was put. The conversation switch has no chain, since it is not logged. */
export const chainedPaths = ({ parts }: LogEntry): RecordPath[] =>
  Object.keys(parts).filter((path) => parts[path]?.before && path !== TALKING_PATH);

/** Picks out the records of a change that an Undo or a Redo is to reach. */
export type Scope = (path: RecordPath) => boolean;

/** Gives an entry with only the parts that are in a scope. */
export const narrowed = (entry: LogEntry, scope: Scope): LogEntry => ({
  ...entry,
  parts: Object.fromEntries(Object.entries(entry.parts).filter(([path]) => scope(path))),
});

/** Tells whether a change is in force on a record, given its position on that record's chain. */
export const isOnChain = (position: ChainPosition): boolean => position === "latest" || position === "earlier";

/** Works out whether a change is still in force, from where it is on the chain of each record that it changed. */
export function statusOfEntry({ undone }: LogEntry, positions: readonly ChainPosition[]): EntryStatus {
  const inForce = positions.filter(isOnChain).length;
  if (inForce === 0 && undone) return "undone";
  if (inForce === positions.length) return "stands";
  if (undone) return "partlyUndone";
  return positions.includes("off") ? "overwritten" : "unrecorded";
}

/** Gives the subject of the relation that one of an entry's records belongs to, allowing for Same person. */
export function subjectIn({ mergedInto }: LogEntry, path: RecordPath): string | null {
  const subject = subjectConcerned(path);
  return (subject && mergedInto?.[subject]) ?? subject;
}

/** Tells whether a change did no more than mention some relations, as a check that fails usually does. */
export const onlyMentions = ({ parts }: Pick<LogEntry, "parts">): boolean => Object.keys(parts).every(isMention);

/** Groups an entry's moves by subject. The key null holds the moves of the default. */
export function movesBySubject(entry: LogEntry): Map<string | null, DegreeMove[]> {
  const moved = Object.entries(entry.parts).filter(([, { moves }]) => moves.length > 0);
  return new Map(moved.map(([path, { moves }]) => [subjectIn(entry, path), moves]));
}

/** Gives the key of whoever rolled an entry's check, allowing for Same person. Null if the change was no check. */
export function rollerIn(entry: LogEntry): string | null {
  if (!entry.roll) return null;
  const { roller } = entry.roll;
  return roller ? (entry.mergedInto?.[roller] ?? roller) : ([...movesBySubject(entry).keys()][0] ?? null);
}

/** Sums up several moves as one. If any of them moved the permanent degree, only those count. */
export function netMove({ cause }: LogEntry, moves: readonly DegreeMove[]): DegreeMove | null {
  const lasting = moves.filter((move) => PERMANENT_CAUSES.includes(move.cause ?? cause));
  const counted = lasting.length > 0 ? lasting : moves;
  const first = counted[0];
  const last = counted.at(-1);
  return first && last ? { ...last, from: first.from } : null;
}
