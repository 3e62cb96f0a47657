// Lines up the entries of any reader as one table, with a heading for each column.
import { groupBy } from "../../../host/lists.ts";
import { degreeIn, factionCell, factionsIn, flawOfName, isBlank, isFactionName, unmarked } from "./cells.ts";
import type { Choices } from "./choices.ts";
import { unescaped } from "./delimited.ts";
import type { Directory } from "./directory.ts";
import type { Entry } from "./entry.ts";
import { filledIn, headerAmong, keyOfHeading, mayBePerson } from "./header.ts";
import { fieldName, fieldOf, isWordFor } from "./headings.ts";
import type { Parsed } from "./sources.ts";

export interface TableRow extends Pick<Entry, "line" | "file" | "flaw" | "page"> {
  /** Its cells that hold anything, by the key of their column. */
  cells: Map<string, string>;
  /** A table's own column lists all of someone's factions. A heading or a line of prose only adds one. */
  listsAllFactions: boolean;
}

export interface Table {
  /** Each column's heading, by its key. A column without one has its position as its key, such as `#0`. */
  headings: Map<string, string>;
  rows: TableRow[];
  /** Whether its first row is a header. It is null if its cells bring their own labels. */
  header: boolean | null;
  /** The number of the header's row, if that may be a person instead. */
  doubtfulHeader: number | null;
  /** Whether there are headings above its rows, which could be factions. */
  hasAbove: boolean;
  leftOut: string[];
}

/** Tells whether the first line has one cell and an empty line below it, and all the others have more cells. */
function startsWithTitle([first, ...others]: readonly Entry[]): boolean {
  const isApart = first && !first.above && first.fields.length === 0 && (others[0]?.line ?? 0) > first.line + 1;
  return Boolean(isApart) && others.length > 1 && others.every((other) => filledIn(other).length > 1);
}

/** Takes out a table's header, wherever it is repeated, and its titles, such as "# Docks" or "At the docks:". */
function withoutTitles(entries: readonly Entry[], header: Entry | undefined): { rows: Entry[]; titles: string[] } {
  const loneTitle = !header && startsWithTitle(entries) ? entries[0] : undefined;
  const rows: Entry[] = [];
  const titles: string[] = [];
  for (const entry of entries) {
    if (String(entry.cells) === String(header?.cells)) continue;
    const filled = filledIn(entry);
    const text = filled.join(" ");
    const isTitle =
      entry.line < (header?.line ?? 0) || (filled.length === 1 && (entry === loneTitle || /^#+ |:$/.test(text)));
    if (isTitle) titles.push(text.replace(/^#+ |:$/g, ""));
    else rows.push({ ...entry, above: entry.above || (titles.at(-1) ?? "") });
  }
  return { rows, titles };
}

/** Text in the last column may have been typed with the separator in it. */
function rejoined(cells: string[], { cells: headings }: Entry, separator: string): string[] {
  const last = headings.length - 1;
  if (
    cells.length <= headings.length ||
    !["faction", "calling", "wants", "notes"].includes(fieldOf(headings[last] ?? "") ?? "")
  )
    return cells;
  return [...cells.slice(0, last), cells.slice(last).filter(Boolean).join(`${separator.trim()} `)];
}

/** Finds where most lines have their attitude. Another word in that place is one too, and is probably misspelt. */
function usualPlaceOfAttitude(entries: readonly Entry[]): number {
  const places = [...groupBy(entries, placeOfAttitude)];
  return places.find(([, some]) => 2 * some.length > entries.length)?.[0] ?? -1;
}

const placeOfAttitude = ({ cells }: Entry): number => cells.findLastIndex((cell, index) => index > 0 && degreeIn(cell));

const namesFaction = (cell: string): boolean =>
  isFactionName(cell) || factionsIn(cell).some(({ name, secret }) => secret && isFactionName(name));

/** Lines of prose need not be alike, so an attitude and a faction that exists are taken from wherever they stand. */
function sortedProse(entry: Entry, usualPlace: number): Entry {
  const place = placeOfAttitude(entry) > 0 ? placeOfAttitude(entry) : usualPlace;
  const [name = "", ...said] = entry.cells.filter((_, index) => index !== place);
  const texts = said.filter((cell) => !namesFaction(cell));
  // A sentence, a number or an address is a note, and no occupation.
  const isNote = Boolean(texts[0] && flawOfName(texts[0]));
  const fields: Entry["fields"] = [
    [fieldName("faction"), said.filter(namesFaction).join("; ")],
    [fieldName("attitude"), entry.cells[place] ?? ""],
    [fieldName("notes"), isNote ? texts.join(", ") : ""],
  ];
  return {
    ...entry,
    cells: isNote ? [name] : [name, ...texts],
    fields: [...fields.filter(([, text]) => text), ...entry.fields],
  };
}

/** Gives someone the faction that they stand under. "Odo (secret)" is in it in secret. */
function joinedToAbove(entry: Entry, isProse: boolean): Entry {
  const cells = entry.cells.filter((cell, index) => index === 0 || !isProse || !isWordFor("secret", cell));
  const faction = cells.length < entry.cells.length ? `${entry.above} (secret)` : entry.above;
  return { ...entry, cells, fields: [...entry.fields, [fieldName("faction"), factionCell(faction)]] };
}

/** Gives the headings of the cells that go by their position, by their keys, in order. */
function headingsByPosition(entries: readonly Entry[], header: Entry | undefined): Map<string, string> {
  const headings = new Map<string, string>();
  const width = entries.reduce((most, { cells }) => Math.max(most, cells.length), header?.cells.length ?? 0);
  for (let index = 0; index < width; index++) {
    const heading = unescaped(header?.cells[index] ?? "");
    const key = heading && !headings.has(keyOfHeading(heading)) ? keyOfHeading(heading) : `#${index}`;
    headings.set(key, fieldOf(heading) === "fact" ? heading : unmarked(heading));
  }
  return headings;
}

export function tableOf({ entries, leftOut, separator, level }: Parsed, choices: Choices, directory: Directory): Table {
  const mayHaveHeader = level === null || level === "line";
  const header = mayHaveHeader ? headerAmong(entries, choices, directory) : undefined;
  const { rows: body, titles } = mayHaveHeader ? withoutTitles(entries, header) : { rows: entries, titles: [] };
  const isProse = separator === null && !header && level !== "row" && !choices.byPosition;
  const factions = new Set(
    body.map(({ above }) => above).filter((title) => title && (choices.aboveIsFaction || isFactionName(title))),
  );
  const usualPlace = usualPlaceOfAttitude(isProse ? body : []);
  const arranged = body
    .map((entry) => (factions.has(entry.above) ? joinedToAbove(entry, isProse) : entry))
    .map((entry) => (isProse ? sortedProse(entry, usualPlace) : entry))
    .map((entry) => (header ? { ...entry, cells: rejoined(entry.cells, header, separator ?? ",") } : entry));

  const headings = headingsByPosition(arranged, header);
  const keys = [...headings.keys()];
  const rows = arranged.map(({ cells: given, fields, above, ...place }): TableRow => {
    for (const [label] of fields) if (!headings.has(keyOfHeading(label))) headings.set(keyOfHeading(label), label);
    const texts = [
      ...given.map((text, index) => ({ key: keys[index] ?? "", text })),
      ...fields.map(([label, text]) => ({ key: keyOfHeading(label), text })),
    ];
    const byKey = groupBy(
      texts.filter(({ text }) => !isBlank(text)),
      ({ key }) => key,
    );
    const cells = new Map([...byKey].map(([key, some]) => [key, some.map(({ text }) => text).join("\n")]));
    return { ...place, cells, listsAllFactions: (header !== undefined || level === "row") && !factions.has(above) };
  });
  return {
    headings,
    rows: rows.filter(({ cells }) => cells.size > 0),
    header: mayHaveHeader ? header !== undefined : null,
    doubtfulHeader:
      header && choices.header === undefined && choices.uses.size === 0 && mayBePerson(header) ? header.line : null,
    hasAbove: body.some(({ above }) => above),
    leftOut: [...titles, ...leftOut].filter((text) => !factions.has(text) && !fieldOf(text)),
  };
}
