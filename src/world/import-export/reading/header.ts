// Finds the header among the first rows of a table or a list.
import { degreeIn, isBlank, unmarked } from "./cells.ts";
import type { Choices } from "./choices.ts";
import type { Directory } from "./directory.ts";
import type { Entry } from "./entry.ts";
import { fieldOf } from "./headings.ts";

/** So many rows show how wide a table is. */
const SAMPLE = 20;

export const filledIn = ({ cells }: Entry): string[] => cells.filter((cell) => !isBlank(cell));

export const keyOfHeading = (heading: string): string => heading.trim().toLowerCase();

/** Counts the rows at the top that fill no more than half of the table's width, or less of it than the next row. */
function countTitles(rows: readonly Entry[]): number {
  const widths = rows.slice(0, SAMPLE).map((row) => filledIn(row).length);
  const isWide = (width: number, index: number): boolean =>
    2 * width > Math.max(...widths) && width >= (widths[index + 1] ?? 0);
  return widths.findIndex(isWide);
}

/**
 * The first row after any titles is the header if one of its cells is a known heading or a character's name. A row with
 * an attitude in it needs a heading for names. A header with a blank corner is as narrow as a title, so those are tried too.
 */
export function headerAmong(
  rows: readonly Entry[],
  { header, uses }: Pick<Choices, "header" | "uses">,
  directory: Directory,
): Entry | undefined {
  if (header === false) return undefined;
  const isList = rows.slice(0, SAMPLE).every((row) => filledIn(row).length < 2);
  const isHeading = (cell: string): boolean =>
    fieldOf(cell) !== undefined || uses.has(keyOfHeading(cell)) || (!isList && directory.isCharacter(cell));
  function isHeader(row: Entry): boolean {
    const cells = row.cells.map(unmarked);
    const hasAttitude = cells.some(degreeIn);
    return (
      (isList || cells.length > 1) && cells.some((cell) => (hasAttitude ? fieldOf(cell) === "name" : isHeading(cell)))
    );
  }
  const top = rows.slice(0, countTitles(rows) + 1);
  return top.findLast(isHeader) ?? (header ? rows.find((row) => isList || filledIn(row).length > 1) : undefined);
}

/** In "Odo, ferryman, trade" the known heading is written as a plain word, and the first cell as a name. */
export function mayBePerson({ cells }: Entry): boolean {
  const known = cells.filter(fieldOf);
  return (
    known.length > 0 &&
    /^\p{Lu}/u.test(cells[0] ?? "") &&
    known.every((cell) => /^\p{Ll}/u.test(cell) && fieldOf(cell) !== "name")
  );
}
