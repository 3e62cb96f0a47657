// Reads what characters remember of people: meetings, readings and the GM's overrides of appearances. These are stored
// on the character, so they outlast the NPC's token, and no copy of an NPC inherits them.
import { setting } from "../../host/settings.ts";
import type { AppearanceOverride, Meeting, Reading } from "../../rules/knowledge/appearances.ts";
import type { RecordPath } from "../../rules/log/records.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { hasChemistry } from "../../store/records/raw-flags.ts";
import { MERGES } from "../../store/schemas/own-kinds.ts";
import { impliedMeetingWith, keysOfImpliedMeetings } from "../../store/upgrade/implied.ts";
import { keysOfKind, recordValue } from "../../store/values.ts";
import { party } from "../people/lists.ts";
import { personAt } from "../people/people.ts";
import { APPEARANCE_OVERRIDES, MEETINGS, READINGS } from "./record-kinds.ts";

/**
 * Lists a character's meetings with a person: one for each appearance, starting with the one that was met first. A
 * meeting by Chemistry counts only while either of them still has the score.
 */
export function meetingsOf(character: Person, key: string): Meeting[] {
  const meetings = recordValue(character, MEETINGS, key) ?? [impliedMeetingWith(character, key) ?? []].flat();
  if (meetings.every(({ how }) => how !== "chemistry")) return meetings;
  const person = personAt(key);
  const chemistryStands = !person || hasChemistry(person, keyOf(character)) || hasChemistry(character, key);
  return meetings.filter(({ how }) => chemistryStands || how !== "chemistry");
}

/** Lists the keys of everyone whom a character may have met. */
export const peopleRemembered = (character: Person): string[] => [
  ...new Set([...keysOfKind(character, MEETINGS), ...keysOfImpliedMeetings(character)]),
];

/**
 * Scores how far a character's copy of a record can be trusted: the later it was changed, the higher. A copy that came
 * with a duplicated or imported actor may be stale, and scores lowest.
 */
function trustIn(character: Person, path: RecordPath): number {
  const log = new Log(character);
  const last = log.latestIdOn(path);
  return last === null ? 0 : (log.ownEntry(last)?.timestamp ?? -1);
}

/**
 * Lists the GM's overrides of a person's appearances. They are written to the whole party at once, so a character who
 * has joined since goes by the others' copy.
 */
export function appearanceOverridesOf(key: string, visited: readonly string[] = []): AppearanceOverride[] {
  const path = APPEARANCE_OVERRIDES.path(key);
  const copies = party()
    .filter((character) => keysOfKind(character, APPEARANCE_OVERRIDES, key).length > 0)
    .map((character) => ({ character, trust: trustIn(character, path) }));
  const [mostTrusted] = copies.sort((a, b) => b.trust - a.trust);
  const overrides = mostTrusted && recordValue(mostTrusted.character, APPEARANCE_OVERRIDES, key);
  if (overrides) return overrides;
  // An old card may name someone by the key that they had before Same person.
  const mergedKey = party()
    .map((character) => recordValue(character, MERGES, key))
    .find(Boolean);
  return mergedKey && !visited.includes(mergedKey) ? appearanceOverridesOf(mergedKey, [...visited, key]) : [];
}

/** Lists a character's readings of one relation: one for each appearance of the NPC, with the latest at the end. */
export const readingsOf = (character: Person, npc: string, subject: string): Reading[] =>
  recordValue(character, READINGS, npc, subject) ?? [];

/** Lists the subjects of those relations of an NPC for which a character has a reading. */
export const subjectsWithReadings = (character: Person, npc: string): string[] =>
  keysOfKind(character, READINGS, npc).filter((subject) => readingsOf(character, npc, subject).length > 0);

/** Lists whose knowledge some characters go by: their own and, if the party pools its knowledge, the whole party's. */
export const knowledgeSources = (characters: readonly Person[]): Person[] => [
  ...new Set([...characters, ...(setting("poolKnowledge") && characters.length > 0 ? party() : [])]),
];
