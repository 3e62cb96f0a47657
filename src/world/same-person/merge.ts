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
import { type BulkResult, commitAll, commitInTurns, withFailures } from "../../store/commit/bulk.ts";
import { finishIfAskedAgain } from "../../store/commit/finish.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { type CommitJob, type Failure, type Progress, tokensFirst } from "../../store/commit/turns.ts";
import { type AffinityDocument, isArchived, keyOf, type Person } from "../../store/flags/documents.ts";
import { baseDocumentOf, baseFlags, keysAt, ownFlags } from "../../store/flags/flags.ts";
import { loadDocument, requireReadable, unlessUnreadable } from "../../store/load.ts";
import { planAdoption, rekeyStory, type Story, storyIn } from "../../store/log/adoption.ts";
import { Log } from "../../store/log/log.ts";
import { ensureWorldJournal, findWorldJournal } from "../../store/records/journals.ts";
import { allPathsIn, recordAt } from "../../store/records/read.ts";
import { isLeftByCopying, kindAt, peopleIn, recordGroups } from "../../store/schemas/kinds.ts";
import { MERGES } from "../../store/schemas/own-kinds.ts";
import { type KeyMap, peopleNamedBy, rekeyPath, rekeyValue } from "../../store/schemas/rekey.ts";
import { upgradeWorld } from "../../store/upgrade/upgrade.ts";
import { documentsWithStory } from "../people/lists.ts";
import { currentKeyOf, personAt, storyAt, subjectKey } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { nameOf } from "../visibility/names.ts";
import { type Clash, clashLines, mergeValues, type Side } from "./merge-values.ts";
import { tiedToOldAppearance } from "./old-appearance.ts";

type RecordsToPut = Record<RecordPath, RecordContent>;

/** Whom each old identity is to be merged into, by the old one's key. No two are merged into one person at once. */
export type Heirs = ReadonlyMap<string, Person>;

/** Works out the jobs of one merge, and notes the clashes on the way. */
class MergePlanner {
  readonly clashes: Clash[] = [];
  readonly #newKeys: Map<string, string>;

  constructor(heirs: Heirs) {
    this.#newKeys = new Map([...heirs].map(([oldKey, person]) => [oldKey, subjectKey(person)]));
  }

  readonly #rekey: KeyMap = (key) => this.#newKeys.get(key) ?? key;

  readonly #isOld = (key: string): boolean => this.#newKeys.has(key);

  #merge(doc: AffinityDocument, older: Side, newer: Side): unknown {
    return mergeValues(older, newer, (kept, dropped) => this.clashes.push({ doc, path: newer.path, kept, dropped }));
  }

  /** Makes the records by which the entries and notes about each old identity that some flags name go to the new one. */
  #mergesNamedIn(flags: unknown, ownKey?: string): RecordsToPut {
    const named = namesByPath(flags).flatMap(([path, keys]) => keys.filter((key) => path !== MERGES.path(key)));
    const oldKeys = [...named, ...peopleInLog(flags)].filter((key) => this.#isOld(key) && key !== ownKey);
    return Object.fromEntries(oldKeys.map((key) => [MERGES.path(key), { value: this.#rekey(key) }]));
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
    const put = this.#mergesNamedIn(flags);
    for (const [path, keys] of namesByPath(flags)) {
      if (!keys.some(this.#isOld) || isLeftByCopying(path, keyOf(doc))) continue;
      const oldValue = recordAt(flags, path)?.value ?? null;
      if (kindAt(path)?.isHistory || oldValue === null) continue;
      const newPath = rekeyPath(path, this.#rekey);
      const value = rekeyValue(path, oldValue, this.#rekey);
      put[path] = { value: newPath === path ? value : null };
      if (newPath === path || subjectOf(newPath) === keyOf(doc)) continue;
      const newValue = (put[newPath] ?? received[newPath] ?? recordAt(flags, newPath))?.value ?? null;
      put[newPath] = { value: this.#merge(doc, { value, path, log }, { value: newValue, path: newPath, log }) };
    }
    return put;
  }

  /** Reads all that the old identity holds. An unlinked token's story has what it follows of its actor's, too. */
  #storyOf(old: AffinityDocument, person: Person): Story {
    const loaded = loadDocument(old);
    requireReadable(loaded, Object.keys(loaded.unreadable));
    const { records, entries } = storyIn(ownFlags(old), new Log(old));
    const own = Object.entries(records).filter(([path]) => !isLeftByCopying(path, keyOf(old)));
    const story: Story = { records: Object.fromEntries(own), entries };
    const actorKey = actorKeyOf(old);
    if (!actorKey || [actorKeyOf(person), keyOf(person)].includes(this.#rekey(actorKey))) return story;
    const actorFlags = baseFlags(old);
    for (const path of allPathsIn(actorFlags).filter((each) => kindAt(each)?.tokenFollows)) {
      const unit = subjectOf(path) === null ? path : attitudePath(subjectOf(path) ?? "");
      const isFollowed = (story.records[unit]?.follows ?? !recordAt(ownFlags(old), unit)) === true;
      const value = isFollowed ? (recordAt(actorFlags, path)?.value ?? null) : null;
      if (value !== null) story.records[path] = { value, last: story.records[path]?.last ?? null };
    }
    addActorsRecords(story, old);
    return story;
  }

  /** Makes the job that gives a person the old identity's records and history, and moves their own records about it. */
  jobForHeir(person: Person, old: AffinityDocument | null): CommitJob {
    const loaded = loadDocument(person);
    requireReadable(loaded, Object.keys(loaded.unreadable));
    if (!old) return { doc: person, put: this.recordsToMove(person) };
    const log = new Log(person);
    const oldLog = new Log(old);
    const newKey = keyOf(person);

    // Someone from a backup is not another actor who takes over, but the very same, so all of theirs comes along.
    const isRestored = isArchived(old) && aboutArchived(old).why === "awaited";
    const oldStory = this.#storyOf(old, person);
    const story = rekeyStory(isRestored ? oldStory : tiedToOldAppearance(oldStory, old, person), this.#rekey);
    const merged: RecordsToPut = {};
    for (const [path, { value, follows }] of Object.entries(story.records)) {
      const isAboutThemselves = subjectOf(path) === newKey || path === MERGES.path(newKey);
      if ((kindAt(path)?.staysBehind && !isRestored) || isAboutThemselves || (follows && !person.isToken)) continue;
      const own = recordAt(ownFlags(person), path);
      // A copy of the old actor has its records as they once were, and the old actor's own are the newer.
      const isStaleCopy = own?.last != null && log.ownEntry(own.last) === null && oldLog.entry(own.last) !== null;
      const ownValue = isStaleCopy ? null : (own?.value ?? null);
      const mergedValue = this.#merge(person, { value, path, log: oldLog }, { value: ownValue, path, log });
      merged[path] = follows && mergedValue === null ? FOLLOWS_ACTOR : { value: mergedValue };
    }
    const moved = { ...this.#mergesNamedIn(ownFlags(old), keyOf(old)), ...this.recordsToMove(person, merged) };
    const isUnchanged = (path: RecordPath): boolean =>
      path in merged && !(path in moved) && dequal(merged[path]?.value, story.records[path]?.value);
    const adopt = planAdoption(log, story, isUnchanged);
    for (const entry of adopt.entries) entry.takenFrom = keyOf(old);
    const isWorthPutting = ([path, { value }]: [RecordPath, RecordContent]): boolean =>
      !(path in adopt.records) && (value !== null || log.value(path) !== null);
    const put = { ...Object.fromEntries(Object.entries(merged).filter(isWorthPutting)), ...moved };
    return { doc: person, put, adopt, names: loadDocument(old).names };
  }
}

/** Joins to an unlinked token's story those of its actor's records that count beside its own. */
function addActorsRecords({ records }: Story, token: AffinityDocument): void {
  const actor = baseDocumentOf(token);
  if (!actor) return;
  for (const path of allPathsIn(ownFlags(actor))) {
    const { countsForTokens, join } = kindAt(path) ?? {};
    const value = countsForTokens && !isLeftByCopying(path, keyOf(actor)) && recordAt(ownFlags(actor), path)?.value;
    if (!value || !join) continue;
    const ownPath = rekeyPath(path, (key) => (key === keyOf(actor) ? keyOf(token) : key));
    const own = records[ownPath];
    records[ownPath] = { value: own?.value ? join(value, own.value) : value, last: own?.last ?? null };
  }
}

/** Lists the records in some flags, each with the people whom it names or once did. It validates nothing. */
const namesByPath = (flags: unknown): [RecordPath, string[]][] =>
  allPathsIn(flags)
    .filter((path) => !kindAt(path)?.isLocal)
    .map((path) => [path, peopleNamedBy(path, peek(flags, ...path.split("/"), 0, "value"))]);

/** Lists the people whom the log in some flags has an entry about, even if no record about them is left. */
const peopleInLog = (flags: unknown): string[] =>
  [...new Set(keysAt(flags, "log").flatMap((id) => keysAt(flags, "log", id)))].flatMap(peopleIn);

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

/** Makes the world journal's records of those merges that a player could forge, and that count only if it has them too. */
function mergesToConfirm(heirs: Heirs): RecordsToPut {
  const ofPlayers = [...heirs].filter(([oldKey]) => {
    const old = personAt(oldKey);
    return old && (old.hasPlayerOwner || !isNpc(old));
  });
  return Object.fromEntries(ofPlayers.map(([oldKey, person]) => [MERGES.path(oldKey), { value: keyOf(person) }]));
}

function planMerge(heirs: Heirs, others: readonly AffinityDocument[] = documentsWithStory()): MergePlan {
  const planner = new MergePlanner(heirs);
  const first: CommitJob[] = [];
  const jobs: CommitJob[] = [];
  const identities = new Set<AffinityDocument | null>();
  for (const [oldKey, person] of heirs) {
    const old = storyAt(oldKey);
    if (keyOf(person) === oldKey) throw new Refusal("alreadySame", { name: nameOf(person) });
    first.push(planner.jobForHeir(person, old));
    if (old) jobs.push({ doc: old, put: MERGES.put(keyOf(person), oldKey) });
    identities.add(person).add(old);
  }
  const unreadable: Failure[] = [];
  for (const doc of others.filter((other) => !identities.has(other))) {
    try {
      const put = { ...planner.recordsToMove(doc), ...(doc === findWorldJournal() && mergesToConfirm(heirs)) };
      if (Object.keys(put).length > 0) jobs.push({ doc, put });
    } catch (error) {
      unreadable.push({ doc, error: localiseRefusal(error, { name: nameOf(doc), key: keyOf(doc) }) });
    }
  }
  return { turns: [first, ...tokensFirst(jobs)], clashes: planner.clashes, unreadable };
}

/** Describes what a merge would have to drop, where both identities have a value and they differ. */
export function clashesInMerge(heirs: Heirs): string[] {
  if (heirs.size === 0) return [];
  // An open card asks this at every change, so only those who have a record of one kind about both are planned.
  const namesBoth = (records: unknown): boolean =>
    keysAt(records).some((key) => {
      const heir = heirs.get(key);
      return heir && peek(records, keyOf(heir)) != null;
    });
  const others = documentsWithStory().filter((doc) =>
    [...recordGroups()].some((group) => namesBoth(peek(ownFlags(doc), group))),
  );
  return unlessUnreadable(() => clashLines(planMerge(heirs, others).clashes)) ?? [];
}

/** A merge as plain data: pairs of an old key and a new one. */
export type MergeRequest = [oldKey: string, newKey: string][];

/** Plans a merge that was cut short afresh, since each side may have been changed in the meantime. */
export function replanMerge(request: MergeRequest): CommitJob[][] {
  const heirs = request.flatMap(([oldKey, newKey]) => {
    const person = personAt(newKey);
    return person ? [[oldKey, person] as const] : [];
  });
  return planMerge(new Map(heirs)).turns;
}

/**
 * Merges some old identities into people, as one change with one Undo. The old ones are given by key, since they may
 * have been deleted. If the same merge was cut short, this finishes it.
 */
export async function samePeople(heirs: Heirs, progress?: Progress): Promise<BulkResult> {
  requireGm();
  await upgradeWorld();
  const asked: MergeRequest = [...heirs].map(([oldKey, person]) => [oldKey, subjectKey(person)]);
  const topic = JSON.stringify(["same person", asked.map(([, newKey]) => newKey)]);
  // Once an old actor is marked, it resolves to the new one, so a second request may name the new one twice.
  const details = asked.some(([oldKey, newKey]) => oldKey === newKey) ? undefined : JSON.stringify(asked);
  const unfinished = finishIfAskedAgain({ topic, details }, progress);
  if (unfinished) return unfinished;

  // Someone may have been merged already, and then stands for whom they were merged into.
  const left = [...heirs].flatMap(([oldKey, person]) => {
    const currentKey = currentKeyOf(oldKey);
    return currentKey !== oldKey && currentKey === keyOf(person) ? [] : [[currentKey, person] as const];
  });
  if (left.length === 0) return commitAll([]);
  if (Object.keys(mergesToConfirm(new Map(left))).length > 0) await ensureWorldJournal();
  const { turns, unreadable } = planMerge(new Map(left));
  const result = await commitInTurns(turns, {
    cause: "samePerson",
    multiDocument: true,
    isHandover: true,
    signature: { topic, details },
    replan: left.map(([oldKey, person]) => [oldKey, keyOf(person)]) satisfies MergeRequest,
    progress,
  });
  return withFailures(result, unreadable);
}

export const samePerson = (oldKey: string, person: Person): Promise<BulkResult> =>
  samePeople(new Map([[oldKey, person]]));
