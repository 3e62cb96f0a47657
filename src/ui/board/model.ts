// What the board shows: only the rows that are on screen, and the one with the cursor.
import { someSentences, t } from "../../host/text.ts";
import { DEGREES } from "../../rules/degrees.ts";
import { keyOf, nameOf, party, type Person, sortedBy } from "../../world/people.ts";
import { load } from "../../world/store.ts";
import { clockModel } from "../clock.ts";
import { factionEntries, options, personEntries, scale, shownEntries, timeLeft } from "../fields.ts";
import { defaultModel, rowModel } from "../widget/row.ts";
import type { Reading } from "./roster.ts";
import { type BoardState, DEFAULT, PARTY, type Place, type Summary, summary } from "./state.ts";

const HEADER_HEIGHT = 34;
export const LINE_HEIGHT = { grid: 36, lanes: 58 };
/** Rows drawn beyond each edge, so that a slow scroll shows no gap. */
const SPARE_ROWS = 2;
/** The value of a list's first option, which only names what the list does. */
const PROMPT = "?";

const topOf = ({ layout }: BoardState, row: number): number => HEADER_HEIGHT + row * LINE_HEIGHT[layout];

function rowsToDraw(state: BoardState, count: number): number[] {
  const line = LINE_HEIGHT[state.layout];
  const first = Math.floor(Math.min(state.scroll.top, count * line) / line) - SPARE_ROWS;
  const onScreen = Array.from({ length: Math.ceil(state.scroll.height / line) + 2 * SPARE_ROWS }, (_, i) => first + i);
  return [...new Set([...onScreen, state.cursor.row])].filter((row) => row >= 0 && row < count).sort((a, b) => a - b);
}

const placeModel = ({ cursor }: BoardState, { row, column }: Place): object => ({
  at: `${row} ${column}`,
  tab: cursor.row === row && cursor.column === column ? "0" : "-1",
});

const npcModel = (state: BoardState, npc: Person, place: Place): object => ({
  ...placeModel(state, place),
  key: keyOf(npc),
  name: nameOf(npc),
  img: npc.img,
  selected: state.isSelected(npc),
  top: topOf(state, place.row),
});

const marksModel = (seen: Summary): object => ({
  ...seen,
  timeLeft: timeLeft(seen),
});

function editorModel(state: BoardState, npc: Person, subject: string, { row, column }: Place): object {
  const stored = load(npc);
  return {
    up: topOf(state, row) - state.scroll.top > state.scroll.height / 2,
    left: column > (party().length + 1) / 2,
    ...(subject === DEFAULT ? { default: defaultModel(npc, stored.holder) } : { row: rowModel(npc, stored, subject) }),
  };
}

function gridModel(state: BoardState): object {
  const { shown } = state.roster;
  const columns = [
    { key: DEFAULT, name: t("widget.default") },
    ...party().map((each) => ({ key: keyOf(each), name: nameOf(each), img: each.img })),
  ];
  const cells = (npc: Person, reading: Reading, row: number): object[] =>
    columns.map(({ key, name }, index) => {
      const seen = reading.standings[index - 1] ?? reading.default;
      const place = { row, column: index + 1 };
      const names = { name: nameOf(npc), subject: name };
      const pair = t(key === DEFAULT ? "widget.defaultOf" : "common.toward", names);
      return {
        ...marksModel(seen),
        ...placeModel(state, place),
        key,
        label: t("board.cell", { pair, degree: t(`degree.${seen.degree}`) }),
        editor: state.editing?.npc === npc && state.editing.subject === key && editorModel(state, npc, key, place),
      };
    });
  const rows = rowsToDraw(state, shown.length).map((row) => {
    const npc = shown[row] as Person;
    const reading = state.roster.reading(npc);
    const content = typeof reading === "string" ? { problem: reading } : { cells: cells(npc, reading, row) };
    return { ...npcModel(state, npc, { row, column: 0 }), number: row + 2, token: npc.isToken, ...content };
  });
  return { grid: { columns, rows, rowCount: shown.length + 1, height: topOf(state, shown.length) } };
}

function lanesModel(state: BoardState): object {
  const { roster, toward } = state;
  const longest = Math.max(...state.lanes.map((lane) => lane.length));
  const rows = rowsToDraw(state, longest);
  const lanes = state.lanes.map((lane, column) => ({
    degree: DEGREES[column],
    count: String(lane.length),
    height: topOf(state, longest),
    cards: rows.flatMap((row) => {
      const npc = lane[row];
      if (!npc) return [];
      return {
        ...marksModel(summary(roster.reading(npc) as Reading, toward)),
        ...npcModel(state, npc, { row, column }),
      };
    }),
  }));
  const problems = roster.shown.map((npc) => roster.reading(npc)).filter((reading) => typeof reading === "string");
  return { lanes, problems: someSentences(problems) };
}

function folderEntries(): [string, string][] {
  const pathOf = ({ folder, name }: Folder.Implementation): string => (folder ? `${pathOf(folder)} / ${name}` : name);
  const folders = game.folders.filter(({ type }) => type === "Actor");
  return sortedBy(pathOf, folders).map((folder) => [folder.id, pathOf(folder)]);
}

export function boardModel(state: BoardState): object {
  const { roster, layout, temporary, bothWays } = state;
  const { filters, shown, all } = roster;
  const selected = state.selected.length;
  state.cursor = state.nearest(state.cursor);
  return {
    ...filters,
    ...(layout === "grid" ? gridModel(state) : lanesModel(state)),
    folders: options([["", t("board.anyFolder")], ...folderEntries()], filters.folder),
    factions: options([["", t("board.anyFaction")], ...factionEntries()], filters.faction),
    towards: options(
      [[PARTY, t("common.wholeParty")], ...personEntries(party()), [DEFAULT, t("board.asDefault")]],
      state.toward,
    ),
    setFactions: options([[PROMPT, t("board.setFaction")], ["", t("board.noFaction")], ...factionEntries()], PROMPT),
    setShown: options([[PROMPT, t("board.setShown")], ...shownEntries()], PROMPT),
    scale: scale(null),
    shown: shown.length,
    total: all.size,
    selected,
    allSelected: selected > 0 && selected === shown.length,
    temporary,
    bothWays,
    noParty: party().length === 0,
    lineHeight: LINE_HEIGHT[layout],
    clock: clockModel(),
  };
}
