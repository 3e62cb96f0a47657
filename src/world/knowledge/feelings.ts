// A character's Chemistry toward each appearance of an NPC. The rules allow one roll for each pair, but refusing a second
// would tell the player that two people whom they know are one. So each further appearance has a score of its own.
import { type Appearance, idsOf, strangersIdOf } from "../../rules/knowledge/appearances.ts";
import type { Meeting } from "../../rules/knowledge/meetings.ts";
import type { RecordContent, RecordPath } from "../../rules/log/records.ts";
import type { Person } from "../../store/flags/documents.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { hasChemistry } from "../../store/records/raw-flags.ts";
import { meetingsOf, otherFeelingsOf } from "../visibility/memory.ts";
import { areOneTo } from "../visibility/recognition.ts";
import { OTHER_FEELINGS } from "../visibility/record-kinds.ts";
import { viewerFor } from "../visibility/viewer.ts";
/** Gives the meeting that the score in a character's relation belongs to. */
function feltMeeting(character: Person, key: string): Meeting | undefined {
  const meetings = meetingsOf(character, key);
  return meetings.find(({ felt }) => felt) ?? meetings[0];
}

/** Gives a character's score toward whom they know in this appearance, or null if they have rolled none. */
export function scoreToward(character: Person, key: string, as: Appearance): number | null {
  const isThem = (meeting: Meeting | undefined): boolean =>
    !!meeting && areOneTo(viewerFor(character), key, meeting, as);
  const first = isThem(feltMeeting(character, key))
    ? unlessUnreadable(() => loadState(character, key).relations[key]?.chemistry)
    : null;
  const ids = meetingsOf(character, key).filter(isThem).flatMap(idsOf);
  return first ?? otherFeelingsOf(character, key).find((feeling) => ids.includes(feeling.as))?.score ?? null;
}

/** Tells whether a character has Chemistry toward an NPC, but toward another appearance than this. */
export function isFurtherAppearance(character: Person, key: string, as: Appearance): boolean {
  return (
    hasChemistry(character, key) &&
    feltMeeting(character, key) !== undefined &&
    scoreToward(character, key, as) === null
  );
}

/** Makes the record that gives a character a score toward a further appearance. */
export const furtherFeeling = (
  character: Person,
  key: string,
  as: Appearance,
  score: number,
): Record<RecordPath, RecordContent> =>
  OTHER_FEELINGS.put([...otherFeelingsOf(character, key), { as: strangersIdOf(as), score }], key);
