// The API's methods for tracks and points.
import { isPlainObject } from "../host/unknown-values.ts";
import { requireInRange, requireOneOf } from "../rules/basics/limits.ts";
import { PRESET_IDS } from "../rules/points/presets/all.ts";
import type { Award } from "../rules/points/track.ts";
import { requireGm } from "../store/commit/permission.ts";
import type { AffinityDocument } from "../store/flags/documents.ts";
import { PARTY, subjectsOf } from "../world/attitudes/toward.ts";
import { keyBehind } from "../world/people/aliases.ts";
import { personAt } from "../world/people/people.ts";
import { addPoints } from "../world/points/awards.ts";
import { type KnownStanding, standingShownTo } from "../world/points/known.ts";
import { earnerOn, setTrack, standingOn, trackFromPreset, trackOf } from "../world/points/tracks.ts";
import { rankName } from "../world/points/wording.ts";
import { isSpokenOfToProgram } from "../world/visibility/spoken-of.ts";
import { currentViewer } from "../world/visibility/viewer.ts";
import { idOf } from "./change-ids.ts";
import { documentForReading, resolveDocument, resolveSubjectKey, subjectKeyFor } from "./references.ts";
import type { Earner, PointsApi } from "./types.ts";

export const awardOf = (points: unknown, sized: unknown): Award => ({
  points: requireInRange("points", points),
  ...(Boolean(sized) && { sized: true }),
});

const isParty = (subject: Earner | null | undefined): boolean => subject == null || subject === PARTY;

/** Gives a standing as this user may know it. A player knows only the pool's and their own characters'. */
function standingHere(doc: AffinityDocument, subject: Earner): Pick<KnownStanding, "track" | "points" | "rank"> | null {
  const track = trackOf(doc);
  if (!track || (!track.pool && isParty(subject))) return null;
  if (game.user.isGM) {
    const key = isParty(subject) ? PARTY : subjectKeyFor(doc, subject);
    return { track, ...standingOn(doc, track, earnerOn(track, key)) };
  }
  // This comes before the subject is looked up, since a refusal would show that there is a track.
  if (track.shown === "nothing" || !isSpokenOfToProgram(currentViewer(), doc)) return null;
  // An alias keeps its own points, since a player is not told when an NPC has seen through it.
  const key = isParty(subject) ? PARTY : resolveSubjectKey(subject);
  return track.pool || personAt(keyBehind(key))?.isOwner ? standingShownTo(key, doc) : null;
}

export const pointsMethods: PointsApi = {
  async setTrack(who, track) {
    const isTable = track === null || isPlainObject(track);
    const table = isTable ? (track as object | null) : trackFromPreset(requireOneOf("track", PRESET_IDS, track));
    return idOf(await setTrack(resolveDocument(who), table));
  },

  async addPoints(who, subject, points, options) {
    requireGm();
    const doc = resolveDocument(who);
    const subjects = isParty(subject) ? subjectsOf(PARTY) : [subjectKeyFor(doc, subject)];
    return idOf(await addPoints(doc, subjects, awardOf(points, options?.sized), { reason: options?.reason }));
  },

  points(who, subject) {
    const doc = documentForReading(who);
    const standing = doc && standingHere(doc, subject);
    if (!standing) return null;
    const { track, points, rank } = standing;
    return { points, rank: rank ? rankName(track, rank) : null };
  },
};
