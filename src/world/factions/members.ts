// Lists who is in a faction, and which of its members do not follow it.
import { cached, getOrCompute } from "../../host/caches.ts";
import { listText, t } from "../../host/text.ts";
import { factionByIdOrKey } from "../../rules/engine/factions.ts";
import type { Faction, Membership } from "../../rules/engine/state.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { hasOwnRelation, ownDetail } from "../../store/records/raw-flags.ts";
import { DEFAULT, type Toward } from "../attitudes/toward.ts";
import { factions } from "../people/factions.ts";
import { peopleWithData, worldPeople } from "../people/lists.ts";
import { factionFollowedBy, membershipsOf } from "../people/memberships.ts";
import { isListedNpc, roleOf } from "../people/roles.ts";

const characters = cached(["people", "actorRecords"], (): Person[] =>
  worldPeople().filter((person) => membershipsOf(person).length > 0 && roleOf(person) === "character"),
);

/** Lists each faction's NPCs, by its id. A token that stores nothing of its own is covered by its actor. */
export function membersByFaction(): Map<string, Person[]> {
  const members = new Map<string, Person[]>();
  for (const npc of peopleWithData()) {
    const memberships = membershipsOf(npc);
    if (memberships.length === 0 || !isListedNpc(npc)) continue;
    for (const { id } of memberships) getOrCompute(members, id, () => []).push(npc);
  }
  return members;
}

/** Lists the characters who are in the faction with this id. They hold no attitudes, and so follow none of its. */
export const charactersIn = (id: string): Person[] =>
  characters().filter((character) => membershipsOf(character).some((membership) => membership.id === id));

/**
 * Tells whether an NPC would move with a faction's degree toward a subject, or with its default. They would not if they
 * have a degree or a default of their own, or if another of their factions comes first.
 */
export function movesWithFaction(npc: Person, id: string, toward: Toward): boolean {
  const { relations, traits } = loadState(npc, toward === DEFAULT ? null : toward);
  return factionFollowedBy(npc)?.id === id && !traits.default && !relations[toward]?.permanent;
}

/**
 * Lists the members whom a change to a faction's degree, or to its default, would not move. A token that takes the
 * degree from its actor is left out, since it moves with the actor.
 */
export function overridingMembers(id: string, toward: Toward): Person[] {
  const subject = toward === DEFAULT ? "" : toward;
  const storesOwn = (npc: Person): boolean =>
    !npc.isToken || hasOwnRelation(npc, subject) || (ownDetail(npc, "default") ?? ownDetail(npc, "faction")) !== null;
  return (membersByFaction().get(id) ?? []).filter(
    (npc) => keyOf(npc) !== subject && storesOwn(npc) && unlessUnreadable(() => !movesWithFaction(npc, id, toward)),
  );
}

/** Names the factions in some memberships. The text is for a GM, since it includes the secret ones. */
export const membershipsText = (
  memberships: readonly Membership[],
  allFactions: readonly Faction[] = factions(),
): string =>
  listText(
    memberships.flatMap(({ id, secret }) => {
      const name = factionByIdOrKey(allFactions, id)?.name;
      if (name === undefined) return [];
      return secret ? t("factions.inSecret", { name }) : name;
    }),
  );
