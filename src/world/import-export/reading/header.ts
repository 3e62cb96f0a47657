// Finds the header among the first rows of a table or a list.
import { degreeNames } from "../../rule-sets/names.ts";
import { degreeIn, isBlank, unmarked } from "./cells.ts";
import type { Choices } from "./choices.ts";
import type { Directory } from "./directory.ts";
import type { Entry } from "./entry.ts";
import { fieldOf } from "./headings.ts";

/** So many rows show how wide a table is. */
const SAMPLE = 20;

export const filledIn = ({ cells }: Entry): string[] => cells.filter((cell) => !isBlank(cell));

export const keyOfHeading = (heading: string): string => heading.trim().toLowerCase();

/**
 * Titles are the rows at the top that fill no more than half of the table's width, or less than the next row does. The
 * first row after them is the header if one of its cells is a known heading or a character's name, and none is an
 * attitude. A header with a blank corner is as narrow as a title, so the titles are tried too.
 */
export function headerAmong(
  rows: readonly Entry[],
  { header, uses }: Pick<Choices, "header" | "uses">,
  directory: Directory,
): Entry | undefined {
  if (header === false) return undefined;
  const top = rows.slice(0, SAMPLE);
  const width = Math.max(...top.map((row) => filledIn(row).length));
  const first = top.findIndex((row) => 2 * filledIn(row).length > width);
  const isHeading = (cell: string): boolean =>
    fieldOf(cell) !== undefined || uses.has(keyOfHeading(cell)) || (width > 1 && directory.isCharacter(cell));
  const degrees = degreeNames();
  const isHeader = ({ cells }: Entry): boolean =>
    (cells.length > 1 || width === 1) &&
    cells.map(unmarked).some(isHeading) &&
    !cells.some((cell) => degreeIn(cell, degrees));
  const isNoTitle = (row: Entry, index: number): boolean =>
    index >= first && filledIn(row).length >= filledIn(top[index + 1] ?? row).length;
  return top.slice(0, top.findIndex(isNoTitle) + 1).findLast(isHeader) ?? (header ? top[first] : undefined);
}
