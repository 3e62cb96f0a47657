// Reads a document's log: its entries, the chain of entries on each record, and whether a change is still in force.
import { peek } from "../../host/unknown-values.ts";
import { type Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import type { ResentmentDrop } from "../../rules/engine/standing.ts";
import type { Reason } from "../../rules/knowledge/visibility.ts";
import {
  chainedPaths,
  type ChainPosition,
  compareNewestFirst,
  type EntryStatus,
  type LogEntry,
  narrowed,
  statusOfEntry,
  subjectIn,
} from "../../rules/log/entry.ts";
import {
  INHERITANCE_PATHS,
  type RecordPath,
  resentmentDropPath,
  type StoredRecord,
  subjectConcerned,
} from "../../rules/log/records.ts";
import { type AffinityDocument, keyOf } from "../flags/documents.ts";
import { keysAt, ownFlags } from "../flags/flags.ts";
import { ownRecord, recordAt } from "../records/read.ts";
import { fromCopiedEntry, isPartKey, unpackEntry } from "../schemas/entries.ts";
import {
  ADOPTIONS,
  COPIED_ENTRIES,
  type CopiedEntry,
  MERGES,
  REASONS,
  RELATION_REASONS,
  type RelationReason,
  TAKEN_BACK,
} from "../schemas/own-kinds.ts";
import { broughtBy, isHidden } from "./brought.ts";

/** The changes that are in force on one record. */
interface Chain {
  /** Their ids, newest first. */
  ids: Set<string>;
  /** The chain ends at an id that has no entry. */
  broken: boolean;
}

/** One use of Same person. `at` is its timestamp. */
interface Merge {
  oldKey: string;
  mergedInto: string;
  at: number;
}

/** An entry that has been found but not yet validated, with what is needed to sort it. */
interface Candidate extends Pick<LogEntry, "id" | "timestamp" | "time"> {
  read: () => LogEntry | null;
}

/** Reads the timestamp and the world time from a raw header. */
const timesIn = (header: unknown): Pick<LogEntry, "timestamp" | "time"> => ({
  timestamp: Number(peek(header, "at")),
  time: Number(peek(header, "time")),
});

/**
 * The log in some raw flags, which may be a file's. It remembers what it has read and does not notice later writes, so
 * make a new one for each question.
 */
export class FlagsLog {
  /** The first refusal met while reading. Whatever cannot be read is left out of the answers. */
  problem: Refusal | null = null;
  readonly flags: unknown;
  readonly #key: string;
  readonly #chains = new Map<RecordPath, Chain>();
  readonly #latestIds = new Map<RecordPath, string | null>();
  #merges: Merge[] | undefined;

  constructor(flags: unknown, key: string) {
    this.flags = flags;
    this.#key = key;
  }

  protected record(path: RecordPath): StoredRecord | null {
    return recordAt(this.flags, path);
  }

  #unlessUnreadable<T>(work: () => T): T | null {
    return unlessRefused(work, (refusal) => {
      this.problem ??= refusal;
      return null;
    });
  }

  /** The value of one of the document's own records. Null if it is empty, or cannot be read. */
  value<T>(path: RecordPath): T | null {
    return this.#unlessUnreadable(() => (this.record(path)?.value ?? null) as T | null);
  }

  #stored(id: string): LogEntry | null {
    if (isHidden(this.flags, id)) return null;
    return this.#unlessUnreadable(() => unpackEntry(id, peek(this.flags, "log", id)));
  }

  #copied(id: string): LogEntry | null {
    const copied = this.value<CopiedEntry>(COPIED_ENTRIES.path(id));
    return copied && fromCopiedEntry(id, copied);
  }

  /** Gives the entry with this id, whether it is in the log or is a copy. */
  entry(id: string): LogEntry | null {
    const entry = this.#stored(id) ?? this.#copied(id);
    return entry && this.#withMerges(entry);
  }

  /** Lists the merges that this document has a record of, oldest first. */
  merges(): Merge[] {
    this.#merges ??= keysAt(this.flags, "heirs")
      .flatMap((oldKey) => {
        const path = MERGES.path(oldKey);
        const mergedInto = this.value<string>(path);
        return mergedInto ? { oldKey, mergedInto, at: this.timestampOf(this.latestIdOn(path)) } : [];
      })
      .sort((a, b) => a.at - b.at);
    return this.#merges;
  }

  /** Lists a subject's key, and the keys of everyone who has been merged into them. */
  keysOf(subject: string): string[] {
    const keys = [subject];
    for (const { oldKey, mergedInto } of this.merges().toReversed())
      if (keys.includes(mergedInto) && !keys.includes(oldKey)) keys.push(oldKey);
    return keys;
  }

  /** Adds `mergedInto` to an entry, for the merges that were made after it. */
  #withMerges(entry: LogEntry): LogEntry {
    const laterMerges = this.merges().filter(({ at }) => at > entry.timestamp);
    if (laterMerges.length === 0) return entry;
    const finalKeyOf = (key: string): string =>
      laterMerges.reduce((current, { oldKey, mergedInto }) => (current === oldKey ? mergedInto : current), key);
    return { ...entry, mergedInto: Object.fromEntries(laterMerges.map(({ oldKey }) => [oldKey, finalKeyOf(oldKey)])) };
  }

  /** Gives an entry only if its change was made on this document, and not on one that this was copied from. */
  ownEntry(id: string): LogEntry | null {
    const entry = this.entry(id);
    return entry && this.isOwn(entry) ? entry : null;
  }

  isOwn({ on }: LogEntry): boolean {
    return on === this.#key;
  }

  /** Lists the ids of the entries whose id starts with a prefix. */
  idsStartingWith(prefix: string): string[] {
    return keysAt(this.flags, "log").filter((id) => id.startsWith(prefix));
  }

  /** Lists the document's own entries that belong to a change, or that share a `once` key. */
  ownEntriesWith(link: "parent" | "once", value: string): LogEntry[] {
    return keysAt(this.flags, "log")
      .filter((id) => peek(this.flags, "log", id, "change", 0, link) === value)
      .flatMap((id) => this.ownEntry(id) ?? []);
  }

  /** Tells, without validating it, whether an entry has been undone in a way that can be redone. */
  mayBeRedone(id: string): boolean {
    const entry = peek(this.flags, "log", id);
    return peek(entry, "undone") != null && peek(entry, "redo") != null;
  }

  /** Gives an entry's timestamp without validating it. It is 0 for a missing entry, and where it is not known. */
  timestampOf(id: string | null): number {
    return Math.max(0, Number(peek(this.flags, "log", id ?? "", "change", 0, "at")) || 0);
  }

  /** Gives the newest of some entries whose change was made on this document. */
  newestOwn(ids: readonly string[]): LogEntry | null {
    for (const id of [...new Set(ids)].sort((a, b) => this.timestampOf(b) - this.timestampOf(a))) {
      const entry = this.ownEntry(id);
      if (entry) return entry;
    }
    return null;
  }

  /**
   * Gives the timestamp of the newest change that is in force on any detail or attitude, or -Infinity if there is none.
   */
  newestTimestamp(): number {
    const latestIds = ["details", "attitudes"].flatMap((kind) =>
      keysAt(this.flags, kind).map((key) => peek(this.flags, kind, key, 0, "last")),
    );
    return latestIds.reduce(
      (newest: number, id) => (typeof id === "string" ? Math.max(newest, this.timestampOf(id)) : newest),
      -Infinity,
    );
  }

  /** Finds, from the raw flags alone, the entries that `entries` may have to yield for a subject. */
  #candidates(subject?: string | null): Candidate[] {
    const flags = this.flags;
    const wantsAll = subject === undefined;
    const subjects: (string | null)[] = subject ? this.keysOf(subject) : [null];
    const isAboutSubject = (path: RecordPath): boolean =>
      subject === null
        ? INHERITANCE_PATHS.includes(path)
        : isPartKey(path) && subjects.includes(subjectConcerned(path));

    const storedIds = keysAt(flags, "log").filter((id) => wantsAll || keysAt(flags, "log", id).some(isAboutSubject));
    const copiedIds = keysAt(flags, "past").filter((id) => {
      const isInLog = peek(flags, "log", id) != null && !isHidden(flags, id);
      const copied = !isInLog && peek(flags, "past", id, 0, "value");
      return wantsAll ? copied : subjects.some((key) => peek(copied, "moves", key ?? "default"));
    });
    return [
      ...copiedIds.map((id) => ({
        id,
        ...timesIn(peek(flags, "past", id, 0, "value")),
        read: () => this.#copied(id),
      })),
      ...storedIds.map((id) => ({
        id,
        ...timesIn(peek(flags, "log", id, "change", 0) ?? { at: 0, time: 0 }),
        read: () => this.#stored(id),
      })),
    ];
  }

  /**
   * Yields entries, newest first. Each is validated only when it is reached, so stopping early is cheap.
   * - `entries()` yields all of them.
   * - `entries(key)` yields those on the relation toward that subject.
   * - `entries(null)` yields those that changed the document's default or its memberships.
   */
  *entries(subject?: string | null, isWanted: (id: string) => boolean = () => true): Generator<LogEntry> {
    for (const { id, read } of this.#candidates(subject).reverse().sort(compareNewestFirst)) {
      const stored = isWanted(id) ? read() : null;
      if (!stored) continue;
      const entry = this.#withMerges(stored);
      if (!subject || Object.keys(entry.parts).some((path) => subjectIn(entry, path) === subject)) yield entry;
    }
  }

  /** Gives the id of a record's latest change, which is where its chain starts. */
  latestIdOn(path: RecordPath): string | null {
    if (!this.#latestIds.has(path))
      this.#latestIds.set(path, this.#unlessUnreadable(() => this.record(path)?.last) ?? null);
    return this.#latestIds.get(path) ?? null;
  }

  #chain(path: RecordPath): Chain {
    const remembered = this.#chains.get(path);
    if (remembered) return remembered;
    const chain = { ids: new Set<string>(), broken: false };
    this.#chains.set(path, chain);
    let id: unknown = this.latestIdOn(path);
    while (typeof id === "string" && !chain.ids.has(id)) {
      chain.ids.add(id);
      const part = peek(this.flags, "log", id, path, 0);
      if (!part) chain.broken = true;
      id = peek(part, "after");
    }
    return chain;
  }

  /** Lists the ids of the changes that are in force on a record, newest first. */
  idsOn(path: RecordPath): string[] {
    return [...this.#chain(path).ids];
  }

  /** Lists the changes on a record's chain that were made after it was adopted. Those before came from elsewhere. */
  #madeSinceAdoption(path: RecordPath): string[] {
    const { ids } = this.#chain(path);
    const isLater = (other: string): boolean => {
      const header = peek(this.flags, "log", other, "change", 0);
      return header != null && peek(header, "via") == null;
    };
    const firstBrought = [...ids].findIndex((other) => !isLater(other));
    return [...ids].slice(0, firstBrought < 0 ? ids.size : firstBrought);
  }

  /**
   * Lists the changes that a restore or a merge brought as undone, and that have been redone here since. It adopted no
   * record for them, so its Undo would hide their entries and leave their values.
   */
  #redoneSinceAdoption({ id, parts }: LogEntry): string[] {
    if (!(ADOPTIONS.path(id) in parts)) return [];
    // One that came as history only cannot be redone. If its id is on a chain, that is a duplicate's copy of it.
    const isRedone = (other: string): boolean =>
      peek(this.flags, "log", other, "change", 0, "status") === undefined &&
      keysAt(this.flags, "log", other, "redo").some((path) => !(path in parts) && this.#chain(path).ids.has(other));
    return keysAt(this.flags, "log")
      .filter((other) => broughtBy(this.flags, other).includes(id) && isRedone(other))
      .reverse();
  }

  /** Gives an entry's position on the chain of one of its records. */
  positionOn(path: RecordPath, { id, parts }: LogEntry): ChainPosition {
    if (parts[path]?.adopted) {
      if (this.latestIdOn(ADOPTIONS.path(id)) !== id) return "off";
      return this.#madeSinceAdoption(path).length > 0 ? "earlier" : "latest";
    }
    if (this.latestIdOn(path) === id) return "latest";
    const { ids, broken } = this.#chain(path);
    if (ids.has(id)) return "earlier";
    return broken ? "unknown" : "off";
  }

  /** Gives an entry's position on the chain of each record that it changed. */
  chainPositions(entry: LogEntry): ChainPosition[] {
    return chainedPaths(entry).map((path) => this.positionOn(path, entry));
  }

  status(entry: LogEntry): EntryStatus {
    return entry.status ?? statusOfEntry(entry, this.chainPositions(entry));
  }

  /** Gives a change's status on the relation toward one subject or, with null, on everything else that it changed. */
  statusToward(entry: LogEntry, subject: string | null): EntryStatus {
    const status = this.status(entry);
    if (status !== "partlyUndone") return status;
    const part = narrowed(entry, (path) => subjectIn(entry, path) === subject);
    if (!entry.status) return this.status(part);
    return statusOfEntry(
      part,
      chainedPaths(part).map((path) => (part.parts[path]?.off ? "off" : "earlier")),
    );
  }

  /** Gives the id of the change that has taken back what was left of a check, or null if none has. */
  takenBackBy(id: string): string | null {
    const path = TAKEN_BACK.path(id);
    return this.value(path) ? this.latestIdOn(path) : null;
  }

  /** Lists the ids of the later changes that are in force on an entry's records, newest first for each record. */
  laterThan(entry: LogEntry): string[] {
    const onItsRecords = chainedPaths(entry).flatMap((path) => {
      if (this.positionOn(path, entry) !== "earlier") return [];
      if (entry.parts[path]?.adopted) return this.#madeSinceAdoption(path);
      const ids = this.idsOn(path);
      return ids.slice(0, ids.indexOf(entry.id));
    });
    return [...onItsRecords, ...this.#redoneSinceAdoption(entry)];
  }

  relationReasons(id: string): RelationReason[] {
    return this.value(RELATION_REASONS.path(id)) ?? [];
  }

  /** Finds the reason that any of some relations has for a change, apart from the change's own. Null is the default. */
  relationReason(id: string, subjects: readonly (string | null)[]): RelationReason | undefined {
    const isMeant = (key: string | null): boolean =>
      subjects.some((subject) => subject === key || (subject && key && this.keysOf(subject).includes(key)));
    return this.relationReasons(id).find((reason) => reason.subjects.some(isMeant));
  }

  /** Gives a change's reason or, given some subjects, the reason that it has on the relations toward them. */
  reasonRecord(id: string, ...subjects: (string | null)[]): Reason | null {
    return (subjects.length > 0 && this.relationReason(id, subjects)) || this.value(REASONS.path(id));
  }

  reason(id: string, ...subjects: (string | null)[]): string {
    return this.reasonRecord(id, ...subjects)?.text ?? "";
  }

  /**
   * Gives the resentment drop that followed the change with the id `after` or, with null, that came before any change.
   */
  resentmentDrop(subject: string, after: string | null): ResentmentDrop | null {
    return this.value(resentmentDropPath(subject, after));
  }
}

/** The log of one document. An unlinked token's is in its delta. */
export class Log extends FlagsLog {
  readonly doc: AffinityDocument;

  constructor(doc: AffinityDocument) {
    super(ownFlags(doc), keyOf(doc));
    this.doc = doc;
  }

  protected override record(path: RecordPath): StoredRecord | null {
    return ownRecord(this.doc, path);
  }
}
