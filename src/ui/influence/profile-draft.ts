// A guest's profile as the GM is editing it: the stored lines, and those read from a pasted stat block.
import { dequal } from "dequal";
import { MAX_PASTED_LENGTH } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Person } from "../../store/flags/documents.ts";
import { plainName } from "../../words/plain-name.ts";
import { readStatBlock, type StatLine } from "../../words/stat-block.ts";
import { profileOf } from "../../world/facts/profile.ts";
import { type TypedLine, typedLineOf } from "../../world/influence/profiles.ts";

export interface DraftRow extends TypedLine {
  /** Tells the row from the others, whatever is added or removed. */
  key: number;
}

function typedLineFrom(line: StatLine): TypedLine {
  const { type } = line;
  if ("skill" in line) return { type, name: line.skill, number: line.dc, text: line.hint };
  if ("points" in line) return { type, name: "", number: line.points, text: line.text };
  if ("label" in line) return { type, name: line.label, number: null, text: line.text };
  return { type, name: "", number: null, text: line.text, strong: ("strong" in line && line.strong) || undefined };
}

/** Gives what makes a pasted line the same as a stored one: its skill, its points, or else its words. */
function identityOf({ type, name, number, text }: TypedLine): string {
  if (type === "threshold") return `${type} ${number}`;
  return `${type} ${plainName(type === "discovery" || type === "influence" ? name : text)}`;
}

const isBlank = ({ name, number, text }: TypedLine): boolean => !name.trim() && number === null && !text.trim();

export class ProfileDraft {
  pasted = "";
  /** The lines as they were stored when the draft began. Only what differs from them is saved. */
  readonly #stored: TypedLine[];
  #typed: DraftRow[];
  #read: DraftRow[] = [];
  #keys = 0;

  constructor(npc: Person) {
    this.#stored = profileOf(npc).map(typedLineOf);
    this.#typed = this.#stored.map((line) => this.#row(line));
  }

  #row(line: TypedLine): DraftRow {
    return { ...line, key: this.#keys++ };
  }

  /** Every row. A pasted line takes the place of a stored one of the same skill, so that players go on knowing it. */
  get rows(): DraftRow[] {
    return [...this.#typed.filter(({ id }) => !id || this.#read.every((row) => row.id !== id)), ...this.#read];
  }

  /** Reads a stat block, in place of the one that was pasted before. */
  paste(text: string): void {
    const { length } = text;
    if (length > MAX_PASTED_LENGTH)
      throw new Refusal("tooLong", { field: "statBlock", length, max: MAX_PASTED_LENGTH });
    this.pasted = text;
    const unmatched = new Map(this.#typed.filter(({ isFalse }) => !isFalse).map((row) => [identityOf(row), row.id]));
    this.#read = readStatBlock(text).map((line) => {
      const typed = typedLineFrom(line);
      const id = unmatched.get(identityOf(typed));
      unmatched.delete(identityOf(typed));
      return this.#row({ ...typed, id });
    });
  }

  /** Adds an empty row, of the same kind as the last. */
  add(): DraftRow {
    const row = this.#row({ type: this.rows.at(-1)?.type ?? "influence", name: "", number: null, text: "" });
    (this.#read.length > 0 ? this.#read : this.#typed).push(row);
    return row;
  }

  edit(key: number, edits: Partial<TypedLine>): void {
    Object.assign(this.rows.find((row) => row.key === key) ?? {}, edits);
  }

  remove(key: number): void {
    const id = this.rows.find((row) => row.key === key)?.id;
    const stays = (row: DraftRow): boolean => row.key !== key && (!id || row.id !== id);
    this.#typed = this.#typed.filter(stays);
    this.#read = this.#read.filter(stays);
  }

  /** Lists the rows that are new or changed, and the ids of the stored lines that are gone. */
  get changes(): { rows: DraftRow[]; removedIds: string[] } {
    const rows = this.rows.filter((row) => !isBlank(row));
    const isAsStored = ({ key, ...line }: DraftRow): boolean => this.#stored.some((stored) => dequal(stored, line));
    const isKept = (id: string): boolean => rows.some((row) => row.id === id && row.type !== "fact");
    return {
      rows: rows.filter((row) => !isAsStored(row)),
      removedIds: this.#stored.flatMap(({ id }) => (id && !isKept(id) ? id : [])),
    };
  }

  get isChanged(): boolean {
    const { rows, removedIds } = this.changes;
    return rows.length + removedIds.length > 0;
  }
}
