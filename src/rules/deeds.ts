// What a deed does: which of its effects reaches whom, how their degrees move, and how it spreads to their friends and
// enemies.
import { type Degree, rank, readAs, stepOn } from "./basics/degrees.ts";
import { factionByIdOrKey, inheritedDegree, isFaction } from "./engine/factions.ts";
import { applyElapsedTime } from "./engine/standing.ts";
import type { AffinityState, RulesContext } from "./engine/state.ts";
import type { Award } from "./points/track.ts";
import { ruleSetIn } from "./sets/in-use.ts";

/** One thing that a deed does: it moves an NPC's or a faction's permanent degree toward the doers, or gives points. */
export interface DeedEffect {
  /** The key of an NPC or of a faction. */
  who: string;
  /** Null for an effect that only gives points. With 0, an NPC stays as they are even if their faction moves. */
  steps: number | null;
  /** The points that it adds to the track of whoever it names. */
  award?: Award | undefined;
  /** How many seconds pass before it takes effect. */
  delay: number;
  /** It comes of word spreading along a tie, and the GM did not choose it openly. */
  suggested?: true | undefined;
}

const stepsOf = ({ steps }: DeedEffect): number => steps ?? 0;
const pointsOf = ({ award }: DeedEffect): number => award?.points ?? 0;

/** Picks the effect that is the largest either way. A tie goes to the one that worsens, and then to the sooner. */
export const strongestEffect = <E extends DeedEffect>(effects: readonly E[], sizeOf = stepsOf): E | undefined =>
  effects.toSorted(
    (a, b) => Math.abs(sizeOf(b)) - Math.abs(sizeOf(a)) || sizeOf(a) - sizeOf(b) || a.delay - b.delay,
  )[0];

/** Picks the one effect whose points count for each NPC and faction. Points reach only those whom an effect names. */
export function assignAwards(effects: readonly DeedEffect[]): DeedEffect[] {
  const giving = effects.filter((effect) => pointsOf(effect) !== 0);
  const strongestFor = (key: string): DeedEffect | undefined =>
    strongestEffect(
      giving.filter(({ who }) => who === key),
      pointsOf,
    );
  return [...new Set(giving.map(({ who }) => who))].flatMap((key) => strongestFor(key) ?? []);
}

/** The routes by which an effect can reach an NPC without naming them. */
export interface EffectRoutes {
  /** For an unlinked token, its actor's key. */
  actor?: string | undefined;
  factions: readonly string[];
}

/**
 * Picks the one effect whose steps reach each NPC and faction, so that nobody moves twice. An effect that names the NPC
 * comes first, then one that names a token's actor, and then the strongest on any of their factions.
 */
export function assignEffects(
  effects: readonly DeedEffect[],
  npcs: ReadonlyMap<string, EffectRoutes>,
): Map<string, DeedEffect> {
  const named = new Map<string, DeedEffect>();
  for (const effect of effects.filter(({ steps }) => steps !== null)) {
    const earlier = named.get(effect.who) ?? effect;
    named.set(effect.who, strongestEffect([earlier, effect]) ?? effect);
  }

  const assigned = new Map(named);
  for (const [key, { actor = key, factions }] of npcs) {
    const effect =
      named.get(key) ?? named.get(actor) ?? strongestEffect(factions.flatMap((faction) => named.get(faction) ?? []));
    if (effect) assigned.set(key, effect);
  }
  return assigned;
}

/** An NPC or a faction that a deed reaches. */
export interface DeedTarget {
  state: AffinityState;
  /**
   * How far they move toward each doer, by the key of whom they take that doer for. With 0 they keep the degree that
   * they have, even if their faction moves.
   */
  stepsToward: ReadonlyMap<string, number>;
  /** For an unlinked token: its actor's key, and the doers toward whom the token follows that actor's relation. */
  baseActor?: { key: string; doers: readonly string[] } | undefined;
}

/** How one permanent degree toward one doer moves. */
export interface DegreeShift {
  key: string;
  doer: string;
  steps: number;
  from: Degree;
  to: Degree;
  /**
   * Whether the degree has to be stored. It need not be for someone who gets there by following a faction or an actor.
   */
  mustBeStored: boolean;
}

/** Lists every permanent degree that a deed moves, or that must be stored so that it does not move with a faction. */
export function planDegreeShifts(targets: readonly DeedTarget[], context: RulesContext): DegreeShift[] {
  const factions = context.factions.map((faction) => ({ ...faction, degrees: { ...faction.degrees } }));
  const contextAfter = { ...context, factions };
  const storedDegrees = new Map<string, Degree>();
  // Factions go first, then actors, then tokens, so that each sees where whatever it follows has ended up.
  const turnOf = ({ state, baseActor }: DeedTarget): number => {
    if (isFaction(state, context)) return 0;
    return baseActor ? 2 : 1;
  };

  const shifts: DegreeShift[] = [];
  for (const { state, stepsToward, baseActor } of targets.toSorted((a, b) => turnOf(a) - turnOf(b))) {
    const { key } = state;
    for (const [doer, steps] of stepsToward) {
      const ownDegree = applyElapsedTime(state, doer, context).permanent;
      const from = ownDegree ?? inheritedDegree(state, doer, context).degree;
      const to = stepOn(ruleSetIn(context).scale, from, steps);
      const actorDegree = baseActor?.doers.includes(doer) ? storedDegrees.get(`${baseActor.key} ${doer}`) : undefined;
      const degreeIfLeftAlone = actorDegree ?? ownDegree ?? inheritedDegree(state, doer, contextAfter).degree;
      const mustBeStored = to !== degreeIfLeftAlone;
      if (mustBeStored) {
        storedDegrees.set(`${key} ${doer}`, to);
        const faction = isFaction(state, context) ? factionByIdOrKey(factions, key) : undefined;
        if (faction) faction.degrees[doer] = to;
      }
      if (mustBeStored || to !== from) shifts.push({ key, doer, steps, from, to, mustBeStored });
    }
  }
  return shifts;
}

/**
 * Works out the step that a bystander takes on hearing of a deed, from their degree toward the one it was done to. A
 * friend (Friendly or better) moves one step the same way, and an enemy (Dislike or worse) one step the other way.
 */
export function bystanderSteps(tie: Degree, steps: number, context: RulesContext): number {
  const place = rank(readAs(ruleSetIn(context).scale, tie));
  if (place >= rank("friendly")) return Math.sign(steps);
  if (place <= rank("dislike")) return 0 - Math.sign(steps);
  return 0;
}
