// The small chart of a relation's permanent degree, or of someone's points, over time. Its dots are evenly spaced and
// not to scale, since all the changes of a year may fall on one day.
import { ruleSet, stepOf } from "../../host/rule-set.ts";
import { degreeName, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { attitudeAt, rankAt } from "../../rules/points/track.ts";
import type { AffinityDocument } from "../../store/flags/documents.ts";
import { dayName } from "../../world/clock/calendar.ts";
import { causeText, originText } from "../../world/history/change-text.ts";
import { attitudeTimeline, type TimelinePoint } from "../../world/history/timeline.ts";
import { pointsTimeline } from "../../world/points/timeline.ts";
import { earnerOn, trackOf } from "../../world/points/tracks.ts";
import { earnerName, pointsText, rankName, trackName } from "../../world/points/wording.ts";
import { nameAt, nameOf } from "../../world/visibility/names.ts";

const MAX_POINTS = 30;

/** The model of attitudes/chart.hbs. Positions are percentages of the chart's width and height. */
export interface ChartModel {
  id: string;
  label: string;
  /** The tooltip that says how to read it. */
  key: string;
  best: string;
  worst: string;
  /** The height of Neutral, or of 0 points. */
  level: number;
  /** An SVG path through the points. */
  line: string;
  points: { x: number; y: number; degree: Degree; follows: boolean; label: string }[];
  /** The days of the first and last changes. `last` is empty if they are the same day. */
  first: string;
  last: string;
}

/** One point of a chart. Its height runs from 0 at the bottom to 1 at the top. */
interface Plotted extends Pick<TimelinePoint, "degree" | "change"> {
  height: number;
  text: string;
  follows: TimelinePoint["follows"];
}

function labelOf({ text, follows, change }: Plotted): string {
  const why = change ? [dayName(change.time), change.reason || causeText(change)] : [t("chart.start")];
  return [text, ...why, follows && originText(follows)].filter(Boolean).join(" · ");
}

const fromTop = (height: number): number => Math.round(100 - 100 * height);

function plot(timeline: readonly Plotted[]): Pick<ChartModel, "line" | "points" | "first" | "last"> {
  const points = timeline.map((point, index) => ({
    x: Math.round((1000 * index) / timeline.length) / 10,
    y: fromTop(point.height),
    degree: stepOf(point.degree),
    follows: point.follows !== null,
    label: labelOf(point),
  }));
  const days = timeline.flatMap(({ change }) => change?.time ?? []).map(dayName);
  return {
    line: `${points.map(({ x, y }, index) => (index === 0 ? `M0 ${y}` : `H${x}V${y}`)).join("")}H100`,
    points,
    first: days[0] ?? "",
    last: days.at(-1) === days[0] ? "" : (days.at(-1) ?? ""),
  };
}

/** Builds the chart of one relation, or returns null if its degree has never moved. */
export function chartModel(doc: AffinityDocument, subject: string): ChartModel | null {
  const timeline = attitudeTimeline(doc, subject).slice(-MAX_POINTS);
  if (timeline.length < 2) return null;
  const { scale } = ruleSet();
  const heightOf = (degree: Degree): number => scale.indexOf(stepOf(degree)) / (scale.length - 1);
  return {
    id: "attitude",
    label: t("chart.label", { name: nameOf(doc), subject: nameAt(subject) }),
    key: t("chart.key"),
    best: degreeName(scale.at(-1) ?? "neutral"),
    worst: degreeName(scale[0] ?? "neutral"),
    level: fromTop(heightOf("neutral")),
    ...plot(timeline.map((point) => ({ ...point, height: heightOf(point.degree), text: degreeName(point.degree) }))),
  };
}

/**
 * Builds the chart of someone's points or, with null, the party's. Each dot has the colour of its rank's attitude. It
 * returns null if there is no track, or the points have never moved.
 */
export function pointsChartModel(doc: AffinityDocument, subject: string | null): ChartModel | null {
  const track = trackOf(doc);
  const earner = track && subject !== null ? earnerOn(track, subject) : null;
  const timeline = track ? pointsTimeline(doc, track, earner, MAX_POINTS - 1) : [];
  if (!track || timeline.length < 2) return null;
  const totals = timeline.map(({ points }) => points);
  const lowest = Math.min(0, ...totals);
  const highest = Math.max(0, lowest + 1, ...totals);
  const heightOf = (points: number): number => (points - lowest) / (highest - lowest);
  const plotted = timeline.map(({ points, change }) => {
    const rank = rankAt(track, points);
    const text = [pointsText(points), rank && rankName(track, rank)].filter(Boolean).join(" · ");
    return { height: heightOf(points), degree: attitudeAt(track, points), text, change, follows: null };
  });
  const label = t("points.chartLabel", { track: trackName(track), name: earnerName(earner) });
  return {
    id: `points ${earner}`,
    label,
    key: label,
    best: pointsText(highest),
    worst: pointsText(lowest),
    level: fromTop(heightOf(0)),
    ...plot(plotted),
  };
}
