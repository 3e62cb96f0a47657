// The one way in which records are written.
import { MODULE, peek } from "../../host/module.ts";
import { localised, reasonOf } from "../../host/text.ts";
import { type ChangeEvent, same } from "../../rules/draft.ts";
import { type Command, reduce, type Reduced } from "../../rules/reduce.ts";
import { Refusal } from "../../rules/refusal.ts";
import { eventsOption, noticesOf, unlessUnreadable } from "./notices.ts";
import { moment } from "../time/clock.ts";
import { rawRecord } from "../storage/flags.ts";
import { isNpc, keyOf, nameOf, type Person } from "../people/people.ts";
import { trackedTokens } from "../time/scheduler.ts";
import { load, patchFor, requireReadable } from "../storage/store.ts";

export interface CommitOptions {
  id?: string;
  bulk?: boolean;
  /** More flags for the same update. */
  extra?: (result: Reduced) => Record<string, unknown>;
  /** Last known names of subjects who are not in this world. */
  names?: Record<string, string>;
}

export interface Change extends Reduced {
  id: string;
}

export const newChangeId = (): string => foundry.utils.randomID(8);

const queues = new Map<string, Promise<unknown>>();

/** Runs work after everything that this client has queued under the same name. */
export function queued<T>(name: string, work: () => Promise<T>): Promise<T> {
  const result = (queues.get(name) ?? Promise.resolve()).then(work);
  const tail: Promise<unknown> = result.catch(() => null).then(() => queues.get(name) === tail && queues.delete(name));
  queues.set(name, tail);
  return result;
}

export function requireGm(): void {
  if (!game.user.isGM) throw new Refusal("gmOnly");
}

export const isLocked = (person: Person): boolean =>
  person.pack != null && game.packs.get(person.pack)?.locked !== false;

const OWNER_TRAITS = ["beauty", "dice", "skills"];

/** A player may roll their own character's Chemistry, and keep its Beauty, dice and skill bonuses. */
const isOwnersBusiness = (command: Command): boolean =>
  command.type === "rollChemistry" ||
  (command.type === "traits" && Object.keys(command.traits).every((trait) => OWNER_TRAITS.includes(trait)));

export function requireWritable(person: Person, commands: readonly Command[]): void {
  if (isNpc(person) || !commands.every(isOwnersBusiness)) requireGm();
  if (!person.isOwner) throw new Refusal("notOwner", { name: nameOf(person) });
  if (isLocked(person)) throw new Refusal("locked", { name: nameOf(person) });
}

/** Writes flags, by their paths below the module's scope, in one update. */
export async function write(
  person: Person,
  patch: Record<string, unknown>,
  id = newChangeId(),
  events: readonly ChangeEvent[] = [],
): Promise<void> {
  const paths = Object.keys(patch);
  if (paths.length === 0) return;
  const name = nameOf(person);
  const data = Object.fromEntries(paths.map((path) => [`flags.${MODULE}.${path}`, patch[path]]));
  // The host's sheet shows none of this, and redrawing it would cost the user their place in its form.
  const updated = await person.update(data, { render: false, ...eventsOption(id, events) }).catch((error: unknown) => {
    throw new Refusal("writeFailed", { name, reason: reasonOf(error) });
  });
  // Foundry answers alike when another module cancels an update and when there was nothing to change.
  const isStored = (path: string): boolean =>
    patch[path] === null || same(rawRecord(person, ...path.split(".")), patch[path]);
  if (!updated && !paths.every(isStored)) throw new Refusal("cancelled", { name });
}

const subjectsOf = (command: Command): (string | null | undefined)[] =>
  command.type === "check"
    ? [command.check.roller, command.check.about]
    : [peek(command, "subject") as string | undefined];

/** What some commands would do now, without storing anything. */
export function dryRun(
  person: Person,
  commands: readonly Command[],
  options: CommitOptions = {},
): Change & { patch: Record<string, unknown> } {
  const { id = newChangeId(), bulk = false } = options;
  try {
    const stored = load(person);
    requireReadable(stored, commands.flatMap(subjectsOf));
    const result = reduce(stored.holder, commands, { ...moment(), id, bulk });
    return {
      ...result,
      id,
      patch: patchFor(person, { ...stored, names: { ...stored.names, ...options.names } }, result.holder),
    };
  } catch (error) {
    throw localised(error, { name: nameOf(person) });
  }
}

/** Refuses now, before a die is rolled or a drop is made, what a commit would refuse. */
export function requirePossible(person: Person, commands: readonly Command[]): void {
  requireWritable(person, commands);
  dryRun(person, commands);
}

/**
 * Call before changing a faction or a base actor's default. Resentment that has lapsed fell from the old degree, and
 * is stored nowhere yet. It writes only to followers who have some.
 */
export async function settleFollowers(followers: readonly Person[]): Promise<void> {
  const isDue = (npc: Person): boolean =>
    Object.keys(unlessUnreadable(() => dryRun(npc, [{ type: "settle" }]).patch) ?? {}).length > 0;
  await Promise.all(followers.filter(isDue).map((npc) => commit(npc, [{ type: "settle" }])));
}

/** Like `commit`, for a caller who is already in the person's queue. */
export async function commitNow(
  person: Person,
  commands: readonly Command[],
  options: CommitOptions = {},
): Promise<Change> {
  requireWritable(person, commands);
  const { patch, ...change } = dryRun(person, commands, options);
  const changes = noticesOf(person, change.events);
  /** Fires on the client that is about to store a change. Returning false cancels it. */
  if (changes.length > 0 && !Hooks.call("npc-affinity.preChange", { npc: person, changes })) {
    throw new Refusal("cancelled", { name: nameOf(person) });
  }
  if (!person.isToken && change.events.some(({ subject, cause }) => subject === null && cause === "default")) {
    await settleFollowers(trackedTokens().filter((npc) => npc.token?.baseActor === person));
  }
  await write(person, { ...options.extra?.(change), ...patch }, change.id, change.events);
  return change;
}

/** Applies commands to a person as one change, and resolves once it is stored. */
export const commit = (person: Person, commands: readonly Command[], options?: CommitOptions): Promise<Change> =>
  queued(keyOf(person), () => commitNow(person, commands, options));
