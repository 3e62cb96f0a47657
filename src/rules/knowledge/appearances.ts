// What a character knows of others: whom they have met, under what name, and what they believe of them.
import { bareName, holdsName } from "../../words/plain-name.ts";
import type { Degree } from "../basics/degrees.ts";

/** How someone appears: a name and a portrait. Either is null if it was not given away. */
export interface Appearance {
  name: string | null;
  img: string | null;
  /** The name that a stranger goes by, for when it is shown or told. It must never reach a player's page. */
  untold?: string | undefined;
}

export const UNKNOWN_APPEARANCE: Appearance = { name: null, img: null };

/** Copies an appearance, without the time, the place or anything else that was stored with it. */
export const copyAppearance = ({ name, img, untold }: Appearance): Appearance =>
  name === null && untold !== undefined ? { name, img, untold } : { name, img };

/** Gives the name that an appearance goes by, whether or not it has been told. */
export const nameBehind = ({ name, untold }: Appearance): string | null => name ?? untold ?? null;

export const withNameTold = (appearance: Appearance): Appearance => ({
  name: nameBehind(appearance),
  img: appearance.img,
});

export const withNameUntold = (appearance: Appearance): Appearance =>
  copyAppearance({ name: null, img: appearance.img, untold: nameBehind(appearance) ?? undefined });

/**
 * Gives the id that tells one appearance of a person from another. That is its name, and for a stranger the portrait
 * too, since a face is all that players have to go by.
 */
export const appearanceId = ({ name, img, untold }: Appearance): string => name ?? `[${img ?? ""}]${untold ?? ""}`;

/** Lists the ids that an appearance has now, or had before its name or its portrait was known. */
export function idsOf(appearance: Appearance): string[] {
  const stranger = withNameUntold(appearance);
  const faceAlone = appearance.img ? [{ name: null, img: appearance.img }] : [];
  return [appearance, stranger, { ...stranger, img: null }, ...faceAlone].map(appearanceId);
}

/** An appearance that a roller's client noted, and the scene in which it was seen. */
export interface Sighting extends Appearance {
  place?: string | undefined;
}

export const toSighting = (appearance: Appearance, place: string | undefined): Sighting => ({
  ...copyAppearance(appearance),
  ...(place && { place }),
});

/** A character's latest meeting with one appearance of a person. Someone met under two names is two people to them. */
export interface Meeting extends Sighting {
  /** The world time of the meeting. Null if old data does not say. */
  time: number | null;
  /** A meeting by `chemistry` counts only while there is a score, so that undoing the roll undoes the meeting. */
  how: "check" | "chemistry" | "introduced";
  /** The Chemistry that the character has toward the person was rolled toward this appearance. */
  felt?: true | undefined;
  /** The degree that the character was last shown here, kept while they are dealing with another appearance. */
  lastShown?: Degree | undefined;
  /** The world time of the last check, if they have met in some other way since. */
  checkedAt?: number | undefined;
}

export const timeOfLastCheck = ({ checkedAt, how, time }: Meeting): number | null =>
  checkedAt ?? (how === "check" ? time : null);

/** A name and portrait that the GM has put in place of those that a character saw. */
export interface AppearanceOverride {
  /** The id of the appearance that is replaced. */
  was: string;
  name: string | null;
  /** Left out if the portrait stays as it was seen. */
  img?: string | null | undefined;
}

/** What one character believes about one relation. It does not say whether the belief is true. */
export interface Reading {
  degree: Degree;
  time: number;
  /** The name and portrait that the relation's holder was seen as. */
  as: Appearance;
  /** The name and portrait that the relation's subject was seen as. */
  toward: Appearance;
  /** The degree that was being shown at the time, or null for none. Once that changes, the reading is out of date. */
  shown?: Degree | null | undefined;
}

/**
 * Tells whether a name hides who someone is. It does unless it holds their actor's whole name, as "Door Guard" holds
 * "Guard", or is one of `ownNames`, which the GM has said are no disguise.
 */
export function isDisguisingName(name: string | null, actorName: string | null, ownNames: readonly string[]): boolean {
  if (name === null) return true;
  if (actorName !== null && (name === actorName || holdsName(name, actorName))) return false;
  return ownNames.every((own) => bareName(own) !== bareName(name));
}

/** Finds the GM's replacement for an appearance, if there is one. */
export function overrideFor(
  appearance: Appearance,
  overrides: readonly AppearanceOverride[],
): AppearanceOverride | undefined {
  if (overrides.length === 0) return undefined;
  // What the GM has said of a face alone is not said of whichever name it wears next.
  const ids = idsOf(appearance).filter((id) => appearance.name === null || id !== `[${appearance.img}]`);
  return [...ids, nameBehind(appearance)].map((id) => overrides.find(({ was }) => was === id)).find(Boolean);
}

/** Tells whether a character would know two appearances for one: by a name, or a stranger by their face. */
export function isSameAppearance(old: Appearance, next: Appearance): boolean {
  if (appearanceId(old) === appearanceId(next)) return true;
  if (nameBehind(old) === null) return old.img !== null && old.img === next.img;
  return nameBehind(old) === nameBehind(next) && (old.img === next.img || old.img === null || next.img === null);
}

/**
 * Adds a meeting to a list. A second meeting with one appearance updates the first, which keeps its place in the list,
 * its portrait and any name that was known.
 */
export function withMeeting(meetings: readonly Meeting[], next: Meeting): Meeting[] {
  const old = meetings.find((meeting) => isSameAppearance(meeting, next));
  if (!old) return [...meetings, next];
  const { untold, ...withoutUntold } = next;
  const checkedAt = next.how === "check" ? null : timeOfLastCheck(old);
  const updated = {
    ...(next.name === null && old.name !== null ? { ...withoutUntold, name: old.name } : next),
    img: old.img ?? next.img,
    how: next.how === "chemistry" ? old.how : next.how,
    ...(old.felt && { felt: old.felt }),
    ...(checkedAt !== null && { checkedAt }),
  };
  return meetings.map((meeting) => (meeting === old ? updated : meeting));
}

/** Merges two lists by id. Of two items with one id it keeps the later, or the second list's if neither is later. */
export function mergeKeepingLatest<Item>(
  first: readonly Item[],
  second: readonly Item[],
  idOf: (item: Item) => string,
): Item[] {
  const timeOf = (item: Item): number => (item as { time?: number | null }).time ?? -Infinity;
  const items = new Map(first.map((item) => [idOf(item), item]));
  for (const item of second) {
    const other = items.get(idOf(item));
    if (!other || timeOf(other) <= timeOf(item)) items.set(idOf(item), item);
  }
  return [...items.values()];
}
