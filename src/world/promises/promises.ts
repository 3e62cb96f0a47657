// Lists promises. Time never writes, so whether one is overdue is read from the clock each time.
import { cached, cachedByDocument } from "../../host/caches.ts";
import type { Appearance } from "../../rules/knowledge/appearances.ts";
import { type AffinityDocument, isArchived, keyOf, type Person } from "../../store/flags/documents.ts";
import { keysOfKind, recordValue } from "../../store/values.ts";
import { keyBehind } from "../people/aliases.ts";
import { documentsWith } from "../people/lists.ts";
import { storyAt } from "../people/people.ts";
import { isSpokenOf } from "../visibility/spoken-of.ts";
import { viewerFor } from "../visibility/viewer.ts";
import { PROMISES, type Settlement, type StoredPromise } from "./record-kinds.ts";

export interface RecordedPromise extends StoredPromise {
  id: string;
  /** The key of the NPC or the faction. */
  holder: string;
}

export type PromiseStatus = "open" | Settlement;

export const statusOf = ({ settled }: StoredPromise): PromiseStatus => settled?.as ?? "open";
export const isOpen = ({ settled }: StoredPromise): boolean => !settled;

/** Tells whether an open promise's time has come. It is overdue from the moment after. */
export const isDue = ({ settled, due }: StoredPromise): boolean =>
  !settled && due !== undefined && game.time.worldTime >= due;

export const isOverdue = (promise: StoredPromise): boolean => isDue(promise) && game.time.worldTime !== promise.due;

/** Orders promises by their due date. Those that have none come last, oldest first. */
const byDueDate = (a: StoredPromise, b: StoredPromise): number =>
  (a.due ?? Number.MAX_SAFE_INTEGER) - (b.due ?? Number.MAX_SAFE_INTEGER) || a.time - b.time;

function readPromises(doc: AffinityDocument): RecordedPromise[] {
  const holder = keyOf(doc);
  const promises = keysOfKind(doc, PROMISES, holder).flatMap((id) => {
    const promise = recordValue(doc, PROMISES, holder, id);
    return promise && (promise.shared || game.user.isGM) ? { ...promise, id, holder } : [];
  });
  return promises.sort(byDueDate);
}

const promisesInWorld = cachedByDocument(readPromises);

/** Lists the promises to and from an NPC or a faction, by due date. A player is given only those that are shared. */
export const promisesOf = (doc: AffinityDocument): readonly RecordedPromise[] =>
  isArchived(doc) || doc.pack ? readPromises(doc) : promisesInWorld(doc);

/** Lists every promise by due date, those of people who have been deleted too. A player is given the shared ones. */
export const allPromises = cached(
  ["people", "tokens", "actorRecords", "factions", "archive"],
  (): readonly RecordedPromise[] => documentsWith(PROMISES).flatMap(promisesOf).sort(byDueDate),
);

/** Tells whether a promise concerns a character or an alias: it is the party's, or theirs under any name. */
export const concerns = ({ character }: StoredPromise, subject: string): boolean =>
  character === undefined || keyBehind(character) === keyBehind(subject);

/** Lists the shared promises that a character knows of the NPC with a key under one appearance or, with none, of a faction. */
export function knownPromises(character: Person, key: string, seen?: Appearance): RecordedPromise[] {
  const doc = storyAt(key);
  const viewer = viewerFor(character);
  return (doc ? promisesOf(doc) : []).filter(({ shared, as }) => shared && isSpokenOf(viewer, key, as, seen));
}
