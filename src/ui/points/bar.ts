// The progress bar of one standing on a track. Each rank takes the same length of it, however many points it spans.
import { t } from "../../host/text.ts";
import type { Rank, Track } from "../../rules/points/track.ts";
import { numberText, rankName } from "../../world/points/wording.ts";

/** The model of points/bar.hbs. Positions are percentages of the bar's length. */
export interface BarModel {
  start: number;
  length: number;
  ticks: number[];
  isLoss: boolean;
  /** The name of the rank. */
  rank: string;
  /** What a screen reader says of it. */
  label: string;
}

/** Lists the points at which the bar is marked, lowest first: both ends, zero and each threshold. */
function stopsOf({ floor, ceiling, ranks }: Track): number[] {
  const stops = new Set([floor, 0, ...ranks.map(({ at }) => at), ceiling ?? 0]);
  return [...stops].sort((a, b) => a - b);
}

function positionOf(stops: readonly number[], points: number): number {
  const index = stops.findLastIndex((stop) => stop <= points);
  const [stop = 0, next] = stops.slice(index);
  const part = next === undefined ? 0 : (points - stop) / (next - stop);
  return Math.round((1000 * (index + part)) / Math.max(stops.length - 1, 1)) / 10;
}

/** Draws a standing. Without `points`, which a player may not be shown, the bar ends at the rank's threshold. */
export function barModel(track: Track, rank: Rank | undefined, points: number | null): BarModel {
  const stops = stopsOf(track);
  const shown = points ?? rank?.at ?? 0;
  const ends = [positionOf(stops, 0), positionOf(stops, shown)];
  const name = rank ? rankName(track, rank) : t("points.noRank");
  return {
    start: Math.min(...ends),
    length: Math.max(...ends) - Math.min(...ends),
    ticks: stops.slice(1, -1).map((stop) => positionOf(stops, stop)),
    isLoss: shown < 0,
    rank: name,
    label: points === null ? name : t("points.barLabel", { rank: name, points: numberText(points) }),
  };
}

/** Says at how many points the next rank away from zero begins, if there is one. */
export function nextRankText(track: Track, points: number): string {
  const next = points < 0 ? track.ranks.findLast(({ at }) => at < points) : track.ranks.find(({ at }) => at > points);
  return next ? t("points.nextRank", { rank: rankName(track, next), at: numberText(next.at) }) : "";
}
