// Making one change to one document.
import { peek } from "../../host/module.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { localised } from "../../host/text.ts";
import { requireLength } from "../../rules/limits.ts";
import type { Entry } from "../../rules/log/entry.ts";
import { type Plan, planChange, type Work } from "../../rules/log/plan.ts";
import { FOLLOWED, reasonPath, subjectOf, type Values } from "../../rules/log/records.ts";
import { type Command, subjectsRead } from "../../rules/reduce.ts";
import { orThrow, Refusal } from "../../rules/refusal.ts";
import { nameAt, nameOf } from "../knowledge/clearance.ts";
import { load, requireReadable, type Stored, unlessUnreadable } from "../people/holder.ts";
import { factionIdOf, type Keeper, keyOf, type Person, personAt } from "../people/people.ts";
import { isActor } from "../storage/flags.ts";
import { detailOf } from "../storage/glimpse.ts";
import { Log } from "../storage/log.ts";
import { storedSubjects } from "../storage/records.ts";
import { write } from "../storage/write.ts";
import { moment } from "../time/clock.ts";
import { trackedNpcs, trackedTokens } from "../time/scheduler.ts";
import { eventsOption, requireUncancelled } from "./notices.ts";
import { requireWritable } from "./permission.ts";
import { queued } from "./queue.ts";
import { undoable, type UndoOptions } from "./undoable.ts";

export interface CommitOptions extends Pick<Work, "put" | "cause">, Pick<UndoOptions, "byRelation"> {
  id?: string | undefined;
  /** The change may touch other documents too. */
  wide?: boolean | undefined;
  reason?: string | undefined;
  /** The ids of changes to take back first, in this order. */
  undo?: readonly string[] | undefined;
  /** Bookkeeping for the same update. */
  remember?(change: Change): Values;
  /** Last known names of subjects who are not in this world. */
  names?: Record<string, string> | undefined;
}

export interface Change extends Plan {
  id: string;
  keeper: Keeper;
  /** Whether it leaves an entry. */
  changed: boolean;
  names: Record<string, string>;
}

export const newChangeId = (): string => foundry.utils.randomID(8);

/** A reason as it is stored. Empty is none. */
export function checkedReason(reason: unknown): string {
  if (reason != null && typeof reason !== "string") throw new Refusal("notText", { field: "reason" });
  const text = reason?.trim() ?? "";
  requireLength("reason", text);
  return text;
}

/** Reads only what the work can touch, so that its cost does not grow with the rest. */
function loadFor(keeper: Keeper, { commands = [], undo = [], put = {} }: Work): Stored {
  const paths = [...undo.flatMap(({ parts }) => Object.keys(parts)), ...Object.keys(put)];
  const read = commands.map(subjectsRead);
  const inCommands = commands.flatMap(
    (command, index) => read[index] ?? (peek(command, "subject") as string | undefined) ?? [],
  );
  const named = [...new Set([...inCommands, ...paths.flatMap((path) => subjectOf(path) ?? [])])];
  // A new default settles every relation, and so does a conversation that was marked in the future.
  const needsAll =
    read.includes(null) ||
    FOLLOWED.some((path) => path in put) ||
    Number(detailOf(keeper, "talking") ?? -Infinity) > game.time.worldTime;
  const stored = load(keeper, needsAll ? [...new Set([...storedSubjects(keeper), ...named])] : named, paths);
  requireReadable(stored, named);
  return stored;
}

/** What a commit would do now, without storing anything. */
export function dryRun(keeper: Keeper, commands: readonly Command[], options: CommitOptions = {}): Change {
  const { id = newChangeId(), put, cause, byRelation, undo: ids = [] } = options;
  try {
    const log = new Log(keeper);
    const undo = ids.map((each, index) => orThrow(undoable(log, each, { first: ids.slice(0, index), byRelation })));
    const work = { undo, commands, put, cause };
    const { holder, records, names } = loadFor(keeper, work);
    const plan = planChange(holder, records, work, { ...moment(), id });
    const changed = plan.entry !== null;
    const outcome = plan.outcome && { ...plan.outcome, changed };
    return { ...plan, outcome, id, keeper, changed, names: { ...names, ...options.names } };
  } catch (error) {
    throw localised(error, { name: nameOf(keeper), key: keyOf(keeper) });
  }
}

/** Refuses now, before a die is rolled or a drop is made, what a commit would refuse. */
export function requirePossible(keeper: Keeper, commands: readonly Command[], options?: CommitOptions): void {
  requireWritable(keeper, commands);
  dryRun(keeper, commands, options);
}

/** Those with anything timed whose degrees may follow a document's: a faction's members, or an actor's tokens. */
function timedFollowers({ keeper, entry }: Change): Person[] {
  const paths = Object.keys(entry?.parts ?? {});
  if (!isActor(keeper)) return paths.length > 0 ? trackedNpcs().filter((npc) => factionIdOf(npc) === keeper.id) : [];
  const movesTokens = !keeper.isToken && FOLLOWED.some((path) => paths.includes(path));
  return movesTokens ? trackedTokens().filter((npc) => npc.token?.baseActor === keeper) : [];
}

/** Resentment that has lapsed fell from the degree that was followed then, and is stored nowhere yet. */
const isUnsettled = (npc: Person): boolean =>
  Object.keys(unlessUnreadable(() => dryRun(npc, [{ type: "settle" }]).writes) ?? {}).length > 0;

let latest = { id: "", at: 0 };

/** The real time, but later than this client's last change, and than those it comes after, whatever other clocks said. */
function placeInTime({ id, keeper, entry }: Change): number {
  const log = new Log(keeper);
  const after = Object.values(entry?.parts ?? {}).reduce((most, part) => Math.max(most, log.at(part.after) + 1), 0);
  latest = { id, at: Math.max(latest.id === id ? latest.at : Math.max(Date.now(), latest.at + 1), after) };
  return latest.at;
}

function entryOf(change: Change, wide: boolean): Entry | null {
  const { id, keeper, entry, outcome } = change;
  if (!entry) return null;
  const roll = outcome && (({ favour, from, to, changed, rules, ...rolled }) => rolled)(outcome);
  const made = {
    on: keyOf(keeper),
    time: game.time.worldTime,
    at: placeInTime(change),
    by: game.userId,
    rules: ruleSet().id,
  };
  return { id, ...made, ...entry, wide, ...(roll && { roll }), undone: false };
}

/** Like `commit`, for a caller who is already in the document's queue. */
export async function commitNow(
  keeper: Keeper,
  commands: readonly Command[],
  options: CommitOptions = {},
): Promise<Change> {
  requireWritable(keeper, commands);
  const text = checkedReason(options.reason);
  let change = dryRun(keeper, commands, options);
  const unsettled = timedFollowers(change).filter(isUnsettled);
  if (unsettled.length > 0) {
    await Promise.all(unsettled.map((npc) => commit(npc, [{ type: "settle" }])));
    // A plan is stored with no wait after it is made, or it would overwrite whatever arrived meanwhile.
    change = dryRun(keeper, commands, options);
  }
  const { id, events, names } = change;
  if (isActor(keeper)) requireUncancelled(keeper, events, id);

  const kept = { ...options.remember?.(change), ...(text && change.changed && { [reasonPath(id)]: { text } }) };
  const log = new Log(keeper);
  const writes = {
    ...change.writes,
    ...Object.fromEntries(Object.entries(kept).map(([path, value]) => [path, { value, last: log.lastOn(path) }])),
  };
  orThrow(log.problem && localised(log.problem, { name: nameOf(keeper), key: keyOf(keeper) }));
  const lastKnown = (subject: string): string | undefined => (personAt(subject) ? nameAt(subject) : names[subject]);
  const writing = {
    writes,
    entry: entryOf(change, options.wide ?? false),
    undone: options.undo ?? [],
    nameOf: lastKnown,
  };
  await write(keeper, writing, eventsOption(id, events));
  return change;
}

/** Applies commands to a person or a faction as one change, and resolves once it is stored. */
export const commit = (keeper: Keeper, commands: readonly Command[], options?: CommitOptions): Promise<Change> =>
  queued(keyOf(keeper), () => commitNow(keeper, commands, options));

/** The same, with commands that are made when their turn comes, so that a step starts where the one before ended. */
export const commitFresh = (
  keeper: Keeper,
  commandsNow: () => readonly Command[],
  options?: CommitOptions,
): Promise<Change> => queued(keyOf(keeper), async () => commitNow(keeper, commandsNow(), options));
