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

/** Removes the first item that matches from a list, and returns it. */
function takeFirst<Item>(items: Item[], matches: (item: Item) => boolean): Item | undefined {
  const index = items.findIndex(matches);
  return index < 0 ? undefined : items.splice(index, 1)[0];
}

export class ProfileDraft {
  pasted = "";
  /** The lines as they were stored when the draft began. Only what differs from them is saved. */
  readonly #stored: TypedLine[];
  #typed: DraftRow[];
  /** Each line as it was read from the paste, with its row as the GM has corrected it. A removed one has none. */
  #read: { line: StatLine; row: DraftRow | null }[] = [];
  #added: DraftRow[] = [];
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
    const read = this.#read.flatMap(({ row }) => row ?? []);
    return [...this.#typed.filter(({ id }) => read.every((row) => row.id !== id)), ...read, ...this.#added];
  }

  /** Reads a stat block, in place of the one before. A line that reads as it did keeps its corrections. */
  paste(text: string): void {
    const { length } = text;
    if (length > MAX_PASTED_LENGTH)
      throw new Refusal("tooLong", { field: "statBlock", length, max: MAX_PASTED_LENGTH });
    this.pasted = text;
    const lines = readStatBlock(text);
    const kept = lines.map((line) => takeFirst(this.#read, (earlier) => dequal(earlier.line, line)));
    const unmatched = this.#typed.filter(({ id, isFalse }) => !isFalse && kept.every((each) => each?.row?.id !== id));
    this.#read = lines.map((line, index) => {
      const typed = typedLineFrom(line);
      const storedId = (): string | undefined =>
        takeFirst(unmatched, (row) => identityOf(row) === identityOf(typed))?.id;
      return kept[index] ?? { line, row: this.#row({ ...typed, id: storedId() }) };
    });
  }

  /** Adds an empty row, of the same kind as the last. */
  add(): DraftRow {
    const row = this.#row({ type: this.rows.at(-1)?.type ?? "influence", name: "", number: null, text: "" });
    this.#added.push(row);
    return row;
  }

  edit(key: number, edits: Partial<TypedLine>): void {
    Object.assign(this.rows.find((row) => row.key === key) ?? {}, edits);
  }

  remove(key: number): void {
    const id = this.rows.find((row) => row.key === key)?.id;
    const stays = (row: DraftRow): boolean => row.key !== key && (!id || row.id !== id);
    this.#typed = this.#typed.filter(stays);
    this.#added = this.#added.filter(stays);
    for (const read of this.#read) if (read.row?.key === key) read.row = null;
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
