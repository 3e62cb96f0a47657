// Records that characters have met NPCs. A meeting through a roll is bookkeeping, and an introduction by the GM is a
// change that can be undone.
import { dequal } from "dequal";
import { runAndReport } from "../../host/notify.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import {
  type Appearance,
  idsOf,
  isSameAppearance,
  nameBehind,
  type Sighting,
  toSighting,
  withNameTold,
  withNameUntold,
} from "../../rules/knowledge/appearances.ts";
import { isMetAs, type Meeting, withMeeting } from "../../rules/knowledge/meetings.ts";
import type { RecordPath, RecordValues } from "../../rules/log/records.ts";
import { type BulkResult, commitAll } from "../../store/commit/bulk.ts";
import { commit } from "../../store/commit/commit.ts";
import type { Progress } from "../../store/commit/turns.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { unlessUnreadable } from "../../store/load.ts";
import { impliedMeetingWith, keysOfImpliedMeetings } from "../../store/upgrade/implied.ts";
import { keysOfKind } from "../../store/values.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import { type Alias, aliasesOf, wornAlias } from "../people/aliases.ts";
import { party } from "../people/lists.ts";
import { findPerson, personAt } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { appearancesInView, isHidden, sceneViewedBy, usualAppearance } from "../visibility/appearance.ts";
import { meetingsOf } from "../visibility/memory.ts";
import { areOneTo, goesBy, withNameIfLearnt } from "../visibility/recognition.ts";
import { MEETINGS } from "../visibility/record-kinds.ts";
import { currentViewer, viewerFor } from "../visibility/viewer.ts";
import { appearanceSeen } from "../visibility/visibility.ts";
import { seenStanding } from "./beliefs.ts";

/** How some people appeared, by their keys. */
export type Sightings = Record<string, Sighting>;

/**
 * Gives how someone appears to a character at present, or in the appearance that their player has `chosen`. It has a
 * name only if the whole table may read that, and a place only if their token is there. Returns null if their token is
 * hidden, so that they must not be mentioned.
 */
export function sightingBy(character: Person | null, person: Person, chosen?: Appearance): Sighting | null {
  const key = keyOf(person);
  const scene = sceneViewedBy(character);
  // A GM's card is for the whole table, so it goes by what the party has seen. A player's goes by what they have.
  const viewer = game.user.isGM ? viewerFor(...(character ? [character] : []), ...party()) : currentViewer();
  const seen = chosen ?? appearanceSeen(key, person, viewer, scene);
  if (!chosen && isHidden(person, scene) && (game.user.isGM || nameBehind(seen) === null)) return null;

  const here = appearancesInView(person, scene).find((shown) => isSameAppearance(seen, shown));
  const stranger = withNameUntold(seen);
  const knowsName = (member: Person): boolean => withNameIfLearnt(viewerFor(member), key, stranger).name !== null;
  const isPublic = person.hasPlayerOwner || here?.name || (party().length > 0 && party().every(knowsName));
  // Players see a scene's navigation name, and its real name may give too much away.
  return toSighting(isPublic ? withNameTold(seen) : stranger, here ? scene?.navName || scene?.name : undefined);
}

/** Checks the names that a player's client has stamped. One that the person does not go by is told to nobody else. */
export function checkedSightings(sightings: Sightings): Sightings {
  const checked = Object.entries(sightings).map(([key, seen]): [string, Sighting] => {
    const person = personAt(key);
    const isTrue = !person || seen.name === null || goesBy(person, seen.name);
    return [key, isTrue ? seen : toSighting(withNameUntold(seen), seen.place)];
  });
  return Object.fromEntries(checked);
}

export function sightingsBy(
  character: Person | null,
  keys: readonly (string | null)[],
  chosen?: Appearance,
): Sightings {
  const sightings: Sightings = {};
  for (const key of keys) {
    if (!key) continue;
    const person = personAt(key);
    const sighting = person && sightingBy(character, person, chosen);
    if (sighting) sightings[key] = sighting;
  }
  return sightings;
}

/** Notes on the first meeting which degrees were shown there, once the character turns to another appearance. */
function withLastShown(character: Person, npc: Person, meetings: Meeting[], seen: Appearance): Meeting[] {
  const [first, ...others] = meetings;
  if (!first || others.length === 0) return meetings;
  const { lastShown, lastShownToAliases, ...rest } = first;
  const viewer = viewerFor(character);
  if (areOneTo(viewer, keyOf(npc), first, seen)) return [rest, ...others];
  const shownTo = (subject: string): Degree | undefined =>
    unlessUnreadable(() => seenStanding(npc, subject, viewer))?.degree;
  const shown = lastShown ? undefined : shownTo(keyOf(character));
  if (!shown) return meetings;
  const toAliases = aliasesOf(character).map(({ key }) => [key, shownTo(key) ?? shown] as const);
  const aliasFields = toAliases.length > 0 && { lastShownToAliases: Object.fromEntries(toAliases) };
  return [{ ...rest, lastShown: shown, ...aliasFields }, ...others];
}

/** How a meeting came about. With `felt`, it was the character's own Chemistry that was rolled. */
export interface Occasion extends Pick<Meeting, "how" | "felt"> {
  /** The world time, if it is not now. */
  time?: number;
  /** The alias that the character went by, or null for none, if it may not be the one that they have on now. */
  alias?: Alias | null;
}

/** Makes the records that change when a character meets some people. Only characters meet, and only NPCs are met. */
export function meetingRecords(character: Person, sightings: Sightings, occasion: Occasion): RecordValues {
  if (isNpc(character)) return {};
  const { alias = wornAlias(character), ...circumstances } = occasion;
  const under = alias && ({ aliases: [alias.key], onlyAsAlias: true } satisfies Partial<Meeting>);
  const records: RecordValues = {};
  for (const [key, sighting] of Object.entries(sightings)) {
    const person = personAt(key);
    if (!person || !isNpc(person)) continue;
    const before = meetingsOf(character, key);
    const seen = toSighting(withNameIfLearnt(viewerFor(character), key, sighting), sighting.place);
    // A relation has one score, so a new one belongs to no other appearance.
    const earlier = occasion.felt ? before.map(({ felt, ...meeting }) => meeting) : before;
    const meetings = withMeeting(earlier, { ...seen, time: game.time.worldTime, ...circumstances, ...under });
    const after = withLastShown(character, person, meetings, seen);
    if (!dequal(before, after)) records[MEETINGS.path(key)] = after;
  }
  return records;
}

/** Stores the meetings of a roll, on a GM's client. A failure is reported and not thrown, so the roll still stands. */
export async function recordMeetings(character: Person, sightings: Sightings, occasion: Occasion): Promise<void> {
  const bookkeeping = (): RecordValues => meetingRecords(character, sightings, occasion);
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

/**
 * Makes the records that introduce a character to some appearances, unless they know as much of them already and have
 * met them under the same name of their own.
 */
export function introductionRecords(
  character: Person,
  sightings: Sightings,
  alias = wornAlias(character),
): Record<RecordPath, { value: unknown }> {
  function isNew([key, seen]: [string, Sighting]): boolean {
    const [met, another] = meetingsOf(character, key).filter((meeting) => isSameAppearance(meeting, seen));
    if (!met || !isMetAs(met, alias?.key ?? null)) return true;
    return another !== undefined || idsOf(seen).some((id) => !idsOf(met).includes(id));
  }
  const unknown = Object.fromEntries(Object.entries(sightings).filter(isNew));
  const records = meetingRecords(character, unknown, { how: "introduced", alias });
  return Object.fromEntries(Object.entries(records).map(([path, value]) => [path, { value }]));
}

/** Makes the records by which a character meets some NPCs as part of a change, so that its Undo takes that back. */
export function meetingsToUndo(
  character: Person,
  npcs: readonly Person[],
  time: number,
  chosen?: Appearance,
): Record<RecordPath, { value: unknown }> {
  const records = meetingRecords(character, sightingsBy(character, npcs.map(keyOf), chosen), {
    how: "introduced",
    time,
  });
  return Object.fromEntries(Object.entries(records).map(([path, value]) => [path, { value }]));
}

/** Gives how an NPC appears when introduced, which tells the name on their token. */
export function sightingForIntroduction(character: Person, npc: Person): Sighting {
  const seen: Sighting = sightingBy(character, npc) ?? usualAppearance(npc);
  return toSighting(withNameTold(seen), seen.place);
}

/** Tells whether an introduction would give a character anything: a meeting, or a name. */
export const wouldIntroduce = (character: Person, npc: Person): boolean =>
  Object.keys(introductionRecords(character, { [keyOf(npc)]: sightingForIntroduction(character, npc) })).length > 0;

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

/** Has the party remember a stranger's name once their nameplate shows it. It runs on the active GM's client. */
export function rememberNameShown(token: TokenDocument.Implementation, changed: object): void {
  const npc = "displayName" in changed && game.user.isActiveGM ? findPerson(token) : null;
  if (!npc) return;
  const key = keyOf(npc);
  for (const character of party()) {
    const shown = appearancesInView(npc, sceneViewedBy(character)).filter(({ name }) => name !== null);
    function bookkeeping(): RecordValues {
      const before = meetingsOf(character, key);
      const after = before.map((met) => {
        const named = met.name === null && shown.find((each) => isSameAppearance(met, each));
        return (named && withMeeting([met], { ...met, ...named })[0]) || met;
      });
      return dequal(before, after) ? {} : { [MEETINGS.path(key)]: after };
    }
    if (Object.keys(bookkeeping()).length > 0) void runAndReport(() => commit(character, [], { bookkeeping }));
  }
}
