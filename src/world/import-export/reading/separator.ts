// Tells a spreadsheet's cells from prose and Markdown, and finds what divides them.
import { BULLET, isBlank, isSentence } from "./cells.ts";
import type { Choices } from "./choices.ts";
import { rowsOf } from "./delimited.ts";
import type { Directory } from "./directory.ts";
import type { Entry, TextFile } from "./entry.ts";
import { headerAmong } from "./header.ts";

const SEPARATORS = ["\t", ";", "|", ","];

/** So much of a text shows how it is laid out. */
const OPENING_LENGTH = 20_000;

/** The line under the header of a Markdown table. */
const isRule = (line: string): boolean => /^[ :|-]+$/.test(line) && line.includes("|") && line.includes("-");

/** A heading, bold text, or a name with a colon, a dash or a bracket after it. */
const PROSE = /^#+ |\*\*.|: | [-–—] |\([^()]*$/;

function isRowOfCells({ cells }: Entry): boolean {
  const [first = "", second] = cells.filter((cell) => !isBlank(cell.replace(BULLET, "")));
  return second !== undefined && !PROSE.test(first) && !BULLET.test(first) && !isSentence(first);
}

/**
 * Finds the separator that gives a text a header, or else one that most of its lines have. Without a header, commas
 * with spaces after them are prose, whose lines need not all be alike.
 */
export function separatorOf({ name, text }: TextFile, { uses }: Choices, directory: Directory): string | undefined {
  const opening = text.slice(0, OPENING_LENGTH);
  if (opening.split("\n").some(isRule)) return undefined;
  const fitting = SEPARATORS.flatMap((separator) => {
    const { rows } = rowsOf(opening, separator);
    const header = headerAmong(rows, { uses }, directory);
    const isHeaded = header !== undefined && header.cells.length > 1 && !header.cells.some(isSentence);
    const below = isHeaded ? rows.slice(rows.indexOf(header)) : rows;
    const divided = below.filter((row) => (isHeaded ? row.cells.length > 1 : isRowOfCells(row)));
    const isProse = separator === "," && !isHeaded && !/^[^,\n]*,(?! )/m.test(opening);
    return !isProse && 2 * divided.length > below.length ? { separator, isHeaded } : [];
  });
  return (
    (fitting.find(({ isHeaded }) => isHeaded) ?? fitting[0])?.separator ?? (/\.csv$/i.test(name) ? "," : undefined)
  );
}
