// How someone appears, when two appearances are the same, and when one is a disguise.
import { bareName, holdsName } from "../../words/plain-name.ts";
/** How someone appears: a name and a portrait. Either is null if it was not given away. Players are shown nothing else. */
export interface Appearance {
  name: string | null;
  img: string | null;
  /** The name that a stranger goes by, for when it is shown or told. */
  untold?: string | undefined;
  /** The token's image, where the portrait is not that. It is empty for a wildcard, which could be any face. */
  face?: string | undefined;
  /** On a meeting, the ids of other looks that the character knows for this one, such as new art under the same name. */
  also?: string[] | undefined;
}

export const UNKNOWN_APPEARANCE: Appearance = { name: null, img: null };

/** Copies an appearance, without the time, the place or anything else that was stored with it. */
export const copyAppearance = ({ name, img, untold, face }: Appearance): Appearance => ({
  name,
  img,
  ...(name === null && untold !== undefined && { untold }),
  ...(face !== undefined && face !== img && { face }),
});

/** Gives the name that an appearance goes by, whether or not it has been told. */
export const nameBehind = ({ name, untold }: Appearance): string | null => name ?? untold ?? null;

export const withNameTold = (appearance: Appearance): Appearance =>
  copyAppearance({ ...appearance, name: nameBehind(appearance) });

export const withNameUntold = (appearance: Appearance): Appearance =>
  copyAppearance({ ...appearance, name: null, untold: nameBehind(appearance) ?? undefined });

export const faceOf = ({ face, img }: Appearance): string => face ?? img ?? "";
export const hasFace = (appearance: Appearance): boolean => faceOf(appearance) !== "";

/** Gives the id that an appearance has for someone who does not know its name, such as `[beggar.webp]Beggar`. */
export const strangersIdOf = (appearance: Appearance): string =>
  `[${faceOf(appearance)}]${nameBehind(appearance) ?? ""}`;

export const isStrangersId = (id: string): boolean => id.startsWith("[");

/** Gives the id that tells one appearance of a person from another: its name, if that is known. */
export const appearanceId = (appearance: Appearance): string => appearance.name ?? strangersIdOf(appearance);

/** Lists every id that an appearance answers to. A note, a mask or a score may be stored under any of them. */
export const idsOf = (appearance: Appearance): string[] => [
  ...new Set([appearanceId(appearance), strangersIdOf(appearance), ...(appearance.also ?? [])]),
];

/** Tells whether one would know two appearances for the same: by a name that both show, or else by the face. */
export function isSameAppearance(one: Appearance, other: Appearance): boolean {
  const ids = idsOf(one);
  if (idsOf(other).some((id) => ids.includes(id))) return true;
  const both = [one, other];
  // Someone who was named with no face to go by is the first face that has that name.
  if (both.some((each) => each.name !== null && !hasFace(each))) return nameBehind(one) === nameBehind(other);
  // Two strangers with one portrait are one, whatever they are called behind the screen.
  const hasNoNames = both.every(({ name }) => name === null) || both.some((each) => nameBehind(each) === null);
  return hasNoNames && one.img !== null && one.img === other.img;
}

/** An appearance that a roller's client noted, and the scene in which it was seen. */
export interface Sighting extends Appearance {
  place?: string | undefined;
}

export const toSighting = (appearance: Appearance, place: string | undefined): Sighting => ({
  ...copyAppearance(appearance),
  ...(place && { place }),
});

/** What the GM has put in place of the name and portrait that a character saw. What is left out stays as it was seen. */
export interface AppearanceOverride {
  /** An id of the appearance that is replaced. */
  was: string;
  name?: string | null | undefined;
  img?: string | null | undefined;
}

/** Finds the GM's replacement for the appearance with these ids, if there is one. */
export const overrideFor = (
  ids: readonly string[],
  overrides: readonly AppearanceOverride[],
): AppearanceOverride | undefined => ids.map((id) => overrides.find(({ was }) => was === id)).find(Boolean);

/**
 * Tells whether a name hides who someone is. It does unless it holds their actor's whole name, as "Door Guard" holds
 * "Guard", or is one of `ownNames`, which the GM has said are no disguise.
 */
export function isDisguisingName(name: string | null, actorName: string | null, ownNames: readonly string[]): boolean {
  if (name === null) return true;
  if (actorName !== null && (name === actorName || holdsName(name, actorName))) return false;
  return ownNames.every((own) => bareName(own) !== bareName(name));
}
