// The names and portraits of people on a card, as this user may know them.
import { t } from "../../host/text.ts";
import type { Sightings } from "../../world/knowledge/meet.ts";
import { aliasAt } from "../../world/people/aliases.ts";
import { personAt } from "../../world/people/people.ts";
import { nameAt } from "../../world/visibility/names.ts";
import { knownAs, type NameAndPortrait } from "../../world/visibility/visibility.ts";
import { pageAt } from "../parts/page.ts";

/**
 * How this user sees a person on a card. `sightings` are the appearances that the card stored when it was posted.
 */
export function appearanceOnCard(key: string, sightings: Sightings): NameAndPortrait {
  if (aliasAt(key)) return knownAs(key);
  const person = personAt(key);
  if (game.user.isGM) return { name: nameAt(key, sightings[key]?.name ?? undefined), img: person?.img ?? null };
  const appearance = sightings[key];
  return appearance ? knownAs(key, { as: appearance }) : { name: t("common.stranger"), img: null };
}

/** Someone on a card, for parts/portrait.hbs and parts/name.hbs. */
export interface PersonOnCard extends NameAndPortrait {
  /** The key by which their name opens their page. Only a GM is given it. */
  key: string | null;
}

/** Describes someone on a card. `name` replaces their own, as where namesakes have been told apart. */
export function personOnCard(key: string, sightings: Sightings, name?: string): PersonOnCard {
  const appearance = appearanceOnCard(key, sightings);
  return { name: name ?? appearance.name, img: appearance.img, key: pageAt(key) };
}
