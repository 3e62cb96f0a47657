// Reading a table or a list: whom each row and each column is about.
import { listText, shortListText, t } from "../../host/text.ts";
import { DEGREES } from "../../rules/basics/degrees.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { loadState } from "../../store/load.ts";
import { plainName } from "../../words/plain-name.ts";
import { party } from "../people/lists.ts";
import { isNpc } from "../people/roles.ts";
import { degreeNames } from "../rule-sets/names.ts";
import { requireOnlyOne } from "../visibility/names.ts";
import { hasLostLetters, headingReader, isBlank } from "./cells.ts";
import { Directory, nameIn } from "./directory.ts";
import { type GridRow, readGrid, SAMPLE } from "./grid.ts";
import { type ImportedPerson, type ImportRows, isNew, nameFor, planImportRows } from "./import-rows.ts";
import { factionFinder, planActor, type PlannedActor } from "./new-documents.ts";
import { badImport, emptyPlan, type ImportPlan, orProblem } from "./plan.ts";
import { type EarlierRow, HOLD_DEGREES, RowReader } from "./row.ts";
import { readTable } from "./table.ts";
import { type Column, type Table, vocabularyOf } from "./vocabulary.ts";

const isRead = ({ holds }: Column): boolean => holds !== "name" && holds !== "other";

const isUsed = (rows: readonly GridRow[], column: number): boolean => rows.some(({ cells }) => !isBlank(cells[column]));

function importRowsIn({ header, columns, rows }: Table, directory: Directory, plan: ImportPlan): ImportRows {
  const fieldOf = headingReader();
  // A grid is there for its degrees, so a problem in its other columns does not hold them up.
  const isGrid = !plan.create && columns.some(({ holds }) => holds === "subject");
  const mention = ({ number }: GridRow, reason: string): unknown =>
    plan.notices.push(t("transfer.rowInPart", { row: number, reason }));
  const newActors = new Map<string, PlannedActor>();
  function tell({ number }: GridRow, reason: string): null {
    plan.problems.push(t("transfer.row", { row: number, reason }));
    return null;
  }
  const inRow = <T>(row: GridRow, work: () => T): T | null => orProblem(work, ({ message }) => tell(row, message));

  /** Only a row can bring someone new, whom a heading may then name too. */
  function whoIn(row: GridRow, cell: string): ImportedPerson | null {
    const found = directory.matching(cell);
    if (found.length > 0) return requireOnlyOne(found, cell);
    if (hasLostLetters(cell)) return tell(row, t("transfer.notUtf8", { name: cell }));
    const { name, key } = nameIn(cell);
    const identity = key || plainName(name);
    if (row !== header) plan.missing.add(name);
    if (row !== header && plan.create && !newActors.has(identity)) newActors.set(identity, planActor(name, key));
    return newActors.get(identity) ?? requireOnlyOne([], name);
  }

  function npcIn(row: GridRow): ImportedPerson | null {
    const cell = row.cells[columns.findIndex(({ holds }) => holds === "name")] ?? "";
    const isKnown = directory.matching(cell).length > 0;
    const isBare = columns.every((column, at) => !isRead(column) || isBlank(row.cells[at]));
    if (!isKnown && isBlank(nameIn(cell).name)) return isBare ? null : tell(row, t("transfer.noName"));
    // In a table, a word by itself may head a section. It is taken for a name only where it could bring someone new.
    if (isBare && columns.some(isRead) && !plan.create) return null;
    if (!isKnown && fieldOf(cell)) return tell(row, t("transfer.headingAsName", { name: cell }));
    const who = whoIn(row, cell);
    if (!who || isNew(who)) return who;
    if (!isNpc(who)) throw new Refusal("notNpc", { name: nameFor(who) });
    loadState(who);
    return who;
  }

  const hasDegrees = ({ cells }: GridRow): boolean =>
    columns.some(({ holds }, at) => HOLD_DEGREES.includes(holds) && !isBlank(cells[at]));
  function report(row: GridRow, reason: string, isMinor: boolean): void {
    if (isMinor) mention(row, reason);
    else tell(row, reason);
  }
  const people = rows.map((row) => ({
    row,
    npc: orProblem(
      () => npcIn(row),
      ({ message }) => report(row, message, isGrid && !hasDegrees(row)),
    ),
  }));
  const subjects = columns.map(({ holds, heading }, at) =>
    header && holds === "subject" && heading && isUsed(rows, at) ? inRow(header, () => whoIn(header, heading)) : null,
  );
  const layout = { columns, subjects, degrees: degreeNames(), findFaction: factionFinder(plan) };
  const said = new Map<ImportedPerson, EarlierRow>();
  for (const { row, npc } of people) {
    if (!npc) continue;
    const { importRow, problems, minorProblems } = new RowReader(layout, row, npc, said.get(npc));
    const isMinor = (problem: string): boolean => isGrid && minorProblems.has(problem);
    for (const problem of problems) report(row, problem, isMinor(problem));
    if ([...problems].every(isMinor)) said.set(npc, { importRow, row: row.number });
  }
  return new Map([...said].map(([npc, { importRow }]) => [npc, importRow]));
}

/** How the table was read, wherever that is not plain from the table itself. */
function noticesFor({ header, columns, rows, titles }: Table): string[] {
  const used = columns.flatMap((column, at) => (isUsed(rows, at) ? { ...column, number: at + 1 } : []));
  const ignored = used
    .filter(({ holds }) => holds === "other")
    .map(({ heading, number }) => heading || t("transfer.column", { number }));
  const isPartyless = party().length === 0 && used.some(({ holds }) => holds === "attitude");
  return [
    !header && used.length > 1 && t("transfer.guessed", { columns: listText(used.map(({ heading }) => heading)) }),
    header !== null &&
      !header.cells.some(headingReader()) &&
      columns.some(({ holds }) => holds === "other") &&
      t("transfer.header", { row: header.number }),
    isPartyless && t("transfer.noParty"),
    ignored.length > 0 && t("transfer.ignored", { columns: shortListText(ignored) }),
    titles.length > 0 && t("transfer.titles", { titles: shortListText(titles) }),
  ].filter((notice) => notice !== false);
}

const MAX_ROWS = 5000;

/** One cell as the export writes it, and what ends it. Its length is bounded so that junk is turned down quickly. */
const EXPORTED_CELL = /("(?:[^"]|""){0,9999}"|[^",\r\n]{0,9999})(,|\r?\n|$)/gy;

/** Tells whether a text starts as the module's own CSV export does. */
export const startsAsExport = (text: string): boolean => /^\uFEFF?"?([^",\r\n]*)/.exec(text)?.[1] === t("board.npc");

/**
 * Tells whether a text has the shape of the module's own CSV export: under its header, each row has a name that no
 * other row has, and then a degree's id or nothing in every column. A lone column is quoted throughout.
 */
export function isExportedGrid(given: string): boolean {
  if (!startsAsExport(given)) return false;
  const text = given.startsWith("\uFEFF") ? given.slice(1) : given;
  const degrees = new Set<string>(["", ...DEGREES]);
  const names = new Set<string>();
  let width = 0;
  let column = 0;
  for (const { 0: whole, 1: cell = "", 2: end, index } of text.matchAll(EXPORTED_CELL)) {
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

export function planCsv(text: string, create: boolean): ImportPlan {
  const mostRows = isExportedGrid(text) ? Infinity : MAX_ROWS;
  function requireFewRows(rows: readonly GridRow[], spare = 0): void {
    if (rows.length > mostRows + spare)
      throw badImport(t("transfer.tooManyRows", { limit: MAX_ROWS.toLocaleString(game.i18n.lang) }));
  }
  const directory = new Directory();
  const words = vocabularyOf(directory, create);
  const isKnown = (cell: string): boolean => words.isName(cell) || words.isDegree(cell) || !!words.fieldOf(cell);
  // A header and the titles above it do not count, and are not told from the other rows until the table is read.
  const grid = readGrid(text, isKnown, mostRows + SAMPLE);
  requireFewRows(grid.rows, SAMPLE);
  if (grid.badQuote) throw badImport(t("transfer.row", { row: grid.badQuote, reason: t("transfer.quote") }));
  if (grid.rows.length === 0) throw badImport(t("transfer.noGrid"));
  const table = readTable(grid, words);
  requireFewRows(table.rows);
  const plan = { ...emptyPlan(create), notices: noticesFor(table) };
  const importRows = importRowsIn(table, directory, plan);
  const known = create ? [...importRows.keys()].filter((who) => !isNew(who)) : [];
  if (known.length > 0) plan.notices.push(t("transfer.alreadyHere", { names: shortListText(known.map(nameFor)) }));
  const alike = [...importRows.keys()].filter(isNew).flatMap(({ name }) => {
    const other = directory.startingWith(name);
    return other ? t("common.namesake", { name, mark: other.name }) : [];
  });
  if (alike.length > 0) plan.notices.push(t("transfer.alike", { names: shortListText(alike) }));
  planImportRows(plan, importRows);
  return plan;
}
