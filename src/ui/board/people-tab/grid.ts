// The model of the grid: a row for each NPC, and a column for each character and for each alias that is in use.
import { t } from "../../../host/text.ts";
import type { Person } from "../../../store/flags/documents.ts";
import { factionKey, isAliasKey } from "../../../store/schemas/keys.ts";
import { DEFAULT, type Toward } from "../../../world/attitudes/toward.ts";
import { subjectMeant } from "../../../world/people/aliases.ts";
import { factions } from "../../../world/people/factions.ts";
import type { Emblem } from "../../../world/people/heraldry.ts";
import { distinctNamesAt, fullNameAt } from "../../../world/visibility/names.ts";
import { type AttitudeSummaryModel, attitudeSummaryModel, relationTitle } from "../../attitudes/summary.ts";
import { maskText } from "../../editor/player-knowledge.ts";
import { emblemAt, type FactionBadgeModel, factionBadges } from "../../parts/faction-badge.ts";
import { likenessAt } from "../../parts/likeness.ts";
import { type NpcModel, npcModel, type PositionModel, positionModel, rowsToDraw, topOf } from "./items.ts";
import { BY_FACTION, BY_NAME, isRowGroup, type RowGroup } from "./order.ts";
import type { NpcAttitudes } from "./roster.ts";
import type { PeopleTabState } from "./state.ts";
import { knowsAliasText } from "./subjects.ts";

interface CellModel extends PositionModel, AttitudeSummaryModel {
  /** The subject of the cell's column, and that of its attitude. They differ where the NPC `knows` the column's alias. */
  column: Toward;
  toward: Toward;
  knows: boolean;
  /** Whether the cell can be dragged, to copy its attitude. */
  copies: boolean;
}

interface ColumnModel {
  sort: string;
  name: string;
  /** Only a character's or an alias's column has a portrait. */
  img: string | null;
  /** For an alias, its name with its character's. */
  alias: string | null;
  sorted: "ascending" | "descending" | "none";
}

export interface GridModel {
  columns: ColumnModel[];
  /** The number of columns that show degrees. */
  count: number;
  hasFactions: boolean;
  rows: {
    key: string;
    number: number;
    top: number;
    /** A row has either a group's heading or an NPC. */
    heading?: PositionModel & {
      name: string;
      faction: string | null;
      emblem: Emblem | null;
      count: number;
      selected: boolean;
    };
    npc?: NpcModel & {
      token: boolean;
      mask: string | null;
      factions: FactionBadgeModel[];
      problem: string | null;
      cells: CellModel[];
    };
  }[];
  rowCount: number;
  height: number;
}

export function gridModel(state: PeopleTabState): GridModel {
  const { rows: allRows, order } = state.roster;
  const columns = [
    { toward: DEFAULT, name: t("common.anyoneElse"), img: null },
    ...distinctNamesAt(state.roster.subjects).map(([toward, name]) => ({ toward, name, img: likenessAt(toward).img })),
  ];
  const cells = (npc: Person, name: string, attitudes: NpcAttitudes, row: number): CellModel[] =>
    columns.map(({ toward: column, name: subject }, index) => {
      const knows = knowsAliasText(npc, column);
      const toward = subjectMeant(npc, column);
      const title = knows ? `${knows}. ${relationTitle(name, toward)}` : relationTitle(name, toward, subject);
      return {
        ...attitudeSummaryModel(attitudes.summaries.get(column) ?? attitudes.default, title),
        ...positionModel(state, { row, column: index + 1 }),
        column,
        toward,
        knows: knows !== null,
        copies: toward !== DEFAULT,
      };
    });
  const rows = rowsToDraw(state, allRows.length).map((row) => {
    const item = allRows[row] as Person | RowGroup;
    const position = { row, column: 0 };
    // ARIA counts rows from 1, and the first is the header.
    const placement = { number: row + 2, top: topOf(state, row) };
    if (isRowGroup(item)) {
      const selected = item.npcs.every((npc) => state.isSelected(npc));
      const faction = order.group === "faction" && item.id ? factionKey(item.id) : null;
      return {
        ...placement,
        key: item.key,
        heading: {
          ...positionModel(state, position),
          name: item.name,
          faction,
          emblem: faction ? emblemAt(faction) : null,
          count: item.npcs.length,
          selected,
        },
      };
    }
    const attitudes = state.roster.attitudesOf(item);
    const model = {
      ...npcModel(state, item, position),
      token: item.isToken,
      mask: maskText(item),
      factions: factionBadges(item),
    };
    const contents =
      typeof attitudes === "string"
        ? { problem: attitudes, cells: [] }
        : { problem: null, cells: cells(item, model.name, attitudes, row) };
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
      alias: isAliasKey(sort) ? fullNameAt(sort) : null,
      sorted: sort === order.sort ? direction : "none",
    })),
    count: columns.length,
    hasFactions,
    rows,
    rowCount: allRows.length + 1,
    height: topOf(state, allRows.length),
  };
}
