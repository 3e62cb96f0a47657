// Collects the writes of one change to one document, before any of them is sent.
import { dequal } from "dequal";
import type { DegreeMove, RecordChange } from "./entry.ts";
import {
  attitudePath,
  effectiveValues,
  FOLLOWS_ACTOR,
  followsActor,
  type RecordContent,
  type RecordPath,
  type Records,
  type RecordValues,
  type StoredRecord,
  subjectOf,
} from "./records.ts";

/** One document's records part way through a change: what is to be written, and what the log entry is to remember. */
export class Transaction {
  readonly records: Records;
  readonly writes: Record<RecordPath, StoredRecord> = {};
  readonly parts: Record<RecordPath, RecordChange> = {};
  /** For each entry that is undone, the records as they were just before, which is what Redo puts back. */
  readonly redos: Record<string, Record<RecordPath, StoredRecord>> = {};
  readonly #id: string;

  constructor({ own, actorValues }: Records, id: string) {
    this.records = { own: { ...own }, actorValues };
    this.#id = id;
  }

  get values(): RecordValues {
    return effectiveValues(this.records);
  }

  /** Gives the id of a record's latest change. */
  latestChangeId(path: RecordPath): string | null {
    return this.records.own[path]?.last ?? null;
  }

  followsActor(path: RecordPath): boolean {
    return followsActor(this.records, path);
  }

  #content(path: RecordPath): RecordContent {
    return this.followsActor(path) ? FOLLOWS_ACTOR : { value: this.records.own[path]?.value ?? null };
  }

  /** Writes a record as bookkeeping: the entry does not remember it, so Undo leaves it alone. */
  writeUnlogged(path: RecordPath, content: RecordContent, last = this.latestChangeId(path)): void {
    if (last === this.latestChangeId(path) && dequal(content, this.#content(path))) return;
    const record = { ...content, last };
    this.records.own[path] = record;
    this.writes[path] = record;
  }

  /** Writes a record as part of the change. Undo puts back `undoContent` if it is given, or else the stored value. */
  writeLogged(path: RecordPath, content: RecordContent, undoContent?: RecordContent): void {
    const stored = this.#content(path);
    if (dequal(content, stored)) return;
    // A change that is resumed may have written this record already, and must not follow itself on the chain.
    if (this.latestChangeId(path) !== this.#id)
      this.parts[path] = {
        before: stored.value === null ? stored : (undoContent ?? stored),
        previousId: this.latestChangeId(path),
        moves: [],
      };
    this.writeUnlogged(path, content, this.#id);
  }

  /** Puts the change on a record's chain even if it leaves the value alone, so that Undo has to take it back first. */
  joinChain(path: RecordPath): void {
    if (this.latestChangeId(path) === this.#id) return;
    const content = this.#content(path);
    this.parts[path] = { before: content, previousId: this.latestChangeId(path), moves: [] };
    this.writeUnlogged(path, content, this.#id);
  }

  /** Writes a record that comes from elsewhere with a chain of its own, which it goes on pointing at. */
  adopt(path: RecordPath, { last, ...content }: StoredRecord): void {
    if (last === null) return this.writeLogged(path, content);
    this.parts[path] = { before: this.#content(path), previousId: this.latestChangeId(path), moves: [], adopted: true };
    this.writeUnlogged(path, content, last);
  }

  /** Notes how a record stands, before an entry's part in it is undone. */
  keepForRedo(id: string, path: RecordPath): void {
    this.redos[id] ??= {};
    this.redos[id][path] = { ...this.#content(path), last: this.latestChangeId(path) };
  }

  /** Lists the subjects of the relations that the change has touched. */
  subjects(): string[] {
    return [...new Set(Object.keys(this.parts).flatMap((path) => subjectOf(path) ?? []))];
  }

  /**
   * Adds a relation's moves to the entry: on its attitude, or else on the first of its lies that the change has
   * touched.
   */
  addMoves(subject: string, moves: DegreeMove[]): void {
    const firstOfRelation = Object.entries(this.parts).find(([path]) => subjectOf(path) === subject)?.[1];
    const part = this.parts[attitudePath(subject)] ?? firstOfRelation;
    part?.moves.push(...moves);
  }
}
