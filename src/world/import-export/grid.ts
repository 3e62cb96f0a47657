// Text as rows of cells, however a spreadsheet, a Markdown editor or a typist has set them apart.
import Papa from "papaparse";

export interface GridRow {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
}

export interface Grid {
  /** Those that hold anything. */
  rows: GridRow[];
  /** What puts two cells together again, as they were typed. */
  joint: string;
  /** The row at which a quotation mark went wrong, after which no cell can be trusted. */
  badQuote: number | null;
}

/** What prose has between a name and what is said of it. A hyphen in a word, a bullet or a later colon is none. */
export const DASH = /(?<=\S)(?: +[-–—]+ +|—|:(?<!(?:[:—]|\S +[-–]).*:)(?:\*\*)? +)(?=\S)/g;
export const DASHED = " - ";
export const TABBED = " ";

/** The CSV parser takes one character as its separator, so dashes are turned into one that nobody types. */
const UNIT = "\u001f";

/** By their separators. Of two that make as much sense, the first is taken. */
const JOINTS = { "\t": TABBED, "|": " | ", [UNIT]: DASHED, ";": "; ", ",": ", " };

/** Excel's line that names the separator, and the fence around a table that is copied from a chat. */
const WRAPPING = /^(?:"?sep=.*|```\w* *)$/gm;

/** So many rows say enough about how a text is laid out. */
export const SAMPLE = 20;

export const highest = <T>(items: readonly T[], score: (item: T) => number): T | undefined =>
  items.map((item) => ({ item, score: score(item) })).sort((a, b) => b.score - a.score)[0]?.item;

/** Drops the spaces around a quoted cell, and quotes one that only starts with a quoted word, as `"Lucky" Jack` does. */
function requoted(text: string, separator: string): string {
  const end = `${separator}\\n`;
  const cell = new RegExp(`(?<![^${end}]) *(?:("[^"]*(?:""[^"]*)*") *(?![^${end}])|("[^"${end}]*"[^${end}]*))`, "g");
  return text.replace(
    cell,
    (_all, quoted?: string, plain = "") => quoted ?? `"${String(plain).replaceAll('"', '""')}"`,
  );
}

/** Nothing, or a line that a Markdown or a plain text table draws. */
const isRule = (cell: string): boolean => /^[-=:+|\s]*$/.test(cell);

function gridWith(separator: string, joint: string, text: string, mostRows: number): Grid {
  const separated = separator === UNIT ? text.replace(DASH, UNIT) : text;
  const grid: Grid = { rows: [], joint, badQuote: null };
  let number = 0;
  Papa.parse<string[]>(requoted(separated, separator), {
    delimiter: separator,
    newline: "\n",
    step({ data, errors }, parser) {
      number++;
      if (errors.length > 0) grid.badQuote ??= number;
      const cells = data.map((cell) => cell.replaceAll(UNIT, DASHED).trim());
      if (!cells.every(isRule)) grid.rows.push({ number, cells });
      if (grid.rows.length > mostRows) parser.abort();
    },
  });
  return grid;
}

/**
 * A title row misleads a guess at the separator, so each is tried. The one that gives most cells with a known meaning
 * is taken, and else the one that divides most rows. Reading stops at the first row past `mostRows`.
 */
export function readGrid(text: string, isKnown: (cell: string) => boolean, mostRows: number): Grid {
  const lines = text
    .replace(/\r\n?/g, "\n")
    .replace(/\p{Zs}/gu, " ")
    .replace(WRAPPING, "");
  const grids = Object.entries(JOINTS).map(([separator, joint]) => gridWith(separator, joint, lines, mostRows));
  function sense({ rows, badQuote }: Grid): number {
    const sample = rows.slice(0, 2 * SAMPLE).map(({ cells }) => cells);
    const divided = rows.filter(({ cells }) => cells.length > 1).length;
    return sample.flat().filter(isKnown).length + (divided + (badQuote ? 0 : 0.5)) / (rows.length + 1);
  }
  return highest(grids, sense) as Grid;
}

/** A spreadsheet runs a cell that starts with one of these, even after spaces. */
const FORMULA = /^\s*[=+\-@]|^[\t\r]/;

/** A lone column is quoted throughout, or a dash or a semicolon in a name would be read as its separator. */
export const writeGrid = (rows: string[][]): string =>
  `${Papa.unparse(rows, { escapeFormulae: FORMULA, quotes: rows[0]?.length === 1 })}\r\n`;

/** A cell without the apostrophe that kept it from being a formula. */
export const unescaped = (cell: string): string =>
  cell[0] === "'" && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;
