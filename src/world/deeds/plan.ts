// What a deed would do in this world. Nothing here writes.
import { assign, type Effect, type Reached, type Shift, shiftsOf } from "../../rules/deeds.ts";
import { within } from "../../rules/limits.ts";
import { attitudePath, follows } from "../../rules/log/records.ts";
import { Refusal, unlessRefused } from "../../rules/refusal.ts";
import type { Failure } from "../changes/bulk.ts";
import { membershipsOf } from "../factions/factions.ts";
import { nameAt, nameOf } from "../knowledge/clearance.ts";
import { requireNpc } from "../knowledge/meet.ts";
import { load, requireReadable } from "../people/holder.ts";
import {
  factionKey,
  holderAt,
  holders,
  isActor,
  isGone,
  isListedNpc,
  type Keeper,
  keyOf,
  type Person,
} from "../people/people.ts";
import { tokenOf } from "../storage/flags.ts";
import type { Word } from "../storage/values.ts";
import { moment } from "../time/clock.ts";

export interface Deed {
  /** The keys of the characters who did it. */
  doers: readonly string[];
  text: string;
  effects: readonly Effect[];
  /** The party may know its sentence. */
  shared?: boolean | undefined;
}

/** All that moves at one time: a deed's effects that have no delay, or one that has. */
export interface Wave {
  shifts: Shift[];
  /** Those who are written to, and whether it reaches them through a secret faction alone. */
  written: { keeper: Keeper; shifts: Shift[]; secret: boolean }[];
  /** Those whose records cannot be read, and who are left as they are. */
  unread: Failure[];
}

export type Delayed = Effect & Pick<Word, "moves" | "spares">;

export function requireAffectable(keeper: Keeper): void {
  if (!isActor(keeper)) return;
  requireNpc(keeper);
  if (isGone(keeper)) throw new Refusal("gone", { name: nameOf(keeper) });
}

function requireSound({ who, steps, delay }: Effect): void {
  const keeper = holderAt(who);
  if (!keeper) throw new Refusal("unknownActor", { name: nameAt(who) });
  requireAffectable(keeper);
  load(keeper, []);
  within("steps", steps);
  within("delay", delay);
}

export const factionKeysOf = (npc: Person): string[] => membershipsOf(npc).map(({ id }) => factionKey(id));

/** `steps` has everyone whom it reaches, and `named` those of them that an effect names. */
export function planWave(
  doers: readonly string[],
  steps: ReadonlyMap<string, number>,
  named: ReadonlySet<string>,
): Wave {
  const keepers = new Map<string, Keeper>();
  const unread: Failure[] = [];

  function reach(keeper: Keeper, key: string): Reached {
    const stored = load(keeper, doers);
    requireReadable(stored, doers);
    keepers.set(key, keeper);
    const actor = tokenOf(keeper)?.baseActor;
    const base = actor
      ? { key: keyOf(actor), doers: doers.filter((doer) => follows(stored.records, attitudePath(doer))) }
      : undefined;
    // An effect that names an actor is also for the tokens that follow it.
    const goesAlong = (doer: string): boolean =>
      !!base && named.has(base.key) && !named.has(key) && base.doers.includes(doer);
    return { holder: stored.holder, steps: steps.get(key) ?? 0, doers: doers.filter((doer) => !goesAlong(doer)), base };
  }

  const reached = [...steps.keys()].flatMap((key) => {
    const keeper = holderAt(key);
    if (!keeper || (isActor(keeper) && isGone(keeper))) return [];
    return unlessRefused(
      () => [reach(keeper, key)],
      (error) => (unread.push({ keeper, error }), []),
    );
  });
  const shifts = shiftsOf(reached, moment());

  const byKey = new Map<string, Shift[]>();
  for (const shift of shifts) if (shift.written && !byKey.get(shift.key)?.push(shift)) byKey.set(shift.key, [shift]);
  const isSecret = (keeper: Keeper): boolean =>
    isActor(keeper) &&
    !named.has(keyOf(keeper)) &&
    membershipsOf(keeper).every(({ id, secret }) => secret || !named.has(factionKey(id)));
  const written = [...keepers].flatMap(([key, keeper]) =>
    byKey.has(key) ? { keeper, shifts: byKey.get(key) ?? [], secret: isSecret(keeper) } : [],
  );
  return { shifts, written, unread };
}

export const planWord = (doers: readonly string[], { who, steps, moves, spares }: Omit<Delayed, "delay">): Wave =>
  planWave(
    doers,
    new Map([...spares.map((key) => [key, 0] as const), ...[who, ...moves].map((key) => [key, steps] as const)]),
    new Set([who]),
  );

/** Whom a delayed effect moves is settled now. Until it arrives, they are kept from going along with any other. */
export function planDeed({ doers, effects }: Pick<Deed, "doers" | "effects">): { now: Wave; later: Delayed[] } {
  effects.forEach(requireSound);
  const named = new Set(effects.map(({ who }) => who));
  const npcs = holders().filter((person) => factionKeysOf(person).some((key) => named.has(key)) && isListedNpc(person));
  const members = new Map(npcs.map((npc) => [keyOf(npc), factionKeysOf(npc)]));
  const assigned = assign(effects, members);

  const later = [...new Set(assigned.values())]
    .filter(({ delay, steps }) => delay > 0 && steps !== 0)
    .map((effect) => {
      const own = [...members].flatMap(([key, factions]) => (factions.includes(effect.who) ? key : []));
      const isTheirs = (key: string): boolean => assigned.get(key) === effect;
      return { ...effect, moves: own.filter(isTheirs), spares: own.filter((key) => !isTheirs(key)) };
    });
  const steps = new Map([...assigned].map(([key, effect]) => [key, effect.delay > 0 ? 0 : effect.steps]));
  return { now: planWave(doers, steps, named), later };
}
