// Telling one character how an NPC feels, truly or not.
import type { Degree } from "../../rules/degrees.ts";
import { type Reading, type Sighting, STRANGER } from "../../rules/knowledge.ts";
import { readingPath } from "../../rules/log/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { standing } from "../../rules/standing.ts";
import { type Change, commit, commitNow } from "../changes/commit.ts";
import { requireGm } from "../changes/permission.ts";
import { queued } from "../changes/queue.ts";
import { gmIds, postNotice } from "../checks/post.ts";
import { loadHolder } from "../people/holder.ts";
import { isNpc, keyOf, party, type Person, subjectKey } from "../people/people.ts";
import { moment } from "../time/clock.ts";
import { nameOf } from "./clearance.ts";
import { introducing, requireNpc, sightingBy, sightingsBy } from "./meet.ts";
import { meetingsOf, mindsOf } from "./memory.ts";

export interface Telling {
  /** Whom the relation is toward, if not the character. */
  subject?: Person | undefined;
  /** The truth, if left out. */
  degree?: Degree | undefined;
  /** How the NPC appeared when the character rolled. */
  as?: Sighting | undefined;
}

function audienceOf(character: Person): string[] {
  const told = party().includes(character) ? mindsOf([character]) : [character];
  const players = game.users.filter((user) => told.some((each) => each.testUserPermission(user, "OWNER")));
  return [...new Set([...gmIds(), ...players.map(({ id }) => id)])];
}

/** It is stored and whispered alike whether it is true or false. A character has met whom they read. */
export async function giveReading(character: Person, npc: Person, telling: Telling = {}): Promise<Change> {
  requireGm();
  requireNpc(npc);
  if (isNpc(character)) throw new Refusal("noCharacter");
  const [reader, key, subject] = [subjectKey(character), keyOf(npc), subjectKey(telling.subject ?? character)];
  if (subject === key) throw new Refusal("sameActor", { name: nameOf(npc) });

  return queued(reader, async () => {
    const degree = telling.degree ?? standing(loadHolder(npc, subject), subject, moment()).degree;
    const { name, img, place }: Sighting =
      telling.as ?? sightingBy(character, npc) ?? meetingsOf(character, key)[0] ?? STRANGER;
    const seen = { [key]: { name, img, ...(place && { place }) } };
    const reading: Reading = { degree, time: game.time.worldTime, as: name };
    const put = { ...introducing(character, seen), [readingPath(key, subject)]: { value: reading } };
    const change = await commitNow(character, [], { cause: "reading", put });
    const as = { ...sightingsBy(character, [reader, subject]), ...seen };
    if (change.changed)
      await postNotice(
        { type: "reading", id: change.id, character: reader, npc: key, subject, degree, as },
        audienceOf(character),
      );
    return change;
  });
}

export const dropReading = (character: Person, npc: string, subject: string): Promise<Change> =>
  commit(character, [], { cause: "readingDropped", put: { [readingPath(npc, subject)]: { value: null } } });
