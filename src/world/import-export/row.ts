// What the cells of one row ask for.
import { ruleSet } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import { type Degree, stepOn } from "../../rules/basics/degrees.ts";
import { requireInRange } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { keepEquivalentDegree } from "../../rules/engine/edits.ts";
import { loadState } from "../../store/load.ts";
import { bareName } from "../../words/plain-name.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { party } from "../people/lists.ts";
import { degreeNamed, type NamedDegree } from "../rule-sets/names.ts";
import { emptyRow, type Holder, type ImportRow, isNew, nameFor, permanentOf } from "./import-row.ts";
import type { PlannedFaction } from "./new-documents.ts";
import { orProblem, reasonFor } from "./plan.ts";
import { badImport } from "./reading/refusal.ts";
import { requireTotal } from "./planned-points.ts";
import { requireStorable } from "./planned-texts.ts";
import { degreeIn, factionsIn, isFactionName, isSentence, numberIn, saysNothing } from "./reading/cells.ts";
import { type Column, holdsAttitudes } from "./reading/columns.ts";
import { unescaped } from "./reading/delimited.ts";
import { factUnder, fieldName } from "./reading/headings.ts";
import type { Reading, Row } from "./reading/reading.ts";

/** What all the rows of a table share. */
export interface TableLayout {
  reading: Reading;
  /** The columns that are read, by their keys. One that is toward someone has that `subject`. */
  columns: ReadonlyMap<string, Column & { subject?: Holder }>;
  findFaction: (name: string) => PlannedFaction;
  /** Whether the GM sees the preview, where a word that is no attitude is shown as a question. */
  canAsk: boolean;
}

export class RowReader {
  readonly said: ImportRow = emptyRow();
  /** The cells that cannot be read. A minor one is in a faction or a text, which the row's attitudes can do without. */
  readonly problems: { text: string; isMinor: boolean }[] = [];
  readonly #layout: TableLayout;
  readonly #who: Holder;
  /** The characters who have a cell of their own in this row, which says more than one for the whole party. */
  readonly #apart: (Holder | undefined)[];

  constructor(layout: TableLayout, { cells }: Row, who: Holder) {
    this.#layout = layout;
    this.#who = who;
    this.#apart = [...cells.keys()].map((key) => layout.columns.get(key)?.subject);
    // Notes without a heading are the rest of a line, which its commas have divided.
    const rest = [...cells.keys()].filter(
      (key) => layout.columns.get(key)?.use === "notes" && !layout.columns.get(key)?.heading,
    );
    for (const [key, own] of cells) {
      const column = layout.columns.get(key);
      if (!column || rest.indexOf(key) > 0) continue;
      const cell = key === rest[0] ? rest.map((each) => cells.get(each)).join(", ") : own;
      orProblem(
        () => this.#read(column, layout.reading.level ? cell : unescaped(cell)),
        (refusal) => this.problems.push({ text: reasonFor(refusal), isMinor: !holdsAttitudes(column) }),
      );
    }
  }

  #read(column: Column & { subject?: Holder }, cell: string): void {
    const { use } = column;
    const { areFactions } = this.#layout.reading;
    requireLetters(cell);
    const takesValues = holdsAttitudes(column) || use === "points" || use === "beauty";
    if (takesValues && saysNothing(cell) && !degreeIn(cell)) return;
    if (holdsAttitudes(column)) this.#readAttitude(column, cell);
    else if (use === "faction" && !areFactions) this.#readFactions(column, cell);
    else if (use === "points") this.#readPoints(null, cell);
    else if (use === "beauty" && !areFactions) this.said.beauty = requireInRange("beauty", numberIn(cell) ?? cell);
    else if (use === "calling" || use === "wants" || use === "notes")
      this.said.texts[areFactions && use === "calling" ? "notes" : use].add(requireStorable(this.#who, cell));
    else this.#readFact(column.heading, cell);
  }

  #readFact(heading: string, cell: string): void {
    const { label, ...marks } = factUnder(heading);
    this.said.facts.push({
      label: requireStorable(this.#who, label),
      text: requireStorable(this.#who, cell),
      ...marks,
    });
  }

  #readPoints(subject: Holder | null, cell: string): void {
    this.said.points.set(subject, requireTotal(this.#who, subject, numberIn(cell) ?? cell));
  }

  /** Gives the attitude that a cell names, or null if it is to be kept as a fact. */
  #degreeIn(cell: string): NamedDegree | null {
    const { reading, canAsk } = this.#layout;
    const named = degreeIn(cell);
    if (named) return named;
    const steps = numberIn(cell);
    const meant =
      steps === null ? reading.choices.words.get(bareName(cell)) : stepOn(ruleSet().scale, "neutral", steps);
    if (meant) return { degree: meant, asStep: true };
    return canAsk ? null : degreeNamed(cell);
  }

  #readAttitude({ use, heading, subject }: Column & { subject?: Holder }, cell: string): void {
    const who = this.#who;
    const { numbers } = this.#layout.reading.choices;
    if (who === subject) throw new Refusal("sameActor", { name: nameFor(who) });
    if (numberIn(cell) !== null && !degreeIn(cell)) {
      // The preview asks what the numbers are, and nothing is imported until it is told.
      if (!numbers && this.#layout.canAsk) return;
      if (!numbers) throw badImport(t("transfer.doubt.numbers", { value: cell }));
      if (numbers === "points") return this.#readPoints(subject ?? null, cell);
    }
    const named = this.#degreeIn(cell);
    if (!named) return this.#readFact(heading || fieldName("attitude"), cell);
    // The name of a step leaves alone a stored degree that reads as that step.
    const over = (stored: Degree | null): Degree =>
      named.asStep && stored ? keepEquivalentDegree(named.degree, [stored], rulesContext()) : named.degree;
    // With no party yet, a default is what will reach it.
    if (use === "default" || (!subject && party().length === 0))
      return this.#setDefault(over(isNew(who) ? null : loadState(who).traits.default));
    for (const each of subject ? [subject] : party().filter((character) => !this.#apart.includes(character)))
      this.said.degrees.set(each, over(isNew(who) ? null : permanentOf(who, each)));
  }

  #setDefault(degree: Degree): void {
    if (this.said.default && this.said.default !== degree)
      throw badImport(t("transfer.conflict", { what: t("common.towardAnyone", { name: nameFor(this.#who) }) }));
    this.said.default = degree;
  }

  /** No faction is named by a sentence. A cell that has one says something else, and is kept as a fact. */
  #readFactions({ heading }: Column, cell: string): void {
    const named = factionsIn(cell);
    const isProse =
      !this.#layout.reading.source.isOwn && named.some(({ name }) => !isFactionName(name) && isSentence(name));
    if (isProse) return this.#readFact(heading || fieldName("faction"), cell);
    const found = named.map(({ name, secret }) => ({ ...this.#layout.findFaction(name), secret }));
    for (const faction of found) this.said.factions.set(faction.id, faction);
  }
}

/** Refuses what a file that was not saved as UTF-8 has made of a text with accents. */
export function requireLetters(text: string): void {
  if (text.includes("\uFFFD")) throw badImport(t("transfer.notUtf8", { name: text.slice(0, 80) }));
}
