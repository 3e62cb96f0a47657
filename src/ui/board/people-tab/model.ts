// The People tab's model: its search, its filters and the controls that change the selection, around one layout.
import { sortedBy } from "../../../host/lists.ts";
import { setting } from "../../../host/settings.ts";
import { t } from "../../../host/text.ts";
import { isAliasKey } from "../../../store/schemas/keys.ts";
import { DEFAULT, PARTY } from "../../../world/attitudes/toward.ts";
import { folderPath } from "../../../world/people/actor-folders.ts";
import { everyone, party } from "../../../world/people/lists.ts";
import { isNpc } from "../../../world/people/roles.ts";
import { distinctNamesAt, fullNameAt } from "../../../world/visibility/names.ts";
import { scaleModel, type ScaleStepModel } from "../../attitudes/degrees.ts";
import type { LastChangeModel } from "../../changes/last-change.ts";
import { factionEntries, menuOptions, type SelectOption, selectOptions, shownEntries } from "../../fields/fields.ts";
import { DETAILS } from "./bulk-changes.ts";
import { type CastModel, castModel } from "./cast.ts";
import { type GridModel, gridModel } from "./grid.ts";
import { LINE_HEIGHT } from "./items.ts";
import { type LanesModel, lanesModel } from "./lanes.ts";
import { GROUPINGS } from "./order.ts";
import type { RosterFilters } from "./roster.ts";
import type { PeopleTabState } from "./state.ts";

export interface PeopleTabModel extends RosterFilters, Pick<PeopleTabState, "temporary" | "bothWays" | "showsFilters"> {
  /** One of these three is drawn, and the others are null. */
  cast: CastModel | null;
  grid: GridModel | null;
  lanes: LanesModel | null;
  /** How many filters are on, apart from the search. */
  filterCount: number;
  folders: SelectOption[];
  factions: SelectOption[];
  towards: SelectOption[];
  groupings: SelectOption[];
  reveals: SelectOption[];
  setFactions: SelectOption[];
  setShown: SelectOption[];
  marks: SelectOption[];
  scale: ScaleStepModel[];
  shown: number;
  count: string;
  selected: number;
  allSelected: boolean;
  /** Whether the world has no NPC at all. */
  isEmpty: boolean;
  noParty: boolean;
  chemistry: boolean;
  lineHeight: number;
  last: LastChangeModel | null;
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
    showsFilters: state.showsFilters,
    filterCount: Object.values({ ...filters, search: "" }).filter(Boolean).length,
    cast: layout === "cast" ? castModel(state) : null,
    grid: layout === "grid" ? gridModel(state) : null,
    lanes: layout === "lanes" ? lanesModel(state) : null,
    folders: selectOptions([["", t("board.anyFolder")], ...folderEntries()], filters.folder),
    factions: selectOptions([["", t("board.anyFaction")], ...factionEntries()], filters.faction),
    towards: selectOptions(
      [
        ...(party().length > 0 ? [[PARTY, t("common.wholeParty")] as const] : []),
        ...distinctNamesAt(roster.subjects).map(
          ([key, name]) => [key, isAliasKey(key) ? fullNameAt(key) : name] as const,
        ),
        [DEFAULT, t("common.anyoneElse")],
      ],
      state.toward,
    ),
    groupings: selectOptions(
      GROUPINGS.map((grouping) => [grouping, t(`grouping.${grouping}`)]),
      roster.order.group,
    ),
    reveals: menuOptions(
      t("board.reveal"),
      DETAILS.map((detail) => [detail, t(`board.revealed.${detail}`)]),
    ),
    setFactions: menuOptions(t("board.setFaction"), [["", t("board.noFaction")], ...factionEntries()]),
    setShown: menuOptions(t("board.setShown"), shownEntries()),
    marks: menuOptions(t("board.mark"), [
      filters.gone ? ["back", t("board.markBack")] : ["gone", t("traits.gone")],
      ["neither", t("role.neither")],
    ]),
    scale: scaleModel(null),
    shown: shown.length,
    count: t(shown.length === all.size ? "board.several" : "board.count", { shown: shown.length, count: all.size }),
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
