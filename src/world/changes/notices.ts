// Telling each client that something changed: the public hook, and the module's own listeners.
import { MODULE, peek } from "../../host/module.ts";
import type { Degree } from "../../rules/degrees.ts";
import type { ChangeEvent } from "../../rules/draft.ts";
import { unlessRefused } from "../../rules/refusal.ts";
import { viewEvent } from "../../rules/view.ts";
import { type Person, personAt } from "../people/people.ts";
import { loadHolder } from "../storage/store.ts";
import { clearanceOn } from "../people/viewer.ts";

/** The argument of `npc-affinity.change`. A player gets `npc`, `subject`, `from` and `to` alone. */
export interface ChangeNotice extends Partial<Pick<ChangeEvent, "cause" | "permanentFrom" | "permanentTo">> {
  npc: Person;
  /** Null for a change of default, and for a subject who has been deleted. */
  subject: Person | null;
  from: Degree;
  to: Degree;
}

/** The argument of `npc-affinity.preChange`. */
export interface PendingChange {
  npc: Person;
  changes: ChangeNotice[];
}

/** What this user may know of some events. Only an NPC's have degrees to tell of. */
export function noticesOf(npc: Person, events: readonly ChangeEvent[]): ChangeNotice[] {
  const holder = loadHolder(npc);
  if (!holder.npc) return [];
  return events.flatMap((event) => {
    const seen = viewEvent(event, clearanceOn(holder, event.subject));
    return seen ? { ...seen, npc, subject: seen.subject ? personAt(seen.subject) : null } : [];
  });
}

export function announce(npc: Person, events: readonly ChangeEvent[]): void {
  for (const notice of noticesOf(npc, events)) {
    /** Fires on every client once a change is stored, and when time makes or undoes a lapse. */
    Hooks.callAll("npc-affinity.change", notice);
  }
}

/** The update option that carries a change's events to the other clients. */
export const eventsOption = (id: string, events: readonly ChangeEvent[]): object => ({
  [MODULE]: [id, ...events.map((e) => [e.subject, e.cause, e.from, e.to, e.permanentFrom, e.permanentTo])],
});

type PackedEvent = [string | null, ChangeEvent["cause"], Degree, Degree, Degree, Degree];

const lastAnnounced = new WeakMap<Person, string>();

export function announceUpdate(person: Person, options: unknown): void {
  const packed = peek(options, MODULE);
  // One GM in two tabs sends the same change twice.
  if (!Array.isArray(packed) || lastAnnounced.get(person) === packed[0]) return;
  lastAnnounced.set(person, packed[0]);
  const events = (packed.slice(1) as PackedEvent[]).map(([subject, cause, from, to, permanentFrom, permanentTo]) => {
    return { subject, cause, from, to, permanentFrom, permanentTo };
  });
  if (events.length > 0) announce(person, events);
}

/** Runs work for one person among many. Unreadable data is reported where it is shown, and stops nobody else. */
export const unlessUnreadable = <T>(work: () => T): T | null => unlessRefused(work, () => null);

/** Called with the person whose records or standing changed, or with null when anyone's may have. */
export type Listener = (person: Person | null) => void;

const listeners: Listener[] = [];

export function onStale(...added: Listener[]): void {
  listeners.push(...added);
}

export function markStale(person: Person | null): void {
  for (const listener of listeners) listener(person);
}
