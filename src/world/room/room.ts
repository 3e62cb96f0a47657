// Who is in the room: the guests whom the GM has put there, the NPCs in conversation, and those with a token in the
// viewed scene whom the GM has not taken out. Only a GM may know this.
import { cached } from "../../host/caches.ts";
import { notify } from "../../host/notify.ts";
import { shortListText, t } from "../../host/text.ts";
import { commit } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { ensureWorldJournal, findWorldJournal } from "../../store/records/journals.ts";
import { keysOfKind, recordValue } from "../../store/values.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import { npcsInConversation } from "../people/lists.ts";
import { currentKeyOf, personAt } from "../people/people.ts";
import { isGone, isListedNpc, isNpc } from "../people/roles.ts";
import { peopleInScene } from "../visibility/appearance.ts";
import { nameOf, sortByName } from "../visibility/names.ts";
import { encounterGuests } from "./encounter.ts";
import { type Presence, PRESENCE } from "./record-kinds.ts";

/**
 * Reads everyone's presence. After Same person, an earlier identity's counts until the person has one of their own. A
 * write to the world journal counts as a change to "factions".
 */
const presences = cached(["people", "tokens", "actorRecords", "factions"], (): Map<Person, Presence> => {
  const found = new Map<Person, Presence>();
  const journal = findWorldJournal();
  if (!journal) return found;
  for (const key of keysOfKind(journal, PRESENCE)) {
    const presence = recordValue(journal, PRESENCE, key);
    const person = presence && personAt(currentKeyOf(key));
    if (person && (keyOf(person) === key || !found.has(person))) found.set(person, presence);
  }
  return found;
});

function scenesLeftBy(npc: Person): string[] {
  const presence = presences().get(npc);
  return Array.isArray(presence) ? presence : [];
}

/** Lists the NPCs whom the GM has put in the room, apart from any who have since died or departed. */
export const guests = (): Person[] =>
  [...presences()].flatMap(([npc, presence]) => (presence === true && isNpc(npc) && !isGone(npc) ? npc : []));

/** Lists the NPCs in the room: the guests of an encounter, and then the rest by name. For a player, the list is empty. */
export function npcsInRoom(): Person[] {
  if (!game.user.isGM) return [];
  const scene = game.scenes.viewed?.id ?? "";
  const inScene = peopleInScene().filter((npc) => !scenesLeftBy(npc).includes(scene));
  const present = sortByName(new Set([...guests(), ...[...inScene, ...npcsInConversation()].filter(isListedNpc)]));
  return [...new Set([...encounterGuests().map(({ npc }) => npc), ...present])];
}

/** Stores a presence for each of some NPCs, in one write. */
async function savePresences(npcs: readonly Person[], presenceOf: (npc: Person) => Presence): Promise<void> {
  if (npcs.length === 0) return;
  const bookkeeping = (): Record<string, Presence> =>
    Object.fromEntries(npcs.map((npc) => [PRESENCE.path(keyOf(npc)), presenceOf(npc)]));
  await commit(await ensureWorldJournal(), [], { bookkeeping });
}

/**
 * Puts NPCs in the room as guests, who stay until they are taken out. Any who are dead or departed are left out, and
 * the GM is told.
 *
 * @throws {Refusal} If one of them is not an NPC of this world.
 */
export async function addToRoom(npcs: readonly Person[]): Promise<unknown> {
  requireGm();
  npcs.forEach(requireNpc);
  const gone = npcs.filter(isGone);
  if (gone.length > 0) notify("warn", t("room.gone", { names: shortListText(gone.map(nameOf)) }));
  return savePresences(
    npcs.filter((npc) => !isGone(npc)),
    () => true,
  );
}

/** Marks NPCs as in conversation, or as not, and leaves their attitudes as they are. */
async function setTalking(npcs: readonly Person[], talking: boolean): Promise<void> {
  for (const npc of npcs) await commit(npc, [{ type: "talk", talking }]);
}

/**
 * Takes NPCs out of the room, and so out of conversation. A token stays where it is, and no longer counts in this
 * scene. It resolves to a function that puts them back as they were.
 */
export async function takeOutOfRoom(npcs: readonly Person[]): Promise<() => Promise<void>> {
  requireGm();
  const scene = game.scenes.viewed?.id;
  const inScene = new Set(peopleInScene());
  const before = presences();
  const talking = npcsInConversation().filter((npc) => npcs.includes(npc));
  await savePresences(npcs, (npc) =>
    scene && inScene.has(npc) ? [...new Set([...scenesLeftBy(npc), scene])] : scenesLeftBy(npc),
  );
  await setTalking(talking, false);
  return async () => {
    await savePresences(npcs, (npc) => before.get(npc) ?? []);
    await setTalking(talking, true);
  };
}
