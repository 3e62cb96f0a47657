// The models of a faction's emblem, and of the badge that names the faction beside it.
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { factionKey, isFactionKey } from "../../store/schemas/keys.ts";
import { emblemOf } from "../../world/factions/profile.ts";
import type { Emblem } from "../../world/people/heraldry.ts";
import { membershipsOf } from "../../world/people/memberships.ts";
import { personOrFactionAt, storyAt } from "../../world/people/people.ts";

/** The model of parts/faction-badge.hbs. */
export interface FactionBadgeModel {
  key: string;
  name: string;
  emblem: Emblem;
  secret: boolean;
}

/** Gives the emblem for parts/portrait.hbs. It is null if the key is a person's. */
export function emblemAt(key: string): Emblem | null {
  const faction = isFactionKey(key) && storyAt(key);
  return faction ? emblemOf(faction) : null;
}

/** Makes a badge for each of a person's factions. They are for a GM, since they include the secret ones. */
export const factionBadges = (person: Person): FactionBadgeModel[] =>
  membershipsOf(person).flatMap(({ id, secret = false }) => {
    const faction = personOrFactionAt(factionKey(id));
    return faction ? { key: keyOf(faction), name: faction.name, emblem: emblemOf(faction), secret } : [];
  });
