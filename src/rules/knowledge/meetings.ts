// What a character remembers of others: their meetings with each appearance, and what they believe of them.
import type { Degree } from "../basics/degrees.ts";
import {
  type Appearance,
  copyAppearance,
  faceOf,
  hasFace,
  idsOf,
  isSameAppearance,
  type Sighting,
} from "./appearances.ts";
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
  /** The same for each of the character's aliases, by its key. */
  lastShownToAliases?: Record<string, Degree> | undefined;
  /** The world time of the last check, if they have met in some other way since. */
  checkedAt?: number | undefined;
  /** The keys of the aliases under which the character has met them. */
  aliases?: string[] | undefined;
  /** The character has never met them under their own name. */
  onlyAsAlias?: true | undefined;
}

/** Tells whether a character has had a meeting under the alias with this key or, with null, under their own name. */
export const isMetAs = ({ aliases = [], onlyAsAlias }: Meeting, alias: string | null): boolean =>
  alias === null ? !onlyAsAlias : aliases.includes(alias);

export const timeOfLastCheck = ({ checkedAt, how, time }: Meeting): number | null =>
  checkedAt ?? (how === "check" ? time : null);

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

/** Joins a meeting to an earlier one with the same appearance. The earlier keeps its portrait, and any name that was known. */
function joined(old: Meeting, next: Meeting): Meeting {
  const { name, img, untold, face, also, onlyAsAlias, ...occasion } = next;
  const look = hasFace(old)
    ? { img: old.img ?? (faceOf(old) === faceOf(next) ? img : null), face: old.face }
    : { img, face };
  const appearance = copyAppearance({ name: name ?? old.name, untold: untold ?? old.untold, ...look });
  const otherIds = [...new Set([...idsOf(old), ...idsOf(next)])].filter((id) => !idsOf(appearance).includes(id));
  const aliases = [...new Set([...(old.aliases ?? []), ...(next.aliases ?? [])])];
  const checkedAt = next.how === "check" ? null : timeOfLastCheck(old);
  return {
    ...appearance,
    ...occasion,
    ...(otherIds.length > 0 && { also: otherIds }),
    how: next.how === "chemistry" ? old.how : next.how,
    ...(old.felt && { felt: old.felt }),
    ...(checkedAt !== null && { checkedAt }),
    ...(aliases.length > 0 && { aliases }),
    ...(old.onlyAsAlias && onlyAsAlias && { onlyAsAlias }),
  };
}

/**
 * Adds a meeting to a list. It takes the place of any with the same appearance, of which there may be two: a name that
 * was known, and a stranger who turns out to have that name.
 */
export function withMeeting(meetings: readonly Meeting[], next: Meeting): Meeting[] {
  const same = meetings.filter((meeting) => isSameAppearance(meeting, next));
  if (same.length === 0) return [...meetings, next];
  const updated = same.reduceRight((later, old) => joined(old, later), next);
  return meetings.flatMap((meeting) => {
    if (meeting === same[0]) return updated;
    return same.includes(meeting) ? [] : meeting;
  });
}

/** Finds the latest of some meetings. Of two at one time, it is the one that is later in the list. */
export const latestMeeting = (meetings: readonly Meeting[]): Meeting | undefined =>
  meetings.toSorted((a, b) => (a.time ?? Number.MIN_SAFE_INTEGER) - (b.time ?? Number.MIN_SAFE_INTEGER)).at(-1);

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
