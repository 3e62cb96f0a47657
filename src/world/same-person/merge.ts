// Same person: merges an old identity into a new one. All that is held toward the old one, and all that it holds, goes
// to the new one. An old actor that still exists counts as the new person from then on, and so do its linked tokens.
import { dequal } from "dequal";
import { localiseRefusal } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import {
  attitudePath,
  FOLLOWS_ACTOR,
  type RecordContent,
  type RecordPath,
  subjectOf,
} from "../../rules/log/records.ts";
import { aboutArchived } from "../../store/archive/items.ts";
import {
  type BulkResult,
  commitAll,
  commitInTurns,
  finishChange,
  unfinishedWithSignature,
  withFailures,
} from "../../store/commit/bulk.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { type CommitJob, type Failure, tokensFirst } from "../../store/commit/turns.ts";
import { type AffinityDocument, isArchived, keyOf, type Person } from "../../store/flags/documents.ts";
import { baseDocumentOf, baseFlags, keysAt, ownFlags } from "../../store/flags/flags.ts";
import { loadDocument, requireReadable, unlessUnreadable } from "../../store/load.ts";
import { planAdoption, rekeyStory, type Story, storyIn } from "../../store/log/adoption.ts";
import { Log } from "../../store/log/log.ts";
import { allPathsIn, recordAt } from "../../store/records/read.ts";
import { kindAt } from "../../store/schemas/kinds.ts";
import { MERGES } from "../../store/schemas/own-kinds.ts";
import { type KeyMap, peopleNamedBy, rekeyPath, rekeyValue } from "../../store/schemas/rekey.ts";
import { upgradeWorld } from "../../store/upgrade/upgrade.ts";
import { documentsWithStory } from "../people/lists.ts";
import { currentKeyOf, storyAt, subjectKey } from "../people/people.ts";
import { nameOf } from "../visibility/names.ts";
import { type Clash, clashLines, mergeValues, type Side } from "./merge-values.ts";

type RecordsToPut = Record<RecordPath, RecordContent>;

/** Works out the jobs of one merge, and notes the clashes on the way. */
class MergePlanner {
  readonly clashes: Clash[] = [];
  readonly #oldKey: string;
  readonly #newKey: string;

  constructor(oldKey: string, newKey: string) {
    this.#oldKey = oldKey;
    this.#newKey = newKey;
  }

  readonly #rekey: KeyMap = (key) => (key === this.#oldKey ? this.#newKey : key);

  #merge(doc: AffinityDocument, older: Side, newer: Side): unknown {
    return mergeValues(older, newer, (kept, dropped) => this.clashes.push({ doc, path: newer.path, kept, dropped }));
  }

  /**
   * Makes the writes that move one document's records about the old identity to the new one. `received` has the values
   * that the document is given in the same change.
   *
   * @throws {Refusal} If any of those records cannot be read.
   */
  recordsToMove(doc: AffinityDocument, received: RecordsToPut = {}): RecordsToPut {
    const flags = ownFlags(doc);
    const log = new Log(doc);
    const paths = pathsNaming(flags, this.#oldKey);
    // The entries about the old identity are shown under the new one from now on.
    const isNamed = paths.some((path) => path !== MERGES.path(this.#oldKey)) || hasEntryAbout(flags, this.#oldKey);
    const put: RecordsToPut = isNamed ? MERGES.put(this.#newKey, this.#oldKey) : {};
    for (const path of paths) {
      const oldValue = recordAt(flags, path)?.value ?? null;
      if (kindAt(path)?.isHistory || oldValue === null) continue;
      const newPath = rekeyPath(path, this.#rekey);
      const value = rekeyValue(path, oldValue, this.#rekey);
      put[path] = { value: newPath === path ? value : null };
      if (newPath === path || subjectOf(newPath) === keyOf(doc)) continue;
      const newValue = (received[newPath] ?? recordAt(flags, newPath))?.value ?? null;
      put[newPath] = { value: this.#merge(doc, { value, path, log }, { value: newValue, path: newPath, log }) };
    }
    return put;
  }

  /** Reads all that the old identity holds. An unlinked token's story has what it follows of its actor's, too. */
  #storyOf(old: AffinityDocument, person: Person): Story {
    const loaded = loadDocument(old);
    requireReadable(loaded, Object.keys(loaded.unreadable));
    const story = storyIn(ownFlags(old), new Log(old));
    if ([actorKeyOf(person), keyOf(person)].includes(actorKeyOf(old))) return story;
    const actorFlags = baseFlags(old);
    for (const path of allPathsIn(actorFlags).filter((each) => kindAt(each)?.tokenFollows)) {
      const unit = subjectOf(path) === null ? path : attitudePath(subjectOf(path) ?? "");
      const isFollowed = (story.records[unit]?.follows ?? !recordAt(ownFlags(old), unit)) === true;
      const value = isFollowed ? (recordAt(actorFlags, path)?.value ?? null) : null;
      if (value !== null) story.records[path] = { value, last: story.records[path]?.last ?? null };
    }
    return story;
  }

  /** Makes the job that gives a person the old identity's records and history, and moves their own records about it. */
  jobForHeir(person: Person, old: AffinityDocument | null): CommitJob {
    const loaded = loadDocument(person);
    requireReadable(loaded, Object.keys(loaded.unreadable));
    if (!old) return { doc: person, put: this.recordsToMove(person) };
    const log = new Log(person);
    const oldLog = new Log(old);
    const story = rekeyStory(this.#storyOf(old, person), this.#rekey);

    // Someone from a backup is not another actor who takes over, but the very same, so all of theirs comes along.
    const isRestored = isArchived(old) && aboutArchived(old).why === "awaited";
    const merged: RecordsToPut = {};
    for (const [path, { value, follows }] of Object.entries(story.records)) {
      const isAboutThemselves = subjectOf(path) === this.#newKey || path === MERGES.path(this.#newKey);
      if ((kindAt(path)?.staysBehind && !isRestored) || isAboutThemselves || (follows && !person.isToken)) continue;
      const own = recordAt(ownFlags(person), path);
      // A copy of the old actor has its records as they once were, and the old actor's own are the newer.
      const isStaleCopy = own?.last != null && log.ownEntry(own.last) === null && oldLog.entry(own.last) !== null;
      const ownValue = isStaleCopy ? null : (own?.value ?? null);
      const mergedValue = this.#merge(person, { value, path, log: oldLog }, { value: ownValue, path, log });
      merged[path] = follows && mergedValue === null ? FOLLOWS_ACTOR : { value: mergedValue };
    }
    const moved = this.recordsToMove(person, merged);
    const isUnchanged = (path: RecordPath): boolean =>
      path in merged && !(path in moved) && dequal(merged[path]?.value, story.records[path]?.value);
    const adopt = planAdoption(log, story, isUnchanged);
    for (const entry of adopt.entries) entry.takenFrom = this.#oldKey;
    const isWorthPutting = ([path, { value }]: [RecordPath, RecordContent]): boolean =>
      !(path in adopt.records) && (value !== null || log.value(path) !== null);
    const put = { ...Object.fromEntries(Object.entries(merged).filter(isWorthPutting)), ...moved };
    return { doc: person, put, adopt, names: loadDocument(old).names };
  }
}

/** Lists the paths of the records in some flags that name a person, or once did. It validates nothing. */
const pathsNaming = (flags: unknown, key: string): RecordPath[] =>
  allPathsIn(flags).filter(
    (path) => !kindAt(path)?.isLocal && peopleNamedBy(path, peek(flags, ...path.split("/"), 0, "value")).includes(key),
  );

/** Tells whether the log in some flags has an entry on a record about a person, even if no such record is left. */
const hasEntryAbout = (flags: unknown, key: string): boolean =>
  keysAt(flags, "log").some((id) => keysAt(flags, "log", id).some((path) => path.includes(key)));

/** Gives the key of the actor that an unlinked token follows, allowing for merges. Null for anyone else. */
function actorKeyOf(doc: AffinityDocument): string | null {
  const actor = baseDocumentOf(doc);
  return actor && currentKeyOf(keyOf(actor));
}

interface MergePlan {
  turns: CommitJob[][];
  clashes: Clash[];
  /** The documents whose records cannot be read, and which are left as they are. */
  unreadable: Failure[];
}

function planMerge(oldKey: string, person: Person): MergePlan {
  const newKey = subjectKey(person);
  const old = storyAt(oldKey);
  if (newKey === oldKey) throw new Refusal("alreadySame", { name: nameOf(person) });
  const planner = new MergePlanner(oldKey, newKey);
  const first = planner.jobForHeir(person, old);
  const jobs: CommitJob[] = old ? [{ doc: old, put: MERGES.put(newKey, oldKey) }] : [];
  const unreadable: Failure[] = [];
  for (const doc of documentsWithStory().filter((other) => other !== person && other !== old)) {
    try {
      const put = planner.recordsToMove(doc);
      if (Object.keys(put).length > 0) jobs.push({ doc, put });
    } catch (error) {
      unreadable.push({ doc, error: localiseRefusal(error, { name: nameOf(doc), key: keyOf(doc) }) });
    }
  }
  return { turns: [[first], ...tokensFirst(jobs)], clashes: planner.clashes, unreadable };
}

/** Describes what a merge would have to drop, where both identities have a value and they differ. */
export const clashesInMerge = (oldKey: string, person: Person): string[] =>
  unlessUnreadable(() => clashLines(planMerge(oldKey, person).clashes)) ?? [];

/**
 * Merges an old identity into a person, as one change with one Undo. The old one is given by key, since it may have
 * been deleted. If the same merge was cut short, this finishes it.
 */
export async function samePerson(oldKey: string, person: Person): Promise<BulkResult> {
  requireGm();
  await upgradeWorld();
  const signature = `same person ${subjectKey(person)} ${oldKey}`;
  // Once the old actor is marked, it resolves to the new one, so a second request may name the new one twice.
  const unfinished = unfinishedWithSignature(oldKey === keyOf(person) ? `same person ${oldKey} ` : signature);
  if (unfinished) return finishChange(unfinished);
  // Someone in the archive may have been merged already, and then stands for whom they were merged into.
  const currentKey = currentKeyOf(oldKey);
  if (currentKey !== oldKey && currentKey === keyOf(person)) return commitAll([]);
  const { turns, unreadable } = planMerge(currentKey, person);
  const options = { cause: "samePerson", multiDocument: true, isHandover: true, signature } as const;
  return withFailures(await commitInTurns(turns, options), unreadable);
}
