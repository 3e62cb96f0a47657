// Lines up the entries of any reader as one table, with a heading for each column.
import { degreeNames } from "../../rule-sets/names.ts";
import { degreeIn, flawOfName, isBlank, isFactionName, unmarked } from "./cells.ts";
import type { Choices } from "./choices.ts";
import { unescaped } from "./delimited.ts";
import type { Directory } from "./directory.ts";
import type { Entry } from "./entry.ts";
import { filledIn, headerAmong, keyOfHeading } from "./header.ts";
import { fieldName, fieldOf } from "./headings.ts";
import type { Parsed } from "./sources.ts";

export interface TableRow extends Pick<Entry, "line" | "file" | "flaw" | "page"> {
  /** Its cells that hold anything, by the key of their column. */
  cells: Map<string, string>;
}

export interface Table {
  /** Each column's heading, by its key. A column without one has its position as its key, such as `#0`. */
  headings: Map<string, string>;
  rows: TableRow[];
  /** Whether its first row is a header. It is null if its cells bring their own labels. */
  header: boolean | null;
  /** Whether there are headings above its rows, which could be factions. */
  hasAbove: boolean;
  leftOut: string[];
}

/** Takes out the titles of a table: the rows above its header, and those that only say "# Docks" or "At the docks:". */
function withoutTitles(entries: readonly Entry[], header: Entry | undefined): { rows: Entry[]; titles: string[] } {
  const [first, second, third] = entries;
  const standsApart = (entry: Entry): boolean =>
    !header &&
    entry === first &&
    second !== undefined &&
    third !== undefined &&
    second.line > entry.line + 1 &&
    entry.fields.length === 0 &&
    !entry.above &&
    entries.every((other) => other === first || filledIn(other).length > 1);
  const rows: Entry[] = [];
  const titles: string[] = [];
  let above = "";
  for (const entry of entries) {
    if (String(entry.cells) === String(header?.cells)) continue;
    const [only = "", another] = filledIn(entry);
    const isTitle = (header && entry.line < header.line) || (!another && (/^#+ |:$/.test(only) || standsApart(entry)));
    if (isTitle)
      titles.push(
        (above = filledIn(entry)
          .join(" ")
          .replace(/^#+ |:$/g, "")),
      );
    else rows.push({ ...entry, above: entry.above || above });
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

/**
 * Lines of prose need not be alike, so an attitude and a faction that exists are taken from wherever they stand. Where
 * most lines have an attitude, another word in its place is one too, and is probably misspelt.
 */
function sorted(entries: readonly Entry[]): Entry[] {
  const degrees = degreeNames();
  const places = entries.map(({ cells }) => cells.findLastIndex((cell, index) => index > 0 && degreeIn(cell, degrees)));
  const usual = [...new Set(places)].find(
    (place) => place > 0 && 2 * places.filter((each) => each === place).length > entries.length,
  );
  return entries.map((entry, row) => {
    const [name = "", ...said] = entry.cells;
    const place = (places[row] ?? -1) > 0 ? places[row] : usual;
    const others = said.filter((_, index) => index + 1 !== place);
    const texts = others.filter((cell) => !isFactionName(cell));
    // A sentence, a number or an address is a note, and no occupation.
    const isNote = Boolean(texts[0] && flawOfName(texts[0]));
    const cells = isNote ? [name] : [name, ...texts];
    const fields: Entry["fields"] = [
      [fieldName("faction"), others.filter(isFactionName).join("; ")],
      [fieldName("attitude"), entry.cells[place ?? -1] ?? ""],
      [fieldName("notes"), isNote ? texts.join(", ") : ""],
    ];
    return { ...entry, cells, fields: [...fields.filter(([, text]) => text), ...entry.fields] };
  });
}

export function tableOf({ entries, leftOut, separator, level }: Parsed, choices: Choices, directory: Directory): Table {
  const mayHaveHeader = level === null || level === "line";
  const header = mayHaveHeader ? headerAmong(entries, choices, directory) : undefined;
  const { rows: body, titles } = mayHaveHeader ? withoutTitles(entries, header) : { rows: entries, titles: [] };
  const isProse = separator === null && !header && level !== "row" && !choices.byPosition;

  const headings = new Map<string, string>();
  const keys: string[] = [];
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length + 1), header?.cells.length ?? 0);
  for (let index = 0; index < width; index++) {
    const heading = unescaped(header?.cells[index] ?? "");
    const key = heading && !headings.has(keyOfHeading(heading)) ? keyOfHeading(heading) : `#${index}`;
    headings.set(key, fieldOf(heading) === "fact" ? heading : unmarked(heading));
    keys.push(key);
  }

  const isFaction = (title: string): boolean => choices.aboveIsFaction || isFactionName(title);
  const rows = (isProse ? sorted(body) : body).map(({ cells: given, fields, above, ...place }): TableRow => {
    const cells = new Map<string, string>();
    const add = (key: string, text: string): unknown =>
      isBlank(text) || cells.set(key, cells.has(key) ? `${cells.get(key)}\n${text}` : text);
    (header ? rejoined(given, header, separator ?? ",") : given).forEach((cell, index) => add(keys[index] ?? "", cell));
    for (const [label, text] of above && isFaction(above)
      ? [...fields, [fieldName("faction"), /[,/]/.test(above) ? `${above};` : above] as const]
      : fields) {
      if (!headings.has(keyOfHeading(label))) headings.set(keyOfHeading(label), label);
      add(keyOfHeading(label), text);
    }
    return { ...place, cells };
  });

  const factions = new Set(body.map(({ above }) => above).filter(isFaction));
  return {
    headings,
    rows: rows.filter(({ cells }) => cells.size > 0),
    header: mayHaveHeader ? header !== undefined : null,
    hasAbove: body.some(({ above }) => above),
    leftOut: [...titles, ...leftOut].filter((text) => !factions.has(text) && !fieldOf(text)),
  };
}
