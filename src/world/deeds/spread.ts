// Suggests who else would move on hearing of a deed, by their ties to those whom it affects: allies and rivals.
import type { Degree } from "../../rules/basics/degrees.ts";
import { bystanderSteps, type DeedEffect, strongestEffect } from "../../rules/deeds.ts";
import { applyElapsedTime } from "../../rules/engine/standing.ts";
import { smallestAward, type Track } from "../../rules/points/track.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { factionJournal } from "../../store/records/journals.ts";
import { hasOwnRelation } from "../../store/records/raw-flags.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { factions } from "../people/factions.ts";
import { peopleWithData } from "../people/lists.ts";
import { isListedNpc } from "../people/roles.ts";
import { trackOf } from "../points/tracks.ts";
import { factionKeysOf } from "./plan.ts";

export interface Suggestion extends DeedEffect {
  /** The tie that is the reason for the suggestion. */
  tie: { toward: string; degree: Degree; label: string | undefined };
}

/**
 * Works out what a bystander makes of an effect, given the way in which they go for a gain or a loss. Its steps suggest
 * one step. Its points suggest one point if the bystander has a track, and otherwise one step.
 */
function reactionTo(
  effect: DeedEffect,
  track: Track | null,
  wayFor: (amount: number) => number,
): Pick<DeedEffect, "steps" | "award"> | null {
  const points = wayFor(effect.award?.points ?? 0);
  const steps = wayFor(effect.steps ?? 0) || (track ? 0 : points) || null;
  if (!track || !points) return steps ? { steps } : null;
  return { steps, award: smallestAward(track, points) };
}

/**
 * Suggests an effect for each NPC and faction that has a tie of its own to someone whom the deed names. It goes no
 * further than that one tie, and leaves out anyone whom the deed already reaches.
 */
export function suggestionsFor(effects: readonly DeedEffect[]): Suggestion[] {
  const named = new Set(effects.map(({ who }) => who));
  const isTied = (doc: AffinityDocument): boolean =>
    effects.some(({ who }) => hasOwnRelation(doc, who)) && !named.has(keyOf(doc));
  const npcs = peopleWithData().filter(
    (npc) => isTied(npc) && isListedNpc(npc) && !factionKeysOf(npc).some((key) => named.has(key)),
  );
  const journals = factions().flatMap(({ id }) => factionJournal(id) ?? []);
  const context = rulesContext();

  return [...journals.filter(isTied), ...npcs].flatMap((doc) => {
    const suggestions = effects.flatMap((effect): Suggestion | [] => {
      const { who: toward, delay } = effect;
      const attitude = unlessUnreadable(() => applyElapsedTime(loadState(doc, toward), toward, context));
      const degree = attitude?.permanent;
      const reaction = degree && reactionTo(effect, trackOf(doc), (amount) => bystanderSteps(degree, amount, context));
      return reaction ? { who: keyOf(doc), ...reaction, delay, tie: { toward, degree, label: attitude.label } } : [];
    });
    // A step outweighs a point.
    return strongestEffect(suggestions, ({ steps, award }) => steps ?? (award?.points ?? 0) / 2) ?? [];
  });
}
