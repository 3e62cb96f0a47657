// The grid of permanent degrees: NPC names down the first column, character names along the header.
import { notify, someOf, t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { arriving } from "../../rules/edits.ts";
import { plainName } from "../../rules/plain-name.ts";
import { Refusal } from "../../rules/refusal.ts";
import { standing } from "../../rules/standing.ts";
import { byName, nameAt, nameOf } from "../knowledge/clearance.ts";
import { hasOwnRecords, hasRelation, load, loadHolder, subjectsHeld, unlessUnreadable } from "../people/holder.ts";
import { onlyOne } from "../people/names.ts";
import { everyone, isFactionKey, isListedNpc, isNpc, keyOf, party, type Person, personAt } from "../people/people.ts";
import { degreeNamed, degreeNames } from "../rule-sets/names.ts";
import { moment } from "../time/clock.ts";
import { Directory } from "./directory.ts";
import { findGrid, type Row, writeGrid } from "./grid.ts";
import { orphanedTokens } from "./json-export.ts";
import { badImport, emptyPlan, type ImportPlan, orProblem } from "./plan.ts";

const permanentOf = (npc: Person, subject: Person): Degree =>
  standing(loadHolder(npc, keyOf(subject)), keyOf(subject), moment()).permanent;

/** A grid has no place for someone who is deleted, so they are named instead. */
function tellOfLeftOut(npcs: readonly Person[]): void {
  const deleted = npcs.flatMap((npc) => {
    const keys = subjectsHeld(npc).filter((key) => !isFactionKey(key) && !personAt(key));
    return keys.map((key) => nameAt(key, unlessUnreadable(() => load(npc, [key]).names[key]) ?? undefined));
  });
  const names = [...new Set([...deleted, ...orphanedTokens().map(({ name }) => name)])];
  if (names.length > 0) notify("warn", t("transfer.leftOut", { names: someOf(names) }));
}

export function exportCsv(): string {
  const directory = new Directory();
  const npcs = everyone().filter((person) => isListedNpc(person) && (!person.isToken || hasOwnRecords(person)));
  const known = [...new Set(npcs.flatMap(subjectsHeld))].flatMap((key) => personAt(key) ?? []);
  tellOfLeftOut(npcs);
  const subjects = byName(new Set([...party(), ...known.filter((person) => !isNpc(person))]));
  const cells = (npc: Person): string[] => subjects.map((each) => unlessUnreadable(() => permanentOf(npc, each)) ?? "");
  return writeGrid([
    [t("board.npc"), ...subjects.map((subject) => directory.labelOf(subject))],
    ...byName(npcs).map((npc) => [directory.labelOf(npc), ...cells(npc)]),
  ]);
}

const isBlank = (cell = ""): boolean => /^-*$/.test(plainName(cell));

type Wanted = Map<Person, { degree: Degree; row: number }>;

export function planCsv(text: string): ImportPlan {
  const plan = emptyPlan();
  const directory = new Directory();
  const degrees = degreeNames();
  const isName = (cell: string): boolean => directory.matching(cell).length > 0;
  const isDegree = (cell = ""): boolean => degrees.has(plainName(cell));
  const grid = findGrid(text, { isName, isDegree });
  if (!grid) throw badImport(t("transfer.noGrid"));
  if (grid.badQuote) throw badImport(t("transfer.row", { row: grid.badQuote, reason: t("transfer.quote") }));

  const { header } = grid;
  const width = grid.rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const filled = Array.from({ length: width - 1 }, (_, index) => index + 1).filter((column) =>
    grid.rows.some(({ cells }) => !isBlank(cells[column])),
  );
  // A column with nobody's name above it and no degree in it is the GM's own: notes, say.
  const columns = filled.filter(
    (column) => isName(header.cells[column] ?? "") || grid.rows.some(({ cells }) => isDegree(cells[column])),
  );
  if (columns.length === 0 && !header.cells.some(isName)) throw badImport(t("transfer.noGrid"));
  const ignored = filled.filter((column) => !columns.includes(column)).flatMap((column) => header.cells[column] || []);
  if (ignored.length > 0) plan.notices.push(t("transfer.ignored", { columns: someOf(ignored) }));
  const rows = grid.rows.filter(({ cells }) => columns.some((column) => !isBlank(cells[column])));

  function tell({ number }: Row, reason: string): null {
    plan.problems.push(t("transfer.row", { row: number, reason }));
    return null;
  }
  const inRow = <T>(row: Row, work: () => T): T | null => orProblem(work, ({ message }) => tell(row, message));
  function personIn(row: Row, cell: string): Person | null {
    if (cell.includes("\uFFFD") && !isName(cell)) return tell(row, t("transfer.notUtf8", { name: cell }));
    return inRow(row, () => onlyOne(directory.matching(cell), cell));
  }
  const subjects = header.cells.map((cell, column) =>
    cell && columns.includes(column) ? personIn(header, cell) : null,
  );

  function readCell(npc: Person, subject: Person, cell: string): Degree {
    if (npc === subject) throw new Refusal("sameActor", { name: nameOf(npc) });
    loadHolder(npc, keyOf(subject));
    const { degree, asStep } = degreeNamed(cell, degrees);
    return asStep ? arriving(degree, [permanentOf(npc, subject)], moment()) : degree;
  }

  const wanted = new Map<Person, Wanted>();
  for (const row of rows) {
    const problemsBefore = plan.problems.length;
    const [name] = row.cells;
    const npc = name ? personIn(row, name) : tell(row, t("transfer.noName"));
    if (!npc) continue;
    if (!isNpc(npc)) tell(row, t("refusal.notNpc", { name: nameOf(npc) }));
    const given: Wanted = new Map(wanted.get(npc));
    row.cells.forEach((cell, column) => {
      if (!columns.includes(column) || isBlank(cell)) return;
      if (!header.cells[column]) tell(row, t("transfer.noHeading", { value: cell }));
      const subject = subjects[column];
      const degree = subject && inRow(row, () => readCell(npc, subject, cell));
      if (!degree) return;
      const earlier = given.get(subject);
      const pair = t("common.toward", { name: nameOf(npc), subject: nameOf(subject) });
      if (earlier && earlier.degree !== degree) tell(row, t("transfer.conflict", { pair, row: earlier.row }));
      given.set(subject, { degree, row: row.number });
    });
    if (plan.problems.length === problemsBefore) wanted.set(npc, given);
  }
  for (const [npc, given] of wanted) planNpc(plan, npc, given, wanted);
  return plan;
}

/** A degree that is already so is not set again, which would end its temporary degree and clear its marks. */
function planNpc(plan: ImportPlan, npc: Person, given: Wanted, wanted: Map<Person, Wanted>): void {
  const base = npc.token?.baseActor;
  const commands = [...given].flatMap(([subject, { degree }]) => {
    const from = permanentOf(npc, subject);
    // A token that follows its actor would go along with what the file gives the actor.
    const toBase = base && !hasRelation(npc, keyOf(subject)) && wanted.get(base)?.get(subject)?.degree;
    if (from === degree && (!toBase || toBase === degree)) return [];
    plan.changes.push({
      text: t("common.toward", { name: nameOf(npc), subject: nameOf(subject) }),
      from: from !== degree && from,
      to: degree,
    });
    return { type: "set", subject: keyOf(subject), degree } as const;
  });
  if (commands.length > 0) plan.jobs.push({ keeper: npc, commands });
}
