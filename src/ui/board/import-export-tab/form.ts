// What Add people and the import tab share: the text or the files that are to be imported, and their preview.
import { reportError } from "../../../host/notify.ts";
import { localiseRefusal, shortListText, t } from "../../../host/text.ts";
import { unlessRefused } from "../../../rules/basics/refusal.ts";
import { type PlannedImport, planImport } from "../../../world/import-export/operations.ts";
import { type ImportPlan, reasonFor } from "../../../world/import-export/plan.ts";
import { Choices } from "../../../world/import-export/reading/choices.ts";
import type { TextFile } from "../../../world/import-export/reading/entry.ts";
import { requireSizes } from "../../../world/import-export/reading/limits.ts";
import { isJson } from "../../../world/import-export/reading/own-exports.ts";
import type { FileAt } from "../../drag-and-drop/dropped-files.ts";
import { dataAt, type ViewAction } from "../../view/control.ts";
import { Pager } from "../../view/pager.ts";
import type { View } from "../../view/view.ts";
import { readFiles } from "./files.ts";
import { type ResultModel, resultModel } from "./result.ts";
import { countOpenQuestions, remindersOf, tableActions, type TableModel, tableModel } from "./table.ts";

export interface PreviewModel {
  isEmpty: boolean;
  /** What the files are, if any have been chosen. */
  files: string;
  unread: string | false;
  refusal: string | undefined;
  tables: TableModel[];
  result: ResultModel | null;
}

type Outcome = Partial<PlannedImport> & { refusal?: string };

const ROWS_PER_PAGE = 25;

/** What is to be imported, and all that the GM has said about it. */
class Input {
  readonly tables = new Map<string, { choices: Choices; pager: Pager }>();
  pasted = "";
  files: TextFile[] = [];
  unread: string[] = [];

  tableFor(id: string): { choices: Choices; pager: Pager } {
    const table = this.tables.get(id) ?? { choices: new Choices(), pager: new Pager(ROWS_PER_PAGE, 4 * ROWS_PER_PAGE) };
    this.tables.set(id, table);
    return table;
  }

  plan(create: boolean): Outcome {
    const files = this.pasted.trim() ? [{ name: "", text: this.pasted }, ...this.files] : this.files;
    if (files.length === 0) return {};
    return unlessRefused(
      (): Outcome => planImport(files, ({ id }) => this.tableFor(id).choices, { create, canAsk: true }),
      (refusal): Outcome => ({ refusal: reasonFor(localiseRefusal(refusal)) }),
    );
  }
}

/** Plans an import when the plan is first needed, and keeps it until the world, the input or a choice changes. */
export class ImportForm {
  #input = new Input();
  #create: boolean;
  /** Whether the GM has agreed to leave out the parts that cannot be imported. */
  #skip = false;
  #outcome: Outcome | null = null;

  constructor(create: boolean) {
    this.#create = create;
  }

  #current(): Outcome {
    this.#outcome ??= this.#input.plan(this.#create);
    return this.#outcome;
  }

  get pasted(): string {
    return this.#input.pasted;
  }

  get create(): boolean {
    return this.#create;
  }

  get plan(): ImportPlan | undefined {
    return this.#current().plan;
  }

  get isBackup(): boolean {
    return this.#current().readings?.length === 0;
  }

  /** The plan, if it changes something, leaves no question open, and either has no problems or may skip them. */
  get readyPlan(): ImportPlan | null {
    const { plan, readings = [] } = this.#current();
    const isReady = plan && plan.changes.length > 0 && (this.#skip || plan.problems.length === 0);
    return isReady && countOpenQuestions(readings) === 0 ? plan : null;
  }

  /** Drops the plan. Call it when the world has changed. */
  invalidate(): void {
    this.#outcome = null;
  }

  /** Drops the plan and unticks `skip`, since another reading has other problems. */
  #restart(): void {
    this.#skip = false;
    this.invalidate();
  }

  /** Empties the form, and gives a function that fills it again as it was. */
  clear(): () => void {
    const before = this.#input;
    this.#input = new Input();
    this.#restart();
    return () => {
      this.#input = before;
      this.#restart();
    };
  }

  /** Adds files to those that are there. One of the same name is replaced, and a backup is imported by itself. */
  addTexts(texts: readonly TextFile[]): void {
    if ([...this.#input.files, ...texts].some(({ text }) => isJson(text)) || isJson(this.pasted)) this.clear();
    const names = new Set(texts.map(({ name }) => name));
    this.#input.files = [...this.#input.files.filter(({ name }) => !names.has(name)), ...texts];
    this.#restart();
  }

  async addFiles(files: readonly FileAt[]): Promise<void> {
    const { texts, unread } = await readFiles(files);
    this.addTexts(texts);
    this.#input.unread.push(...unread);
  }

  model(): PreviewModel {
    const { plan, readings = [], refusal } = this.#current();
    const { files, unread } = this.#input;
    return {
      isEmpty: !plan && !refusal,
      files: files.length > 1 ? t("transfer.files", { count: files.length }) : (files[0]?.name ?? ""),
      unread: unread.length > 0 && t("transfer.unread", { names: shortListText(unread) }),
      refusal,
      tables: readings.map((reading) => ({
        ...tableModel(reading, this.#input.tableFor(reading.source.id).pager),
        ...(readings.length < 2 && { title: "" }),
      })),
      result: plan ? resultModel(plan, this.#skip, remindersOf(readings)) : null,
    };
  }

  actions(): Record<string, ViewAction> {
    return {
      ...tableActions(
        (id) => this.#current().readings?.find(({ source }) => source.id === id),
        () => this.#restart(),
      ),
      moreRows: (control) => this.#input.tableFor(dataAt(control, "table")).pager.more(),
      paste: ({ value }) => {
        // A backup is imported by itself. What the GM has chosen for a text holds until they empty it.
        if (this.#input.files.some(({ text }) => isJson(text))) this.clear();
        if (!value.trim()) this.#input.tables.delete("");
        this.#input.pasted = value;
        this.#restart();
      },
      file: ({ files }) => files?.length && this.addFiles([...files].map((file) => ({ path: file.name, file }))),
      clear: () => void this.clear(),
      skip: ({ checked }) => (this.#skip = checked),
      create: ({ checked }) => this.setCreate(checked),
    };
  }

  setCreate(create: boolean): void {
    this.#create = create;
    this.#restart();
  }
}

/** Keeps text that is too large to import out of a view's fields, where laying it out would freeze the page. */
export function refuseLargePastes({ root }: View): void {
  root.addEventListener("paste", (event) => {
    try {
      requireSizes([event.clipboardData?.getData("text/plain") ?? ""]);
    } catch (error) {
      event.preventDefault();
      reportError(error);
    }
  });
}
