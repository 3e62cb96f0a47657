// Reads a list or a note that is about several people: each of them, and what the lines below them say.
import type { Directory } from "./directory.ts";
import type { Entries, Entry } from "./entry.ts";
import { fieldName, fieldOf, isWordFor } from "./headings.ts";
import { cellsAt, type Level, startsAt } from "./levels.ts";
import { fieldsIn, isTitle, titleOf } from "./line.ts";
import type { Line } from "./markdown.ts";

/** A title that is no Markdown heading is below all those that are. */
const depthOf = ({ level }: Line): number => level || 7;

function isSaidOf(person: Line, line: Line, level: Level): boolean {
  if (person.level > 0) return level === "heading" || depthOf(line) > person.level;
  if (level === "row" || line.level > 0) return false;
  return (level !== "item" && level !== "line" && level !== "nested") || line.indent > person.indent;
}

/** Gives a table's row by its labels. Names get one label, so that tables with other headings for them line up. */
function rowEntry({ cells, header }: NonNullable<Line["row"]>): Pick<Entry, "cells" | "fields"> {
  const named = header.findIndex((heading) => fieldOf(heading) === "name");
  const labels = header.map((heading, index) => (index === named ? fieldName("name") : heading));
  return {
    cells: cells.filter((_, index) => !labels[index]),
    fields: labels.flatMap((label, index): Entry["fields"] => (label ? [[label, cells[index] ?? ""]] : [])),
  };
}

export function entriesAt(lines: readonly Line[], level: Level, directory: Directory): Entries {
  const starts = new Set(startsAt(lines, level, directory));
  const people: { start: Line; above: Line | undefined; body: Line[] }[] = [];
  const leftOut: Line[] = [];
  let person: (typeof people)[number] | undefined;
  let above: Line | undefined;
  for (const [index, line] of lines.entries()) {
    const next = lines[index + 1];
    const isBeforePerson = next?.level === 0 && next.indent >= line.indent && starts.has(next);
    const announces =
      isBeforePerson && (isTitle(line) || line.text === line.bold || (level === "nested" && next.indent > line.indent));
    if (starts.has(line)) {
      person = { start: line, above, body: [] };
      people.push(person);
    } else if (person && !announces && isSaidOf(person.start, line, level)) {
      person.body.push(line);
    } else {
      person = undefined;
      leftOut.push(line);
      // "Members" below a faction's heading does not end that faction.
      const isWithin = above !== undefined && isWordFor("many", line.text) && depthOf(line) > depthOf(above);
      if ((isTitle(line) || announces) && !isWithin) above = line;
    }
  }
  const entries = people.map(({ start, above: title, body }): Entry => ({
    line: start.number,
    above: title ? titleOf(title) : "",
    ...(level === "row" && start.row
      ? rowEntry(start.row)
      : { cells: cellsAt(start, level, directory), fields: fieldsIn(body) }),
  }));
  // A few lines of introduction are nobody's. Text among the people, or a great deal of it, should have been someone's.
  const titles = new Set(people.map((each) => each.above));
  const lost = leftOut.filter((line) => !isTitle(line) && !titles.has(line));
  const isAmongPeople =
    lost.length > 1 && (lost.at(-1)?.number ?? 0) > (people[0]?.start.number ?? 0) && 4 * lost.length > people.length;
  return {
    entries,
    leftOut: leftOut.map(titleOf),
    isMuchLeftOut: isAmongPeople || (lost.length >= 5 && 4 * lost.length > lines.length),
  };
}
