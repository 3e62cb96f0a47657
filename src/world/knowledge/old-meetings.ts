// Tells the GM of an old world which meetings now count as disguises. Part of an actor's name, such as "Marta" for "Marta
// the Innkeeper", used to count as none.
import { groupBy } from "../../host/lists.ts";
import type { Person } from "../../store/flags/documents.ts";
import { hash64 } from "../../store/schemas/hashes.ts";
import { holdsName } from "../../words/plain-name.ts";
import { gmIds, postNotice } from "../chat/post.ts";
import { personAt } from "../people/people.ts";
import { peopleRemembered } from "../visibility/memory.ts";
import { type Acquaintance, acquaintancesAt } from "./acquaintances.ts";
/** Lists the names that these characters know NPCs by, and that are disguises only because they are short. */
function shortNamesKnownTo(characters: readonly Person[]): { npc: string; name: string }[] {
  const names = characters.flatMap((character) =>
    peopleRemembered(character).flatMap((key) => {
      const npc = personAt(key);
      const isShort = ({ name, isStranger, isThemselves }: Acquaintance): boolean =>
        npc !== null && !isStranger && !isThemselves && holdsName(npc.name, name);
      return acquaintancesAt(character, key)
        .filter(isShort)
        .map(({ name }) => ({ npc: key, name }));
    }),
  );
  return [...groupBy(names, ({ npc, name }) => `${npc} ${name}`).values()].map(([first]) => first);
}

/** Posts one card that lists them. Its id comes from the list, so an upgrade that is doubled or resumed posts no second. */
export async function reviewOldMeetings(characters: readonly Person[]): Promise<void> {
  const names = shortNamesKnownTo(characters);
  const id = `aff${hash64(JSON.stringify(names))}`;
  if (names.length > 0 && !game.messages.has(id)) await postNotice({ type: "disguises", names }, gmIds(), id);
}
