// Plans the points that an import gives. They are totals, so importing a file twice does not count them twice.
import { t } from "../../host/text.ts";
import { RANGES, requireInRange } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { pointsValue } from "../../rules/log/points.ts";
import { type Track, withinTrack } from "../../rules/points/track.ts";
import { party } from "../people/lists.ts";
import { POINTS, POOL, TRACK } from "../points/record-kinds.ts";
import { presetOfGame, standingOn, trackFromPreset, trackOf } from "../points/tracks.ts";
import { earnerName, numberText, trackName } from "../points/wording.ts";
import { type Holder, type ImportRow, isNew, keyFor, nameFor } from "./import-row.ts";
import { type PlannedDetail } from "./plan.ts";
import { badImport } from "./reading/refusal.ts";

/** Returns a total, if it can be stored on the track that its holder has, or on a new one. */
export function requireTotal(who: Holder, subject: Holder | null, total: unknown): number {
  const track = isNew(who) ? null : trackOf(who);
  if (subject && !party().some((character) => character === subject))
    throw new Refusal("notEarner", { name: nameFor(subject) });
  if (subject && track?.pool) throw badImport(t("transfer.onePool", { name: nameFor(who) }));
  if (track && !track.pool && party().length === 0) throw new Refusal("noCharacter");
  return requireInRange("total", total, [track?.floor ?? RANGES.points[0], track?.ceiling ?? RANGES.points[1]]);
}

/** Makes the game's own track if the totals fit on it, and otherwise reputation, stretched as far as they need. */
function trackFor(points: ImportRow["points"]): Track {
  const totals = [...points.values()];
  const usual = trackFromPreset(presetOfGame() ?? "reputation");
  const track = totals.every((total) => withinTrack(usual, total) === total) ? usual : trackFromPreset("reputation");
  return {
    ...track,
    pool: [...points.keys()].every((subject) => !subject) && (track.pool || party().length === 0),
    floor: Math.min(track.floor, ...totals),
    ceiling: track.ceiling === null ? null : Math.max(track.ceiling, ...totals),
  };
}

/** The file has attitudes of its own, or leaves them as they are, so no rank sets one. */
export function plannedPoints(who: Holder, { points }: ImportRow): PlannedDetail[] {
  if (points.size === 0) return [];
  const stored = isNew(who) ? null : trackOf(who);
  const track = stored ?? trackFor(points);
  const totals = (track.pool ? [null] : party()).flatMap((character): PlannedDetail | [] => {
    const earner = character && keyFor(character);
    const total = points.get(character) ?? points.get(null);
    const before = isNew(who) ? 0 : standingOn(who, track, earner).points;
    if (total === undefined || total === before) return [];
    const value = pointsValue(track, total);
    return {
      what: t("common.namesake", { name: trackName(track), mark: earnerName(earner) }),
      from: numberText(before),
      to: numberText(total),
      put: earner === null ? POOL.put(value) : POINTS.put(value, earner),
    };
  });
  return stored
    ? totals
    : [{ what: t("points.title"), from: "", to: trackName(track), put: TRACK.put(track) }, ...totals];
}
