// Turns an award of points into writes to a document's records, and into the commands for the attitudes that ranks set.
import { Refusal } from "../basics/refusal.ts";
import type { Command } from "../engine/reduce.ts";
import { type Award, movePoints, nameOrNumberOf, type PointsMove, rankAt, type Track } from "../points/track.ts";
import type { RecordPath } from "./records.ts";
import type { Transaction } from "./transaction.ts";

export const TRACK_PATH = "track/table";
export const POOL_PATH = "track/pool";

/** Gives the path of the points toward a character or an alias or, with null, of the party's pool. */
export const pointsPath = (subject: string | null): RecordPath => (subject === null ? POOL_PATH : `points/${subject}`);

/** Gives the path of the record that says that the change with this id gave points which did not count. */
const uncountedPath = (changeId: string): RecordPath => `uncounted/${changeId}`;

/** Lists those whose points are among some records. Null stands for the pool, and for points that did not count. */
export const earnersIn = (paths: readonly RecordPath[]): (string | null)[] => [
  ...new Set(
    paths.flatMap((path) => {
      const [kind, subject = null] = path.split("/");
      if (kind === "points") return [subject];
      return path === POOL_PATH || kind === "uncounted" ? [null] : [];
    }),
  ),
];

/** Points as they are stored. `rank` is the name or number that their rank had at the time, for the chronicle. */
export interface PointsValue {
  points: number;
  rank?: string | number | undefined;
}

/** An award, and whom it is for. */
export interface PointsRequest extends Award {
  /** The keys of those who have earned it. A pool gains once, however many they are. */
  subjects: readonly string[];
  /** The keys of the party, toward each of whom a pool's rank sets the attitude. */
  party: readonly string[];
}

/** What an award did to the points toward one subject or, with null, to the pool. */
export type AwardedPoints = PointsMove & { subject: string | null };

/** Lists the records that an award can read or write, apart from relations. */
export const pathsForAward = ({ subjects }: PointsRequest): RecordPath[] => [
  TRACK_PATH,
  ...[null, ...subjects].map(pointsPath),
];

/** Cuts an award down to those whose points are among some records. It is undefined if nobody's are. */
export function awardOn(paths: readonly RecordPath[], request: PointsRequest): PointsRequest | undefined {
  const subjects = request.subjects.filter((subject) => paths.includes(pointsPath(subject)));
  return subjects.length > 0 || paths.includes(POOL_PATH) ? { ...request, subjects } : undefined;
}

/** Points that did not count. `subjects` are those for whom they did not, who are nobody for a pool. */
export interface Uncounted {
  points: number;
  subjects: string[];
}

export function uncountedIn({ points }: Award, awarded: readonly AwardedPoints[]): Uncounted | null {
  const uncounted = awarded.filter(({ counted }) => !counted);
  return uncounted.length > 0 ? { points, subjects: uncounted.flatMap(({ subject }) => subject ?? []) } : null;
}

export function pointsValue(track: Track, points: number): PointsValue {
  const rank = rankAt(track, points);
  return { points, ...(rank && { rank: nameOrNumberOf(track, rank) }) };
}

/**
 * Writes the points that an award leaves, or that it did not count.
 *
 * @throws {Refusal} If the document has no track.
 */
export function recordAward(transaction: Transaction, request: PointsRequest, changeId: string): AwardedPoints[] {
  const { values } = transaction;
  const track = values[TRACK_PATH] as Track | null | undefined;
  if (!track) throw new Refusal("noTrack");
  const awarded = (track.pool ? [null] : [...new Set(request.subjects)]).map((subject) => {
    const stored = values[pointsPath(subject)] as PointsValue | null | undefined;
    return { subject, ...movePoints(track, stored?.points ?? 0, request) };
  });
  for (const { subject, from, to } of awarded)
    if (from !== to) transaction.writeLogged(pointsPath(subject), { value: pointsValue(track, to) });

  const uncounted = uncountedIn(request, awarded);
  if (uncounted) transaction.writeLogged(uncountedPath(changeId), { value: uncounted });
  return awarded;
}

/** Makes the commands that set the attitudes of the ranks which an award has led to. */
export const rankCommands = (awarded: readonly AwardedPoints[], party: readonly string[]): Command[] =>
  awarded.flatMap(({ subject, from, to, attitude }) => {
    if (!attitude) return [];
    const subjects = subject === null ? party : [subject];
    return subjects.map((key): Command => ({ type: "rank", subject: key, degree: attitude, isGain: to > from }));
  });
