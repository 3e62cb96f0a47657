// Plans the import of tables, lists and notes, once they have been read: whom each row and each column is about.
import { shortListText, t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { loadState } from "../../store/load.ts";
import { foldedName } from "../../words/plain-name.ts";
import { party } from "../people/lists.ts";
import { isNpc } from "../people/roles.ts";
import { requireOnlyOne } from "../visibility/names.ts";
import { addRow, type Holder, type ImportRows, isNew, nameFor } from "./import-row.ts";
import { factionFinder, planActor, type PlannedDocument } from "./new-documents.ts";
import { emptyPlan, type ImportPlan, orProblem, reasonFor } from "./plan.ts";
import { badImport } from "./reading/refusal.ts";
import { planRows } from "./planned-rows.ts";
import { towardWhom } from "./reading/choices.ts";
import { type Column, holdsAttitudes } from "./reading/columns.ts";
import { type Directory, nameIn } from "./reading/directory.ts";
import type { Reading, Row } from "./reading/reading.ts";
import { requireLetters, RowReader, type TableLayout } from "./row.ts";

export interface PlanOptions {
  create: boolean;
  /** Whether the GM sees the preview. If not, whatever it would have shown as a doubt or a question is a problem. */
  canAsk: boolean;
}

const isRead = ({ use }: Column): boolean => !["forename", "name", "surname", "skip"].includes(use);

class TablePlanner {
  readonly plan: ImportPlan;
  readonly #readings: readonly Reading[];
  readonly #directory: Directory;
  readonly #canAsk: boolean;
  readonly #findFaction: TableLayout["findFaction"];
  readonly #newPeople = new Map<string, PlannedDocument>();
  readonly #rows: ImportRows = new Map();

  constructor(readings: readonly Reading[], directory: Directory, { create, canAsk }: PlanOptions) {
    this.plan = emptyPlan(create);
    this.#readings = readings;
    this.#directory = directory;
    this.#canAsk = canAsk;
    this.#findFaction = factionFinder(this.plan);
    // All the rows come first, since a heading may name someone whom a later row brings.
    const tables = readings.map((reading) => ({ reading, people: this.#peopleIn(reading) }));
    for (const { reading, people } of tables) this.#readCells(reading, people);
    this.#addNotices();
    planRows(this.plan, this.#rows);
  }

  #inFile(file: string, reason: string): string {
    return file && this.#readings.length > 1 ? t("transfer.about", { what: file, text: reason }) : reason;
  }

  #report({ source, level }: Reading, row: Row, reason: string, isMinor: boolean): void {
    const inRow = level === "file" ? reason : t("transfer.row", { row: row.line, reason });
    const text = row.file ? t("transfer.about", { what: row.file, text: inRow }) : this.#inFile(source.id, inRow);
    if (isMinor) this.plan.notices.push(t("transfer.leftOutOfGrid", { reason: text }));
    else this.plan.problems.push(text);
  }

  /** A grid is there for its attitudes, so a problem in its other columns does not hold them up. */
  #isGrid({ columns }: Reading): boolean {
    return !this.plan.create && columns.some(({ use }) => towardWhom(use) !== null);
  }

  #holderOf({ areFactions, choices, namesakes }: Reading, row: Row): Holder {
    requireLetters(row.name);
    const { name, key } = nameIn(row.name);
    if (!row.name) throw badImport(t("transfer.noName"));
    if (!row.isTicked) throw badImport(t("transfer.doubt.name", { name: name.slice(0, 80), flaw: row.flaw }));
    if (areFactions) return this.#findFaction(name).holder;
    const found = this.#directory.matching(row.name);
    if (found.length === 0) this.plan.missing.add(name);
    if (found.length > 0 || !this.plan.create) {
      const person = requireOnlyOne(found, name);
      if (!isNpc(person)) throw new Refusal("notNpc", { name: nameFor(person) });
      loadState(person);
      return person;
    }
    const first = namesakes.get(row.identity)?.[0] ?? row;
    if (first !== row && !this.#canAsk) throw badImport(t("transfer.doubt.namesake", { name, row: first.line }));
    if (first !== row && choices.areOne.get(row.identity) === false) return planActor(name);
    const planned = this.#newPeople.get(row.identity) ?? planActor(name, key);
    this.#newPeople.set(row.identity, planned);
    return planned;
  }

  #peopleIn(reading: Reading): [Row, Holder][] {
    const { columns, rows, doubts } = reading;
    if (!this.#canAsk && doubts[0]) throw badImport(this.#inFile(reading.source.id, doubts[0]));
    const keysOf = (test: (column: Column) => boolean): Set<string> =>
      new Set(columns.filter(test).map(({ key }) => key));
    const read = keysOf(isRead);
    const attitudes = keysOf(holdsAttitudes);
    const hasAny = (keys: Set<string>, { cells }: Row): boolean => [...cells.keys()].some((key) => keys.has(key));
    const isGrid = this.#isGrid(reading);
    return rows.flatMap((row): [Row, Holder][] => {
      // In a table, a word by itself may head a section. It is taken for a name only where it could bring someone new.
      const isSection =
        !hasAny(read, row) && (!row.name || (read.size > 0 && !this.plan.create && reading.header === true));
      if (isSection || (!row.isTicked && this.#canAsk)) return [];
      const who = orProblem(
        () => this.#holderOf(reading, row),
        (refusal) => this.#report(reading, row, reasonFor(refusal), isGrid && !hasAny(attitudes, row)),
      );
      return who ? [[row, who]] : [];
    });
  }

  /** Gives a column with whomever it is toward. It gives nothing for one that cannot be read, and reports that. */
  #resolve({ source }: Reading, column: Column): (Column & { subject?: Holder }) | null {
    const name = towardWhom(column.use);
    return orProblem(
      () => {
        if (column.doubt && !this.#canAsk) throw badImport(column.doubt);
        if (name === null) return column;
        const found = this.#directory.matching(name);
        const planned = this.#newPeople.get(nameIn(name).key || foldedName(nameIn(name).name));
        return { ...column, subject: found.length === 0 && planned ? planned : requireOnlyOne(found, name) };
      },
      (refusal) => this.plan.problems.push(this.#inFile(source.id, reasonFor(refusal))),
    );
  }

  #readCells(reading: Reading, people: readonly [Row, Holder][]): void {
    const columns = reading.columns.filter(isRead).flatMap((column) => this.#resolve(reading, column) ?? []);
    const layout: TableLayout = {
      reading,
      columns: new Map(columns.map((column) => [column.key, column])),
      findFaction: this.#findFaction,
      canAsk: this.#canAsk,
    };
    const isGrid = this.#isGrid(reading);
    for (const [row, who] of people) {
      const { said, problems } = new RowReader(layout, row, who);
      for (const text of new Set(problems.map((problem) => problem.text)))
        this.#report(reading, row, text, isGrid && problems.some((each) => each.text === text && each.isMinor));
      if (problems.some(({ isMinor }) => !isGrid || !isMinor)) continue;
      const replacesFactions = said.factions.size > 0 && (row.listsAllFactions || reading.source.isOwn);
      if (row.page && isNew(who)) who.img ??= row.page.img;
      orProblem(
        () => addRow(this.#rows, who, { ...said, page: row.page?.uuid, replacesFactions }),
        (refusal) => this.#report(reading, row, reasonFor(refusal), false),
      );
    }
  }

  #addNotices(): void {
    const { create, notices } = this.plan;
    const everyone = [...this.#rows.keys()];
    const known = create ? everyone.filter((who) => !isNew(who)).map(nameFor) : [];
    const alike = everyone.filter(isNew).flatMap(({ name, key }) => {
      const other = !isFactionKey(key) && this.#directory.startingWith(name);
      return other ? t("common.namesake", { name, mark: other.name }) : [];
    });
    if (party().length === 0 && this.#readings.some(({ columns }) => columns.some(({ use }) => use === "attitude")))
      notices.push(t("transfer.noParty"));
    if (known.length > 0) notices.push(t("transfer.alreadyHere", { names: shortListText(known) }));
    if (alike.length > 0) notices.push(t("transfer.alike", { names: shortListText(alike) }));
  }
}

/** Plans one change for all the tables. A name that comes up in several of them means one person. */
export function planTables(readings: readonly Reading[], directory: Directory, options: PlanOptions): ImportPlan {
  if (readings.every(({ rows }) => rows.length === 0)) throw badImport(t("transfer.noGrid"));
  return new TablePlanner(readings, directory, options).plan;
}
