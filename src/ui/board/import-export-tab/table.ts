// One table of an import's preview: how its source is read, and the controls with which the GM corrects that.
import { shortListText, t } from "../../../host/text.ts";
import type { Degree } from "../../../rules/basics/degrees.ts";
import { plainName } from "../../../words/plain-name.ts";
import { type Choices, KINDS, NUMBERS, towardWhom, type Use } from "../../../world/import-export/reading/choices.ts";
import type { Column } from "../../../world/import-export/reading/columns.ts";
import { Directory } from "../../../world/import-export/reading/directory.ts";
import { FIELDS, fieldName } from "../../../world/import-export/reading/headings.ts";
import type { Level } from "../../../world/import-export/reading/levels.ts";
import type { Reading, Row } from "../../../world/import-export/reading/reading.ts";
import type { Source } from "../../../world/import-export/reading/sources.ts";
import { party } from "../../../world/people/lists.ts";
import { degreeEntries, type SelectOption, selectOptions } from "../../fields/fields.ts";
import { type Control, dataAt, type ViewAction } from "../../view/control.ts";
import type { Pager } from "../../view/pager.ts";

interface RowModel {
  key: string;
  /** What a screen reader calls its tick. */
  label: string;
  isTicked: boolean;
  cells: { text: string; isName: boolean; flaw: string; isLeftOut: boolean }[];
}

interface QuestionModel {
  text: string;
  action: string;
  field: string;
  isOpen: boolean;
  answers: { value: string; text: string; pressed: boolean }[];
}

export interface TableModel {
  id: string;
  title: string;
  kinds: SelectOption[];
  levels: SelectOption[] | null;
  header: { on: boolean } | null;
  above: { on: boolean } | null;
  areAllTicked: boolean;
  columns: { key: string; heading: string; label: string; options: SelectOption[] }[];
  rows: RowModel[];
  more: string | null;
  notices: string[];
  questions: QuestionModel[];
  words: { field: string; label: string; options: SelectOption[] }[];
}

/** So much of a cell is shown, and so many questions of one kind. */
const SHOWN_LENGTH = 300;
const MOST_QUESTIONS = 12;

const quotedList = (texts: readonly string[]): string =>
  shortListText(texts.map((text) => t("common.quoted", { text: text.length > 40 ? `${text.slice(0, 40)}…` : text })));

function useEntries({ areFactions }: Reading, characters: readonly string[], { use }: Column): [Use, string][] {
  const fields = FIELDS.filter(
    (field) =>
      field !== "fact" && !(areFactions && ["forename", "surname", "calling", "faction", "beauty"].includes(field)),
  );
  const nameOf = (field: (typeof FIELDS)[number]): string =>
    areFactions && (field === "wants" || field === "notes")
      ? t(field === "wants" ? "detail.goal" : "detail.description")
      : fieldName(field);
  return [
    ...fields.map((field): [Use, string] => [field, nameOf(field)]),
    ...[...new Set([...characters, towardWhom(use) ?? []].flat())].map((name): [Use, string] => [
      `toward:${name}`,
      t("transfer.use.toward", { name }),
    ]),
    ["fact", t("transfer.fact")],
    ["skip", t("transfer.use.skip")],
  ];
}

function questionsOf({ namesakes, hasNumbers, choices }: Reading): QuestionModel[] {
  const question = (
    action: string,
    field: string,
    text: string,
    chosen: string | undefined,
    answers: [string, string][],
  ): QuestionModel => ({
    text,
    action,
    field,
    isOpen: chosen === undefined,
    answers: answers.map(([value, label]) => ({ value, text: label, pressed: value === chosen })),
  });
  const aboutNames = [...namesakes].map(([identity, rows]) =>
    question(
      "areOne",
      identity,
      t("transfer.ask.namesakes", { name: rows[0]?.name ?? "", count: rows.length }),
      choices.areOne.get(identity)?.toString(),
      [
        ["true", t("transfer.ask.one")],
        ["false", t("transfer.ask.several")],
      ],
    ),
  );
  const aboutNumbers = question("numbers", "", t("transfer.ask.numbers"), choices.numbers, [
    ["points", fieldName("points")],
    ["steps", t("transfer.ask.steps")],
  ]);
  return hasNumbers ? [aboutNumbers, ...aboutNames] : aboutNames;
}

export const countOpenQuestions = (readings: readonly Reading[]): number =>
  readings.flatMap(questionsOf).filter(({ isOpen }) => isOpen).length;

/** Points to what is asked under the tables, which may be scrolled out of sight. */
export function remindersOf(readings: readonly Reading[]): string[] {
  const count = countOpenQuestions(readings);
  const words = readings.flatMap(({ ownWords, choices }) =>
    [...ownWords].flatMap(([key, word]) => (choices.words.has(key) ? [] : word)),
  );
  return [
    count > 0 && t("transfer.ask.open", { count }),
    words.length > 0 && t("transfer.ask.words", { words: quotedList(words) }),
  ].filter((text) => text !== false);
}

function rowModel({ columns }: Reading, { key, name, flaw, isTicked, cells, line }: Row): RowModel {
  const names = columns.find(({ use }) => use === "name");
  return {
    key,
    label: t("transfer.tick", { name: name.slice(0, SHOWN_LENGTH) || line }),
    isTicked,
    cells: columns.map((column) => ({
      text: column === names ? name : (cells.get(column.key) ?? "").slice(0, SHOWN_LENGTH),
      isName: column === names,
      flaw: column === names ? flaw : "",
      isLeftOut: column.use === "skip" || !isTicked,
    })),
  };
}

function noticesOf({ doubts, columns, rows, leftOut }: Reading): string[] {
  const unticked = rows.filter(({ isTicked, flaw }) => !isTicked && flaw);
  return [
    ...doubts,
    ...columns.flatMap(({ doubt }) => doubt || []),
    ...(unticked.length > 0 ? [t("transfer.unticked", { count: unticked.length })] : []),
    ...(leftOut.length > 0 ? [t("transfer.titles", { titles: quotedList(leftOut) })] : []),
  ];
}

function titleOf({ id, fileCount }: Source): string {
  if (fileCount === 1) return id;
  const notes = t("transfer.noteFiles", { count: fileCount });
  return id === "/" ? notes : t("transfer.about", { what: id.slice(0, -1), text: notes });
}

/** A heading that only repeats its drop-down is not shown. */
const repeatsUse = ({ heading, use }: Column): boolean =>
  heading === towardWhom(use) ||
  FIELDS.some((field) => field === use && plainName(fieldName(field)) === plainName(heading));

export function tableModel(reading: Reading, pager: Pager): TableModel {
  const { source, choices, columns, level, levels, header, hasAbove, areFactions } = reading;
  const directory = new Directory();
  const characters = party().map((character) => directory.labelOf(character));
  const { rows, more } = pager.page(reading.rows);
  const questions = questionsOf(reading);
  const levelText = (each: Level, example: string): string =>
    t(`transfer.level.${/^h\d$/.test(each) ? "numbered" : (each as Exclude<Level, `h${number}`>)}`, {
      level: each.slice(1),
      example: example.slice(0, 24),
    });
  return {
    id: source.id,
    title: titleOf(source),
    kinds: selectOptions(
      KINDS.map((kind) => [kind, t(`transfer.kind.${kind}`)]),
      areFactions ? "factions" : "people",
    ),
    levels:
      levels.size > 1
        ? selectOptions(
            [...levels].map(([each, example]) => [each, levelText(each, example)]),
            level,
          )
        : null,
    header: header === null ? null : { on: header },
    above: hasAbove && !areFactions ? { on: choices.aboveIsFaction } : null,
    areAllTicked: reading.rows.every(({ isTicked }) => isTicked),
    columns: columns.map((column, index) => ({
      key: column.key,
      heading: repeatsUse(column) ? "" : column.heading,
      label: t("transfer.holds", { name: column.heading || t("transfer.column", { number: index + 1 }) }),
      options: selectOptions(useEntries(reading, characters, column), column.use),
    })),
    rows: rows.map((row) => rowModel(reading, row)),
    more,
    notices: noticesOf(reading),
    // Answered questions stay where they are, and each answer brings up another, until none is left.
    questions: questions.slice(0, MOST_QUESTIONS + questions.filter(({ isOpen }) => !isOpen).length),
    words: [...reading.ownWords].slice(0, MOST_QUESTIONS).map(([field, word]) => ({
      field,
      label: t("transfer.ask.word", { word: word.slice(0, 60) }),
      options: selectOptions([["", t("transfer.fact")], ...degreeEntries()], choices.words.get(field)),
    })),
  };
}

/** Gives the actions of all the tables. `readingAt` finds a table by its id, and `onChange` follows each choice. */
export function tableActions(
  readingAt: (id: string) => Reading | undefined,
  onChange: () => void,
): Record<string, ViewAction> {
  const choosing =
    (choose: (choices: Choices, control: Control, field: string, reading: Reading) => unknown): ViewAction =>
    (control) => {
      const reading = readingAt(dataAt(control, "table"));
      if (reading) choose(reading.choices, control, control.dataset.field || dataAt(control, "about"), reading);
      onChange();
    };
  return {
    kind: choosing((choices, { value }) => (choices.as = KINDS.find((kind) => kind === value))),
    level: choosing((choices, { value }) => (choices.level = value as Level)),
    header: choosing((choices, { checked }) => (choices.header = checked)),
    above: choosing((choices, { checked }) => (choices.aboveIsFaction = checked)),
    numbers: choosing((choices, { value }) => (choices.numbers = NUMBERS.find((each) => each === value))),
    areOne: choosing(({ areOne }, { value }, identity) => areOne.set(identity, value === "true")),
    word: choosing(({ words }, { value }, word) => (value ? words.set(word, value as Degree) : words.delete(word))),
    use: choosing(({ uses }, { value }, key) => {
      for (const [other, use] of uses) if (use === "name" && value === "name") uses.delete(other);
      uses.set(key, value as Use);
    }),
    tick: choosing(({ ticks }, { checked }, key) => ticks.set(key, checked)),
    tickAll: choosing(({ ticks }, { checked }, _field, { rows }) => rows.forEach(({ key }) => ticks.set(key, checked))),
    rename: choosing(({ names }, { value }, key) => names.set(key, value)),
  };
}
