// Reads what players remember of people. Meetings and readings are stored on the character, and the GM's overrides of
// appearances on the world journal, so they outlast the NPC's token and no copy of an NPC inherits them.
import { setting } from "../../host/settings.ts";
import type { AppearanceOverride } from "../../rules/knowledge/appearances.ts";
import type { Meeting, Reading } from "../../rules/knowledge/meetings.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { hasChemistry } from "../../store/records/raw-flags.ts";
import { MERGES } from "../../store/schemas/own-kinds.ts";
import { gmsValue } from "../../store/upgrade/handover.ts";
import { impliedMeetingWith, keysOfImpliedMeetings } from "../../store/upgrade/implied.ts";
import { keysOfKind, recordValue } from "../../store/values.ts";
import { party } from "../people/lists.ts";
import { personAt } from "../people/people.ts";
import { APPEARANCE_OVERRIDES, MEETINGS, OTHER_FEELINGS, READINGS } from "./record-kinds.ts";

/**
 * Lists a character's meetings with a person: one for each appearance, starting with the one that was met first. A
 * meeting by Chemistry counts only while either of them still has the score. The other's may be toward an alias.
 */
export function meetingsOf(character: Person, key: string): Meeting[] {
  const meetings = recordValue(character, MEETINGS, key) ?? [impliedMeetingWith(character, key) ?? []].flat();
  if (meetings.every(({ how }) => how !== "chemistry")) return meetings;
  const person = personAt(key);
  if (!person || hasChemistry(person, keyOf(character)) || hasChemistry(character, key)) return meetings;
  return meetings.filter(
    ({ how, aliases = [] }) => how !== "chemistry" || aliases.some((alias) => hasChemistry(person, alias)),
  );
}

/** Lists the keys of everyone whom a character may have met. */
export const peopleRemembered = (character: Person): string[] => [
  ...new Set([...keysOfKind(character, MEETINGS), ...keysOfImpliedMeetings(character)]),
];

export const otherFeelingsOf = (character: Person, key: string): { as: string; score: number }[] =>
  recordValue(character, OTHER_FEELINGS, key) ?? [];

/** Lists the GM's overrides of a person's appearances. */
export function appearanceOverridesOf(key: string, visited: readonly string[] = []): AppearanceOverride[] {
  const overrides = gmsValue(APPEARANCE_OVERRIDES, key);
  if (overrides) return overrides;
  // An old card may name someone by the key that they had before Same person.
  const mergedKey = gmsValue(MERGES, key);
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
