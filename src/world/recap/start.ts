// Where a recap starts, and what counts as having happened since.
import { SKILLS } from "../../rules/basics/skills.ts";
import { subjectOf } from "../../rules/log/records.ts";
import { keyOf } from "../../store/flags/documents.ts";
import type { ChronicleItem } from "../chronicle/chronicle.ts";
import { MEETINGS } from "../visibility/record-kinds.ts";

export interface RecapStart {
  time: number;
  /** For a recap from one line of the chronicle, its timestamp, which orders it among those of the same world time. */
  timestamp?: number;
}

export const itemsSince = (start: RecapStart, items: readonly ChronicleItem[]): ChronicleItem[] =>
  items.filter(
    ({ time, timestamp }) => time > start.time || (time === start.time && timestamp >= (start.timestamp ?? timestamp)),
  );

/** Tells whether something is in a recap, from its world time and its source: a change's id, or a record's path. */
export type IsNew = (time: number | null, source: string) => boolean;

/** Lists a change's id and the paths that it wrote. A roll is also a meeting, though its entry does not say so. */
function sourcesIn({ id, cause, headers }: ChronicleItem): string[] {
  const isRoll = cause === "chemistry" || SKILLS.some((skill) => skill === cause);
  const written = headers.flatMap(({ parts }) => Object.keys(parts));
  const subjects = cause === "chemistry" ? written.flatMap((path) => subjectOf(path) ?? []) : [];
  const met = isRoll ? [...headers.map(({ doc }) => keyOf(doc)), ...subjects] : [];
  return [id, ...written, ...met.map((key) => MEETINGS.path(key))];
}

/**
 * Makes the test for a recap that has these items. At many tables the clock stands still for a whole evening, so a world
 * time cannot say whether something came before the first line. It then counts only if one of the items is its source.
 */
export function newnessTest(start: RecapStart, items: readonly ChronicleItem[]): IsNew {
  const sources = start.timestamp === undefined ? null : new Set(items.flatMap(sourcesIn));
  return (time, source) =>
    time !== null && (time > start.time || (time === start.time && (sources?.has(source) ?? true)));
}
