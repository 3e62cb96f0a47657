// Works out which degree players believe an NPC to have: the one that they are shown, or one that their characters have
// been given as a reading.
import { groupBy } from "../../host/lists.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { type Standing, standing } from "../../rules/engine/standing.ts";
import { type Appearance, isSameAppearance } from "../../rules/knowledge/appearances.ts";
import type { Meeting, Reading } from "../../rules/knowledge/meetings.ts";
import { visibleStanding } from "../../rules/knowledge/visibility.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { keyBehind, subjectMeant } from "../people/aliases.ts";
import { party } from "../people/lists.ts";
import { personAt } from "../people/people.ts";
import { knowledgeSources, meetingsOf, readingsOf } from "../visibility/memory.ts";
import { areOneTo, perceivedIdOf } from "../visibility/recognition.ts";
import { currentViewer, type Viewer, viewerFor } from "../visibility/viewer.ts";
import { visibilityOf } from "../visibility/visibility.ts";

/**
 * Gives an NPC's standing as a viewer may see it, under one appearance if that is given. Readings play no part. Toward
 * an alias that the NPC knows, it is their standing toward the character.
 */
export function seenStanding(
  npc: Person,
  subject: string,
  viewer: Viewer = currentViewer(),
  as?: Appearance,
): Standing | null {
  const meant = subjectMeant(npc, subject);
  const state = loadState(npc, meant);
  return state.npc
    ? visibleStanding(standing(state, meant, rulesContext()), visibilityOf(npc, { subject, viewer, as }))
    : null;
}

export interface Belief {
  degree: Degree;
  /**
   * The world time of the reading. It is null for a degree that is shown as it stands, since players are not to know
   * when that last changed.
   */
  since: number | null;
  /** How the subject appeared at the time of the reading. */
  toward?: Appearance;
}

/** Gives the degree toward a character or an alias that its players are shown of an NPC under one appearance, if any. */
export function degreeShownTo(subject: string, npc: string, as: Appearance): Degree | undefined {
  const person = personAt(npc);
  const character = personAt(keyBehind(subject));
  return (person && character && unlessUnreadable(() => seenStanding(person, subject, viewerFor(character), as)))
    ?.degree;
}

/** Tells whether a degree that is shown is newer knowledge than a reading: it has changed since, or they have met again. */
function isOutdated(reading: Reading, shown: Degree, subject: string, npc: string): boolean {
  const character = personAt(keyBehind(subject));
  const isLater = (meeting: Meeting): boolean =>
    (meeting.time ?? -Infinity) > reading.time && isSameAppearance(meeting, reading.as);
  return (
    (reading.shown !== undefined && reading.shown !== shown) ||
    (character !== null && meetingsOf(character, npc).some(isLater))
  );
}

/**
 * Lists what some characters believe about one relation of the person whom they know `as` this. That is their latest
 * reading toward each appearance of the subject, unless the subject is one of them and has been shown a degree since.
 */
export function beliefsOf(sources: readonly Person[], npc: string, subject: string, as: Appearance): Belief[] {
  const viewer = viewerFor(...sources);
  const readings = sources
    .flatMap((character) => readingsOf(character, npc, subject).toReversed())
    .filter((reading) => areOneTo(viewer, npc, reading.as, as))
    .sort((a, b) => b.time - a.time);
  const isCharacter = party().some((member) => keyOf(member) === keyBehind(subject));
  const byAppearance = groupBy(readings, ({ toward }) => isCharacter || perceivedIdOf(viewer, subject, toward));
  const shown = sources.some((character) => keyOf(character) === keyBehind(subject))
    ? degreeShownTo(subject, npc, as)
    : undefined;
  if (shown && (!readings[0] || isOutdated(readings[0], shown, subject, npc))) return [{ degree: shown, since: null }];
  return [...byAppearance.values()].map(([{ degree, time, toward }]) => ({ degree, since: time, toward }));
}

/** Gives this user's belief for an NPC's sheet. The sheet has the true name, so all that is known of a disguise is left out. */
export const beliefOnSheet = (npc: Person, subject: string): Belief | undefined =>
  beliefsOf(knowledgeSources(currentViewer().characters()), keyOf(npc), subject, { name: npc.name, img: npc.img })[0];
