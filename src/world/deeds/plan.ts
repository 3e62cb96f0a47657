// Works out what a deed would do in this world. Nothing here writes.
import { groupBy } from "../../host/lists.ts";
import { requireInRange } from "../../rules/basics/limits.ts";
import { Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import {
  assignAwards,
  assignEffects,
  type DeedEffect,
  type DeedTarget,
  type DegreeShift,
  type EffectRoutes,
  planDegreeShifts,
} from "../../rules/deeds.ts";
import type { Reason } from "../../rules/knowledge/visibility.ts";
import { attitudePath, followsActor } from "../../rules/log/records.ts";
import type { CommitJob, Failure } from "../../store/commit/turns.ts";
import { type AffinityDocument, isActor, keyOf, type Person, tokenOf } from "../../store/flags/documents.ts";
import { loadDocument, requireReadable } from "../../store/load.ts";
import { factionKey } from "../../store/schemas/keys.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { keyBehind, keyWorn, subjectMeant } from "../people/aliases.ts";
import { peopleWithData, tokensWithData } from "../people/lists.ts";
import { membershipsOf } from "../people/memberships.ts";
import { personAt, personOrFactionAt } from "../people/people.ts";
import { isGone, isListedNpc } from "../people/roles.ts";
import { requireTrack } from "../points/awards.ts";
import { nameAt, nameOf } from "../visibility/names.ts";
import { type PlannedAward, planAwards } from "./points.ts";
import type { StoredDelayedEffect } from "./record-kinds.ts";

export interface Deed {
  /** The keys of the characters who did it, or of their aliases. A character is taken for the alias that they have on. */
  doers: readonly string[];
  text: string;
  effects: readonly DeedEffect[];
  /** Whether the party may know the deed's sentence. */
  shared?: boolean | undefined;
  /** Set for a prepared deed, which cannot be recorded while a change with this prefix stands. See prepared.ts. */
  idPrefix?: string | undefined;
}

/** Everything that moves at one time: all of a deed's effects that have no delay, or one delayed effect. */
export interface EffectBatch {
  shifts: DegreeShift[];
  awards: PlannedAward[];
  /**
   * The documents to write to. `mentions` has the subjects in whose history the deed is a line, though nothing moves
   * toward them. `via` says how the deed reaches a document that the GM did not choose.
   */
  written: ({ doc: AffinityDocument; shifts: DegreeShift[]; mentions: string[] } & Pick<Reason, "via"> &
    Pick<CommitJob, "award">)[];
  /** The documents whose records cannot be read, and which are left as they are. */
  unreadable: Failure[];
}

export type PlannedDelayedEffect = DeedEffect & Pick<StoredDelayedEffect, "moves" | "spares">;

export interface DeedPlan {
  /** The keys that the doers go by. The delayed effects keep them, whatever is worn by the time that those arrive. */
  doers: string[];
  now: EffectBatch;
  later: PlannedDelayedEffect[];
}

/** Tells whether an effect waits for the news. One without steps or points has nothing to wait for. */
export const isDelayed = ({ delay, steps, award }: DeedEffect): boolean => delay > 0 && Boolean(steps || award?.points);

/** Refuses a character, and an NPC who is gone or in a compendium. A faction can always be affected. */
export function requireAffectable(doc: AffinityDocument): void {
  if (!isActor(doc)) return;
  requireNpc(doc);
  if (isGone(doc)) throw new Refusal("gone", { name: nameOf(doc) });
}

function requireValidEffect({ who, steps, award, delay }: DeedEffect): void {
  const doc = personOrFactionAt(who);
  if (!doc) throw new Refusal("unknownActor", { name: nameAt(who) });
  requireAffectable(doc);
  loadDocument(doc, []);
  if (award) requireTrack(doc);
  if (!award || steps !== null) requireInRange("steps", steps);
  requireInRange("delay", delay);
}

export const factionKeysOf = (npc: Person): string[] => membershipsOf(npc).map(({ id }) => factionKey(id));

/** Gives the key of an unlinked token's actor. */
function actorKeyOf(doc: AffinityDocument): string | undefined {
  const actor = tokenOf(doc)?.baseActor;
  return actor ? keyOf(actor) : undefined;
}

/** Gives the keys that a deed's doers go by now. An alias's key is given back, whether or not it is worn. */
export function keysWornBy(doers: readonly string[]): string[] {
  const keys = doers.map((key) => {
    const character = personAt(key);
    return character ? keyWorn(character) : key;
  });
  return [...new Set(keys)];
}

/**
 * Gives how far an NPC or a faction moves toward each subject. Whoever knows an alias moves toward its character. Anyone
 * else stays as they are toward that character, even a token whose actor knows the alias and moves.
 */
const stepsTowardDoers = (doc: AffinityDocument, doers: readonly string[], steps: number): Map<string, number> =>
  new Map([
    ...doers.map((key) => [keyBehind(key), 0] as const),
    ...doers.map((key) => [subjectMeant(doc, key), steps] as const),
  ]);

/**
 * Plans one batch. `steps` has an entry for everyone whom it reaches, and `effects` are those that make it up, with the
 * points that they give now. Those who are `mentioned` have it in their history even if they do not move.
 */
function planBatch(
  doers: readonly string[],
  steps: ReadonlyMap<string, number>,
  effects: readonly Pick<DeedEffect, "who" | "suggested" | "award">[],
  mentioned: ReadonlySet<string> = new Set(),
): EffectBatch {
  const named = new Set(effects.filter(({ suggested }) => !suggested).map(({ who }) => who));
  const docs = new Map<string, AffinityDocument>();
  const unreadable: Failure[] = [];

  function loadTarget(doc: AffinityDocument, key: string): DeedTarget {
    const stepsToward = stepsTowardDoers(doc, doers, steps.get(key) ?? 0);
    const subjects = [...stepsToward.keys()];
    const stored = loadDocument(doc, subjects);
    requireReadable(stored, subjects);
    docs.set(key, doc);
    const actor = actorKeyOf(doc);
    const following = subjects.filter((doer) => followsActor(stored.records, attitudePath(doer)));
    return {
      state: stored.state,
      stepsToward,
      baseActor: actor ? { key: actor, doers: following } : undefined,
    };
  }

  const reached = [...steps.keys()].flatMap((key) => {
    const doc = personOrFactionAt(key);
    if (!doc || (isActor(doc) && isGone(doc))) return [];
    return unlessRefused(
      () => [loadTarget(doc, key)],
      (error) => {
        unreadable.push({ doc, error });
        return [];
      },
    );
  });
  const shifts = planDegreeShifts(reached, rulesContext());
  const awards = planAwards(
    doers,
    effects.filter(({ who }) => docs.has(who)),
    shifts,
  );
  // Steps apply first, so someone whose rank sets an attitude cannot wait for their faction to bring the steps.
  const ranked = awards.filter(({ awarded }) => awarded.some(({ attitude }) => attitude)).map(({ doc }) => keyOf(doc));
  for (const shift of shifts) shift.mustBeStored ||= ranked.includes(shift.key);

  const toStore = groupBy(
    shifts.filter(({ mustBeStored }) => mustBeStored),
    ({ key }) => key,
  );
  function viaOf(doc: AffinityDocument): Reason["via"] {
    if (named.has(keyOf(doc))) return;
    if (!isActor(doc) || effects.some(({ who }) => who === keyOf(doc))) return "secret";
    if (named.has(actorKeyOf(doc) ?? "")) return;
    return membershipsOf(doc).some(({ id, secret }) => !secret && named.has(factionKey(id))) ? "open" : "secret";
  }
  const written = [...docs].flatMap(([key, doc]) => {
    const theirShifts = toStore.get(key) ?? [];
    const isUnmoved = (subject: string): boolean =>
      !shifts.some((shift) => shift.key === key && shift.doer === subject);
    const mentions = mentioned.has(key) ? doers.map((doer) => subjectMeant(doc, doer)).filter(isUnmoved) : [];
    const award = awards.find((each) => each.doc === doc)?.award;
    const isWritten = award !== undefined || theirShifts.length + mentions.length > 0;
    return isWritten ? { doc, shifts: theirShifts, award, mentions, via: viaOf(doc) } : [];
  });
  return { shifts, awards, written, unreadable };
}

/**
 * Plans what a delayed effect does when it is applied. A token that stored nothing when the deed was recorded is not
 * listed in the effect, and moves as its actor does.
 */
export function planDelayedEffect(
  doers: readonly string[],
  { who, steps, award, moves, spares, suggested }: Omit<PlannedDelayedEffect, "delay">,
): EffectBatch {
  const moved = new Set([who, ...moves]);
  const tokens = tokensWithData().filter((token) => moved.has(actorKeyOf(token) ?? ""));
  const moving = [...moved, ...tokens.map(keyOf)].map((key) => [key, steps ?? 0] as const);
  const reached = new Map([...moving, ...spares.map((key) => [key, 0] as const)]);
  return planBatch(doers, reached, [{ who, award, suggested }]);
}

/** Finds the NPCs whom effects on the `named` would reach or carry along, through a faction or as an actor's token. */
function routesFrom(named: ReadonlySet<string>): Map<string, EffectRoutes> {
  const npcs = new Map<string, EffectRoutes>();
  for (const npc of peopleWithData()) {
    const actor = actorKeyOf(npc);
    const factions = factionKeysOf(npc);
    const isReached = factions.some((key) => named.has(key)) || (actor && (named.has(actor) || npcs.has(actor)));
    if (isReached && isListedNpc(npc)) npcs.set(keyOf(npc), { actor, factions });
  }
  return npcs;
}

/**
 * Plans a deed: what moves at once, and the delayed effects. Whom each delayed effect moves is fixed here. Until it is
 * applied, those people are kept from going along with any other effect.
 */
export function planDeed(deed: Pick<Deed, "doers" | "effects">): DeedPlan {
  const { effects } = deed;
  const doers = keysWornBy(deed.doers);
  effects.forEach(requireValidEffect);
  const named = new Set(effects.map(({ who }) => who));
  const npcs = routesFrom(new Set(effects.filter(({ steps }) => steps !== null).map(({ who }) => who)));
  const assigned = assignEffects(effects, npcs);

  const giving = assignAwards(effects);
  const awardOf = (effect: DeedEffect): DeedEffect["award"] => (giving.includes(effect) ? effect.award : undefined);

  const later = [...new Set([...assigned.values(), ...giving])].filter(isDelayed).map((effect) => {
    const isAssigned = (key = ""): boolean => assigned.get(key) === effect;
    if (!isAssigned(effect.who)) return { ...effect, steps: null, moves: [], spares: [] };
    const inReach = [...npcs]
      .filter(([, { actor, factions }]) => factions.includes(effect.who) || isAssigned(actor))
      .map(([key]) => key);
    const spares = inReach.filter((key) => !isAssigned(key));
    return { ...effect, award: awardOf(effect), moves: inReach.filter(isAssigned), spares };
  });
  const steps = new Map([...assigned].map(([key, effect]) => [key, effect.delay > 0 ? 0 : (effect.steps ?? 0)]));
  for (const key of [...npcs.keys(), ...named]) if (!steps.has(key)) steps.set(key, 0);
  const mentioned = new Set(effects.filter((effect) => !effect.suggested && !isDelayed(effect)).map(({ who }) => who));
  const now = effects.map((effect) => ({ ...effect, award: isDelayed(effect) ? undefined : awardOf(effect) }));
  return { doers, now: planBatch(doers, steps, now, mentioned), later };
}
