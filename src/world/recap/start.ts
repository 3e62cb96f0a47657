// Where a recap starts, and what counts as having happened since.
import { subjectOf } from "../../rules/log/records.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import type { EntryHeader } from "../../store/log/headers.ts";
import { Log } from "../../store/log/log.ts";
import { noOpChecksBy } from "../checks/roller-records.ts";
import type { ChronicleItem } from "../chronicle/chronicle.ts";
import { possibleAcquaintanceKeys } from "../knowledge/acquaintances.ts";
import { storyAt } from "../people/people.ts";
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

/** Lists the keys of those whom a character may have met through a roll. A check's entry does not say who made it. */
function metThrough({ id, doc, cause, parts }: EntryHeader, character: Person): string[] {
  if (cause !== "chemistry") return new Log(doc).entry(id)?.roll ? [keyOf(doc)] : [];
  const subjects = Object.keys(parts).flatMap((path) => subjectOf(path) ?? []);
  if (doc === character) return subjects;
  return subjects.includes(keyOf(character)) ? [keyOf(doc)] : [];
}

/** Lists the keys of those on whom a character has made a check since a timestamp that changed nothing, and has no line. */
const checkedInVain = (character: Person, since: number): string[] =>
  possibleAcquaintanceKeys(character).filter((key) => {
    const npc = storyAt(key);
    return npc && (noOpChecksBy(new Log(npc), keyOf(character))?.timestamp ?? -Infinity) >= since;
  });

/** Lists the ids of a recap's changes, and the paths of the character's records that have been written since its start. */
function sourcesSince(timestamp: number, items: readonly ChronicleItem[], character: Person): string[] {
  const headers = items.flatMap((item) => item.headers);
  const met = [...headers.flatMap((header) => metThrough(header, character)), ...checkedInVain(character, timestamp)];
  return [
    ...items.map(({ id }) => id),
    ...headers.flatMap(({ doc, parts }) => (doc === character ? Object.keys(parts) : [])),
    ...met.map((key) => MEETINGS.path(key)),
  ];
}

/**
 * Makes the test for one character's part in a recap that has these items. At many tables the clock stands still for a
 * whole evening, so a world time cannot say whether something came before the first line. Its source then decides.
 */
export function newnessTest(start: RecapStart, items: readonly ChronicleItem[], character: Person): IsNew {
  const sources = start.timestamp === undefined ? null : new Set(sourcesSince(start.timestamp, items, character));
  return (time, source) =>
    time !== null && (time > start.time || (time === start.time && (sources?.has(source) ?? true)));
}
