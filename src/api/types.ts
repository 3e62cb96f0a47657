// The types of the public API. docs/api.md is its manual, and `api.ts` implements it.
import type { Degree } from "../rules/basics/degrees.ts";
import type { Standing } from "../rules/engine/standing.ts";
import type { PresetId } from "../rules/points/presets/all.ts";
import type { Track } from "../rules/points/track.ts";
import type { SystemAdapter } from "../systems/adapter.ts";
import type { CheckOptions, CheckResult } from "../world/checks/roll.ts";
import type { AffinityOptions, ChemistryOptions } from "../world/first-impressions/first-impressions.ts";
import type { LogRow } from "../world/history/log-rows.ts";
import type { ImportOptions } from "../world/import-export/import-options.ts";
import type { Exports, ImportResult } from "../world/import-export/operations.ts";
import type { RoleAndGone } from "../world/people/mark.ts";
import type { PersonRef } from "../world/people/people.ts";
import type { PromiseStatus } from "../world/promises/promises.ts";
import type { Settlement } from "../world/promises/record-kinds.ts";

/** The id of the change that a call made. Undefined if it changed nothing. */
export type ChangeId = string | undefined;

interface LabelledStanding extends Standing {
  /** The name of the degree in force, in the world's rule set. */
  label: string;
}

/** A faction, given by its name or as hooks and the log give it: as its journal entry, or the UUID of that. */
export type FactionRef = { faction: string } | JournalEntry.Implementation;

export type PersonOrFaction = PersonRef | FactionRef;

/** One of a character's aliases, by its name. */
export interface AliasRef {
  alias: string;
  of: PersonRef;
}

/** Whom an attitude can be toward. */
export type Subject = PersonOrFaction | AliasRef;

/** One side of a promise. The string `"party"` stands for the party, and any other is a UUID. */
export type PromiseSide = Subject;

export interface FactRow {
  id: string;
  label: string;
  text: string;
}

export interface PromiseRow {
  id: string;
  text: string;
  status: PromiseStatus;
  /** The world time at which it falls due, if it does. */
  due: number | null;
  overdue: boolean;
}

/** The methods for facts, promises and aliases. */
export interface IntrigueApi {
  /** Adds a hidden fact to an NPC or a faction. The id is both the change's and the fact's. */
  addFact(who: PersonOrFaction, fact: { label?: string; text: string; isFalse?: boolean }): Promise<ChangeId>;
  /** Reveals a fact to some characters, or else to the party. */
  revealFact(id: string, characters?: PersonRef[]): Promise<ChangeId>;
  /** The facts that the GM has written. A player gets those that their characters know. */
  facts(who: PersonOrFaction): Promise<FactRow[]>;
  /**
   * Records a promise between the party or a character, and an NPC or a faction. `due` is a world time. The id is both
   * the change's and the promise's.
   */
  addPromise(promise: {
    from: PromiseSide;
    to: PromiseSide;
    text: string;
    due?: number | null;
    shared?: boolean;
  }): Promise<ChangeId>;
  /** Settles a promise. No attitude moves. */
  settlePromise(id: string, status: Settlement): Promise<ChangeId>;
  /** The promises, by due date. A player gets those that are shared. */
  promises(filter?: { who?: PromiseSide }): Promise<PromiseRow[]>;
  /** Puts an alias on or, with null, takes it off. For a GM, it makes the alias if that is new. */
  wearAlias(character: PersonRef, name: string | null): Promise<ChangeId>;
  /** Has an NPC see through an alias, at the cost of a revealed lie. */
  seeThrough(npc: PersonRef, character: PersonRef, name: string): Promise<ChangeId>;
}

/** Whose points they are: a character's or an alias's. The string `"party"` stands for the pool, or for each of the party. */
export type Earner = PersonRef | AliasRef;

/** A track of a program's own. Only its ranks are needed. */
export type TrackTable = Pick<Track, "ranks"> & Partial<Track>;

/** The methods for tracks and their points. */
export interface PointsApi {
  /** Gives an NPC or a faction a track or, with null, takes it away. Any points that it had are kept. */
  setTrack(who: PersonOrFaction, track: PresetId | TrackTable | null): Promise<ChangeId>;
  /** Adds points. With `sized`, 1 is a minor deed, 2 to 4 a moderate one and 5 or more a major one, which may not count. */
  addPoints(
    who: PersonOrFaction,
    subject: Earner,
    points: number,
    options?: { reason?: string; sized?: boolean },
  ): Promise<ChangeId>;
  /** The points and the name of their rank. Null if there is no track. A player gets what the track shows of their own. */
  points(who: PersonOrFaction, subject: Earner): { points: number | null; rank: string | null } | null;
}

export interface DegreeOptions {
  temporary?: boolean;
  /** How long the degree lasts at least. It implies `temporary`. */
  seconds?: number;
  /** For a tie: what it is called, and whether the subject is to do the same in return. */
  label?: string;
  bothWays?: boolean;
  /** Why the change was made. Only GMs see it, unless it is shared. */
  reason?: string;
}

/**
 * The public API, at `game.modules.get("npc-affinity").api`. An actor may be given as an Actor, a Token, a
 * TokenDocument or a UUID. A refusal is an `Error` with a stable `code`, and changes nothing. On a GM's client each
 * promise resolves once the change is stored.
 */
export interface Api extends IntrigueApi, PointsApi {
  /** How an NPC stands toward a subject. Null if this user may not see it, or if the actor is no NPC. */
  get(npc: PersonOrFaction, subject: Subject): LabelledStanding | null;
  /** Sets the permanent degree, which ends a temporary one; or sets the temporary degree. */
  set(npc: PersonOrFaction, subject: Subject, degree: Degree, options?: DegreeOptions): Promise<ChangeId>;
  /**
   * Moves some of the rule set's steps from the permanent degree or, if temporary, from the one in force. It stops at
   * the ends of the scale.
   */
  shift(npc: PersonOrFaction, subject: Subject, steps: number, options?: DegreeOptions): Promise<ChangeId>;
  /** Sets what relations with no permanent degree of their own follow. Null unsets it. */
  setDefault(npc: PersonOrFaction, degree: Degree | null, options?: Pick<DegreeOptions, "reason">): Promise<ChangeId>;
  /** Rolls the rule set's first impression for the permanent degree, posts the card, and resolves to the degree. */
  rollAffinity(npc: PersonRef, subject: PersonRef, options?: AffinityOptions): Promise<Degree>;
  /** Rolls what an actor feels on first meeting a subject, and posts the card. */
  rollChemistry(
    actor: PersonRef,
    subject: PersonRef,
    options?: ChemistryOptions,
  ): Promise<{ score: number; trust: number }>;
  /** Rolls a social check and posts the card. A player gets only `total`, once the card is posted. */
  check(npc: PersonRef, roller: PersonRef, options: CheckOptions): Promise<CheckResult>;
  /** The exact chance of that check, from 0 to 1. Null if this user may not know. */
  odds(npc: PersonRef, roller: PersonRef, options: CheckOptions): number | null;
  /** Restarts the timer of a temporary degree or of resentment. */
  interact(npc: PersonRef, subject: PersonRef | AliasRef): Promise<ChangeId>;
  /**
   * Ends the conversation and the temporary degree, and lets resentment lower the degree. Without a subject, it does so
   * for everyone.
   */
  endConversation(npc: PersonRef, subject?: PersonRef | AliasRef): Promise<ChangeId>;
  /** Lets resentment lower the degree, if there is any. */
  outOfSight(npc: PersonRef, subject: PersonRef | AliasRef): Promise<ChangeId>;
  /** Reveals the subject's oldest open lie. Those told under an alias that the NPC knows are the character's too. */
  revealLie(npc: PersonRef, subject: PersonRef | AliasRef): Promise<ChangeId>;
  /** Takes back the latest change to that one relation, and resolves to its id. A second call takes back the one before. */
  undo(npc: PersonOrFaction, subject: Subject): Promise<string>;
  /** Takes back any change, on each person where no later one stands on it. Resolves to the UUIDs of both kinds. */
  undoChange(id: string): Promise<{ undone: string[]; left: string[] }>;
  /** Puts an undone change back, on each person who has not been changed since. Resolves to the UUIDs of both kinds. */
  redoChange(id: string): Promise<{ redone: string[]; left: string[] }>;
  /**
   * The log, newest first, with a row for each relation that a change touched. `text` is any part of the reason. With
   * `all`, it also has the checks and deeds that moved nothing. A character's rows include those of their aliases.
   */
  log(filter?: { npc?: PersonOrFaction; subject?: Subject; text?: string; all?: boolean }): Promise<LogRow[]>;
  /** Lets the party know a change's reason or, with false, takes that back. `relation` may be a row of the log. */
  shareReason(
    id: string,
    shared?: boolean,
    relation?: { npc: PersonOrFaction | null; subject: Subject | null; alias?: string },
  ): Promise<ChangeId>;
  /** Has some characters, or else the whole party, meet an NPC as it appears now. */
  introduce(npc: PersonRef, characters?: PersonRef[]): Promise<ChangeId>;
  /** Tells the party who an NPC really is, and posts the card. */
  unmask(npc: PersonRef): Promise<ChangeId>;
  /**
   * Tells a character how an NPC feels about them, under the alias that they have on, or about `subject`: the truth,
   * unless a `degree` is given.
   */
  giveReading(
    npc: PersonRef,
    character: PersonRef,
    options?: { degree?: Degree; subject?: PersonRef | AliasRef },
  ): Promise<ChangeId>;
  /** Says what an actor counts as, with null for the module's own guess, or whether they are gone. */
  mark(actor: PersonRef, marks: RoleAndGone): Promise<ChangeId>;
  /** Moves all that is held toward `old`, and all that it holds, to `now`. `old` may be the UUID of someone deleted. */
  samePerson(old: PersonRef, now: PersonRef): Promise<ChangeId>;
  /** Puts an NPC or a character in a faction, after their others, and makes the faction if it is new. */
  joinFaction(npc: PersonRef, name: string, options?: { secret?: boolean }): Promise<ChangeId>;

  /**
   * Records a deed with exactly these effects, and posts its card. Without `doers` it is the party's. `delay` is in
   * seconds.
   */
  recordDeed(deed: {
    doers?: (PersonRef | AliasRef)[] | "party";
    text: string;
    effects?: { who: PersonOrFaction; steps?: number; points?: number; sized?: boolean; delay?: number }[];
    shared?: boolean;
  }): Promise<ChangeId>;

  /** Gives everything as JSON, the grid of permanent degrees as CSV, or the cast as a table or as Markdown notes. */
  exportData<Format extends keyof Exports>(format: Format): Promise<Exports[Format]>;
  /**
   * Imports a backup, a table, a list or notes as one change. Any bad or doubtful row refuses all of it, unless
   * `skipBadRows` is set. With `create`, the NPCs and factions that are missing are made.
   */
  importData(text: string | readonly { name: string; text: string }[], options?: ImportOptions): Promise<ImportResult>;
  /** Teaches the module a game system, in place of any adapter that it has for it. */
  registerAdapter(adapter: SystemAdapter): Promise<void>;
}
