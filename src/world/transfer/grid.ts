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
  const firstData = top.findIndex(({ cells }) => countOf(cells, isDegree) > 0 && countOf(cells, isName) > 0);
  const header = highest(
    firstData < 0 ? top : top.slice(0, firstData),
    ({ cells }) => cells.length * countOf(cells, isName) + countOf(cells.slice(1), Boolean),
  );
  if (!header || header.cells.length < 2) return null;

  const rows = all.filter(({ number, cells }) => number > header.number && String(cells) !== String(header.cells));
  const sample = rows.slice(0, MOST_TITLES);
  // The names are in the column that has most of them: the first, but for a margin, row numbers or a moved column.
  const likeness = (column: number): number => {
    const cells = sample.map((row) => row.cells[column] ?? "");
    return 2 * countOf(cells, isName) + Math.min(1, countOf(cells, Boolean));
  };
  const names = highest([...header.cells.keys()], likeness) ?? 0;
  const namesFirst = ({ number, cells }: Row): Row => ({
    number,
    cells: [cells[names] ?? "", ...cells.toSpliced(names, 1)],
  });
  return {
    header: namesFirst(header),
    rows: rows.map(namesFirst),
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
