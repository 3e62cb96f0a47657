// The models of a faction's emblem, and of the badge that names the faction beside it.
import { t } from "../../host/text.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { factionKey, isFactionKey } from "../../store/schemas/keys.ts";
import { emblemOf, profileText } from "../../world/factions/profile.ts";
import type { Emblem } from "../../world/people/heraldry.ts";
import { membershipsOf } from "../../world/people/memberships.ts";
import { personOrFactionAt, storyAt } from "../../world/people/people.ts";
import { pageAt } from "./page.ts";

/** The model of parts/faction-badge.hbs. */
export interface FactionBadgeModel {
  key: string;
  name: string;
  emblem: Emblem;
  secret: boolean;
  /** The faction's description and goal, for the tooltip. */
  about: string;
}

/** Gives the emblem for parts/portrait.hbs. It is null if the key is a person's. */
export function emblemAt(key: string): Emblem | null {
  const faction = isFactionKey(key) && storyAt(key);
  return faction ? emblemOf(faction) : null;
}

function aboutText(faction: AffinityDocument): string {
  const goal = profileText(faction, "goal");
  const lines = [
    t("board.open", { name: faction.name }),
    profileText(faction, "description"),
    goal && t("factions.goal", { goal }),
  ];
  return lines.filter(Boolean).join("\n");
}

/** A badge with only the name and the emblem. Without a key, it opens nothing. */
export type KnownFactionBadgeModel = Omit<FactionBadgeModel, "key"> & { key: string | null };

/** Makes the badge of a faction as players are shown it. It never says that a membership is secret. */
export function knownFactionBadge(key: string): KnownFactionBadgeModel | null {
  const faction = storyAt(key);
  return faction && { key: pageAt(key), name: faction.name, emblem: emblemOf(faction), secret: false, about: "" };
}

/** Makes a badge for each of a person's factions. They are for a GM, since they include the secret ones. */
export const factionBadges = (person: Person): FactionBadgeModel[] =>
  membershipsOf(person).flatMap(({ id, secret = false }) => {
    const faction = personOrFactionAt(factionKey(id));
    return faction
      ? { key: keyOf(faction), name: faction.name, emblem: emblemOf(faction), secret, about: aboutText(faction) }
      : [];
  });
