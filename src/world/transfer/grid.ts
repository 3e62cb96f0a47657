// Finding the grid in text as a spreadsheet saves or copies it. This knows cells, and nothing of the world.
import Papa from "papaparse";

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  /** The NPC's name first. */
  cells: string[];
}

export interface Grid {
  header: Row;
  rows: Row[];
  /** The row at which a quotation mark went wrong, after which no cell can be trusted. */
  badQuote: number | null;
}

export interface Vocabulary {
  isName(cell: string): boolean;
  isDegree(cell: string): boolean;
}

const DELIMITERS = [",", ";", "\t", "|"];

const countOf = (cells: readonly string[], fits: (cell: string) => boolean): number =>
  cells.filter((cell) => cell && fits(cell)).length;

const highest = <T>(items: readonly T[], score: (item: T) => number): T | undefined =>
  items.map((item) => ({ item, score: score(item) })).sort((a, b) => b.score - a.score)[0]?.item;

/** Title rows come before the header. No more than this many are looked at. */
const MOST_TITLES = 20;

function gridWith(
  delimiter: string,
  text: string,
  { isName, isDegree }: Vocabulary,
): (Grid & { score: number }) | null {
  const tight = text.replace(new RegExp(`([${delimiter}]) +(?="[^"])`, "g"), "$1");
  const { data, errors } = Papa.parse<string[]>(tight, { delimiter, newline: "\n" });
  const all = data
    .map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean));
  const top = all.slice(0, MOST_TITLES);
  const firstDegrees = top.findIndex(({ cells }) => countOf(cells.slice(1), isDegree) > 0);
  const header = highest(
    firstDegrees < 0 ? top : top.slice(0, firstDegrees),
    ({ cells }) => cells.length * countOf(cells.slice(1), isName) + countOf(cells.slice(1), Boolean),
  );
  if (!header?.cells.slice(1).some(Boolean)) return null;

  const rows = all.filter(({ number, cells }) => number > header.number && String(cells) !== String(header.cells));
  // The names are in the column that has most of them: the first, but for an empty margin or row numbers.
  const before = [...header.cells.keys()].slice(
    0,
    Math.max(
      1,
      header.cells.findIndex((cell, at) => at > 0 && isName(cell)),
    ),
  );
  const sample = rows.slice(0, MOST_TITLES);
  const cellsAt = (column: number): string[] => sample.map(({ cells }) => cells[column] ?? "");
  const margin =
    highest(before, (at) => MOST_TITLES * countOf(cellsAt(at), isName) + Math.min(1, countOf(cellsAt(at), Boolean))) ??
    0;
  const cut = ({ number, cells }: Row): Row => ({ number, cells: cells.slice(margin) });
  return {
    header: cut(header),
    rows: rows.map(cut),
    badQuote: errors[0] ? (errors[0].row ?? 0) + 1 : null,
    score: countOf(
      [header, ...sample].flatMap(({ cells }) => cells),
      (cell) => isName(cell) || isDegree(cell),
    ),
  };
}

/** A title row misleads a guess at the separator, so each is tried, and the one that makes most sense is taken. */
export function findGrid(text: string, vocabulary: Vocabulary): Grid | null {
  const lines = text.replace(/\r\n?/g, "\n");
  const grids = DELIMITERS.flatMap((delimiter) => gridWith(delimiter, lines, vocabulary) ?? []);
  return highest(grids, ({ score }) => score) ?? null;
}

/** A spreadsheet runs a cell that starts with one of these, even after spaces. */
const FORMULA = /^\s*[=+\-@]|^[\t\r]/;

export const writeGrid = (rows: string[][]): string => `${Papa.unparse(rows, { escapeFormulae: FORMULA })}\r\n`;
