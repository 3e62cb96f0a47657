// Gives and drops readings. A reading is the GM telling one character how an NPC feels, truly or not.
import { enqueue } from "../../host/queue.ts";
import { ruleSet } from "../../host/rule-set.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { standing } from "../../rules/engine/standing.ts";
import {
  copyAppearance,
  isSameAppearance,
  type Sighting,
  toSighting,
  UNKNOWN_APPEARANCE,
} from "../../rules/knowledge/appearances.ts";
import { latestMeeting, type Reading } from "../../rules/knowledge/meetings.ts";
import { ruleSetField } from "../../rules/sets/in-use.ts";
import { type Change, commit, commitUnwatched } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { Log } from "../../store/log/log.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import { gmIds, postNotice } from "../chat/post.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { type Alias, subjectMeant, wornAlias } from "../people/aliases.ts";
import { party } from "../people/lists.ts";
import { requirePersonAt, subjectKey } from "../people/people.ts";
import { isNpc } from "../people/roles.ts";
import { knowledgeSources, meetingsOf, readingsOf } from "../visibility/memory.ts";
import { nameOf } from "../visibility/names.ts";
import { READINGS } from "../visibility/record-kinds.ts";
import { degreeShownTo } from "./beliefs.ts";
import { introductionRecords, sightingBy } from "./meet.ts";

export interface ReadingOptions {
  /** Whom the relation is toward. Without this it is the character, under the alias that they have on. */
  subject?: Person | Alias | undefined;
  /** The degree to tell. It is the true one if left out. */
  degree?: Degree | undefined;
  /** How the NPC appeared when the character rolled. */
  as?: Sighting | undefined;
}

/** Lists the ids of the users who are whispered a character's reading: the GMs, and the players who share in it. */
function audienceOf(character: Person): string[] {
  const sources = party().includes(character) ? knowledgeSources([character]) : [character];
  const players = game.users.filter((user) => sources.some((source) => source.testUserPermission(user, "OWNER")));
  return [...new Set([...gmIds(), ...players.map(({ id }) => id)])];
}

/**
 * Gives how a person appears in a reading. Someone whose token is hidden appears as they were met, or as a stranger.
 */
function appearanceFor(character: Person, person: Person): Sighting {
  const seen: Sighting =
    sightingBy(character, person) ?? latestMeeting(meetingsOf(character, keyOf(person))) ?? UNKNOWN_APPEARANCE;
  return toSighting(seen, seen.place);
}

/**
 * Stores a reading and whispers it, in just the same way whether it is true or false. It also introduces the character
 * to the NPC.
 */
export async function giveReading(character: Person, npc: Person, options: ReadingOptions = {}): Promise<Change> {
  requireGm();
  requireNpc(npc);
  if (isNpc(character)) throw new Refusal("noCharacter");
  const reader = subjectKey(character);
  const key = keyOf(npc);
  const chosen = options.subject ?? wornAlias(character) ?? character;
  const alias = "of" in chosen ? chosen : null;
  const person = "of" in chosen ? requirePersonAt(chosen.of) : chosen;
  // It is stored under the alias even if the NPC knows who that is, since the player must not learn that they do.
  const subject = alias?.key ?? subjectKey(person);
  if (subject === key) throw new Refusal("sameActor", { name: nameOf(npc) });

  return enqueue(reader, async () => {
    const meant = subjectMeant(npc, subject);
    const degree = options.degree ?? standing(loadState(npc, meant), meant, rulesContext()).degree;
    const seen = options.as ?? appearanceFor(character, npc);
    const toward = appearanceFor(character, person);

    const reading: Reading = {
      degree,
      time: game.time.worldTime,
      as: copyAppearance(seen),
      toward: copyAppearance(alias ?? toward),
      shown: degreeShownTo(subject, key, seen) ?? null,
    };
    const others = readingsOf(character, key, subject).filter(
      (old) => !isSameAppearance(old.as, seen) || (isNpc(person) && !isSameAppearance(old.toward, toward)),
    );
    const path = READINGS.path(key, subject);
    const worn = person === character ? alias : wornAlias(character);
    const put = { ...introductionRecords(character, { [key]: seen }, worn), [path]: { value: [...others, reading] } };
    const change = await commitUnwatched(character, [], { cause: "reading", put });
    // Repeating a reading changes nothing, but the roll still gets its card, which points at the earlier change.
    const id = change.changed ? change.id : (new Log(character).latestIdOn(path) ?? change.id);
    const as = { [reader]: appearanceFor(character, character), [keyOf(person)]: toward, [key]: seen };
    const relation = { npc: key, subject: keyOf(person), ...(alias && { alias: alias.key }) };
    const notice = { id, character: reader, ...relation, degree, as, ...ruleSetField(ruleSet()) };
    await postNotice({ type: "reading", ...notice }, audienceOf(character));
    return change;
  });
}

/** Removes a character's latest reading of one relation. */
export function dropReading(character: Person, npc: string, subject: string): Promise<Change> {
  const others = readingsOf(character, npc, subject).slice(0, -1);
  const put = { [READINGS.path(npc, subject)]: { value: others.length > 0 ? others : null } };
  return commit(character, [], { cause: "readingDropped", put });
}
