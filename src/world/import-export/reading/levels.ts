// Finds which lines of a list or a note start a person: its items, its bold names, or its headings of one level.
import { groupBy } from "../../../host/lists.ts";
import { foldedName } from "../../../words/plain-name.ts";
import { flawOfName, isFactionName } from "./cells.ts";
import type { Directory } from "./directory.ts";
import { fieldOf, isWordFor } from "./headings.ts";
import { divide, fieldIn, isKnownField, isTitle, titleOf } from "./line.ts";
import type { Line } from "./markdown.ts";

/**
 * The levels that the plain rules compare. `field` is a line such as "Name: Odo", and `block` is a plain line that has
 * fields below it. Of two that tie, the first is taken.
 */
const COMPARED = ["item", "bold", "h6", "h5", "h4", "h3", "h2", "h1", "field", "block"] as const;

/** `heading` is a heading of any level, and `title` is a line such as "Odo:". */
export const LEVELS = ["row", ...COMPARED, "nested", "heading", "title", "line", "file"] as const;
export type Level = (typeof LEVELS)[number];

/** Tells whether a title, such as "Relationships", heads what is said of someone. */
const headsDetails = (line: Line): boolean =>
  ![undefined, "name", "faction", "attitude"].includes(fieldOf(titleOf(line)));

/** Lists the lines that could be a person: not a title, not nested under another line, and not among someone's details. */
function outermost(lines: readonly Line[]): Line[] {
  let indent = Infinity;
  let isDetail = false;
  return lines.filter((line) => {
    if (line.level === 0 && line.indent > indent) return false;
    if (isTitle(line)) isDetail = headsDetails(line);
    indent = isTitle(line) || (line.text === line.bold && !line.isItem) ? Infinity : line.indent;
    return !isTitle(line) && !isDetail;
  });
}

/** Lists the rows of the tables whose header shows that they are about people or factions. */
export function rowsOfPeople(lines: readonly Line[], directory: Directory): Line[] {
  const tables = groupBy(outermost(lines), ({ row }) => row?.header);
  return [...tables].flatMap(([header = [], rows]) => {
    const hasNames = header.some((cell) => fieldOf(cell) === "name" || directory.isCharacter(cell));
    // A table such as "Name | Odo", "Role | smith" runs downward, and is about one person.
    const runsDownward = 3 * rows.filter(isKnownField).length >= rows.length;
    return (hasNames || fieldOf(header[0] ?? "") === "faction") && !runsDownward ? rows : [];
  });
}

function isFieldAt(lines: readonly Line[], index: number): boolean {
  const line = lines[index];
  return line !== undefined && line.level === 0 && isKnownField(line);
}

export function startsAt(lines: readonly Line[], level: Level, directory: Directory): Line[] {
  switch (level) {
    case "row": {
      const rows = rowsOfPeople(lines, directory);
      return rows.length > 0 ? rows : lines.filter(({ row }) => row);
    }
    case "line":
      return outermost(lines).filter(({ row }) => !row);
    case "item":
      return outermost(lines).filter(({ isItem }) => isItem);
    case "bold":
      return outermost(lines).filter((line) => line.bold && !line.isItem && !isKnownField(line));
    case "nested": {
      const outer = new Set(outermost(lines));
      return outermost(lines.map((line) => (outer.has(line) ? { ...line, level: 6 } : line))).filter(
        ({ isItem }) => isItem,
      );
    }
    case "block":
      return lines.filter(
        (line, index) => !line.level && !line.isItem && !line.row && !fieldIn(line) && isFieldAt(lines, index + 1),
      );
    case "field":
      return lines.filter((line) => isWordFor("name", fieldIn(line)?.[0] ?? "") && fieldIn(line)?.[1]);
    case "title":
      return lines.filter((line) => isTitle(line) && line.level === 0 && !isKnownField(line));
    case "heading":
      return lines.filter((line) => line.level > 0 && !headsDetails(line));
    default:
      return lines.filter((line) => `h${line.level}` === level);
  }
}

/** Gives the name that a line starts with, and what else it says. */
export const cellsAt = (line: Line, level: Level, directory: Directory): string[] =>
  level === "field" ? [fieldIn(line)?.[1] ?? ""] : divide(line, directory);

/**
 * Counts the different names at a level. It gives 0 unless two in three of its lines could be names, and for lines
 * among which are fields such as "Role: smith", since those describe someone.
 */
function countNames(lines: readonly Line[], level: Level, areFactions: boolean, directory: Directory): number {
  const starts = startsAt(lines, level, directory);
  const isList = level === "item" || level === "line";
  if (isList && 10 * starts.slice(1).filter(isKnownField).length > starts.length) return 0;
  const names = starts.map((line) => cellsAt(line, level, directory)[0] ?? "");
  const possible = names.filter((name) => (isFactionName(name) ? areFactions : !flawOfName(name)));
  return 3 * possible.length >= 2 * names.length ? new Set(possible.map(foldedName)).size : 0;
}

/**
 * A table outranks all else. Then comes the level that has most names, if it has several, and then every line. A list
 * with no title above it is read line by line, whether or not each line has a bullet.
 */
export function usualLevel(lines: readonly Line[], areFactions: boolean, directory: Directory): Level | null {
  if (rowsOfPeople(lines, directory).length > 0) return "row";
  const hasTitles = lines.some((line) => isTitle(line) || line.text === line.bold);
  const counts = COMPARED.filter((level) => hasTitles || level !== "item").map((level) => ({
    level,
    count: countNames(lines, level, areFactions, directory),
  }));
  // Names that have fields below them are people, however many short lines their text has besides.
  const hasFields = (level: Level): boolean => {
    const starts = new Set(startsAt(lines, level, directory));
    return 2 * lines.filter((line, index) => starts.has(line) && isFieldAt(lines, index + 1)).length > starts.size;
  };
  const ranked = counts.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
  const several = ranked.filter(({ count }) => count > 1).map(({ level }) => level);
  const fits = (level: Level): boolean => countNames(lines, level, areFactions, directory) > 0;
  const best = several.find((level) => level !== "block" && hasFields(level)) ?? several[0];
  return best ?? (fits("line") ? "line" : ranked[0]?.level) ?? (["title", "nested"] as const).find(fits) ?? null;
}
