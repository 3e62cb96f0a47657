// What the GM has chosen on the People tab. The cursor treats each layout as a matrix: Cast has a row for each shelf
// of cards, the grid has one for each NPC, and the lanes have a column of portraits for each step of the scale.
import { ruleSet } from "../../../host/rule-set.ts";
import { setting } from "../../../host/settings.ts";
import type { Person } from "../../../store/flags/documents.ts";
import { DEFAULT, PARTY, subjectsOf, type Toward } from "../../../world/attitudes/toward.ts";
import { factions } from "../../../world/people/factions.ts";
import { party } from "../../../world/people/lists.ts";
import { type AttitudeSummary, combineSummaries } from "../../../world/summaries/attitude-summary.ts";
import { groupsOf, isRowGroup } from "./order.ts";
import { type NpcAttitudes, Roster } from "./roster.ts";
import { cardsAcross, type Shelf, shelve } from "./shelves.ts";

const LAYOUTS = ["cast", "grid", "lanes"] as const;

/** Gives the layout of this name, or else Cast, which is what a new GM sees. */
export const layoutCalled = (name: string): (typeof LAYOUTS)[number] =>
  LAYOUTS.find((layout) => layout === name) ?? "cast";

export interface CellPosition {
  row: number;
  column: number;
}

/** Sums up an NPC's attitude toward one subject, toward the party (at the median degree), or by default. */
export function summaryToward({ summaries, default: defaultSummary }: NpcAttitudes, toward: Toward): AttitudeSummary {
  return combineSummaries(subjectsOf(toward).flatMap((subject) => summaries.get(subject) ?? [])) ?? defaultSummary;
}

export class PeopleTabState {
  readonly roster = new Roster();
  layout = layoutCalled(setting("boardLayout"));
  showsFilters = false;
  temporary = false;
  /** Whether the characters also roll Chemistry toward the NPCs whom they meet. */
  bothWays = false;
  /** The one cell of the matrix that the Tab key stops at. */
  cursor: CellPosition = { row: 0, column: 0 };
  /** Until the viewport has been measured, it is taken to be as large as it is in a new window. */
  scroll = { top: 0, height: 460, width: 996 };
  #toward = PARTY;
  #selected = new Set<Person>();
  #lastToggled: Person | null = null;
  #shelves: { shown: readonly Person[]; across: number; shelves: Shelf[] } | null = null;
  #lanes: { shown: readonly Person[]; toward: string; lanes: Person[][] } | null = null;

  /**
   * The subject of the cards, the lanes and changes to the selection. It is the party if the chosen one is no longer
   * offered, and the default while there is no party.
   */
  get toward(): string {
    if (this.#toward === DEFAULT || party().length === 0) return DEFAULT;
    return this.roster.subjects.includes(this.#toward) ? this.#toward : PARTY;
  }

  set toward(key: string) {
    this.#toward = key;
  }

  get selected(): Person[] {
    return this.#selected.size > 0 ? this.roster.shown.filter((npc) => this.#selected.has(npc)) : [];
  }

  /** Deselects whoever the filters hide, so that a change only touches NPCs that the GM can see. */
  dropHidden(): void {
    this.#selected = new Set(this.selected);
  }

  isSelected(npc: Person): boolean {
    return this.#selected.has(npc);
  }

  select(npcs: readonly Person[], isSelected: boolean): void {
    for (const npc of npcs) {
      if (isSelected) this.#selected.add(npc);
      else this.#selected.delete(npc);
    }
  }

  /** Lists the NPCs who are drawn in one run with this one, in that order. */
  #listWith(npc: Person): readonly Person[] {
    if (this.layout === "lanes") return this.lanes.find((lane) => lane.includes(npc)) ?? [];
    return this.layout === "cast" ? this.shelves.flatMap(({ npcs }) => npcs) : this.roster.shown;
  }

  /** Lists the NPCs under the heading or the banner with this key. */
  groupAt(key: string): Person[] {
    const groups =
      this.layout === "cast"
        ? this.shelves.flatMap(({ banners }) => banners.map(({ group }) => group))
        : this.roster.rows.filter(isRowGroup);
    return groups.find((group) => group.key === key)?.npcs ?? [];
  }

  /** Selects or deselects an NPC. With `isRange`, the same goes for everyone between them and the last one toggled. */
  toggle(npc: Person, isRange: boolean): void {
    const list = this.#listWith(npc);
    const from = list.indexOf(this.#lastToggled ?? npc);
    const to = list.indexOf(npc);
    const npcs = isRange && from >= 0 ? list.slice(Math.min(from, to), Math.max(from, to) + 1) : [npc];
    this.select(npcs, !this.#selected.has(npc));
    this.#lastToggled = npc;
  }

  /** The NPCs that a gesture on one applies to: the whole selection if that NPC is part of it. */
  withSelection(npc: Person): Person[] {
    return this.#selected.has(npc) ? this.selected : [npc];
  }

  /**
   * The shown NPCs as Cast sets them out. They are by name within each faction, however the grid is sorted, so that no
   * card moves when its attitude changes.
   */
  get shelves(): readonly Shelf[] {
    const { found: shown } = this.roster;
    const across = cardsAcross(this.scroll.width);
    if (this.#shelves?.shown !== shown || this.#shelves.across !== across)
      this.#shelves = { shown, across, shelves: shelve(groupsOf(shown, "faction"), across, factions().length > 0) };
    return this.#shelves.shelves;
  }

  /** The shown NPCs at each step of the scale. One whose records cannot be read is in no lane. */
  get lanes(): readonly Person[][] {
    const { toward } = this;
    const { shown } = this.roster;
    if (this.#lanes?.shown === shown && this.#lanes.toward === toward) return this.#lanes.lanes;
    const { scale } = ruleSet();
    const lanes = scale.map((): Person[] => []);
    const degreeOf = this.roster.degreesToward(toward);
    for (const npc of shown) {
      const degree = degreeOf(npc);
      if (degree) lanes[scale.indexOf(degree)]?.push(npc);
    }
    this.#lanes = { shown, toward, lanes };
    return lanes;
  }

  /**
   * Finds the nearest position that has something in it. Among lanes it looks first in the direction of travel, which
   * is 1 for right and -1 for left.
   */
  nearest({ row, column }: CellPosition, direction = 1): CellPosition {
    const clampIndex = (index: number, count: number): number => Math.max(0, Math.min(index, count - 1));
    if (this.layout === "cast") {
      const shelf = clampIndex(row, this.shelves.length);
      return { row: shelf, column: clampIndex(column, this.shelves[shelf]?.npcs.length ?? 0) };
    }
    if (this.layout === "grid") {
      const nearestRow = clampIndex(row, this.roster.rows.length);
      const item = this.roster.rows[nearestRow];
      const hasCells = item && !isRowGroup(item) && typeof this.roster.attitudesOf(item) !== "string";
      // The name and the default have a column each, before the subjects.
      return { row: nearestRow, column: clampIndex(column, hasCells ? this.roster.subjects.length + 2 : 1) };
    }
    const filled = [...this.lanes.keys()].filter((index) => this.lanes[index]?.length);
    if (direction < 0) filled.reverse();
    const lane = filled.find((index) => (index - column) * direction >= 0) ?? filled.at(-1) ?? 0;
    return { row: clampIndex(row, this.lanes[lane]?.length ?? 0), column: lane };
  }
}
