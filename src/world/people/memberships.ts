// Finds which factions a person belongs to. Memberships are read from raw flags, since they are asked of everyone.
import { cached } from "../../host/caches.ts";
import { peek } from "../../host/unknown-values.ts";
import { firstFaction, parseMemberships } from "../../rules/engine/factions.ts";
import type { Faction, Membership, Traits } from "../../rules/engine/state.ts";
import type { AffinityDocument, Person } from "../../store/flags/documents.ts";
import { detailOf } from "../../store/records/raw-flags.ts";
import { factions } from "./factions.ts";
import { personAt } from "./people.ts";
import { roleOf } from "./roles.ts";

/** Lists a person's memberships in order, including those of deleted factions. A damaged record gives none. */
export function membershipsOf(person: AffinityDocument): readonly Membership[] {
  const stored = detailOf(person, "faction");
  const isValid = Array.isArray(stored)
    ? stored.every((membership) => peek(membership, "id"))
    : typeof stored === "string";
  return isValid ? parseMemberships(stored as Traits["faction"]) : [];
}

/** Gives the faction whose degrees a person inherits: the first of theirs that still exists. */
export const factionFollowedBy = (person: Person): Faction | undefined =>
  firstFaction(membershipsOf(person), factions());

/** Gives the key of the first faction that a person openly belongs to. An alias belongs to none. */
export const publicFactionOf = cached(
  ["people", "tokens", "actorRecords", "factions"],
  (subject: string): string | undefined => {
    const person = personAt(subject);
    const open = person && roleOf(person) !== "neither" ? membershipsOf(person).filter(({ secret }) => !secret) : [];
    return firstFaction(open, factions())?.key;
  },
);
