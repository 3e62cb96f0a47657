// The order of the grid's rows, and the headings that group them.
import { sortedBy } from "../../../host/lists.ts";
import { t } from "../../../host/text.ts";
import { type Degree, rank } from "../../../rules/basics/degrees.ts";
import type { Person } from "../../../store/flags/documents.ts";
import { folderOf, folderPath } from "../../../world/people/actor-folders.ts";
import { factionFollowedBy } from "../../../world/people/memberships.ts";

export const GROUPINGS = ["none", "faction", "folder"] as const;
export type Grouping = (typeof GROUPINGS)[number];

export const BY_NAME = "name";
export const BY_FACTION = "faction";

export interface RowOrder {
  /** `BY_NAME`, `BY_FACTION`, or the subject of a column of degrees. */
  sort: string;
  reversed: boolean;
  group: Grouping;
}

export interface RowGroup {
  key: string;
  /** The id of the faction or the folder. It is null for those who have none. */
  id: string | null;
  name: string;
  npcs: Person[];
}

export const isRowGroup = (row: Person | RowGroup): row is RowGroup => "npcs" in row;

/**
 * Groups NPCs by their folder or by the faction that they follow. The groups are sorted by name, and the NPCs who have
 * none come last.
 */
export function groupsOf(npcs: readonly Person[], by: Exclude<Grouping, "none">): RowGroup[] {
  const groups = new Map<string, RowGroup>();
  const ungrouped: RowGroup = {
    key: "group",
    id: null,
    name: t(by === "faction" ? "board.noFaction" : "board.noFolder"),
    npcs: [],
  };
  for (const npc of npcs) {
    const container = by === "faction" ? factionFollowedBy(npc) : folderOf(npc);
    const key = `group ${container?.id}`;
    if (container && !groups.has(key))
      groups.set(key, {
        key,
        id: container.id,
        name: "ancestors" in container ? folderPath(container) : container.name,
        npcs: [],
      });
    (groups.get(key) ?? ungrouped).npcs.push(npc);
  }
  return [...sortedBy(({ name }) => name, groups.values()), ...(ungrouped.npcs.length > 0 ? [ungrouped] : [])];
}

/**
 * Sorts NPCs who are already in order of name, and keeps that order among equals. A column of degrees puts the coldest
 * first. It may reorder `npcs` in place.
 */
export function sortRows(
  npcs: Person[],
  { sort, reversed }: RowOrder,
  degreesToward: (subject: string) => (npc: Person) => Degree | undefined,
): Person[] {
  if (sort === BY_NAME) return reversed ? npcs.reverse() : npcs;
  if (sort === BY_FACTION) {
    const groups = groupsOf(npcs, "faction");
    return (reversed ? groups.reverse() : groups).flatMap((group) => group.npcs);
  }
  const degreeOf = degreesToward(sort);
  const rankOf = (npc: Person): number => rank(degreeOf(npc) ?? "neutral");
  const ranked = npcs.map((npc) => ({ npc, rank: reversed ? -rankOf(npc) : rankOf(npc) }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ npc }) => npc);
}
