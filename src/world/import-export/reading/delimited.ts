// Reads and writes CSV, and reads cells pasted from a spreadsheet.
import Papa from "papaparse";
import { t } from "../../../host/text.ts";
import type { Entry } from "./entry.ts";
import { badImport } from "./refusal.ts";

/** Drops the spaces around a quoted cell, and quotes one that only starts with a quoted word, as `"Lucky" Jack` does. */
function requoted(text: string, separator: string): string {
  const end = `${separator}\\n`;
  const cell = new RegExp(`(?<![^${end}]) *(?:("[^"]*(?:""[^"]*)*") *(?![^${end}])|("[^"${end}]*"[^${end}]*))`, "g");
  return text.replace(
    cell,
    (_all, quoted?: string, plain = "") => quoted ?? `"${String(plain).replaceAll('"', '""')}"`,
  );
}

const parse = (text: string, separator: string): Papa.ParseResult<string[]> =>
  Papa.parse(requoted(text, separator), { delimiter: separator, newline: "\n" });

/** Divides one line at its commas. A quotation mark that is never closed is part of the text. */
export function dividedAtCommas(line: string): string[] {
  const quoted = line.includes('"') && parse(line, ",");
  return (quoted && quoted.errors.length === 0 ? quoted.data.flat() : line.split(",")).map((cell) => cell.trim());
}

/** Lists the rows that hold more than a drawn line. The second result is the row at which a quotation went wrong. */
export function rowsOf(text: string, separator: string): { rows: Entry[]; badQuote: number | undefined } {
  const { data, errors } = parse(text, separator);
  const rows = data
    .map((cells, index): Entry => ({ line: index + 1, cells: cells.map((cell) => cell.trim()), fields: [], above: "" }))
    .filter(({ cells }) => cells.some((cell) => /[^-=:+|\s]/.test(cell)));
  return { rows, badQuote: errors[0] && (errors[0].row ?? 0) + 1 };
}

export function readDelimited(text: string, separator: string): Entry[] {
  const { rows, badQuote } = rowsOf(text, separator);
  if (badQuote) throw badImport(t("transfer.row", { row: badQuote, reason: t("transfer.quote") }));
  return rows;
}

/** A spreadsheet runs a cell that starts with one of these. One that only looks escaped is escaped too. */
const FORMULA = /^'*(?:\s*[=+\-@]|[\t\r])/;

/** A lone column is quoted throughout, or a dash or a semicolon in a name would be read as its separator. */
export const writeCsv = (rows: string[][]): string =>
  `${Papa.unparse(rows, { escapeFormulae: FORMULA, quotes: rows[0]?.length === 1 })}\r\n`;

/** Gives a cell without the apostrophe that kept it from being a formula. */
export const unescaped = (cell: string): string => (cell[0] === "'" && FORMULA.test(cell) ? cell.slice(1) : cell);
