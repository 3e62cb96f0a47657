// Records that characters have met NPCs. A meeting through a roll is bookkeeping, and an introduction by the GM is a
// change that can be undone.
import { dequal } from "dequal";
import { runAndReport } from "../../host/notify.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import {
  appearanceId,
  copyAppearance,
  type Meeting,
  type Sighting,
  toSighting,
  withMeeting,
} from "../../rules/knowledge/appearances.ts";
import type { Scope } from "../../rules/log/entry.ts";
import type { RecordPath, RecordValues } from "../../rules/log/records.ts";
import { type BulkResult, commitAll } from "../../store/commit/bulk.ts";
import { commit } from "../../store/commit/commit.ts";
import type { Progress } from "../../store/commit/turns.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { ownFlags } from "../../store/flags/flags.ts";
import { unlessUnreadable } from "../../store/load.ts";
import { Log } from "../../store/log/log.ts";
import { pathsUnder } from "../../store/records/read.ts";
import { kindAt, peopleIn } from "../../store/schemas/kinds.ts";
import { type UndoTarget, undoTargetFor } from "../../store/undo/targets.ts";
import { impliedMeetingWith, keysOfImpliedMeetings } from "../../store/upgrade/implied.ts";
import { keysOfKind } from "../../store/values.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import { party } from "../people/lists.ts";
import { personAt } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { isHidden, sceneViewedBy, tokenInView, usualAppearance } from "../visibility/appearance.ts";
import { meetingsOf } from "../visibility/memory.ts";
import { KNOWLEDGE_KINDS, MEETINGS } from "../visibility/record-kinds.ts";
import { appearanceSeen, currentViewer, viewerFor } from "../visibility/visibility.ts";

/** How some people appeared, by their keys. */
export type Sightings = Record<string, Sighting>;

/**
 * Gives how someone appears to a character at present. Returns null if their token is hidden, so that they must not be
 * mentioned.
 */
export function sightingBy(character: Person | null, person: Person): Sighting | null {
  const scene = sceneViewedBy(character);
  // A GM's card is for the whole table, so it goes by what the party knows. A player's card names the person as that
  // player saw them.
  const viewer = game.user.isGM ? viewerFor(...(character ? [character] : []), ...party()) : currentViewer();
  const appearance = appearanceSeen(keyOf(person), person, viewer, scene);
  if (isHidden(person, scene) && (game.user.isGM || appearance.name === null)) return null;
  // Players see a scene's navigation name, and its real name may give too much away.
  return toSighting(appearance, scene?.navName || scene?.name);
}

export function sightingsBy(character: Person | null, keys: readonly (string | null)[]): Sightings {
  const sightings: Sightings = {};
  for (const key of keys) {
    if (!key) continue;
    const person = personAt(key);
    const sighting = person && sightingBy(character, person);
    if (sighting) sightings[key] = sighting;
  }
  return sightings;
}

/** Makes the records that change when a character meets some people. Only characters meet, and only NPCs are met. */
export function meetingRecords(
  character: Person,
  sightings: Sightings,
  how: Meeting["how"],
  time = game.time.worldTime,
): RecordValues {
  if (isNpc(character)) return {};
  const records: RecordValues = {};
  for (const [key, sighting] of Object.entries(sightings)) {
    const person = personAt(key);
    if (!person || !isNpc(person)) continue;
    const before = meetingsOf(character, key);
    const after = withMeeting(before, {
      ...sighting,
      time,
      how,
      ...(how === "chemistry" && { felt: true }),
    });
    if (!dequal(before, after)) records[MEETINGS.path(key)] = after;
  }
  return records;
}

/** Stores the meetings of a roll, on a GM's client. A failure is reported and not thrown, so the roll still stands. */
export async function recordMeetings(character: Person, sightings: Sightings, how: Meeting["how"]): Promise<void> {
  const bookkeeping = (): RecordValues => meetingRecords(character, sightings, how);
  if (Object.keys(bookkeeping()).length > 0) await runAndReport(() => commit(character, [], { bookkeeping }));
}

/** Stores the meetings that old records imply. They do not say how anyone looked, so that is noted before it changes. */
export async function storeImpliedMeetings(character: Person): Promise<void> {
  const bookkeeping = (): RecordValues => {
    const unstored = keysOfImpliedMeetings(character).filter(
      (key) => keysOfKind(character, MEETINGS, key).length === 0,
    );
    const meetings = unstored.map((key) => [MEETINGS.path(key), impliedMeetingWith(character, key)] as const);
    return Object.fromEntries(meetings.flatMap(([path, meeting]) => (meeting ? [[path, [meeting]]] : [])));
  };
  if (Object.keys(bookkeeping()).length > 0) await commit(character, [], { bookkeeping });
}

/** Makes the records that introduce a character to those people whom they have not yet met under that appearance. */
export function introductionRecords(character: Person, sightings: Sightings): Record<RecordPath, { value: unknown }> {
  const isNew = ([key, sighting]: [string, Sighting]): boolean =>
    meetingsOf(character, key).every((meeting) => appearanceId(meeting) !== appearanceId(sighting));
  const records = meetingRecords(character, Object.fromEntries(Object.entries(sightings).filter(isNew)), "introduced");
  return Object.fromEntries(Object.entries(records).map(([path, value]) => [path, { value }]));
}

/** Makes the records by which a character meets some NPCs as part of a change, so that its Undo takes that back. */
export function meetingsToUndo(
  character: Person,
  npcs: readonly Person[],
  time: number,
): Record<RecordPath, { value: unknown }> {
  const records = meetingRecords(character, sightingsBy(character, npcs.map(keyOf)), "introduced", time);
  return Object.fromEntries(Object.entries(records).map(([path, value]) => [path, { value }]));
}

/** Gives how an NPC appears when introduced. If they have no token in view, the meeting has no place. */
function sightingForIntroduction(character: Person, npc: Person): Sighting {
  const seen = sightingBy(character, npc) ?? usualAppearance(npc);
  return tokenInView(npc, sceneViewedBy(character)) ? seen : copyAppearance(seen);
}

/** Has some characters meet some NPCs, as one change. */
export async function introduce(
  npcs: readonly Person[],
  characters: readonly Person[] = party(),
  progress?: Progress,
): Promise<BulkResult> {
  npcs.forEach(requireNpc);
  if (characters.length === 0 || characters.some(isNpc)) throw new Refusal("noCharacter");
  const jobs = characters.map((doc) => {
    const sightings = Object.fromEntries(npcs.map((npc) => [keyOf(npc), sightingForIntroduction(doc, npc)]));
    return { doc, put: introductionRecords(doc, sightings) };
  });
  return commitAll(jobs, { cause: "introduced", progress });
}

/** Clears a character's meetings with an NPC, as if they had never met. */
export const unmeet = (npc: Person, character: Person): Promise<BulkResult> =>
  commitAll([{ doc: character, put: { [MEETINGS.path(keyOf(npc))]: { value: [] } } }], { cause: "unmet" });

/** Gives the target for the latest change to what any of the party knows of a person. It reaches nothing else. */
export function undoTargetForKnowledge(key: string): UndoTarget | null {
  const scope: Scope = (path) => kindAt(path)?.seenBy === "owner" && peopleIn(path)[0] === key;
  const found = party().flatMap((character) => {
    const log = new Log(character);
    const paths = KNOWLEDGE_KINDS.flatMap(
      (kind) => unlessUnreadable(() => pathsUnder(ownFlags(character), kind.path(key))) ?? [],
    );
    const entry = log.newestOwn(paths.flatMap((path) => log.latestIdOn(path) ?? []));
    return entry ? { character, entry } : [];
  });
  const [latest] = found.sort((a, b) => b.entry.timestamp - a.entry.timestamp);
  const target = latest && undoTargetFor(latest.character, latest.entry.id);
  return target
    ? { ...target, docs: target.docs.filter((doc) => party().some((member) => member === doc)), scope }
    : null;
}
