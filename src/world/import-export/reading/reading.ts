// How a source is read: the table that the preview shows, with the GM's choices applied and the questions that are left.
import { groupBy } from "../../../host/lists.ts";
import { t } from "../../../host/text.ts";
import { bareName, foldedName, plainName } from "../../../words/plain-name.ts";
import { degreeIn, flawOfName, isFactionName, numberIn, saysNothing } from "./cells.ts";
import type { Choices } from "./choices.ts";
import { type Column, columnsOf, holdsAttitudes, startsWithFactions } from "./columns.ts";
import { unescaped } from "./delimited.ts";
import { type Directory, nameIn } from "./directory.ts";
import { fieldOf } from "./headings.ts";
import { requireFewColumns, requireFewRows } from "./limits.ts";
import type { Parsed, Source } from "./sources.ts";
import { type Table, tableOf, type TableRow } from "./table.ts";

export interface Row extends TableRow {
  /** Its name as it was found, numbered if it was found before. It stays the same while other rows are typed. */
  key: string;
  name: string;
  /** What rows about one new person have in common. */
  identity: string;
  /** Why it is probably nobody. Such a row starts without its tick. */
  flaw: string;
  isTicked: boolean;
}

export interface Reading extends Omit<Table, "rows">, Pick<Parsed, "level" | "levels"> {
  source: Source;
  choices: Choices;
  areFactions: boolean;
  columns: Column[];
  rows: Row[];
  /** Why the table as a whole may be misread. */
  doubts: string[];
  /** The rows of each new name that comes up more than once, by their identity. */
  namesakes: Map<string, Row[]>;
  /** Whether a column of attitudes has numbers. */
  hasNumbers: boolean;
  /** The other texts in such columns that are no attitudes, each as first typed, by its plain form. */
  ownWords: Map<string, string>;
}

function flawOfNewName(name: string): string {
  if (isFactionName(name)) return t("transfer.flaw.faction");
  return degreeIn(name) ? t("transfer.flaw.attitude") : flawOfName(name);
}

function namedRowsOf(
  { rows }: Table,
  columns: readonly Column[],
  isKnown: (name: string) => boolean,
  { isOwn }: Source,
  { names, ticks }: Choices,
): Row[] {
  const parts = ["forename", "name", "surname"].flatMap((part) => columns.filter(({ use }) => use === part));
  const counts = new Map<string, number>();
  return rows.map((row) => {
    const found = parts.flatMap(({ key }) => row.cells.get(key) ?? []).join(" ");
    counts.set(found, (counts.get(found) ?? 0) + 1);
    const key = `${counts.get(found)} ${found}`;
    const name = names.get(key) ?? found;
    const given = nameIn(name);
    const flaw = row.flaw || (name && (isOwn || given.key || isKnown(name)) ? "" : flawOfNewName(given.name));
    const identity = given.key || (isOwn ? plainName(given.name) : foldedName(given.name));
    return { ...row, key, name, identity, flaw, isTicked: ticks.get(key) ?? !flaw };
  });
}

function areNamesUnclear({ header }: Table, columns: readonly Column[], { level }: Parsed, { uses }: Choices): boolean {
  const names = columns.find(({ use }) => use === "name");
  if (!names || uses.size > 0) return !names;
  // Without a header the names come first. A table in a note may be about anything, unless a heading says otherwise.
  if (header === false) return names !== columns.find(({ use }) => use !== "skip");
  return level === "row" && !fieldOf(names.heading) && columns.every(({ use }) => use === "name" || use === "fact");
}

export function readingOf(source: Source, choices: Choices, directory: Directory): Reading {
  const parsed = source.parse(choices);
  const table = tableOf(parsed, choices, directory);
  if (!source.isOwn) requireFewRows(table.rows.length);
  if (!source.isOwn) requireFewColumns(table.headings.size);
  const fields = [...table.headings.values()].map(fieldOf);
  // "Factions.csv" lists people if it has a column for their faction beside one for their names.
  const isTitledSo = source.saysFactions && !(fields.includes("faction") && fields.includes("name"));
  const seemsFactions = !choices.as && !isTitledSo && startsWithFactions(table);
  const areFactions = choices.as ? choices.as === "factions" : isTitledSo || seemsFactions;
  const columns = columnsOf(table, choices, { areFactions, isOwn: source.isOwn }, directory);
  const isKnown = (name: string): boolean => (areFactions ? isFactionName(name) : directory.matching(name).length > 0);
  const rows = namedRowsOf(table, columns, isKnown, source, choices);
  const ticked = rows.filter(({ isTicked }) => isTicked);

  const attitudeKeys = new Set(columns.filter(holdsAttitudes).map(({ key }) => key));
  const attitudes = ticked.flatMap(({ cells }) =>
    [...cells].flatMap(([key, cell]) => (attitudeKeys.has(key) ? unescaped(cell) : [])),
  );
  const others = attitudes.filter((cell) => !degreeIn(cell) && !saysNothing(cell));
  const byIdentity = groupBy(
    areFactions ? [] : ticked.filter(({ name }) => name && !isKnown(name)),
    ({ identity }) => identity,
  );
  return {
    ...table,
    source,
    choices,
    level: parsed.level,
    levels: parsed.levels,
    areFactions,
    columns,
    rows,
    doubts: [
      table.doubtfulHeader !== null && t("transfer.doubt.header", { row: table.doubtfulHeader }),
      seemsFactions && t("transfer.doubt.factions"),
      rows.length > 0 && areNamesUnclear(table, columns, parsed, choices) && t("transfer.noNames"),
      parsed.isMuchLeftOut === true && !choices.level && t("transfer.doubt.leftOut"),
    ].filter((doubt) => doubt !== false),
    namesakes: new Map([...byIdentity].filter(([, same]) => same.length > 1)),
    hasNumbers: others.some((cell) => numberIn(cell) !== null),
    ownWords: new Map(others.filter((cell) => numberIn(cell) === null).map((cell) => [bareName(cell), cell])),
  };
}
