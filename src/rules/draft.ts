import type { Degree } from "./degrees.ts";
import { HISTORY_LENGTH } from "./limits.ts";
import { currentDegree, followed, isRunning, settle, standing, tidy } from "./standing.ts";
import { type Attitude, type Cause, type Holder, type Moment, NO_RELATION, PERMANENT_CAUSES } from "./state.ts";
import type { Relation, Snapshot, Traits } from "./state.ts";

export interface Context extends Moment {
  /** The change's id, which every record that it touches keeps. */
  id: string;
  /** Part of a gesture over many relations, whose Undo skips those that have changed since. */
  bulk?: boolean;
}

export interface ChangeEvent {
  /** Null for a change to what every relation follows. */
  subject: string | null;
  cause: Cause | "undo" | "lapse" | "rewind" | "faction";
  /** The degree in force, before and after. */
  from: Degree;
  to: Degree;
  permanentFrom: Degree;
  permanentTo: Degree;
}

export type Edit = (attitude: Attitude, base: Degree) => Attitude;

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** How one subject's standing differs between two states of a holder, or two moments. */
export function eventBetween(
  subject: string | null,
  cause: ChangeEvent["cause"],
  before: [Holder, Moment],
  after: [Holder, Moment],
): ChangeEvent {
  const was = standing(before[0], subject ?? "", before[1]);
  const now = standing(after[0], subject ?? "", after[1]);
  return { subject, cause, from: was.degree, to: now.degree, permanentFrom: was.permanent, permanentTo: now.permanent };
}

/** A holder part way through one change. It keeps the books: settling, history, snapshots and events. */
export class Draft {
  holder: Holder;
  readonly context: Context;
  readonly events: ChangeEvent[] = [];
  /** The subjects of the relations changed so far, with null for the profile. */
  readonly #touched = new Set<string | null>();

  constructor(holder: Holder, context: Context) {
    this.holder = holder;
    this.context = context;
    if (holder.talking !== null && holder.talking > context.now) this.#rewindConversation(holder.talking);
  }

  /** A conversation cannot have begun in the future. It holds from now, but not what was over before it began. */
  #rewindConversation(marked: number): void {
    const { holder, context } = this;
    for (const [subject, { attitude }] of Object.entries(holder.relations)) {
      const { until } = attitude;
      const wasOver = until !== null && until <= marked && until > context.now + context.rules.lapseSeconds;
      if (wasOver) this.put(subject, settle(holder, subject, { ...context, now: marked }));
    }
    this.holder = { ...this.holder, talking: context.now };
  }

  get changed(): boolean {
    return this.#touched.size > 0;
  }

  /** The subjects with a temporary degree or resentment that has not lapsed. */
  running(): string[] {
    const { relations, talking } = this.holder;
    return Object.keys(relations).filter((key) => isRunning(this.stored(key).attitude, talking, this.context.now));
  }

  stored(subject: string): Relation {
    return this.holder.relations[subject] ?? NO_RELATION;
  }

  settled(subject: string): Relation {
    return settle(this.holder, subject, this.context);
  }

  /** Stores a relation, unless it is the one already there. */
  put(subject: string, relation: Relation): void {
    if (same(relation, this.stored(subject))) return;
    this.holder = { ...this.holder, relations: { ...this.holder.relations, [subject]: relation } };
  }

  /** Restarts the count. That is no change, so Undo keeps its snapshot, and the snapshot's count restarts too. */
  interact(subject: string): void {
    const { now, rules } = this.context;
    const restart = (attitude: Attitude): Attitude =>
      isRunning(attitude, this.holder.talking, now) ? { ...attitude, until: now + rules.lapseSeconds } : attitude;
    const { attitude, history, undo } = this.settled(subject);
    this.put(subject, {
      attitude: restart(attitude),
      history,
      undo: undo && { ...undo, before: restart(undo.before) },
    });
  }

  /** Applies an edit to the settled relation. If it changes anything, that is a history line and an event. */
  change(subject: string, cause: Cause, edit: Edit, relation = this.settled(subject)): void {
    const { id, now, rules, factions } = this.context;
    const base = followed(this.holder.profile.traits, subject, factions).degree;
    const before = relation.attitude;
    const edited = edit(before, base);
    const after = tidy({ ...edited, until: edited.until ?? now + rules.lapseSeconds }, base);
    if (same(before, after)) return this.put(subject, relation);

    const event = {
      from: currentDegree(before, base),
      to: currentDegree(after, base),
      permanentFrom: before.permanent ?? base,
      permanentTo: after.permanent ?? base,
    };
    const [from, to] = PERMANENT_CAUSES.includes(cause)
      ? [event.permanentFrom, event.permanentTo]
      : [event.from, event.to];
    const history = [...relation.history, { id, time: now, cause, from, to }].slice(-HISTORY_LENGTH);
    this.put(subject, { attitude: after, history, undo: this.snapshot(subject, relation.undo, before) });
    this.events.push({ subject, cause, ...event });
  }

  setTraits(traits: Traits): void {
    const { profile } = this.holder;
    if (same(traits, profile.traits)) return;
    this.holder = { ...this.holder, profile: { traits, undo: this.snapshot(null, profile.undo, profile.traits) } };
  }

  /** The snapshot that a record keeps: the one this change has already taken of it, or a new one. */
  snapshot<T>(subject: string | null, current: Snapshot<T> | null, before: T): Snapshot<T> {
    if (current && this.#touched.has(subject)) return current;
    this.#touched.add(subject);
    return { id: this.context.id, before, size: 0, ...(this.context.bulk && { bulk: this.holder.key }) };
  }

  /** Completes this change's own snapshots with what only the whole change can tell. */
  finish(started: Holder): Holder {
    const endedTalk = started.talking !== null && this.holder.talking === null;
    for (const subject of this.#touched) {
      const { undo } = subject === null ? this.holder.profile : this.stored(subject);
      if (undo) Object.assign(undo, { size: this.#touched.size }, endedTalk && { talking: true });
    }
    return this.holder;
  }
}
