// What the cells of a list are when it has no header row. The preview says how they were read.
import { t } from "../../host/text.ts";
import { plainName } from "../../rules/plain-name.ts";
import { type Field, fieldName, isBlank, isMargin } from "./cells.ts";
import { DASH, DASHED, highest, type Row, TABBED } from "./grid.ts";
import { badImport } from "./plan.ts";
import type { Table, Vocabulary } from "./vocabulary.ts";

/** "Marta - innkeeper" and "Marta (innkeeper)" are a name and something about it, unless someone is called so. */
function parted(cell: string, separator: RegExp, { isName }: Vocabulary): string[] {
  if (isName(cell)) return [cell];
  return cell.split(separator).flatMap((part, index) => {
    const [, name, remark] = (index === 0 && !isName(part) && /^(.+\S)\s+\((\D+)\)$/.exec(part)) || [];
    return name && remark ? [name, remark] : [part];
  });
}

interface Line {
  number: number;
  name: string;
  attitude: string;
  /** The rest of its cells. */
  texts: string[];
  /** It is set out as prose, where what follows a name is usually a role. */
  isProse: boolean;
}

/** How many of a row's first cells are empty, or hold only a bullet or a number. */
const marginOf = ({ cells }: Row): number => cells.findIndex((cell) => !isMargin(cell));

function lineOf(row: Row, margin: number, joint: string, words: Vocabulary): Omit<Line, "attitude"> {
  const { number, cells } = row;
  // An item of a list may be indented by tabs. Any other row that starts late has lost its name.
  const isIndented = joint === TABBED && marginOf(row) === cells.length - 1 && !cells.some(words.isDegree);
  const [first = "", ...rest] = cells.slice(isIndented ? -1 : margin);
  // Where most lines have a dash, one that has none may have a comma in its place.
  const [name = "", ...remarks] = parted(first, joint === DASHED && rest.length === 0 ? /, +/ : DASH, words);
  if (words.isDegree(name) && !words.isName(name)) throw badImport(t("transfer.noNames"));
  return { number, name, texts: [...remarks, ...rest], isProse: joint === DASHED || remarks.length > 0 };
}

/** Where most rows have a degree, a word that is none has been misspelt, and is reported as such. */
function withAttitudes(lines: readonly Omit<Line, "attitude">[], { isDegree }: Vocabulary): Line[] {
  const places = lines.map(({ texts }) => texts.findLastIndex(isDegree));
  const isProse = lines.some((line) => line.isProse);
  const usual = [...new Set(places)].find((place) => {
    const degrees = places.filter((each) => each === place).length;
    const others = lines.filter(({ texts }) => !isBlank(texts[place])).length - degrees;
    return place >= 0 && (isProse ? degrees > others : degrees >= others);
  });
  return lines.map(({ texts, ...line }, index) => {
    const place = places[index] === -1 ? usual : places[index];
    return { ...line, attitude: texts[place ?? -1] ?? "", texts: texts.filter((_, each) => each !== place) };
  });
}

/** Factions are proper names, which come up again or stand beside an attitude. Of several such, they vary least. */
function placeOfFactions(lines: readonly Line[], places: readonly number[], words: Vocabulary): number | undefined {
  const cellsAt = (place: number): string[] =>
    lines.flatMap(({ texts }) => (isBlank(texts[place]) ? [] : (texts[place] ?? "")));
  const variety = (place: number): number => new Set(cellsAt(place).map(plainName)).size / cellsAt(place).length;
  const hasAttitudes = lines.some(({ attitude }) => attitude);
  const isProse = lines.some((line) => line.isProse);
  function isLikely(place: number): boolean {
    const isProper = cellsAt(place).every((cell) => /^\P{L}*(\p{Lu}|\p{L}+ \p{Lu}|$)/u.test(cell));
    const repeats = variety(place) < 1;
    return isProper && (isProse ? repeats && hasAttitudes : repeats || hasAttitudes);
  }
  const known = places.find((place) => cellsAt(place).some(words.hasFaction));
  return known ?? highest(places.slice(0, 2).filter(isLikely), (place) => -variety(place));
}

/** The name comes first, and a degree is the attitude. Of the other text, the first is the role and the rest is notes. */
export function guessColumns(rows: readonly Row[], joint: string, words: Vocabulary): Pick<Table, "columns" | "rows"> {
  const margin = rows.map(marginOf).reduce((least, each) => (each < 0 ? least : Math.min(least, each)), Infinity);
  const lines = withAttitudes(
    rows.map((row) => lineOf(row, margin, joint, words)),
    words,
  );
  const width = lines.reduce((most, { texts }) => Math.max(most, texts.length), 0);
  const places = [...Array(width).keys()].filter((place) => lines.some(({ texts }) => !isBlank(texts[place])));
  const faction = placeOfFactions(lines, places, words);
  const [calling, ...notes] = places.filter((place) => place !== faction);
  const textAt = (some: readonly (number | undefined)[], { texts }: Line): string =>
    some.flatMap((place) => texts[place ?? -1] || []).join(joint);
  const readers: [Field, (line: Line) => string][] = [
    ["name", ({ name }) => name],
    ["faction", (line) => textAt([faction], line)],
    ["calling", (line) => textAt([calling], line)],
    ["attitude", ({ attitude }) => attitude],
    ["notes", (line) => textAt(notes, line)],
  ];
  const used = readers.filter(([field, read]) => field === "name" || lines.some(read));
  return {
    columns: used.map(([holds]) => ({ holds, heading: fieldName(holds) })),
    rows: lines.map((line) => ({ number: line.number, cells: used.map(([, read]) => read(line)) })),
  };
}
