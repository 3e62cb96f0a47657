// What the People tab's three layouts share: an NPC's name and place, and which rows are worth drawing.
import { keyOf, type Person } from "../../../store/flags/documents.ts";
import { CAST_SIZES } from "./shelves.ts";
import type { CellPosition, PeopleTabState } from "./state.ts";

export interface PositionModel {
  /** The row and the column, as in "3 0". */
  at: string;
  /** "0" for the cell with the cursor, and "-1" for every other. */
  tabIndex: string;
}

export interface NpcModel extends PositionModel {
  key: string;
  name: string;
  img: string | null;
  selected: boolean;
}

/** Heights are in pixels. This one is the same as `--aff-header` in the tab's stylesheet. */
const HEADER_HEIGHT = 34;
export const LINE_HEIGHT = { cast: CAST_SIZES.card, grid: 36, lanes: 58 };
/** How many rows are drawn beyond each edge, so that a slow scroll shows no gap. */
const SPARE_ROWS = 2;

/** Gives the top of a row in the grid or the lanes. */
export const topOf = ({ layout }: PeopleTabState, row: number): number => HEADER_HEIGHT + row * LINE_HEIGHT[layout];

/** Lists the rows of the grid or the lanes that are on screen, and the one with the cursor. */
export function rowsToDraw(state: PeopleTabState, count: number): number[] {
  const lineHeight = LINE_HEIGHT[state.layout];
  const first = Math.floor(Math.min(state.scroll.top, count * lineHeight) / lineHeight) - SPARE_ROWS;
  const onScreen = Array.from(
    { length: Math.ceil(state.scroll.height / lineHeight) + 2 * SPARE_ROWS },
    (_, i) => first + i,
  );
  return [...new Set([...onScreen, state.cursor.row])].filter((row) => row >= 0 && row < count).sort((a, b) => a - b);
}

export const positionModel = ({ cursor }: PeopleTabState, { row, column }: CellPosition): PositionModel => ({
  at: `${row} ${column}`,
  tabIndex: cursor.row === row && cursor.column === column ? "0" : "-1",
});

export const npcModel = (state: PeopleTabState, npc: Person, position: CellPosition): NpcModel => ({
  ...positionModel(state, position),
  key: keyOf(npc),
  name: state.roster.all.get(npc) ?? "",
  img: npc.img,
  selected: state.isSelected(npc),
});
