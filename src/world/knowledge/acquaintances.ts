// Lists the people whom one character has met, and what that character knows of each.
import { groupBy } from "../../host/lists.ts";
import { stepOf } from "../../host/rule-set.ts";
import { rank } from "../../rules/basics/degrees.ts";
import {
  type Appearance,
  appearanceId,
  type Meeting,
  namesOverlap,
  type Reading,
} from "../../rules/knowledge/appearances.ts";
import { type Reason, visibleReason } from "../../rules/knowledge/visibility.ts";
import { isActor, isJournal, keyOf, type Person } from "../../store/flags/documents.ts";
import { holdsAttitudes, loadDocument, unlessUnreadable } from "../../store/load.ts";
import { Log } from "../../store/log/log.ts";
import { type HistoryLine, latestReasons } from "../history/history.ts";
import { party } from "../people/lists.ts";
import { membershipsOf } from "../people/memberships.ts";
import { storyAt } from "../people/people.ts";
import { isGone } from "../people/roles.ts";
import { isDisguise } from "../visibility/appearance.ts";
import { knowledgeSources, meetingsOf, peopleRemembered, subjectsWithReadings } from "../visibility/memory.ts";
import { type NameAndPortrait, viewerFor, visibilityOf, withFallbackName } from "../visibility/visibility.ts";
import { type Belief, beliefOf } from "./beliefs.ts";

/**
 * One person under one appearance, as a character knows them. Someone met in two disguises is two acquaintances, until
 * the GM says that they are one.
 */
export interface Acquaintance extends NameAndPortrait, Pick<Meeting, "time" | "place"> {
  key: string;
  /** How they looked when they were met, before the GM's overrides. */
  appearances: [Appearance, ...Appearance[]];
  /** This appearance was met first, so it is shown whatever belongs to no appearance in particular. */
  isFirst: boolean;
  /** The character's Chemistry, if they have any, was rolled toward this appearance. */
  felt: boolean;
  gone: boolean;
}

export const acquaintanceId = ({ key, appearances }: Acquaintance): string => `${key} ${appearanceId(appearances[0])}`;

/**
 * Tells whether an appearance's id is this acquaintance's. That includes the id of their portrait alone, so that what
 * was noted of a face before it had a name stays with them.
 */
export const hasAppearance = ({ appearances }: Acquaintance, id: string): boolean =>
  appearances.some(
    ({ name, img }) => id === appearanceId({ name, img }) || (!!img && id === appearanceId({ name: null, img })),
  );

/** Lists the keys of everyone whom a character may know. `acquaintancesAt` says whether they really do. */
export const possibleAcquaintanceKeys = (character: Person): string[] => [
  ...new Set(knowledgeSources([character]).flatMap(peopleRemembered)),
];

const laterMeeting = (a: Meeting, b: Meeting): Meeting => ((b.time ?? -Infinity) > (a.time ?? -Infinity) ? b : a);

/** Lists the acquaintances that the NPC with this key is to a character: one for each appearance that they know. */
export function acquaintancesAt(character: Person, key: string): Acquaintance[] {
  const meetings = knowledgeSources([character]).flatMap((source) => meetingsOf(source, key));
  const person = meetings.length > 0 ? storyAt(key) : null;
  if (person && !holdsAttitudes(person)) return [];
  const viewer = viewerFor(character);
  const sightings = meetings.map((meeting) => ({
    meeting,
    knownAs: visibilityOf(person && isActor(person) ? person : key, { viewer, as: meeting }).appearance(),
  }));
  const groups = groupBy(sightings, ({ knownAs }) => appearanceId(knownAs));
  return [...groups.values()].map(([first, ...others], index) => {
    const appearances: [Meeting, ...Meeting[]] = [first.meeting, ...others.map(({ meeting }) => meeting)];
    const { time, place } = appearances.reduce(laterMeeting);
    return {
      key,
      ...withFallbackName(first.knownAs),
      time,
      place,
      appearances,
      isFirst: index === 0,
      felt: appearances.some(({ felt }) => felt),
      gone: !!person && isGone(person),
    };
  });
}

export interface BeliefToward extends Belief {
  subject: string;
}

/** Lists what a character believes that an acquaintance feels: toward each of the party, and then toward others. */
export function beliefsAbout(character: Person, acquaintance: Acquaintance): BeliefToward[] {
  const sources = knowledgeSources([character]);
  const subjects = new Set([
    ...party().map(keyOf),
    ...sources.flatMap((source) => subjectsWithReadings(source, acquaintance.key)),
  ]);
  const isOfThisAppearance = ({ as }: Reading): boolean => hasAppearance(acquaintance, appearanceId(as));
  return [...subjects].flatMap((subject) => {
    const belief = beliefOf(sources, acquaintance.key, subject, isOfThisAppearance);
    return belief ? { subject, ...belief } : [];
  });
}

/** Picks the beliefs about those members of the party whom the NPC seems to like best. */
export function bestReceived(beliefs: readonly BeliefToward[]): BeliefToward[] {
  const members = beliefs.filter(({ subject }) => party().some((member) => keyOf(member) === subject));
  const best = Math.max(...members.map(({ degree }) => rank(stepOf(degree))));
  return members.filter(({ degree }) => rank(stepOf(degree)) === best);
}

/**
 * Lists the newest reasons that the GM has shared about an acquaintance, for changes that are still in force. They say
 * nothing of degrees.
 */
export function sharedReasons(
  character: Person,
  acquaintance: Acquaintance,
  limit: number,
): Pick<HistoryLine, "reason" | "time">[] {
  const person = storyAt(acquaintance.key);
  if (!person) return [];
  const allowed = visibilityOf(acquaintance.key, { viewer: viewerFor(character) });
  const isSharedUnder = (as: string | undefined): boolean =>
    as === undefined
      ? acquaintance.isFirst
      : hasAppearance(acquaintance, as) || acquaintance.appearances.some(({ name }) => name && namesOverlap(name, as));
  const isSecretFactionLog = ({ doc }: Log): boolean =>
    isJournal(doc) && membershipsOf(person).every(({ id, secret }) => secret || id !== doc.id);
  const concernsThisAppearance = (log: Log, reason: Reason | null): boolean =>
    reason?.via || isJournal(log.doc) ? !isDisguise(acquaintance, person) : isSharedUnder(reason?.as);
  const isShared = (log: Log, id: string): boolean =>
    !isSecretFactionLog(log) &&
    visibleReason(log.reasonRecord(id), allowed) !== "" &&
    concernsThisAppearance(log, log.reasonRecord(id));
  const subjects = party().map(keyOf);
  const lines = unlessUnreadable(() =>
    latestReasons(person, loadDocument(person, subjects), subjects, limit, isShared),
  );
  return (lines ?? []).map(({ reason, time }) => ({ reason, time }));
}
