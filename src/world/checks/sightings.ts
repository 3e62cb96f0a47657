// What a check's card says of how its people appeared: which of that others may be shown, and the meetings that it makes.
import { dequal } from "dequal";
import type { Degree } from "../../rules/basics/degrees.ts";
import { orThrow } from "../../rules/basics/refusal.ts";
import { thirdParty } from "../../rules/engine/check.ts";
import { dayOf } from "../../rules/engine/standing.ts";
import { type Sighting, UNKNOWN_APPEARANCE } from "../../rules/knowledge/appearances.ts";
import { type Meeting, timeOfLastCheck } from "../../rules/knowledge/meetings.ts";
import { visibleDegree } from "../../rules/knowledge/visibility.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import {
  type CheckRequest,
  isEditedByPlayer,
  type Message,
  npcsWithResults,
  requestOn,
  writeCard,
} from "../chat/card-data.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { checkedSightings, recordMeetings, sightingBy, type Sightings } from "../knowledge/meet.ts";
import { personAt } from "../people/people.ts";
import { meetingsOf } from "../visibility/memory.ts";
import { areOneTo } from "../visibility/recognition.ts";
import { viewerFor } from "../visibility/viewer.ts";
import { visibilityOf } from "../visibility/visibility.ts";
import { aliasOnCard } from "./roller-alias.ts";

/** Gives the sightings on a card. A player's count as they are only once a GM's client has checked them. */
export function sightingsOn(message: Message, { as }: CheckRequest): Sightings {
  const isChecked = message.author?.isGM || (npcsWithResults(message).length > 0 && !isEditedByPlayer(message));
  return isChecked ? as : checkedSightings(as);
}

/** Rewrites some of the sightings on a card. Null takes one off, so that players are shown nothing of that person. */
export async function writeSightings(message: Message, changed: Record<string, Sighting | null>): Promise<void> {
  const stored = orThrow(requestOn(message));
  if (!stored) return;
  const all = Object.entries({ ...stored.as, ...changed });
  const as = Object.fromEntries(all.flatMap(([key, seen]) => (seen ? [[key, seen] as const] : [])));
  if (!dequal(as, stored.as)) await writeCard(message, { check: { ...stored, as } });
}

/** Records that the roller has met those of a card's NPCs whom `isMet` accepts. */
export async function recordMeetingsIn(request: CheckRequest, isMet: (key: string) => boolean): Promise<void> {
  const { roller, as, npcs } = request;
  const character = personAt(roller ?? "");
  const met = Object.entries(as).filter(([key]) => npcs.includes(key) && isMet(key));
  if (character)
    await recordMeetings(character, Object.fromEntries(met), { how: "check", alias: aliasOnCard(request) });
}

/** Splits the roller's meetings with an NPC into those with the appearance on the card, and those with any other. */
function meetingsByAppearance({ roller, as }: CheckRequest, key: string): { same: Meeting[]; other: Meeting[] } {
  const character = personAt(roller ?? "");
  const seen = as[key];
  if (!character || !seen) return { same: [], other: [] };
  const meetings = meetingsOf(character, key);
  const same = meetings.filter((meeting) => areOneTo(viewerFor(character), key, meeting, seen));
  return { same, other: meetings.filter((meeting) => !same.includes(meeting)) };
}

/** Tells whether the roller knows an NPC under another appearance too, and takes the two for different people. */
export const knowsAnotherAppearance = (request: CheckRequest, key: string): boolean =>
  meetingsByAppearance(request, key).other.length > 0;

/** Tells whether a roll is the day's first as its player sees it, though it may be a retry under another appearance. */
export function seemsFirstTry(request: CheckRequest, key: string): boolean {
  const { same, other } = meetingsByAppearance(request, key);
  const context = rulesContext();
  const isToday = (time: number | null): boolean =>
    time !== null && dayOf({ ...context, now: time }) === dayOf(context);
  return other.length > 0 && !same.map(timeOfLastCheck).some(isToday);
}

/** Gives the degree that a check's card shows to the players of its subject, if any. */
export function degreeForCard(request: CheckRequest, npc: Person, subject: Person, degree: Degree): Degree | null {
  const as = request.as[keyOf(npc)] ?? sightingBy(subject, npc) ?? UNKNOWN_APPEARANCE;
  const toward = thirdParty(request) ?? aliasOnCard(request)?.key ?? keyOf(subject);
  return visibleDegree(degree, visibilityOf(npc, { viewer: viewerFor(subject), subject: toward, as }));
}
