// The plain rules that say what each column of a table holds, until the GM says otherwise.
import { t } from "../../../host/text.ts";
import { RANGES } from "../../../rules/basics/limits.ts";
import { foldedName } from "../../../words/plain-name.ts";
import { BULLET, degreeIn, factionsIn, flawOfName, isFactionName, numberIn } from "./cells.ts";
import { type Choices, towardWhom, type Use } from "./choices.ts";
import { unescaped } from "./delimited.ts";
import type { Directory } from "./directory.ts";
import { fieldOf, hasWordFor, isWordFor } from "./headings.ts";
import type { Table } from "./table.ts";

export interface Column {
  key: string;
  heading: string;
  use: Use;
  /** Why the rules may be wrong about it. It is empty if they leave no doubt, or if its use was chosen. */
  doubt: string;
}

/** A column, with all its cells that hold anything. */
interface Draft extends Pick<Column, "key" | "heading"> {
  cells: string[];
  chosen: Use | undefined;
}

const most = ({ cells }: Draft, test: (cell: string) => unknown): boolean =>
  2 * cells.filter(test).length > cells.length;
const isNumber = (cell: string): boolean => numberIn(unescaped(cell)) !== null;
function isBeauty(cell: string): boolean {
  const [lowest, highest] = RANGES.beauty;
  const value = numberIn(cell) ?? Number.NaN;
  return value >= lowest && value <= highest;
}
/** A bullet or a number in a cell of its own. */
const isMargin = (cell: string): boolean => /^\d*$/.test(cell.replace(BULLET, ""));

function draftsOf({ headings, rows }: Table, { uses }: Choices): Draft[] {
  const drafts = new Map(
    [...headings].map(([key, heading], index) => [
      key,
      { key, heading, cells: [] as string[], chosen: uses.get(key) ?? uses.get(`#${index}`) },
    ]),
  );
  for (const { cells } of rows) for (const [key, cell] of cells) drafts.get(key)?.cells.push(cell);
  return [...drafts.values()].filter(({ cells }) => cells.length > 0);
}

/** The names are under a heading for them, or else in the first column of text that is understood in no other way. */
function columnOfNames(
  drafts: readonly Draft[],
  hasHeader: boolean,
  areFactions: boolean,
  directory: Directory,
): Draft | undefined {
  const open = drafts.filter(({ chosen }) => !chosen);
  const hasPeople = ({ cells }: Draft): boolean =>
    cells.slice(0, 20).some((cell) => directory.matching(cell).length > 0);
  const headed = open.filter(({ heading }) => fieldOf(heading) === "name");
  const texts = open.filter((draft) => !most(draft, isMargin) && !most(draft, isNumber) && !most(draft, degreeIn));
  const [first] = texts;
  return (
    drafts.find(({ chosen }) => chosen === "name") ??
    (first && !first.heading && !hasHeader ? first : undefined) ??
    headed.find(hasPeople) ??
    headed.find(({ heading }) => isWordFor("name", heading)) ??
    headed[0] ??
    open.find(({ heading }) => fieldOf(heading) === "forename") ??
    texts.find((draft) =>
      areFactions ? fieldOf(draft.heading) === "faction" : draft === drafts[0] && hasPeople(draft),
    ) ??
    texts.find(({ heading }) => !fieldOf(heading) && !directory.isCharacter(heading))
  );
}

/** Tells whether a table starts with factions and has no column for people, as "Faction, Standing" does. */
export function startsWithFactions({ headings, rows }: Table): boolean {
  const [first = "", ...others] = [...(rows[0]?.cells.keys() ?? []), ...headings.keys()].map(
    (key) => headings.get(key) ?? "",
  );
  return fieldOf(first) === "faction" && !others.some((heading) => fieldOf(heading) === "name");
}

/** What the rules for one column need to know of the whole table. */
interface Context {
  areFactions: boolean;
  /** Whether a column is headed by a character's name. */
  isGrid: boolean;
  isSomeone(name: string): boolean;
  directory: Directory;
}

const holdsDegrees = (draft: Draft): boolean => most(draft, degreeIn);

/** Gives the use that follows from a column's heading, and null if that is not understood. */
function useByHeading(draft: Draft, { areFactions, isGrid, isSomeone, directory }: Context): Use | null {
  const { heading, cells } = draft;
  const field = fieldOf(heading);
  if (directory.isCharacter(heading)) return `toward:${heading}`;
  if (field === "name" || (field === "faction" && areFactions)) return "fact";
  if (field === "points") return most(draft, isNumber) ? field : "fact";
  if (field === "beauty") return most(draft, isBeauty) ? field : "fact";
  // Beside the characters' own columns, "Party" or "Disposition" may head the GM's remarks.
  if ((field === "attitude" || field === "default") && isGrid) return cells.some(degreeIn) ? field : "fact";
  if (field) return field;
  if (!heading || !holdsDegrees(draft)) return null;
  if (isSomeone(heading)) return `toward:${heading}`;
  return hasWordFor("attitude", heading) || hasWordFor("standing", heading) ? "attitude" : null;
}

export function columnsOf(
  table: Table,
  choices: Choices,
  { areFactions, isOwn }: { areFactions: boolean; isOwn: boolean },
  directory: Directory,
): Column[] {
  const drafts = draftsOf(table, choices);
  const names = columnOfNames(drafts, table.header === true, areFactions, directory);
  const listed = new Set(names?.cells.map(foldedName));
  const context: Context = {
    areFactions,
    isGrid: drafts.some(({ heading }) => directory.isCharacter(heading)),
    // In one of the module's own exports, any other heading is a character's, even if they are not in this world.
    isSomeone: (name) => isOwn || listed.has(foldedName(name)) || directory.matching(name).length > 0,
    directory,
  };
  const uses = new Map(
    drafts.map((draft) => [draft, draft === names ? "name" : (draft.chosen ?? useByHeading(draft, context))]),
  );
  const isHeaded = table.header === true || !names || names.heading !== "";
  const unclaimed = drafts.filter((draft) => !uses.get(draft) && holdsDegrees(draft));
  const isOnlyAttitude = unclaimed.length === 1 && !context.isGrid && ![...uses.values()].includes("attitude");

  /** A lone column of attitudes is the Attitude. Among others, each is toward whomever its heading names. */
  function useOfAttitudes({ key, heading, cells }: Draft): [Use, string?] {
    if (heading)
      return isOnlyAttitude ? ["attitude", t("transfer.doubt.column", { name: heading })] : [`toward:${heading}`];
    const row = table.rows.find((each) => each.cells.has(key))?.line ?? 1;
    const doubt = t("transfer.row", { row, reason: t("transfer.noHeading", { value: cells[0] ?? "" }) });
    return isOnlyAttitude ? ["attitude", isHeaded ? doubt : ""] : ["fact", doubt];
  }

  /** Gives the use that follows from a column's cells, and any doubt about it. */
  function useByCells(draft: Draft): [Use, string?] {
    const { heading, cells } = draft;
    if (unclaimed.includes(draft)) return useOfAttitudes(draft);
    // Numbers without a heading, before everything else, only count the rows.
    if (!heading && draft === drafts[0] && most(draft, isMargin)) return ["skip"];
    if (heading || isHeaded || most(draft, isNumber)) return ["fact"];
    if (!areFactions && cells.some((cell) => factionsIn(cell).some(({ name }) => isFactionName(name))))
      return ["faction"];
    const isFirstText = ![...uses].some(([other, use]) => use === "calling" || (use === "notes" && !other.heading));
    return [isFirstText && !areFactions && !most(draft, flawOfName) ? "calling" : "notes"];
  }

  return drafts.map((draft) => {
    const known = uses.get(draft);
    const [use, doubt = ""] = known ? [known] : useByCells(draft);
    uses.set(draft, use);
    return { key: draft.key, heading: draft.heading, use, doubt };
  });
}

export const holdsAttitudes = ({ use }: Column): boolean =>
  use === "attitude" || use === "default" || towardWhom(use) !== null;
