// Lists the people whom one character has met, and what that character knows of each.
import { groupBy, sortedBy } from "../../host/lists.ts";
import { stepOf } from "../../host/rule-set.ts";
import { rank } from "../../rules/basics/degrees.ts";
import {
  type Appearance,
  appearanceId,
  idsOf,
  isStrangersId,
  nameBehind,
  strangersIdOf,
} from "../../rules/knowledge/appearances.ts";
import { latestMeeting, type Meeting } from "../../rules/knowledge/meetings.ts";
import { type Reason, visibleReason } from "../../rules/knowledge/visibility.ts";
import { type AffinityDocument, isActor, isJournal, keyOf, type Person } from "../../store/flags/documents.ts";
import { holdsAttitudes, loadDocument, subjectsHeld, unlessUnreadable } from "../../store/load.ts";
import { Log } from "../../store/log/log.ts";
import { factionJournal } from "../../store/records/journals.ts";
import { hash32 } from "../../store/schemas/hashes.ts";
import { isAliasKey } from "../../store/schemas/keys.ts";
import { type HistoryLine, latestReasons } from "../history/history.ts";
import { aliasesOf } from "../people/aliases.ts";
import { party } from "../people/lists.ts";
import { membershipsOf } from "../people/memberships.ts";
import { storyAt } from "../people/people.ts";
import { isKnownAsThemselves } from "../visibility/appearance.ts";
import { knowledgeSources, meetingsOf, peopleRemembered, subjectsWithReadings } from "../visibility/memory.ts";
import { perceivedIdOf } from "../visibility/recognition.ts";
import { viewerFor } from "../visibility/viewer.ts";
import { type NameAndPortrait, visibilityOf, withFallbackName } from "../visibility/visibility.ts";
import { type Belief, beliefsOf } from "./beliefs.ts";
import { isKnownToBeGone } from "./masks.ts";

/**
 * One person under one appearance, as a character knows them. Someone met in two disguises is two acquaintances, until
 * the GM says that they are one.
 */
export interface Acquaintance extends NameAndPortrait, Pick<Meeting, "time" | "place"> {
  key: string;
  /** How they looked when they were met, before the GM's overrides. */
  appearances: [Appearance, ...Appearance[]];
  /** The keys of the aliases under which they have been met. */
  metAs: string[];
  /** The character has no name for them. */
  isStranger: boolean;
  /** The character has a name for them that is no disguise, and so knows who they are. */
  isThemselves: boolean;
  /** The players have been told that they are dead or departed. */
  gone: boolean;
}

export const acquaintanceId = ({ key, appearances }: Acquaintance): string => `${key} ${appearanceId(appearances[0])}`;

/** Tells whether an id is of one of this acquaintance's appearances, or of the portrait alone, as old notes have it. */
export const hasAppearance = ({ appearances }: Acquaintance, id: string): boolean =>
  appearances.some(
    (met) => idsOf(met).includes(id) || (met.img !== null && id === strangersIdOf({ name: null, img: met.img })),
  );

/** Lists the keys of everyone whom a character may know. `acquaintancesAt` says whether they really do. */
export const possibleAcquaintanceKeys = (character: Person): string[] => [
  ...new Set(knowledgeSources([character]).flatMap(peopleRemembered)),
];

/** Lists the acquaintances that the NPC with this key is to a character: one for each appearance that they know. */
export function acquaintancesAt(character: Person, key: string): Acquaintance[] {
  const meetings = knowledgeSources([character]).flatMap((source) => meetingsOf(source, key));
  const person = meetings.length > 0 ? storyAt(key) : null;
  if (person && !holdsAttitudes(person)) return [];
  const viewer = viewerFor(character);
  const groups = groupBy(meetings, (meeting) => (meetings.length > 1 ? perceivedIdOf(viewer, key, meeting) : ""));
  return [...groups.values()].map((appearances) => {
    const who = person && isActor(person) ? person : key;
    const known = visibilityOf(who, { viewer, as: appearances[0] }).appearance();
    const { time, place } = latestMeeting(appearances) ?? appearances[0];
    return {
      key,
      ...withFallbackName(known),
      isStranger: known.name === null,
      time,
      place,
      appearances,
      metAs: appearances.flatMap(({ aliases = [] }) => aliases),
      isThemselves: !!person && isKnownAsThemselves(known, person),
      gone: !!person && isKnownToBeGone(person, appearances),
    };
  });
}

/** Sorts acquaintances by name. Strangers are shuffled, since two appearances of one person would stand side by side. */
export const sortAcquaintances = (acquaintances: readonly Acquaintance[]): Acquaintance[] =>
  sortedBy(
    ({ name }) => name,
    sortedBy((each) => (each.isStranger ? hash32(acquaintanceId(each)) : ""), acquaintances),
  );

export interface BeliefToward extends Belief {
  subject: string;
}

/**
 * Lists the aliases under which a character has met an acquaintance. It goes only by what the player has done, since
 * the attitudes that the NPC stores would tell them who knows an alias.
 */
const aliasesUsedWith = (character: Person, { metAs }: Acquaintance): string[] =>
  aliasesOf(character)
    .map(({ key }) => key)
    .filter((key) => metAs.includes(key));

/**
 * Lists what a character believes that an acquaintance feels: toward each of the party, toward the character's aliases,
 * and then toward others.
 */
export function beliefsAbout(character: Person, acquaintance: Acquaintance): BeliefToward[] {
  const sources = knowledgeSources([character]);
  const subjects = new Set([
    ...party().map(keyOf),
    ...aliasesUsedWith(character, acquaintance),
    ...sources.flatMap((source) => subjectsWithReadings(source, acquaintance.key)),
  ]);
  return [...subjects].flatMap((subject) =>
    beliefsOf(sources, acquaintance.key, subject, acquaintance.appearances[0]).map((belief) => ({
      subject,
      ...belief,
    })),
  );
}

/** Picks the beliefs about those members of the party whom the NPC seems to like best. */
export function bestReceived(beliefs: readonly BeliefToward[]): BeliefToward[] {
  const members = beliefs.filter(({ subject }) => party().some((member) => keyOf(member) === subject));
  const best = Math.max(...members.map(({ degree }) => rank(stepOf(degree))));
  return members.filter(({ degree }) => rank(stepOf(degree)) === best);
}

/** Tells whether a reason that the GM gave for an NPC by name belongs under this acquaintance. */
function isSharedUnder(acquaintance: Acquaintance, npc: AffinityDocument, reason: Reason | null): boolean {
  const { as, unmet } = reason ?? {};
  if (as !== undefined && hasAppearance(acquaintance, as)) return true;
  if (!acquaintance.isThemselves) return false;
  if (unmet !== undefined) return acquaintance.appearances.some((met) => nameBehind(met) === unmet);
  // One that was shared before anyone had met them, or under one of their own names, is about who they really are.
  return as === undefined || (!isStrangersId(as) && isKnownAsThemselves({ name: as }, npc));
}

/** Tells whether a change that reached an NPC through a faction may have come through one that is now their secret. */
function cameInSecret(npc: AffinityDocument, id: string): boolean {
  const memberships = membershipsOf(npc);
  const wasChanged = (factionId: string): boolean => {
    const faction = factionJournal(factionId);
    return faction !== null && new Log(faction).entry(id) !== null;
  };
  return memberships.some(({ secret }) => secret) && !memberships.some((each) => !each.secret && wasChanged(each.id));
}

/** How many shared reasons a player is shown for each person. */
export const REASONS_SHOWN = 5;

/**
 * Lists the newest reasons that the GM has shared about an acquaintance, for changes that are still in force. They say
 * nothing of degrees.
 */
export function sharedReasons(
  character: Person,
  acquaintance: Acquaintance,
  limit: number,
): Pick<HistoryLine, "id" | "reason" | "time">[] {
  const person = storyAt(acquaintance.key);
  if (!person) return [];
  const allowed = visibilityOf(acquaintance.key, { viewer: viewerFor(character) });
  const isSecretFactionLog = ({ doc }: Log): boolean =>
    isJournal(doc) && membershipsOf(person).every(({ id, secret }) => secret || id !== doc.id);
  function isShared(log: Log, id: string, subject: string | null): boolean {
    const reason = log.reasonRecord(id, subject);
    if (!person || isSecretFactionLog(log) || visibleReason(reason, allowed) === "") return false;
    if (isJournal(log.doc)) return acquaintance.isThemselves;
    return reason?.via
      ? acquaintance.isThemselves && !cameInSecret(person, id)
      : isSharedUnder(acquaintance, person, reason);
  }
  const aliases = new Set([...acquaintance.metAs, ...subjectsHeld(person).filter(isAliasKey)]);
  const subjects = [...party().map(keyOf), ...aliases];
  const lines = unlessUnreadable(() =>
    latestReasons(person, loadDocument(person, subjects), subjects, limit, isShared),
  );
  return (lines ?? []).map(({ id, reason, time }) => ({ id, reason, time }));
}
