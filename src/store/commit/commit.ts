// Makes one change to one document: plans it with the rules, and stores its records and its log entry in one update.
//
// Which function to call:
// - `commit` for nearly everything. It waits for this client's earlier changes to the document.
// - `commitWithinQueue` from inside `enqueue(keyOf(doc), …)`, where `commit` would wait for itself for ever.
// - `commitUnwatched` there too, for a change that must not be offered again if another GM's write overwrites it.
// - `dryRun` to see what a commit would do, and `requirePossible` to be refused early. Neither stores anything.
// - One of the functions in `bulk.ts` for a change to several documents. `commitInOneUpdate` is there to serve those.
import { enqueue } from "../../host/queue.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { localiseRefusal } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { optionalText } from "../../rules/basics/limits.ts";
import { orThrow, Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import { type Command, subjectsRead } from "../../rules/engine/reduce.ts";
import type { Reason } from "../../rules/knowledge/visibility.ts";
import { chainedPaths, isOnChain, type LogEntry, onlyMentions } from "../../rules/log/entry.ts";
import { type ChangePlan, type ChangeRequest, planChange } from "../../rules/log/plan.ts";
import { awardOn, pathsForAward, pointsPath, rankCommands } from "../../rules/log/points.ts";
import {
  detailPath,
  INHERITANCE_PATHS,
  type RecordContent,
  type RecordPath,
  type RecordValues,
  type StoredRecord,
  subjectOf,
} from "../../rules/log/records.ts";
import type { KeepBookkeeping } from "../../rules/log/undo.ts";
import { features } from "../features.ts";
import { type AffinityDocument, isActor, isArchived, keyOf, liveDocumentAt } from "../flags/documents.ts";
import { ownFlags } from "../flags/flags.ts";
import { loadDocument, type LoadedDocument, requireReadable } from "../load.ts";
import { type Adoption, stillToAdopt } from "../log/adoption.ts";
import { broughtBy } from "../log/brought.ts";
import { Log } from "../log/log.ts";
import { detailOf } from "../records/raw-flags.ts";
import { storedSubjects } from "../records/read.ts";
import { type PendingWrite, write, writeInOneUpdate } from "../records/write.ts";
import { kindAt, validateValue } from "../schemas/kinds.ts";
import { ADOPTIONS, REASONS } from "../schemas/own-kinds.ts";
import { watchForCrossing } from "./crossings.ts";
import { eventsOption } from "./events.ts";
import { requireWritable } from "./permission.ts";
import { isInForce, redoablePart, undoablePart, type UndoOptions } from "./undoable.ts";

export interface CommitOptions
  extends
    Pick<ChangeRequest, "put" | "award" | "mentions" | "cause">,
    Pick<UndoOptions, "scope">,
    Pick<LogEntry, "parent" | "undoneWith"> {
  /** The change's id. A random one is made if it is left out. */
  id?: string | undefined;
  /** The world time at which the change is dated, if that is not now. */
  time?: number | undefined;
  /** The change may touch other documents too. */
  multiDocument?: boolean | undefined;
  reason?: string | undefined;
  /** Who may know the reason. */
  audience?: Omit<Reason, "text"> | undefined;
  /**
   * Skips the change if one with the same key is already in force on the document. That happens when another GM, or an
   * earlier attempt, has got this far.
   */
  once?: string | undefined;
  /** Skips the change if it is in force on the document already, because another tab has finished it meanwhile. */
  unlessStored?: boolean | undefined;
  /** Records and entries to take over from a backup or an earlier identity. */
  adopt?: Adoption | undefined;
  /** The id of an undone change to put back. */
  redo?: string | undefined;
  /** The ids of changes to take back first, in this order. */
  undo?: readonly string[] | undefined;
  /** Gives more records to store in the same update. They are not logged, so Undo leaves them alone. */
  bookkeeping?(change: Change): RecordValues;
  /** The last known names of subjects who are not in this world, by key. */
  names?: Record<string, string> | undefined;
}

/** A change to one document, as it was planned or stored. */
export interface Change extends ChangePlan {
  id: string;
  doc: AffinityDocument;
  /** Whether the change leaves an entry in the log. */
  changed: boolean;
  /** The last known name of each subject, by key. */
  names: Record<string, string>;
  /** The ids of the entries that this makes stand again in full. */
  unmarked: string[];
}

/** The commands of a change, or a function that makes them once the document's earlier changes are stored. */
export type Commands = readonly Command[] | (() => readonly Command[]);

export const resolveCommands = (commands: Commands): readonly Command[] =>
  typeof commands === "function" ? commands() : commands;

export const newChangeId = (): string => foundry.utils.randomID(8);

/**
 * Gives a reason as it is stored: trimmed, and empty if there is none.
 *
 * @throws {Refusal} If it is not text, or is too long.
 */
export const validateReason = (reason: unknown): string => optionalText("reason", reason);

/**
 * Loads only the records that a request can touch, so that a change costs the same however many relations there are.
 */
function loadFor(doc: AffinityDocument, request: ChangeRequest): LoadedDocument {
  const { commands = [], undo = [], redo = [], mentions = [], award } = request;
  const put = { ...request.put, ...request.adopt };
  const replayed = [...undo, ...redo].flatMap(({ parts }) => Object.keys(parts));
  const paths = [...replayed, ...Object.keys(put), ...(award ? pathsForAward(award) : [])];
  const ranked = award ? [...award.subjects, ...award.party] : [];
  const subjectsByCommand = commands.map(subjectsRead);
  const inCommands = commands.flatMap(
    (command, index) => subjectsByCommand[index] ?? (peek(command, "subject") as string | undefined) ?? [],
  );
  const named = [
    ...new Set([...inCommands, ...mentions, ...ranked, ...paths.flatMap((path) => subjectOf(path) ?? [])]),
  ];

  const readsEverySubject = subjectsByCommand.includes(null);
  // Before the default or the factions change, elapsed time is applied to every relation. The same goes for a
  // conversation that was marked at a time which the clock has since been set back from.
  const changesInheritance = INHERITANCE_PATHS.some((path) => path in put);
  const isTalkingInFuture = Number(detailOf(doc, "talking") ?? -Infinity) > game.time.worldTime;
  const needsAll = readsEverySubject || changesInheritance || isTalkingInFuture;

  const loaded = loadDocument(doc, needsAll ? [...new Set([...storedSubjects(doc), ...named])] : named, paths);
  requireReadable(loaded, named);
  // A change that makes someone an NPC may also give them attitudes, as when it creates an actor of another type.
  const isMadeNpc = request.put?.[detailPath("npc")]?.value === true;
  return isMadeNpc ? { ...loaded, state: { ...loaded.state, npc: true } } : loaded;
}

const keepBookkeeping: KeepBookkeeping = (path, value, current) =>
  kindAt(path)?.keepBookkeeping?.(value, current ?? null) ?? value;

/** Turns a commit's options into what the rules are to plan. It is empty if the change has been made already. */
function requestFor(log: Log, id: string, commands: readonly Command[], options: CommitOptions): ChangeRequest {
  const { put, award, mentions, cause, scope, once, undo: undoIds = [], redo: redoId } = options;
  const earlier = [once ? log.ownEntriesWith("once", once) : [], (options.unlessStored && log.ownEntry(id)) || []];
  if (earlier.flat().some((entry) => isInForce(log, entry))) return {};
  const undo = undoIds.map((undoId, index) =>
    orThrow(undoablePart(log, undoId, { undoneFirst: undoIds.slice(0, index), scope })),
  );
  const redo = redoId ? [orThrow(redoablePart(log, redoId, { scope }))] : [];
  const adopt = stillToAdopt(log, options.adopt);
  const mark = adopt.entries.length > 0 ? ADOPTIONS.put(true, id) : {};
  return { undo, redo, commands, award, put: { ...put, ...mark }, adopt: adopt.records, mentions, cause };
}

/** Lists the entries with an Undo mark that a request makes stand again on every record. */
function unmarkedBy(log: Log, id: string, { redo = [] }: ChangeRequest, plan: ChangePlan): string[] {
  // A change may be made a second time under its id, as a faction's members' shift is after its Undo.
  const marked = (plan.entry ? [id] : redo.map((entry) => entry.id)).flatMap((each) => log.entry(each) ?? []);
  const standsAgain = (entry: LogEntry): boolean =>
    chainedPaths(entry).every((path) => path in plan.writes || isOnChain(log.positionOn(path, entry)));
  return marked.filter((entry) => entry.undone && standsAgain(entry)).map((entry) => entry.id);
}

/** Works out what a commit would do now, without storing anything. */
export function dryRun(doc: AffinityDocument, commands: readonly Command[], options: CommitOptions = {}): Change {
  const { id = newChangeId() } = options;
  try {
    const log = new Log(doc);
    // The rules read what is put in place, so that is validated before they do.
    requireValid(doc, options.put ?? {});
    const request = requestFor(log, id, commands, options);
    const { state, records, names } = loadFor(doc, request);
    const plan = planChange(state, records, request, { ...features().rulesContext(), id, keepBookkeeping });
    const unmarked = unmarkedBy(log, id, request, plan);
    const changed = plan.entry !== null;
    const outcome = plan.outcome && { ...plan.outcome, changed: plan.entry !== null && !onlyMentions(plan.entry) };
    return { ...plan, outcome, id, doc, changed, unmarked, names: { ...names, ...options.names } };
  } catch (error) {
    throw localiseRefusal(error, { name: features().nameOf(doc), key: keyOf(doc) });
  }
}

/** Refuses whatever a commit would refuse, so that a caller can find out before it rolls a die or accepts a drop. */
export function requirePossible(doc: AffinityDocument, commands: readonly Command[], options?: CommitOptions): void {
  requireWritable(doc, commands, options?.put);
  dryRun(doc, commands, options);
}

/** The last change that this client gave a timestamp to. Its entries on other documents get the same one. */
let lastStamped = { id: "", timestamp: 0 };

/**
 * Gives a change's timestamp. That is the real time, moved forward where needed so that it comes after this client's
 * last change and after the earlier changes to the same records, whose clients' clocks may have been ahead.
 */
function nextTimestamp({ id, doc, entry }: Change): number {
  const log = new Log(doc);
  const earliestAllowed = Object.values(entry?.parts ?? {}).reduce(
    (newest, part) => Math.max(newest, log.timestampOf(part.previousId) + 1),
    0,
  );
  const byOwnClock = lastStamped.id === id ? lastStamped.timestamp : Math.max(Date.now(), lastStamped.timestamp + 1);
  lastStamped = { id, timestamp: Math.max(byOwnClock, earliestAllowed) };
  return lastStamped.timestamp;
}

/** Builds a change's log entry. Null if it was only bookkeeping. */
function entryOf(change: Change, { multiDocument = false, parent, once, time }: CommitOptions): LogEntry | null {
  const { id, doc, entry } = change;
  if (!entry) return null;
  const header = {
    on: keyOf(doc),
    time: time ?? game.time.worldTime,
    timestamp: nextTimestamp(change),
    by: game.userId,
    rules: ruleSet().id,
  };
  return { id, ...header, ...entry, multiDocument, parent, once, undone: false };
}

/** Refuses a write that would be read back as damaged. */
function requireValid(doc: AffinityDocument, writes: Record<RecordPath, RecordContent>): void {
  for (const [path, { value }] of Object.entries(writes)) {
    unlessRefused(
      () => validateValue(path, value),
      () => orThrow(localiseRefusal(new Refusal("badRecord", { name: features().nameOf(doc), path }))),
    );
  }
}

/**
 * Gathers all that is to be stored for a change.
 *
 * @throws {Refusal} If a hook cancels the change, a record cannot be read, or a new value is not valid.
 */
function pendingWriteFor(change: Change, options: CommitOptions): PendingWrite {
  const text = validateReason(options.reason);
  const { id, doc, events, names } = change;
  if (isActor(doc)) features().beforeChange(doc, events, id);

  const unlogged = {
    ...options.bookkeeping?.(change),
    ...(text && change.changed && { [REASONS.path(id)]: { text, ...options.audience } }),
  };
  const log = new Log(doc);
  const writes = {
    ...change.writes,
    ...Object.fromEntries(
      Object.entries(unlogged).map(([path, value]) => [path, { value, last: log.latestIdOn(path) }]),
    ),
  };
  orThrow(log.problem && localiseRefusal(log.problem, { name: features().nameOf(doc), key: keyOf(doc) }));
  requireValid(doc, writes);
  // What a reroll takes the place of is not redone, so only a plain Undo keeps the values for that.
  const redosOf = (undoId: string): Record<RecordPath, StoredRecord> =>
    change.changed ? {} : (change.redos[undoId] ?? {});
  const lastKnownNameOf = (subject: string): string | undefined => features().subjectName(subject) ?? names[subject];
  return {
    writes,
    entry: entryOf(change, options),
    history: stillToAdopt(log, options.adopt).entries.map((entry) => ({
      ...entry,
      via: [...broughtBy(ownFlags(doc), entry.id), id],
    })),
    undone: Object.fromEntries((options.undo ?? []).map((undoId) => [undoId, redosOf(undoId)])),
    undoneWith: options.undoneWith,
    unmarked: change.unmarked,
    nameOf: lastKnownNameOf,
  };
}

/** Gives the document that has taken another's place under its id, if one has. The old object no longer sees any write. */
const asItIsNow = (doc: AffinityDocument): AffinityDocument =>
  (!isArchived(doc) && !doc.pack && liveDocumentAt(keyOf(doc))) || doc;

/**
 * Stores a change from inside the document's queue, and does not watch for another GM's write that overwrites it. Use it
 * where a card offers the change again, and where making it again could count one thing twice.
 */
export async function commitUnwatched(
  given: AffinityDocument,
  commands: readonly Command[],
  options: CommitOptions = {},
): Promise<Change> {
  const doc = asItIsNow(given);
  requireWritable(doc, commands, options.put);
  validateReason(options.reason);
  let change = dryRun(doc, commands, options);
  const followers = features().followersToSettle(doc, Object.keys(change.entry?.parts ?? {}));
  if (followers.length > 0) {
    await Promise.all(followers.map((npc) => commit(npc, [{ type: "settle" }])));
    // Plan again. A plan that was made before the wait would overwrite whatever has arrived since.
    change = dryRun(doc, commands, options);
  }
  await write(doc, pendingWriteFor(change, options), eventsOption([change]));
  return change;
}

/** Does what `commit` does, for a caller whose work is already running in the document's queue. */
export async function commitWithinQueue(
  doc: AffinityDocument,
  commands: Commands,
  options: CommitOptions = {},
): Promise<Change> {
  const change = await commitUnwatched(doc, resolveCommands(commands), options);
  watchChange(change, commands, options);
  return change;
}

/**
 * Applies commands to a person or a faction as one change, and resolves once it is stored. Pass a function where the
 * commands depend on the present state: two quick clicks on "one step up" then move two steps.
 */
export const commit = (doc: AffinityDocument, commands: Commands, options: CommitOptions = {}): Promise<Change> =>
  enqueue(keyOf(doc), () => commitWithinQueue(doc, commands, options));

/** Has a stored change watched, so that it can be made again on whichever records another GM's write overwrites. */
function watchChange({ doc, id, entry, writes, awarded }: Change, commands: Commands, options: CommitOptions): void {
  if (!entry || !game.user.isGM || options.adopt) return;
  const values = Object.fromEntries(Object.keys(options.put ?? {}).map((path) => [path, writes[path]?.value]));
  watchForCrossing({
    doc,
    id,
    values,
    makeAgain(lostPaths) {
      const lostSubjects = lostPaths.map(subjectOf);
      const isLost = (command: Command): boolean =>
        !("subject" in command) || command.subject === undefined || lostSubjects.includes(command.subject);
      const put = Object.fromEntries(Object.entries(options.put ?? {}).filter(([path]) => lostPaths.includes(path)));
      // Points that were lost are added again, and then set their rank's attitude themselves.
      const kept = awarded.filter(({ subject }) => !lostPaths.includes(pointsPath(subject)));
      const ofRanks = rankCommands(kept, options.award?.party ?? []);
      return commit(doc, () => [...resolveCommands(commands), ...ofRanks].filter(isLost), {
        ...options,
        id,
        put,
        award: options.award && awardOn(lostPaths, options.award),
        undo: undefined,
        unlessStored: false,
      });
    },
  });
}

/**
 * Commits to many world actors, or to many archived documents, in one update. Resolves to each one's change, or to the
 * refusal that prevented it.
 */
export const commitInOneUpdate = (
  jobs: readonly (CommitOptions & { doc: AffinityDocument; commands?: Commands })[],
): Promise<Map<AffinityDocument, Change | Refusal>> =>
  enqueue(
    jobs.map(({ doc }) => keyOf(doc)),
    async () => {
      const results = new Map<AffinityDocument, Change | Refusal>();
      const changes: Change[] = [];
      const pendingWrites: [AffinityDocument, PendingWrite][] = [];
      for (const { doc, commands = [], ...options } of jobs) {
        const plan = (): Change => {
          const change = dryRun(asItIsNow(doc), resolveCommands(commands), options);
          pendingWrites.push([change.doc, pendingWriteFor(change, options)]);
          changes.push(change);
          return change;
        };
        const result = unlessRefused(plan, (refusal) => refusal);
        results.set(doc, result);
      }
      const cancelled = await writeInOneUpdate(pendingWrites, eventsOption(changes));
      for (const { doc, commands = [], ...options } of jobs) {
        if (cancelled.includes(asItIsNow(doc))) results.set(doc, new Refusal("cancelled", { name: doc.name }));
        const result = results.get(doc);
        if (result && !(result instanceof Refusal)) watchChange(result, commands, options);
      }
      return results;
    },
  );
