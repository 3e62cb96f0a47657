// The GM's recap: all that stands of some changes, as short sentences grouped by whom they are about.
import { groupBy, sortedBy } from "../../host/lists.ts";
import { t } from "../../host/text.ts";
import { compareNewestFirst } from "../../rules/log/entry.ts";
import { subjectConcerned } from "../../rules/log/records.ts";
import { keyOf } from "../../store/flags/documents.ts";
import type { EntryHeader } from "../../store/log/headers.ts";
import { findWorldJournal } from "../../store/records/journals.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { standsOnAny } from "../../store/undo/status.ts";
import { peopleAbout, recordLinesOn } from "../chronicle/item.ts";
import { dateOf } from "../clock/calendar.ts";
import { effectText } from "../deeds/card-lines.ts";
import { delayedEffectsOf, pendingDelayedEffects } from "../deeds/delayed-effects.ts";
import { keyBehind } from "../people/aliases.ts";
import { party } from "../people/lists.ts";
import { currentKeyOf } from "../people/people.ts";
import { distinctNamesAt, inFull, nameAt, peopleText } from "../visibility/names.ts";
import type { RecapSection } from "./page.ts";
import { asSentence, gistOf, sentencesFor, type Wording } from "./sentences.ts";

/** What happened to one person or faction, or to the whole party; or else the deeds and the encounters. */
export interface Story {
  about: "deeds" | "party" | { key: string };
  heading: string;
  lines: Wording[];
}

/** Lists who did a deed. One who wore an alias is given as that, though some of those whom it moved knew better. */
function doersOf(headers: readonly [EntryHeader, ...EntryHeader[]]): string[] {
  const subjects = headers.flatMap(({ parts }) => Object.keys(parts).flatMap((path) => subjectConcerned(path) ?? []));
  const awaited = delayedEffectsOf(headers[0].id).flatMap(({ doers }) => doers);
  const byCharacter = groupBy(new Set([...subjects, ...awaited]), (key) => currentKeyOf(keyBehind(key)));
  const doers = [...byCharacter].map(([character, keys]) => keys.find((key) => keyBehind(key) !== key) ?? character);
  return sortedBy(inFull(nameAt), doers);
}

function deedLines(headers: readonly EntryHeader[]): Wording[] {
  const ofDeeds = headers.filter(({ cause }) => cause === "deed").sort((a, b) => compareNewestFirst(b, a));
  return [...groupBy(ofDeeds, ({ id }) => id)].flatMap(([id, deed]): Wording | [] => {
    const docs = deed.map(({ doc }) => doc);
    if (!standsOnAny(id, docs)) return [];
    const doers = doersOf(deed);
    return (naming) => asSentence(t("recap.deed", { text: deed[0].reason, doers: peopleText(doers, inFull(naming)) }));
  });
}

/** Tells how each influence encounter ended. Its attempts are not told one by one. */
const encounterLines = (headers: readonly EntryHeader[]): Wording[] =>
  headers
    .filter(({ id, doc, cause }) => cause === "encounterEnded" && standsOnAny(id, [doc]))
    .sort((a, b) => compareNewestFirst(b, a))
    .flatMap(recordLinesOn)
    .map((results) => () => t("recap.encounter", { results }));

/**
 * Pairs each entry with whom it is told of. One on the world journal is told only if its change has no other, and is not
 * among the deeds already.
 */
function withPeople(headers: readonly EntryHeader[]): { key: string; header: EntryHeader }[] {
  const journal = findWorldJournal();
  const toldIds = new Set(headers.flatMap(({ id, doc, cause }) => (doc !== journal || cause === "deed" ? id : [])));
  return headers.flatMap((header) => {
    if (header.doc !== journal) return { key: keyOf(header.doc), header };
    return toldIds.has(header.id) ? [] : peopleAbout(header).map((key) => ({ key, header }));
  });
}

/** Tells what happened to the characters. What happened to every one of them is told once, of the party. */
function partyStories(headersAbout: (key: string) => EntryHeader[]): Story[] {
  const stories = distinctNamesAt(party().map(keyOf)).map(([key, heading]) => {
    const lines = sentencesFor(headersAbout(key));
    return { about: { key }, heading, lines, gists: new Set(lines.map(gistOf)) };
  });
  const isShared = (line: Wording): boolean =>
    stories.length > 1 && stories.every(({ gists }) => gists.has(gistOf(line)));
  return [
    { about: "party", heading: t("promise.theParty"), lines: stories[0]?.lines.filter(isShared) ?? [] },
    ...stories.map(({ about, heading, lines }) => ({ about, heading, lines: lines.filter((line) => !isShared(line)) })),
  ];
}

/**
 * Tells some changes: the deeds, the party, and then everyone else, from those to whom most happened. Each of the last
 * is worked out only when it is reached, so stopping early is cheap.
 */
export function* storiesOf(headers: readonly EntryHeader[]): Generator<Story> {
  // Same person is no event, and restoring a backup may use it on everyone.
  const events = headers.filter(({ cause }) => cause !== "samePerson");
  const byKey = groupBy(withPeople(events), ({ key }) => key);
  const headersAbout = (key: string): EntryHeader[] => byKey.get(key)?.map(({ header }) => header) ?? [];
  const deeds: Story = {
    about: "deeds",
    heading: t("recap.deeds"),
    lines: [...deedLines(headers), ...encounterLines(headers)],
  };
  yield* [deeds, ...partyStories(headersAbout)].filter(({ lines }) => lines.length > 0);

  const characters = new Set(party().map(keyOf));
  const others = distinctNamesAt([...byKey.keys()].filter((key) => !characters.has(key)).sort());
  // A faction goes before its members, whose lines may only repeat its own.
  const weightOf = (key: string): number => (byKey.get(key)?.length ?? 0) + (isFactionKey(key) ? 0.5 : 0);
  for (const [key, heading] of sortedBy(([, name]) => name, others).sort(([a], [b]) => weightOf(b) - weightOf(a))) {
    const lines = sentencesFor(headersAbout(key));
    if (lines.length > 0) yield { about: { key }, heading, lines };
  }
}

/** Makes the GM's recap of some changes as plain text. It ends with the news that still waits. */
export function gmRecap(headers: readonly EntryHeader[]): RecapSection[] {
  const sections = [...storiesOf(headers)].map(({ heading, lines }) => ({
    heading,
    lines: lines.map((line) => line(nameAt)),
  }));
  const news = pendingDelayedEffects().map((effect) =>
    t("recap.word", { effect: effectText(nameAt(effect.who), effect), text: effect.text, date: dateOf(effect.due) }),
  );
  return news.length > 0 ? [...sections, { heading: t("word.heading"), lines: news }] : sections;
}
