// Fires the public hooks for changes of degree. A change's events reach every client in the options of its update.
import { MODULE } from "../../host/module.ts";
import { peek } from "../../host/unknown-values.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { ChangeEvent } from "../../rules/engine/draft.ts";
import { visibleEvent } from "../../rules/knowledge/visibility.ts";
import { type PackedEvent, unpackEvent } from "../../store/commit/events.ts";
import { type AffinityDocument, isActor, type Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { aliasAt, keyBehind } from "../people/aliases.ts";
import { documentAt, personAt } from "../people/people.ts";
import { nameOf } from "../visibility/names.ts";
import { visibilityOf } from "../visibility/visibility.ts";

/** The argument of `npc-affinity.change`. A player gets `npc`, `subject`, `alias`, `from` and `to` alone. */
export interface ChangeHookData extends Partial<Pick<ChangeEvent, "cause" | "permanentFrom" | "permanentTo">> {
  npc: Person;
  /** Null for a change of default, and for a subject who has been deleted. For an alias, it is the character. */
  subject: Person | null;
  /** The alias's name, if the relation is toward one. */
  alias?: string;
  from: Degree;
  to: Degree;
  /** The id of the change that was made or undone. A move that time or a faction causes has none. */
  id?: string;
}

/** The argument of `npc-affinity.factionChange`. A faction is its journal entry. */
export interface FactionChangeHookData extends Omit<ChangeEvent, "subject">, Pick<ChangeHookData, "alias"> {
  holder: AffinityDocument;
  subject: AffinityDocument | null;
  id: string;
}

/** The argument of `npc-affinity.preChange`. */
export interface PreChangeHookData {
  npc: Person;
  changes: ChangeHookData[];
}

/** Makes the fields by which a hook gives a subject: their document and, for an alias, its name. */
function subjectFields<Doc>(
  key: string | null,
  find: (key: string) => Doc | null,
): { subject: Doc | null; alias?: string } {
  const alias = aliasAt(key ?? "");
  return { subject: key ? find(keyBehind(key)) : null, ...(alias && { alias: alias.name }) };
}

/** Turns events into the hook data that this user may know. There is none for a character, who holds no degrees. */
function hookDataFor(npc: Person, events: readonly ChangeEvent[], id?: string): ChangeHookData[] {
  const state = events.length > 0 ? loadState(npc) : null;
  if (!state?.npc) return [];
  return events.flatMap((event) => {
    if (isFactionKey(event.subject ?? "")) return [];
    const visible = visibleEvent(event, visibilityOf(npc, { subject: event.subject }));
    if (!visible) return [];
    return {
      ...visible,
      npc,
      ...subjectFields(visible.subject, personAt),
      ...(id && game.user.isGM && { id }),
    };
  });
}

export function callPreChangeHook(npc: Person, events: readonly ChangeEvent[], id: string): void {
  const changes = hookDataFor(npc, events, id);
  /** Fires on the client that is about to store a change. Returning false cancels it. */
  if (changes.length > 0 && !Hooks.call("npc-affinity.preChange", { npc, changes })) {
    throw new Refusal("cancelled", { name: nameOf(npc) });
  }
}

export function callChangeHooks(npc: Person, events: readonly ChangeEvent[], id?: string): void {
  for (const data of hookDataFor(npc, events, id)) {
    /** Fires on every client once a change is stored, and when time makes or undoes a lapse. */
    Hooks.callAll("npc-affinity.change", data);
  }
}

const lastAnnounced = new WeakMap<AffinityDocument, string>();

/** Fires the hooks for the events that came in an update's options. */
export function callHooksForUpdate(doc: AffinityDocument, options: unknown): void {
  const packed = peek(options, MODULE, doc.id ?? "") ?? peek(options, MODULE);
  if (!Array.isArray(packed)) return;
  const [id, ...rest] = packed as [string, ...PackedEvent[]];
  const events = rest.map(unpackEvent);
  // One GM in two tabs sends the same change twice.
  const signature = `${id} ${events[0]?.cause} ${events[0]?.subject}`;
  if (lastAnnounced.get(doc) === signature) return;
  lastAnnounced.set(doc, signature);

  if (isActor(doc)) callChangeHooks(doc, events, id);
  if (!game.user.isGM) return;
  for (const { subject, ...event } of events) {
    if (isActor(doc) && !isFactionKey(subject ?? "")) continue;
    /** Fires on each GM's client once a change to a faction's degree, or to a degree toward one, is stored. */
    Hooks.callAll("npc-affinity.factionChange", { ...event, id, holder: doc, ...subjectFields(subject, documentAt) });
  }
}
