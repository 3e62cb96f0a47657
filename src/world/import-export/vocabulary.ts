// What this world knows of the words in a table, and what a table is once they have been read.
import { plainName } from "../../words/plain-name.ts";
import { factionsNamed } from "../factions/find.ts";
import { party } from "../people/lists.ts";
import { degreeNames } from "../rule-sets/names.ts";
import { factionsIn, type Field, headingReader, unmarked } from "./cells.ts";
import type { Directory } from "./directory.ts";
import type { GridRow } from "./grid.ts";

export interface Column {
  heading: string;
  /** `subject` is degrees toward whoever the heading names, and `other` is not read. */
  holds: Field | "subject" | "other";
}

export interface Table {
  /** Without one, the columns are a guess. */
  header: GridRow | null;
  columns: Column[];
  rows: GridRow[];
  /** The text of the rows that are nobody's. */
  titles: string[];
}

type Test = (cell: string) => boolean;

export interface Vocabulary extends Record<"isName" | "isCharacter" | "isDegree" | "isNeutral" | "hasFaction", Test> {
  fieldOf: (cell: string) => Field | undefined;
  /** A name that nobody has is someone new. */
  create: boolean;
}

export const isFactionName = (name: string): boolean => factionsNamed(name).length > 0;

export function vocabularyOf(directory: Directory, create: boolean): Vocabulary {
  const degrees = degreeNames();
  return {
    create,
    fieldOf: headingReader(),
    isName: (cell) => cell !== "" && directory.matching(cell).length > 0,
    isCharacter: (cell) => directory.matching(cell).some((person) => party().includes(person)),
    isDegree: (cell) => degrees.has(plainName(unmarked(cell))),
    isNeutral: (cell) => degrees.get(plainName(unmarked(cell)))?.degree === "neutral",
    hasFaction: (cell) => factionsIn(cell, isFactionName).some(({ name, secret }) => secret || isFactionName(name)),
  };
}
