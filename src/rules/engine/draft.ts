// The working copy of a state that commands change, and the events and reports that it collects.
import { dequal } from "dequal";
import type { Cause } from "../basics/causes.ts";
import type { Degree } from "../basics/degrees.ts";
import { inheritedDegree } from "./factions.ts";
import {
  applyElapsedTime,
  currentDegree,
  isRunning,
  normalizeAttitude,
  pendingResentmentDrop,
  type ResentmentDrop,
  standing,
} from "./standing.ts";
import { type AffinityState, type Attitude, NO_ATTITUDE, type RulesContext } from "./state.ts";

/** The circumstances in which one change is made. */
export interface ChangeContext extends RulesContext {
  /** The change's id. A lie that the change leaves takes the same id. */
  id: string;
}

/** How one relation's degrees moved, and why. */
export interface ChangeEvent {
  /** Null for a change to the default, which every relation without a degree of its own follows. */
  subject: string | null;
  cause: Cause | "undo" | "redo" | "lapse" | "rewind" | "faction";
  /** The degree in force, before and after. */
  from: Degree;
  to: Degree;
  permanentFrom: Degree;
  permanentTo: Degree;
}

/**
 * One thing that happened to a relation, for the log to record: resentment took effect with time (`resentmentDropped`),
 * an interaction restarted the timer (`restarted`), or a command changed the attitude (`changed`). Undo takes back only
 * the last kind.
 */
export type EngineReport = { subject: string } & (
  | { type: "resentmentDropped"; drop: ResentmentDrop }
  | { type: "restarted"; talking: number | null }
  | { type: "changed"; cause: Cause; before: Attitude; after: Attitude; event: ChangeEvent }
);

/** Makes a new attitude from an old one. `inherited` is the degree that applies if the relation has none of its own. */
export type AttitudeEdit = (attitude: Attitude, inherited: Degree) => Attitude;

/** An attitude with all that time has done to it, and the resentment drop that was part of that, if any. */
interface ElapsedRelation {
  attitude: Attitude;
  drop: ResentmentDrop | null;
}

/** Describes how the degrees toward one subject differ between two states, or between two times. */
export function eventBetween(
  subject: string | null,
  cause: ChangeEvent["cause"],
  before: [AffinityState, RulesContext],
  after: [AffinityState, RulesContext],
): ChangeEvent {
  const earlier = standing(before[0], subject ?? "", before[1]);
  const later = standing(after[0], subject ?? "", after[1]);
  return {
    subject,
    cause,
    from: earlier.degree,
    to: later.degree,
    permanentFrom: earlier.permanent,
    permanentTo: later.permanent,
  };
}

export const hasMoved = ({ from, to, permanentFrom, permanentTo }: ChangeEvent): boolean =>
  from !== to || permanentFrom !== permanentTo;

/** A state part way through some commands. Before it changes a relation, it stores what time has done to it. */
export class StateDraft {
  state: AffinityState;
  readonly context: ChangeContext;
  readonly events: ChangeEvent[] = [];
  readonly reports: EngineReport[] = [];

  constructor(state: AffinityState, context: ChangeContext) {
    this.state = state;
    this.context = context;
    if (state.talking !== null && state.talking > context.now) this.#rewindConversation(state.talking);
  }

  /**
   * Moves the start of a conversation back to now, after the clock was set to before it began. A timer that both
   * started and ran out between those two moments is stored as lapsed first, so that the move does not revive it.
   */
  #rewindConversation(startedAt: number): void {
    const { state, context } = this;
    for (const [subject, { until }] of Object.entries(state.relations)) {
      if (until === null) continue;
      const timerStart = until - context.rules.lapseSeconds;
      const ranInBetween = timerStart > context.now && until <= startedAt;
      if (ranInBetween) this.storeElapsedTime(subject, this.afterElapsedTime(subject, { ...context, now: startedAt }));
    }
    this.state = { ...this.state, talking: context.now };
  }

  /** Lists the subjects with a temporary degree or resentment that has not lapsed. */
  runningSubjects(): string[] {
    const { relations, talking } = this.state;
    return Object.keys(relations).filter((key) => isRunning(this.storedAttitude(key), talking, this.context.now));
  }

  storedAttitude(subject: string): Attitude {
    return this.state.relations[subject] ?? NO_ATTITUDE;
  }

  /** Reads a relation with all that time has done to it, and stores nothing. */
  afterElapsedTime(subject: string, context: RulesContext = this.context): ElapsedRelation {
    return {
      attitude: applyElapsedTime(this.state, subject, context),
      drop: pendingResentmentDrop(this.state, subject, context),
    };
  }

  #put(subject: string, attitude: Attitude): void {
    if (dequal(attitude, this.storedAttitude(subject))) return;
    this.state = { ...this.state, relations: { ...this.state.relations, [subject]: attitude } };
  }

  /** Stores what time has done to a relation. */
  storeElapsedTime(subject: string, { attitude, drop } = this.afterElapsedTime(subject)): void {
    if (drop) this.reports.push({ type: "resentmentDropped", subject, drop });
    this.#put(subject, attitude);
  }

  /** Restarts a relation's timer, unless it has already run out. */
  interact(subject: string): void {
    const { now, rules } = this.context;
    const { talking } = this.state;
    this.storeElapsedTime(subject);
    this.reports.push({ type: "restarted", subject, talking });
    const attitude = this.storedAttitude(subject);
    if (isRunning(attitude, talking, now)) this.#put(subject, { ...attitude, until: now + rules.lapseSeconds });
  }

  /** Applies an edit to a relation, and reports an event if the edit changes anything. */
  change(subject: string, cause: Cause, edit: AttitudeEdit, elapsed = this.afterElapsedTime(subject)): void {
    const { now, rules } = this.context;
    const inherited = inheritedDegree(this.state, subject, this.context).degree;
    this.storeElapsedTime(subject, elapsed);
    const before = elapsed.attitude;
    const edited = edit(before, inherited);
    const after = normalizeAttitude({ ...edited, until: edited.until ?? now + rules.lapseSeconds }, inherited);
    if (dequal(before, after)) return;

    const event = {
      subject,
      cause,
      from: currentDegree(before, inherited),
      to: currentDegree(after, inherited),
      permanentFrom: before.permanent ?? inherited,
      permanentTo: after.permanent ?? inherited,
    };
    this.#put(subject, after);
    this.reports.push({ type: "changed", subject, cause, before, after, event });
    this.events.push(event);
  }
}
