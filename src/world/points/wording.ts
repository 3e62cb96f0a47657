// Words points, ranks and awards, for the chronicle, the cards and the windows.
import { signed, t } from "../../host/text.ts";
import type { PointsValue, Uncounted } from "../../rules/log/points.ts";
import {
  type Award,
  nameOrNumberOf,
  POINTS_FOR_SIZE,
  type Rank,
  sizeOf,
  type Track,
} from "../../rules/points/track.ts";
import { fullNameAt, peopleText } from "../visibility/names.ts";

/** Writes a number of points with a true minus sign, and with no plus. */
export const numberText = (points: number): string => (points < 0 ? signed(points) : String(points));

export const pointsText = (points: number): string =>
  t("points.count", { count: Math.abs(points), points: numberText(points) });

export const trackName = ({ name }: Pick<Track, "name">): string => name || t("points.title");

/** Words a rank that is given by its name or, for one without, by its number. */
const rankText = (rank: string | number): string =>
  typeof rank === "string" ? rank : t("points.rankNumber", { number: numberText(rank) });

export const rankName = (track: Track, rank: Rank): string => rankText(nameOrNumberOf(track, rank));

/** Words an award, as in "+2 points", "minor gain" or "major loss of 8". */
export function awardText({ points, sized }: Award): string {
  if (!sized) return t("points.count", { count: Math.abs(points), points: signed(points) });
  const size = sizeOf(points);
  const deed = t(`points.${points < 0 ? "loss" : "gain"}.${size}`);
  return Math.abs(points) === POINTS_FOR_SIZE[size] ? deed : t("points.larger", { deed, points: Math.abs(points) });
}

/** Names whose points they are: a character's or an alias's or, with null, the party's. */
export const earnerName = (subject: string | null): string =>
  subject === null ? t("promise.theParty") : fullNameAt(subject);

/** Says how someone's points moved, as in "Aria: 2 → 4 points, now Rank 2". */
export function moveText(subject: string | null, before: PointsValue | null, after: PointsValue): string {
  const move = t("points.move", {
    name: earnerName(subject),
    from: numberText(before?.points ?? 0),
    to: pointsText(after.points),
  });
  if (after.rank === undefined) return move;
  const isNew = before !== null && before.rank !== after.rank;
  return t(isNew ? "points.withNewRank" : "points.withRank", { move, rank: rankText(after.rank) });
}

/** Says that a deed was too small to count, for some characters or else for the pool. */
export function uncountedText({ points, subjects }: Uncounted): string {
  const names = subjects.length > 0 ? peopleText(subjects, fullNameAt) : t("common.theParty");
  return t("points.uncounted", { award: awardText({ points, sized: true }), names });
}
