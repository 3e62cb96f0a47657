// History and snapshots, kept from the steps that the engine reports.
import { PERMANENT_CAUSES } from "../causes.ts";
import { type ChangeEvent, type Context as EngineContext, eventBetween, type Step } from "../draft.ts";
import type { Reduced } from "../reduce.ts";
import { Refusal } from "../refusal.ts";
import { same } from "../same.ts";
import { isRunning } from "../standing.ts";
import { type Attitude, NO_ATTITUDE } from "../state.ts";
import { forEngine, type Holder, type Line, type Relation, type Snapshot } from "./holder.ts";

export interface Context extends EngineContext {
  /** Part of a gesture over many relations, whose Undo skips those that have changed since. */
  bulk?: boolean;
}

const HISTORY_LENGTH = 20;
const NO_RELATION: Relation = { attitude: NO_ATTITUDE, history: [], undo: null };

export class Books {
  holder: Holder;
  readonly events: ChangeEvent[] = [];
  /** The subjects of the relations changed so far, with null for the profile. */
  readonly touched = new Set<string | null>();
  readonly #context: Context;

  constructor(holder: Holder, context: Context) {
    this.holder = holder;
    this.#context = context;
  }

  #relation(subject: string): Relation {
    return this.holder.relations[subject] ?? NO_RELATION;
  }

  #update(subject: string, fields: Partial<Relation>): void {
    const relation = { ...this.#relation(subject), ...fields };
    if (same(relation, this.#relation(subject))) return;
    this.holder = { ...this.holder, relations: { ...this.holder.relations, [subject]: relation } };
  }

  /** The snapshot that a record keeps: the one this change has already taken of it, or a new one. */
  #snapshot<T>(subject: string | null, current: Snapshot<T> | null, before: T): Snapshot<T> {
    if (current && this.touched.has(subject)) return current;
    this.touched.add(subject);
    return { id: this.#context.id, before, size: 0, ...(this.#context.bulk && { bulk: this.holder.key }) };
  }

  #eventSince(before: Holder, subject: string | null, cause: "import" | "undo"): ChangeEvent {
    return eventBetween(subject, cause, [forEngine(before), this.#context], [forEngine(this.holder), this.#context]);
  }

  #note(step: Step): void {
    const { id, now, rules } = this.#context;
    const { subject } = step;
    const { history, undo } = this.#relation(subject);
    const withLine = (line: Line): Line[] => [...history, line].slice(-HISTORY_LENGTH);
    if (step.type === "landed") {
      // The line shares the latest change's id, so that undoing that change takes it along.
      const { time, from, to } = step.landing;
      this.#update(subject, { history: withLine({ id: undo?.id ?? "", time, cause: "resentment", from, to }) });
    } else if (step.type === "changed") {
      const { cause, event, before } = step;
      const { from, to } = PERMANENT_CAUSES.includes(cause)
        ? { from: event.permanentFrom, to: event.permanentTo }
        : event;
      const snapshot = this.#snapshot(subject, undo, before);
      this.#update(subject, { history: withLine({ id, time: now, cause, from, to }), undo: snapshot });
    } else if (undo && isRunning(undo.before, step.talking, now)) {
      this.#update(subject, { undo: { ...undo, before: { ...undo.before, until: now + rules.lapseSeconds } } });
    }
  }

  /** Takes over what the engine has made of the holder. */
  take({ holder: { traits, talking, relations }, steps, events }: Reduced): void {
    let { profile } = this.holder;
    if (traits !== profile.traits) profile = { traits, undo: this.#snapshot(null, profile.undo, profile.traits) };
    this.holder = { ...this.holder, profile, talking };
    for (const step of steps) this.#note(step);
    for (const [subject, attitude] of Object.entries(relations)) this.#update(subject, { attitude });
    this.events.push(...events);
  }

  add(subject: string): void {
    this.holder = { ...this.holder, relations: { [subject]: NO_RELATION, ...this.holder.relations } };
  }

  remove(subject: string): void {
    const { [subject]: removed, ...relations } = this.holder.relations;
    this.holder = { ...this.holder, relations };
  }

  /** Puts a whole relation in place, history and all. */
  restore(subject: string, attitude: Attitude, history: Line[]): void {
    const [{ holder }, old] = [this, this.#relation(subject)];
    if (same([old.attitude, old.history], [attitude, history])) return this.add(subject);
    const undo = { history: old.history, ...this.#snapshot(subject, old.undo, old.attitude) };
    this.#update(subject, { attitude, history, undo });
    this.events.push(this.#eventSince(holder, subject, "import"));
  }

  /** Restores every record whose latest change is this one. Outside a bulk change that is all of them or none. */
  undo(id: string): void {
    const [{ holder }, { now, rules }] = [this, this.#context];
    const latest = Object.entries(holder.relations).filter(([, { undo }]) => undo?.id === id);
    const profile = holder.profile.undo?.id === id ? holder.profile.undo : null;
    const snapshot = profile ?? latest[0]?.[1].undo;
    const isInHistory = Object.values(holder.relations).some(({ history }) => history.some((line) => line.id === id));
    if (!snapshot) throw new Refusal(isInHistory ? "changedSince" : "nothingToUndo");
    if (!snapshot.bulk && latest.length + Number(profile !== null) < snapshot.size) throw new Refusal("changedSince");

    if (profile) this.holder = { ...this.holder, profile: { traits: profile.before, undo: null } };
    if (snapshot.talking) this.holder = { ...this.holder, talking: holder.talking ?? now };
    for (const [subject, { attitude, history, undo }] of latest) {
      const before = undo?.before ?? attitude;
      // What was running in that conversation is held again, however long the Undo took.
      const until = snapshot.talking && before.until !== null ? now + rules.lapseSeconds : before.until;
      const lines = undo?.history ?? history.filter((line) => line.id !== id);
      this.#update(subject, { attitude: { ...before, until }, history: lines, undo: null });
    }
    const usual = this.#eventSince(holder, null, "undo");
    if (profile && usual.from !== usual.to) this.events.push(usual);
    this.events.push(...latest.map(([subject]) => this.#eventSince(holder, subject, "undo")));
  }

  /** Completes this change's own snapshots with what only the whole change can tell. */
  close(started: Holder): void {
    const endedTalk = started.talking !== null && this.holder.talking === null;
    for (const subject of this.touched) {
      const { undo } = subject === null ? this.holder.profile : this.#relation(subject);
      if (undo) Object.assign(undo, { size: this.touched.size }, endedTalk && { talking: true });
    }
  }
}
