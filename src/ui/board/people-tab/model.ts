// The People tab's model. Only the rows that are on screen, and the one with the cursor, are drawn.
import { sortedBy } from "../../../host/lists.ts";
import { ruleSet } from "../../../host/rule-set.ts";
import { setting } from "../../../host/settings.ts";
import { joinFirstSentences, t } from "../../../host/text.ts";
import type { Degree } from "../../../rules/basics/degrees.ts";
import { keyOf, type Person } from "../../../store/flags/documents.ts";
import { DEFAULT, PARTY, type Toward } from "../../../world/attitudes/toward.ts";
import { membershipsText } from "../../../world/factions/members.ts";
import { folderPath } from "../../../world/people/actor-folders.ts";
import { factions } from "../../../world/people/factions.ts";
import { everyone, party } from "../../../world/people/lists.ts";
import { membershipsOf } from "../../../world/people/memberships.ts";
import { isNpc } from "../../../world/people/roles.ts";
import { distinctNamesOf } from "../../../world/visibility/names.ts";
import { scaleModel, type ScaleStepModel } from "../../attitudes/degrees.ts";
import { type AttitudeSummaryModel, attitudeSummaryModel } from "../../attitudes/summary.ts";
import type { LastChangeModel } from "../../changes/last-change.ts";
import { maskText } from "../../editor/player-knowledge.ts";
import {
  factionEntries,
  menuOptions,
  personEntries,
  type SelectOption,
  selectOptions,
  shownEntries,
} from "../../fields/fields.ts";
import { BY_FACTION, BY_NAME, GROUPINGS, isRowGroup, type RowGroup } from "./order.ts";
import type { NpcAttitudes, RosterFilters } from "./roster.ts";
import { type CellPosition, type PeopleTabState, summaryToward } from "./state.ts";

interface PositionModel {
  /** The row and the column, as in "3 0". */
  at: string;
  /** "0" for the cell with the cursor, and "-1" for every other. */
  tabIndex: string;
}

interface NpcModel extends PositionModel {
  key: string;
  name: string;
  img: string | null;
  selected: boolean;
  top: number;
}

interface CellModel extends PositionModel, AttitudeSummaryModel {
  toward: Toward;
  /** Whether the cell can be dragged, to copy its attitude. */
  copies: boolean;
}

interface ColumnModel {
  sort: string;
  name: string;
  img: string | null;
  sorted: "ascending" | "descending" | "none";
}

interface GridModel {
  columns: ColumnModel[];
  /** The number of columns that show degrees. */
  count: number;
  hasFactions: boolean;
  rows: {
    key: string;
    number: number;
    top: number;
    /** A row has either a group's heading or an NPC. */
    heading?: PositionModel & { name: string; count: number; selected: boolean };
    npc?: NpcModel & {
      token: boolean;
      mask: string | null;
      factions: string;
      problem: string | null;
      cells: CellModel[];
    };
  }[];
  rowCount: number;
  height: number;
}

interface LanesModel {
  lanes: { degree: Degree; count: string; height: number; cards: (NpcModel & AttitudeSummaryModel)[] }[];
  problems: string;
}

export interface PeopleTabModel extends RosterFilters, Pick<PeopleTabState, "temporary" | "bothWays"> {
  /** Either the grid or the lanes are drawn, and the other is null. */
  grid: GridModel | null;
  lanes: LanesModel | null;
  folders: SelectOption[];
  factions: SelectOption[];
  towards: SelectOption[];
  groupings: SelectOption[];
  setFactions: SelectOption[];
  setShown: SelectOption[];
  marks: SelectOption[];
  scale: ScaleStepModel[];
  shown: number;
  total: number;
  selected: number;
  allSelected: boolean;
  /** Whether the world has no NPC at all. */
  isEmpty: boolean;
  noParty: boolean;
  chemistry: boolean;
  lineHeight: number;
  last: LastChangeModel | null;
}

/** Heights are in pixels. This one is the same as `--aff-header` in the tab's stylesheet. */
const HEADER_HEIGHT = 34;
export const LINE_HEIGHT = { grid: 36, lanes: 58 };
/** How many rows are drawn beyond each edge, so that a slow scroll shows no gap. */
const SPARE_ROWS = 2;

const topOf = ({ layout }: PeopleTabState, row: number): number => HEADER_HEIGHT + row * LINE_HEIGHT[layout];

function rowsToDraw(state: PeopleTabState, count: number): number[] {
  const lineHeight = LINE_HEIGHT[state.layout];
  const first = Math.floor(Math.min(state.scroll.top, count * lineHeight) / lineHeight) - SPARE_ROWS;
  const onScreen = Array.from(
    { length: Math.ceil(state.scroll.height / lineHeight) + 2 * SPARE_ROWS },
    (_, i) => first + i,
  );
  return [...new Set([...onScreen, state.cursor.row])].filter((row) => row >= 0 && row < count).sort((a, b) => a - b);
}

const positionModel = ({ cursor }: PeopleTabState, { row, column }: CellPosition): PositionModel => ({
  at: `${row} ${column}`,
  tabIndex: cursor.row === row && cursor.column === column ? "0" : "-1",
});

const npcModel = (state: PeopleTabState, npc: Person, position: CellPosition): NpcModel => ({
  ...positionModel(state, position),
  key: keyOf(npc),
  name: state.roster.all.get(npc) ?? "",
  img: npc.img,
  selected: state.isSelected(npc),
  top: topOf(state, position.row),
});

function gridModel(state: PeopleTabState): GridModel {
  const { rows: allRows, order } = state.roster;
  const columns = [
    { toward: DEFAULT, name: t("common.anyoneElse"), img: null },
    ...[...distinctNamesOf(party())].map(([character, name]) => ({
      toward: keyOf(character),
      name,
      img: character.img,
    })),
  ];
  const cells = (name: string, attitudes: NpcAttitudes, row: number): CellModel[] =>
    columns.map(({ toward, name: subject }, index) => ({
      ...attitudeSummaryModel(
        attitudes.summaries[index - 1] ?? attitudes.default,
        t(toward === DEFAULT ? "common.towardAnyone" : "common.toward", { name, subject }),
      ),
      ...positionModel(state, { row, column: index + 1 }),
      toward,
      copies: toward !== DEFAULT,
    }));
  const rows = rowsToDraw(state, allRows.length).map((row) => {
    const item = allRows[row] as Person | RowGroup;
    const position = { row, column: 0 };
    // ARIA counts rows from 1, and the first is the header.
    const placement = { number: row + 2, top: topOf(state, row) };
    if (isRowGroup(item)) {
      const selected = item.npcs.every((npc) => state.isSelected(npc));
      return {
        ...placement,
        key: item.key,
        heading: { ...positionModel(state, position), name: item.name, count: item.npcs.length, selected },
      };
    }
    const attitudes = state.roster.attitudesOf(item);
    const model = {
      ...npcModel(state, item, position),
      token: item.isToken,
      mask: maskText(item),
      factions: membershipsText(membershipsOf(item)),
    };
    const contents =
      typeof attitudes === "string"
        ? { problem: attitudes, cells: [] }
        : { problem: null, cells: cells(model.name, attitudes, row) };
    return { ...placement, key: model.key, npc: { ...model, ...contents } };
  });

  const hasFactions = factions().length > 0;
  const headings = [
    { toward: BY_NAME, name: t("board.npc"), img: null },
    ...(hasFactions ? [{ toward: BY_FACTION, name: t("traits.faction"), img: null }] : []),
    ...columns,
  ];
  const direction = order.reversed ? "descending" : "ascending";
  return {
    columns: headings.map(({ toward: sort, name, img }) => ({
      sort,
      name,
      img,
      sorted: sort === order.sort ? direction : "none",
    })),
    count: columns.length,
    hasFactions,
    rows,
    rowCount: allRows.length + 1,
    height: topOf(state, allRows.length),
  };
}

function lanesModel(state: PeopleTabState): LanesModel {
  const { roster, toward } = state;
  const longest = Math.max(...state.lanes.map((lane) => lane.length));
  const rows = rowsToDraw(state, longest);
  const lanes = ruleSet().scale.map((degree, column) => ({
    degree,
    count: String(state.lanes[column]?.length),
    height: topOf(state, longest),
    cards: rows.flatMap((row) => {
      const npc = state.lanes[column]?.[row];
      if (!npc) return [];
      const model = npcModel(state, npc, { row, column });
      return {
        ...attitudeSummaryModel(summaryToward(roster.attitudesOf(npc) as NpcAttitudes, toward), model.name),
        ...model,
      };
    }),
  }));
  const degreeOf = roster.degreesToward(toward);
  const problems = roster.shown.filter((npc) => !degreeOf(npc)).map((npc) => roster.attitudesOf(npc) as string);
  return { lanes, problems: joinFirstSentences(problems) };
}

function folderEntries(): [string, string][] {
  const folders = game.folders.filter(({ type }) => type === "Actor");
  return sortedBy(folderPath, folders).map((folder) => [folder.id, folderPath(folder)]);
}

/** Builds the tab's model, after fitting the selection and the cursor to the NPCs who are shown. */
export function peopleTabModel(state: PeopleTabState, last: LastChangeModel | null): PeopleTabModel {
  const { roster, layout, temporary, bothWays } = state;
  const { filters, shown, all } = roster;
  state.dropHidden();
  const selected = state.selected.length;
  state.cursor = state.nearest(state.cursor);
  return {
    ...filters,
    grid: layout === "grid" ? gridModel(state) : null,
    lanes: layout === "lanes" ? lanesModel(state) : null,
    folders: selectOptions([["", t("board.anyFolder")], ...folderEntries()], filters.folder),
    factions: selectOptions([["", t("board.anyFaction")], ...factionEntries()], filters.faction),
    towards: selectOptions(
      [[PARTY, t("common.wholeParty")], ...personEntries(party()), [DEFAULT, t("common.anyoneElse")]],
      state.toward,
    ),
    groupings: selectOptions(
      GROUPINGS.map((grouping) => [grouping, t(`grouping.${grouping}`)]),
      roster.order.group,
    ),
    setFactions: menuOptions(t("board.setFaction"), [["", t("board.noFaction")], ...factionEntries()]),
    setShown: menuOptions(t("board.setShown"), shownEntries()),
    marks: menuOptions(t("board.mark"), [
      filters.gone ? ["back", t("board.markBack")] : ["gone", t("traits.gone")],
      ["neither", t("role.neither")],
    ]),
    scale: scaleModel(null),
    shown: shown.length,
    total: all.size,
    selected,
    allSelected: selected > 0 && selected === shown.length,
    temporary,
    bothWays,
    isEmpty: all.size === 0 && !everyone().some(isNpc),
    noParty: party().length === 0,
    chemistry: setting("chemistry"),
    lineHeight: LINE_HEIGHT[layout],
    last,
  };
}
