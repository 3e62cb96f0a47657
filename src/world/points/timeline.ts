// Someone's points over time, read back along the chain of their record.
import type { LogEntry } from "../../rules/log/entry.ts";
import { pointsPath, type PointsValue } from "../../rules/log/points.ts";
import { type Track, withinTrack } from "../../rules/points/track.ts";
import type { AffinityDocument } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { standingOn } from "./tracks.ts";

export interface PointsAtTime {
  points: number;
  /** The change that led to these points. It is null for the first. */
  change: (Pick<LogEntry, "time" | "cause" | "rules"> & { reason: string }) | null;
}

/** Lists the latest totals of one earner, oldest first and no more than `limit` changes back. Undone ones are left out. */
export function pointsTimeline(
  doc: AffinityDocument,
  track: Track,
  earner: string | null,
  limit: number,
): PointsAtTime[] {
  const log = new Log(doc);
  const path = pointsPath(earner);
  const timeline: PointsAtTime[] = [];
  let { points } = standingOn(doc, track, earner);
  for (const id of log.idsOn(path).slice(0, limit)) {
    const entry = log.entry(id);
    const before = entry?.parts[path]?.before;
    if (!entry || !before) break;
    timeline.push({ points, change: { ...entry, reason: log.reason(id) } });
    // A token that followed its actor's points until then has no earlier total of its own.
    if (before.follows) return timeline.reverse();
    points = withinTrack(track, (before.value as PointsValue | null)?.points ?? 0);
  }
  return [...timeline, { points, change: null }].reverse();
}
