// Works out what the points of a deed would do: to each track, and to the attitudes that its ranks set. Nothing here writes.
import type { DeedEffect, DegreeShift } from "../../rules/deeds.ts";
import type { AwardedPoints, PointsRequest } from "../../rules/log/points.ts";
import { dryRun } from "../../store/commit/commit.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { personOrFactionAt } from "../people/people.ts";
import { subjectMeant } from "../people/aliases.ts";
import { requestFor } from "../points/awards.ts";
import { trackOf } from "../points/tracks.ts";

export interface PlannedAward {
  doc: AffinityDocument;
  award: PointsRequest;
  awarded: AwardedPoints[];
  /** How the ranks move the holder's own degrees, once the deed's steps have. */
  shifts: DegreeShift[];
}

/**
 * Plans the points of some effects. `shifts` are what the steps do, which come first. News for someone who no longer has
 * a track gives no points.
 */
export function planAwards(
  doers: readonly string[],
  effects: readonly Pick<DeedEffect, "who" | "award">[],
  shifts: readonly DegreeShift[],
): PlannedAward[] {
  return effects.flatMap((effect) => {
    const doc = effect.award && personOrFactionAt(effect.who);
    if (!effect.award || !doc || !trackOf(doc)) return [];
    const key = keyOf(doc);
    const earners = doers.map((doer) => subjectMeant(doc, doer));
    const award = requestFor(earners, effect.award);
    const steps = shifts
      .filter((shift) => shift.key === key)
      .map(({ doer, to }) => ({ type: "set", subject: doer, degree: to }) as const);
    const { awarded, events } = dryRun(doc, steps, { award, cause: "deed" });
    const ofRanks = events.flatMap(({ cause, subject, permanentFrom: from, permanentTo: to }) =>
      cause === "points" && subject ? { key, doer: subject, steps: 0, from, to, mustBeStored: true } : [],
    );
    return { doc, award, awarded, shifts: ofRanks };
  });
}
