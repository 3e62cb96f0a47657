// What the store has to ask the features above it. The store imports none of them, so they hand in their answers
// once, at start-up. `world/store-features.ts` says which feature answers each question.
import type { ChangeEvent } from "../rules/engine/draft.ts";
import type { AffinityState, RulesContext } from "../rules/engine/state.ts";
import type { Appearance } from "../rules/knowledge/appearances.ts";
import type { LogEntry } from "../rules/log/entry.ts";
import type { RecordContent, RecordPath } from "../rules/log/records.ts";
import type { AffinityDocument, Person } from "./flags/documents.ts";
import { Log } from "./log/log.ts";
import { type AnyKind, registerKinds } from "./schemas/kinds.ts";
import { STORE_KINDS } from "./schemas/own-kinds.ts";

export interface Features {
  /** The name by which this user knows a person or a faction, for the text of a refusal. */
  nameOf(doc: AffinityDocument): string;
  /**
   * The name to store beside a relation, in case its subject is deleted. Undefined if the subject is deleted already.
   */
  subjectName(key: string): string | undefined;
  /** Whether a person is an NPC. Only an NPC holds attitudes. */
  isNpc(person: Person): boolean;
  /** The clock, the house rules, the rule set and the factions, as they are now. */
  rulesContext(): RulesContext;

  /** @throws {Refusal} If what a state inherits its degrees from cannot be read. */
  requireInheritable(state: AffinityState): void;
  /** The people whose lapsed timers must be stored before these records of a document change. */
  followersToSettle(doc: AffinityDocument, paths: readonly RecordPath[]): Person[];
  /**
   * Called just before a change to an actor is stored.
   *
   * @throws {Refusal} To cancel the change.
   */
  beforeChange(npc: Person, events: readonly ChangeEvent[], id: string): void;

  /** Describes a change in a few words, such as "Marta joined the Guild", for the refusal of an Undo that it blocks. */
  describeChange(log: Log, entry: LogEntry): string;
  /** A later change that depends on this one though it touched other records, and so keeps it from being undone. */
  undoBlocker(log: Log, entry: LogEntry): LoggedChange | null;
  /**
   * The ids of the changes that belong to this one, and are undone and redone along with it. `isWhole` is false for an
   * Undo that reaches only some of the change.
   */
  dependentsOf(id: string, docs: readonly AffinityDocument[], isWhole: boolean): string[];
  /**
   * Sorts the documents that a change made into those that its Undo deletes, and a sentence on each of the rest. Until
   * the change `isUndone`, its own records do not count as a use.
   */
  sortCreated(
    id: string,
    created: readonly AffinityDocument[],
    isUndone: boolean,
  ): { unused: AffinityDocument[]; kept: string[] };
  /** The records that a document is given when a change makes it, beside those that the change brings. */
  firstRecordsOf(doc: AffinityDocument): Record<RecordPath, RecordContent>;
  /**
   * Does what follows the writes of a change to many documents, such as posting its card. It is called after each
   * attempt, perhaps on another GM's client, and must do nothing twice.
   */
  conclude(ending: unknown, progress: Conclusion): Promise<void>;
  /** Plans afresh a change that was cut short, from what its intent has as `replan`. */
  replan(request: unknown): { doc: AffinityDocument }[][];
  /** The key of whom a person has since turned out to be, or else the same key. */
  currentKeyOf(key: string): string;
  /** Whether redoing a change would bring a document back beside a namesake who has been made in its place. */
  hasSuccessor(doc: AffinityDocument, entry: LogEntry): boolean;
  /** Called when an attempt at such a change has ended with something left. No update to a document says so. */
  afterCutShort(): void;
  /** What an actor counts as, for the archive. Null for one that is not worth keeping, such as a polymorphed shape. */
  roleToArchive(actor: Person): "npc" | "character" | "neither" | null;
  /** Every character in the world, whether or not a player owns them yet. */
  characters(): Person[];
  /** How a person is taken to have looked, at a meeting that noted nothing of it. */
  appearanceInOldMeeting(person: Person): Appearance;
  /** Stores on a character the meetings that old records imply. */
  storeImpliedMeetings(character: Person): Promise<unknown>;
  /** Tells the GM of these characters' meetings that read differently than they did in an earlier release. */
  reviewOldMeetings(characters: readonly Person[]): Promise<unknown>;
}

/** How far a change to many documents has got, after one attempt. */
export interface Conclusion {
  id: string;
  /** The keys of the documents on which it has been stored. */
  changed: string[];
  /** The keys of those on which it was refused, or its write failed. */
  failed: string[];
  /** No write is left to try again. */
  isComplete: boolean;
}

/** A change's id, and a log that has an entry for it. */
export interface LoggedChange {
  log: Log;
  id: string;
}

let connected: Features | undefined;

/** Hands in the features' answers, and every kind of record that they declare. */
export function connectFeatures(implementation: Features, kinds: readonly AnyKind[]): void {
  registerKinds([...STORE_KINDS, ...kinds]);
  connected = implementation;
}

export function features(): Features {
  if (!connected) throw new Error("The store was used before connectFeatures() was called.");
  return connected;
}
