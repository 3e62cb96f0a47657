// Sorts files into the tables of the preview, and hands each to the reader for its format.
import { groupBy } from "../../../host/lists.ts";
import type { Choices } from "./choices.ts";
import { readDelimited } from "./delimited.ts";
import type { Directory } from "./directory.ts";
import type { Entries, TextFile } from "./entry.ts";
import { hasWordFor } from "./headings.ts";
import { type Level, LEVELS, startsAt, usualLevel } from "./levels.ts";
import { hasFrontMatter, Note, stemOf } from "./note.ts";
import { entriesAt } from "./outline.ts";
import { isOwnExport, isOwnTable } from "./own-exports.ts";
import { separatorOf } from "./separator.ts";

export interface Parsed extends Entries {
  /** What divides its cells, if it is a spreadsheet's. */
  separator: string | null;
  /** For any other text, what starts a person, and all that could, each with an example. */
  level: Level | null;
  levels: Map<Level, string>;
}

/** One table of the preview: a file, or a number of notes of one kind. */
export interface Source {
  /** The file's name or, for several notes, their kind and a slash. It is empty for pasted text. */
  id: string;
  fileCount: number;
  /** The name of its file, or its notes' kind, says that it is about factions. */
  saysFactions: boolean;
  isOwn: boolean;
  parse(choices: Choices): Parsed;
}

/** Excel's line that names the separator, and the fence around a table that is copied from a chat. */
const WRAPPING = /^(?:"?sep=.*|```(?:csv|tsv)? *(?=\n))|\n```\s{0,9}$/g;

const tidied = (text: string): string =>
  isOwnExport(text)
    ? text.replaceAll("\r\n", "\n")
    : text
        .replace(/\r\n?/g, "\n")
        .replace(/[\u00a0\u202f]/g, " ")
        .replace(/[^\P{Cc}\t\n]/gu, "")
        .replace(WRAPPING, "");

const isMarkdown = ({ name }: TextFile): boolean => /\.(?:md|markdown)$/i.test(name);

const isAboutFactions = (title: string): boolean => hasWordFor("faction", title) && !hasWordFor("name", title);

/** So many notes show which levels there are to choose from. */
const SAMPLE = 20;

function parseNotes(notes: readonly Note[], usual: Level, choices: Choices, directory: Directory): Parsed {
  const levels = new Map<Level, string>();
  for (const level of LEVELS) {
    const exampleIn = ({ title, lines }: Note): string | undefined =>
      level === "file" ? title : startsAt(lines, level, directory)[0]?.text;
    const example = notes.slice(0, SAMPLE).map(exampleIn).find(Boolean);
    if (example || level === usual) levels.set(level, example ?? "");
  }
  const level = choices.level && levels.has(choices.level) ? choices.level : usual;
  const parts = notes.map((note): Entries => {
    const part =
      level === "file" ? { entries: [note.entry(directory)], leftOut: [] } : entriesAt(note.lines, level, directory);
    return notes.length > 1
      ? { ...part, entries: part.entries.map((entry) => ({ ...entry, file: note.file.name })) }
      : part;
  });
  return {
    entries: parts.flatMap(({ entries }) => entries),
    leftOut: parts.flatMap(({ leftOut }) => leftOut),
    isMuchLeftOut: parts.some(({ isMuchLeftOut }) => isMuchLeftOut),
    separator: null,
    level,
    levels,
  };
}

function sourceOfFile(file: TextFile, directory: Directory): Source {
  const isOwn = isOwnTable(file.text);
  function parse(choices: Choices): Parsed {
    const separator = isOwn ? "," : !hasFrontMatter(file.text) && separatorOf(file, choices, directory);
    if (separator)
      return { entries: readDelimited(file.text, separator), leftOut: [], separator, level: null, levels: new Map() };
    const note = new Note(file);
    const areFactions = choices.as ? choices.as === "factions" : isAboutFactions(stemOf(file.name));
    const table = note.lines.some(({ row }) => row) ? "row" : null;
    const level = usualLevel(note.lines, areFactions, directory) ?? table ?? (isMarkdown(file) ? "file" : "line");
    // A journal page has a name of its own, which is the person's unless the page lists several.
    const isAboutOne = note.hasOwnFields || (file.page && startsAt(note.lines, level, directory).length < 2);
    return parseNotes([note], isAboutOne ? "file" : level, choices, directory);
  }
  return { id: file.name, fileCount: 1, saysFactions: isAboutFactions(stemOf(file.name)), isOwn, parse };
}

const sourceOfNotes = (kind: string, notes: [Note, ...Note[]], directory: Directory): Source => ({
  id: notes.length > 1 ? `${kind}/` : notes[0].file.name,
  fileCount: notes.length,
  saysFactions: isAboutFactions(kind),
  isOwn: notes.every(({ isOwn }) => isOwn),
  parse: (choices) => parseNotes(notes, "file", choices, directory),
});

/** A note may be about one person if it has front matter, or comes with others. Such notes make a table for each kind. */
export function sourcesOf(given: readonly TextFile[], directory: Directory): Source[] {
  const files = given.map((file) => ({ ...file, text: tidied(file.text) }));
  const areSeveral = files.filter(isMarkdown).length > 1;
  const notes = files
    .filter((file) => hasFrontMatter(file.text) || (areSeveral && isMarkdown(file)))
    .map((file) => new Note(file))
    .filter((note) => note.isAboutOne(directory));
  const taken = new Set(notes.map(({ file }) => file));
  return [
    ...[...groupBy(notes, ({ kind }) => kind)].map(([kind, some]) => sourceOfNotes(kind, some, directory)),
    ...files.filter((file) => !taken.has(file)).map((file) => sourceOfFile(file, directory)),
  ];
}
