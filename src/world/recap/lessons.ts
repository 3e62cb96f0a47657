// Lists what one character has learnt, and when. It reads only what their own page may show, so it is safe on a player's
// client.
import { cachedByDocument, getOrCompute } from "../../host/caches.ts";
import { degreeName, t } from "../../host/text.ts";
import { ALL_SKILLS } from "../../rules/basics/skills.ts";
import type { Appearance } from "../../rules/knowledge/appearances.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import type { EntryHeader } from "../../store/log/headers.ts";
import { Log } from "../../store/log/log.ts";
import { factionJournal } from "../../store/records/journals.ts";
import { isPartKey } from "../../store/schemas/entries.ts";
import { peopleIn } from "../../store/schemas/kinds.ts";
import { REASONS, RELATION_REASONS } from "../../store/schemas/own-kinds.ts";
import { standsOnAny } from "../../store/undo/status.ts";
import { keysOfKind } from "../../store/values.ts";
import { knownFacts, tellersFor } from "../facts/known.ts";
import { plainText } from "../facts/links.ts";
import { factLine } from "../facts/record-kinds.ts";
import { type Acquaintance, acquaintancesAt, beliefsAbout, sharedReasons } from "../knowledge/acquaintances.ts";
import { keyBehind } from "../people/aliases.ts";
import { membershipsOf } from "../people/memberships.ts";
import { storyAt } from "../people/people.ts";
import { knownPromises } from "../promises/promises.ts";
import { sidesOf } from "../promises/record-kinds.ts";
import { headersOn, latestStoryOn } from "../sessions/logs.ts";
import { isPrep } from "../sessions/prep.ts";
import { BREAK } from "../sessions/runs.ts";
import { knowledgeSources, subjectsWithReadings } from "../visibility/memory.ts";
import { READINGS } from "../visibility/record-kinds.ts";
import { viewerFor } from "../visibility/viewer.ts";
import { knownAs } from "../visibility/visibility.ts";
import type { Moment } from "./span.ts";

/** Whom a lesson is about: one appearance of an NPC, or a faction. It is null for a deed. */
export type Topic = Acquaintance | { key: string; name: string } | null;

/** One thing that a character has learnt. Whatever came of prep has no timestamp, and so is in no session. */
export interface Lesson extends Moment {
  topic: Topic;
  line: string;
}

const MAX_REASONS = 100;
const MEETING_CAUSES: readonly string[] = [
  ...ALL_SKILLS,
  "chemistry",
  "downtime",
  "introduced",
  "encounterStarted",
  "encounterEdited",
];

const peopleInChange = ({ parts }: EntryHeader): string[] => Object.keys(parts).filter(isPartKey).flatMap(peopleIn);

/** Groups the changes that were made on a character by the people whom they are about. */
const changesByPerson = cachedByDocument((character: Person): Map<string, EntryHeader[]> => {
  const changes = new Map<string, EntryHeader[]>();
  for (const header of headersOn(character).filter((each) => !each.undone && !isPrep(each)))
    for (const key of new Set(peopleInChange(header))) getOrCompute(changes, key, () => []).push(header);
  return changes;
});

/** Lists the changes to what a character knows of, or feels for, the person with a key. */
const changesAbout = (character: Person, key: string): EntryHeader[] =>
  knowledgeSources([character]).flatMap((source) => changesByPerson(source).get(key) ?? []);

/** Lists the documents whose logs may tell something of an NPC or a faction: their own, their actor's and their factions'. */
function logsAbout(key: string): AffinityDocument[] {
  const doc = storyAt(key);
  return doc ? [...tellersFor(doc), ...membershipsOf(doc).flatMap(({ id }) => factionJournal(id) ?? [])] : [];
}

/** Gives a real time since which a character has learnt nothing of the NPC or the faction with a key. */
export const latestLessonAt = (character: Person, key: string): number =>
  Math.max(...logsAbout(key).map(latestStoryOn), ...changesAbout(character, key).map(({ timestamp }) => timestamp));

function timestampAt(key: string, changeId: string | null): number | null {
  for (const doc of logsAbout(key)) {
    const header = headersOn(doc).find(({ id }) => id === changeId);
    if (header) return isPrep(header) ? null : header.timestamp;
  }
  return null;
}

/** Lists the facts and the promises that a character knows of one appearance of an NPC or, with none, of a faction. */
export function factsAndPromises(character: Person, topic: NonNullable<Topic>, seen?: Appearance): Lesson[] {
  const { key, name } = topic;
  const lesson = (line: string, time: number, changeId: string): Lesson => ({
    topic,
    line,
    time,
    timestamp: timestampAt(key, changeId),
  });
  const facts = knownFacts(character, key, seen).map((fact) => lesson(factLine(fact), fact.time, fact.changeId));
  const promises = knownPromises(character, key, seen).flatMap((promise) => {
    const { id, time, settled } = promise;
    const words = { ...sidesOf(promise, name), text: plainText(promise.text) };
    const made = lesson(t("record.promise.open", words), time, id);
    return settled ? [made, lesson(t(`record.promise.${settled.as}`, words), settled.time, settled.id)] : made;
  });
  return [...facts, ...promises];
}

/** Finds the real time of a meeting or a reading, which stores only its world time, among the changes that may have made it. */
function timestampAmong(changes: readonly EntryHeader[], time: number | null, hasOtherLooks: boolean): number | null {
  const timestamps = changes.filter((change) => change.time === time).map(({ timestamp }) => timestamp);
  if (timestamps.length === 0) return null;
  const latest = Math.max(...timestamps);
  // No change says which appearance it dealt with, and to list an earlier session's in this one would link the two.
  return hasOtherLooks && latest - Math.min(...timestamps) >= BREAK ? null : latest;
}

/** Lists the changes by which a character may have met the NPC with a key. */
function meetingChanges(character: Person, key: string): EntryHeader[] {
  const npc = storyAt(key);
  const sources = knowledgeSources([character]).map(keyOf);
  const isWithThem = (header: EntryHeader): boolean =>
    !header.undone && peopleInChange(header).some((named) => sources.includes(keyBehind(named)));
  const isMeeting = ({ cause }: EntryHeader): boolean => MEETING_CAUSES.includes(cause);
  return [
    ...(npc ? headersOn(npc) : []).filter(isMeeting).filter(isWithThem),
    ...changesAbout(character, key).filter(isMeeting),
  ];
}

/** A degree that is shown live has no date, and so is no lesson. */
function readingLessons(character: Person, topic: Acquaintance, hasOtherLooks: boolean): Lesson[] {
  const { key } = topic;
  if (knowledgeSources([character]).every((source) => subjectsWithReadings(source, key).length === 0)) return [];
  return beliefsAbout(character, topic).map(({ degree, since, subject, toward }) => {
    const { name } = knownAs(subject, { viewer: viewerFor(character), as: toward });
    const changes = changesAbout(character, key).filter(({ parts }) => READINGS.path(key, subject) in parts);
    const line = t("recap.seemed", { degree: degreeName(degree), name });
    return { topic, line, time: since, timestamp: timestampAmong(changes, since, hasOtherLooks) };
  });
}

const hasReasons = (doc: AffinityDocument): boolean =>
  [REASONS, RELATION_REASONS].some((kind) => keysOfKind(doc, kind).length > 0);

function reasonLessons(character: Person, topic: Acquaintance): Lesson[] {
  const reasons = logsAbout(topic.key).some(hasReasons) ? sharedReasons(character, topic, MAX_REASONS) : [];
  return reasons
    .map(({ id, reason, time }) => ({ topic, line: reason, time, timestamp: timestampAt(topic.key, id) }))
    .reverse();
}

/** Lists what a character has learnt of the NPC with a key, under each appearance that they have met. */
export function lessonsAt(character: Person, key: string): Lesson[] {
  const acquaintances = acquaintancesAt(character, key);
  const hasOtherLooks = acquaintances.length > 1;
  return acquaintances.flatMap((topic) => {
    const { time, place, appearances } = topic;
    const timestamp = timestampAmong(meetingChanges(character, key), time, hasOtherLooks);
    return [
      { topic, line: place ? t("recap.metAt", { place }) : t("recap.met"), time, timestamp },
      ...readingLessons(character, topic, hasOtherLooks),
      ...reasonLessons(character, topic),
      ...factsAndPromises(character, topic, appearances[0]),
    ];
  });
}

/** Lists the deeds on a document that still stand, and whose sentence the GM has shared. */
export function sharedDeedsOn(doc: AffinityDocument): Lesson[] {
  return headersOn(doc)
    .filter(({ id, cause }) => cause === "deed" && new Log(doc).reasonRecord(id)?.shared && standsOnAny(id, [doc]))
    .map(({ reason, time, timestamp }) => ({ topic: null, line: reason, time, timestamp }));
}
