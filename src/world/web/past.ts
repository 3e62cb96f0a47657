// The web's permanent degrees on a past day, from the same timelines as the chronicle's chart.
import { getOrCompute } from "../../host/caches.ts";
import { stepOf } from "../../host/rule-set.ts";
import { median } from "../../rules/basics/degrees.ts";
import { dayOf } from "../../rules/engine/standing.ts";
import { detailPath } from "../../rules/log/records.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { loadDocument, subjectsRecorded, unlessUnreadable } from "../../store/load.ts";
import { Log } from "../../store/log/log.ts";
import { PARTY, subjectsOf } from "../attitudes/toward.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { attitudeTimeline, type TimelinePoint } from "../history/timeline.ts";
import { knowsAlias } from "../people/aliases.ts";
import { personOrFactionAt } from "../people/people.ts";
import { KNOWN_ALIASES } from "../people/record-kinds.ts";
import { subjectsDrawn } from "./true-web.ts";
import type { AttitudeEdge, GraphEdge, Web } from "./web.ts";

/**
 * Each of this many recent days can be chosen. Before those, only days on which a degree moved can, since a calendar
 * module may have added centuries.
 */
const RECENT_DAYS = 365;

const dayAt = (time: number): number => dayOf({ ...rulesContext(), now: time });

/** Gives the edge that an NPC had to an alias until they came to know it. Its degree is left for `edgeOn` to find. */
function edgeToKnownAlias(doc: AffinityDocument, to: string): AttitudeEdge | null {
  const blank = { degree: "neutral", temporary: false, isInherited: false, mixed: false, label: "" } as const;
  return knowsAlias(doc, to) ? { kind: "attitude", from: keyOf(doc), to, ...blank } : null;
}

/** Gives the day from which the NPC at the start of an edge has known the alias at its end. Null if they do not. */
function dayOfKnowing({ from, to }: GraphEdge): number | null {
  const doc = personOrFactionAt(from);
  if (!doc || !knowsAlias(doc, to)) return null;
  const log = new Log(doc);
  const entry = log.entry(log.latestIdOn(KNOWN_ALIASES.path(to)) ?? "");
  return entry ? dayAt(entry.time) : -Infinity;
}

/** Answers questions about the web on past days. It caches each relation's timeline until `forget`. */
export class WebHistory {
  readonly #timelines = new Map<string, TimelinePoint[]>();

  forget(): void {
    this.#timelines.clear();
  }

  /** Gives a timeline for each relation that an edge stands for. An edge to the party stands for several. */
  #timelinesOf({ from, to }: GraphEdge): TimelinePoint[][] {
    const doc = personOrFactionAt(from);
    return subjectsOf(to).map((subject) =>
      getOrCompute(
        this.#timelines,
        `${from} ${subject}`,
        () => (doc && unlessUnreadable(() => attitudeTimeline(doc, subject))) ?? [],
      ),
    );
  }

  /** Gives edges for the relations that someone once had, and that have no edge today. */
  removedEdgesFrom(id: string, web: Web): AttitudeEdge[] {
    const doc = personOrFactionAt(id);
    if (!doc) return [];
    const subjectsToday = subjectsDrawn(doc);
    const hadDefault = unlessUnreadable(() => detailPath("default") in loadDocument(doc, []).records.own);
    const subjectsEver = subjectsDrawn(doc, [
      ...Object.keys(subjectsRecorded(doc)),
      ...(hadDefault ? web.characters() : []),
    ]);
    return subjectsEver
      .filter((to) => !subjectsToday.includes(to))
      .flatMap((to) => web.attitude(id, to) ?? edgeToKnownAlias(doc, to) ?? []);
  }

  /** Lists the days that can be chosen, from the day before any of these edges first moved until today. */
  days(edges: readonly GraphEdge[]): number[] {
    const today = dayOf(rulesContext());
    const moved = edges
      .flatMap((edge) => (edge.kind === "attitude" ? this.#timelinesOf(edge).flat() : []))
      .flatMap(({ change }) => (change ? dayAt(change.time) : []))
      .filter((day) => day <= today);
    const first = moved.reduce((earliest, day) => Math.min(earliest, day), today) - 1;
    const recent = Array.from({ length: Math.min(today - first, RECENT_DAYS) }, (_, ago) => today - ago);
    return [...new Set([first, ...moved, ...recent])].sort((a, b) => a - b);
  }

  #pointsOn(day: number, edge: GraphEdge): TimelinePoint[] {
    return this.#timelinesOf(edge).flatMap(
      (timeline) => timeline.findLast(({ change }) => !change || dayAt(change.time) <= day) ?? [],
    );
  }

  /** Tells whether a relation had an edge at the end of a day, through its own degree or a default toward the party. */
  wasDrawn(day: number, edge: GraphEdge): boolean {
    if (day >= (dayOfKnowing(edge) ?? Infinity)) return false;
    const isToParty = edge.to === PARTY || subjectsOf(PARTY).includes(edge.to);
    return this.#pointsOn(day, edge).some(({ follows }) => !follows || (isToParty && follows.source === "default"));
  }

  /** Gives an edge as it stood at the end of a day. */
  edgeOn(day: number, edge: AttitudeEdge): AttitudeEdge | null {
    const points = this.#pointsOn(day, edge);
    const steps = points.map(({ degree }) => stepOf(degree));
    const degree = median(steps);
    if (!degree) return null;
    const isInherited = points.every((point) => point.follows);
    const mixed = steps.some((step) => step !== degree);
    return { ...edge, degree, temporary: false, isInherited, mixed, label: isInherited ? "" : edge.label };
  }
}
