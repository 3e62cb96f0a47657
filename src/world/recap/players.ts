// The players' recap, which has only what their characters know.
import { getOrCompute } from "../../host/caches.ts";
import { groupBy, sortedBy } from "../../host/lists.ts";
import { t } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import { factionKey } from "../../store/schemas/keys.ts";
import {
  type Acquaintance,
  acquaintanceId,
  possibleAcquaintanceKeys,
  sortAcquaintances,
} from "../knowledge/acquaintances.ts";
import { factions } from "../people/factions.ts";
import { documentsWithStory } from "../people/lists.ts";
import { latestStoryOn } from "../sessions/logs.ts";
import { lastRunIn, type Source } from "../sessions/runs.ts";
import { sessionDate } from "../sessions/sessions.ts";
import { distinguishNames } from "../visibility/names.ts";
import { factsAndPromises, latestLessonAt, type Lesson, lessonsAt, sharedDeedsOn, type Topic } from "./lessons.ts";
import type { RecapSection } from "./page.ts";
import type { RecapSpan } from "./span.ts";

/** What was learnt of one person or faction, or the deeds. The topic has keys, so keep it off a player's page. */
export interface KnownSection extends RecapSection {
  topic: Topic;
}

/** What one character has learnt of each NPC, by their key. To have an NPC read again, delete their key. */
export type LessonCache = Map<string, Source<Lesson>>;

function npcSource(character: Person, key: string): Source<Lesson> {
  let lessons: Lesson[] | undefined;
  return { latest: latestLessonAt(character, key), read: () => (lessons ??= lessonsAt(character, key)) };
}

/** Lists everywhere that a character can have learnt something from. */
const sourcesFor = (character: Person, cache: LessonCache = new Map()): Source<Lesson>[] => [
  ...documentsWithStory().map((doc) => ({ latest: latestStoryOn(doc), read: () => sharedDeedsOn(doc) })),
  ...possibleAcquaintanceKeys(character).map((key) => getOrCompute(cache, key, () => npcSource(character, key))),
  ...factions().map(({ id, name }) => ({
    latest: latestLessonAt(character, factionKey(id)),
    read: () => factsAndPromises(character, { key: factionKey(id), name }),
  })),
];

const isAcquaintance = (topic: Topic): topic is Acquaintance => topic !== null && "appearances" in topic;

/** Gives an id that a topic has for every character who knows it alike. */
function topicId(topic: Topic): string {
  if (isAcquaintance(topic) && topic.isStranger) return acquaintanceId(topic);
  return topic ? `${topic.key} ${topic.name}` : "";
}

/** Groups lessons: the deeds, then people, then factions. The order never depends on the order of reading them. */
function sectionsOf(lessons: readonly Lesson[]): KnownSection[] {
  const byTopic = groupBy(lessons, ({ topic }) => topicId(topic));
  const topics = [...byTopic.values()].flatMap(([{ topic }]) => topic ?? []);
  const people = sortAcquaintances(topics.filter(isAcquaintance));
  const others = topics.filter((topic) => !isAcquaintance(topic));
  const strangers = people.filter(({ isStranger }) => isStranger);
  const headings = distinguishNames(new Map<Topic, string>(strangers.map((topic) => [topic, topic.name])));

  // A deed is stored on everyone whom it moved, and is told once.
  const deeds = (byTopic.get("") ?? []).toSorted((a, b) => Number(a.timestamp) - Number(b.timestamp));
  const deedLines = [...new Set(deeds.map(({ line }) => line))];
  return [
    ...(deedLines.length > 0 ? [{ topic: null, heading: t("recap.deeds"), lines: deedLines }] : []),
    ...[...people, ...sortedBy(({ name }) => name, others)].map((topic) => ({
      topic,
      heading: headings.get(topic) ?? topic.name,
      lines: (byTopic.get(topicId(topic)) ?? []).map(({ line }) => line),
    })),
  ];
}

/** Makes the recap of what every one of these characters has learnt. */
export function playersRecap(characters: readonly Person[], span: RecapSpan): KnownSection[] {
  const idOf = ({ topic, line }: Lesson): string => `${topicId(topic)} ${line}`;
  const [first = [], ...others] = characters.map((character) =>
    sourcesFor(character).flatMap((source) => source.read().filter(span)),
  );
  const knownToOthers = others.map((lessons) => new Set(lessons.map(idOf)));
  return sectionsOf(first.filter((lesson) => knownToOthers.every((ids) => ids.has(idOf(lesson)))));
}

/**
 * Makes one character's recap of their last session, or gives null if they have learnt nothing yet. The session is found
 * from what they know alone, so neither prep nor play that is hidden from them can start one, prolong it or date it. It
 * never has the GM's name for it.
 */
export function lastSessionRecap(
  character: Person,
  cache?: LessonCache,
): { date: string; sections: KnownSection[] } | null {
  const isDated = (lesson: Lesson): lesson is Lesson & { timestamp: number } => (lesson.timestamp ?? 0) > 0;
  const run = lastRunIn(
    sourcesFor(character, cache).map((source) => ({ ...source, read: () => source.read().filter(isDated) })),
  );
  return run && { date: sessionDate(run), sections: sectionsOf(run.things) };
}
