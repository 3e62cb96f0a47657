// Recognises the module's own exports. They are read to the letter, and have the limit of a backup.
import { MODULE } from "../../../host/module.ts";
import { DEGREES } from "../../../rules/basics/degrees.ts";

/** The headings of the exports are English on every client, as the ids of attitudes are. */
export const GRID_CORNER = "NPC";
export const CAST_HEADINGS = ["Name", "Occupation", "Faction", "Default", "Wants", "Beauty", "Notes"] as const;
export const NOTE_OPENING = `---\nmodule: ${MODULE}\n`;

/** Tells JSON by how the text starts, so that broken JSON is still reported as JSON. */
export const isJson = (text: string): boolean => /^\s*(\{\s*["}]|\[\s*(?:\[\s*["\d]|[{\]]\s*(?:["}]|$)))/.test(text);

/** One cell as the grid has it, and what ends it. Its length is bounded so that junk is turned down quickly. */
const GRID_CELL = /("(?:[^"]|""){0,9999}"|[^",\r\n]{0,9999})(,|\r?\n|$)/gy;

const startsAsGrid = (text: string): boolean => /^"?([^",\r\n]*)/.exec(text)?.[1] === GRID_CORNER;

/**
 * Under the grid's header, each row has a name that no other row has, and then a degree's id or nothing in every
 * column. A lone column is quoted throughout.
 */
function isGrid(text: string): boolean {
  const degrees = new Set<string>(["", ...DEGREES]);
  const names = new Set<string>();
  let width = 0;
  let column = 0;
  for (const { 0: whole, 1: cell = "", 2: end, index } of text.matchAll(GRID_CELL)) {
    const fits = column === 0 ? !names.has(cell) : width === 0 || degrees.has(cell);
    if (!fits) return false;
    if (column === 0) names.add(cell);
    column++;
    if (end === ",") continue;
    width ||= column;
    if (column !== width || (width === 1 && !cell.startsWith('"'))) return false;
    if (index + whole.length === text.length) return true;
    column = 0;
  }
  return false;
}

export const isOwnNote = (text: string): boolean =>
  text.startsWith(NOTE_OPENING) || text.startsWith(NOTE_OPENING.replaceAll("\n", "\r\n"));

export const isOwnTable = (text: string): boolean =>
  text.startsWith(CAST_HEADINGS.join()) || (startsAsGrid(text) && isGrid(text));

export const isOwnExport = (text: string): boolean => isJson(text) || isOwnNote(text) || isOwnTable(text);

/** Tells from the opening of a file whether the whole may be an export. */
export const mayBeOwnExport = (opening: string): boolean => startsAsGrid(opening) || isOwnExport(opening);
