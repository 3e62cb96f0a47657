// The tab that exports the world's data, and imports a file or pasted text after a preview of what it would change.
import template from "../../../../templates/board/import-export-tab/tab.hbs";
import { MODULE } from "../../../host/module.ts";
import { reportError } from "../../../host/notify.ts";
import { shortListText, t } from "../../../host/text.ts";
import { isActor } from "../../../store/flags/documents.ts";
import {
  applyImport,
  exportData,
  planImport,
  requireFileSize,
  requireTextSize,
} from "../../../world/import-export/operations.ts";
import type { ImportPlan } from "../../../world/import-export/plan.ts";
import { lastBulkChangeOf, LastChangeBar, type LastChangeModel } from "../../changes/last-change.ts";
import { View } from "../../view/view.ts";
import { ImportPreview, type ImportPreviewModel } from "./preview.ts";

interface ImportExportModel {
  source: string;
  pasted: string;
  /** The label of the checkbox that creates actors for the people who are missing, if any are. */
  createLabel: string | false;
  create: boolean;
  preview: ImportPreviewModel;
  canImport: boolean;
  last: LastChangeModel | null;
}

async function download(format: string): Promise<void> {
  // Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
  const [prefix, type] = format === "csv" ? ["\uFEFF", "text/csv"] : ["", "application/json"];
  foundry.utils.saveDataToFile(prefix + (await exportData(format)), type, `${MODULE}-${game.world.id}.${format}`);
}

function doneText({ cause, newActors }: ImportPlan, count: number): string {
  if (newActors.length > 0)
    return t("add.done", { count: newActors.length, names: shortListText(newActors.map(({ actor }) => actor.name)) });
  return t(cause === "import" ? "transfer.done" : "bulk.changed", { count });
}

/** Carries out an import, and reports its progress and its result on a view's bar. */
export const runImport = (
  { view, lastChange }: { view: View; lastChange: LastChangeBar },
  plan: ImportPlan,
): Promise<void> =>
  lastChange
    .run(view, async (progress) =>
      lastBulkChangeOf(await applyImport(plan, progress), (changed) => doneText(plan, changed.filter(isActor).length)),
    )
    .finally(() => view.drawSoon());

/** Keeps text that is too large to import out of a view's fields, where laying it out would freeze the page. */
export function refuseLargePastes({ root }: View): void {
  root.addEventListener("paste", (event) => {
    try {
      requireTextSize(event.clipboardData?.getData("text/plain") ?? "");
    } catch (error) {
      event.preventDefault();
      reportError(error);
    }
  });
}

export function createImportExportTab(): View {
  const lastChange = new LastChangeBar();
  /** What is to be imported. `source` is the file's name, and is empty for pasted text. */
  let input = { source: "", text: "" };
  let createsMissing = false;
  const preview = new ImportPreview(() =>
    input.source || input.text.trim() ? planImport(input.text, createsMissing) : null,
  );

  function setInput(source: string, text: string): void {
    input = { source, text };
    preview.restart();
  }

  const view: View = new View({
    template,
    stale: () => preview.invalidate(),
    model(): ImportExportModel {
      const missing = [...(preview.plan?.missing ?? [])];
      return {
        source: input.source,
        pasted: input.source ? "" : input.text,
        createLabel: missing.length > 0 && t("transfer.create", { names: shortListText(missing) }),
        create: createsMissing,
        preview: preview.model(),
        canImport: preview.readyPlan !== null && !lastChange.busy,
        last: lastChange.model(),
      };
    },
    actions: {
      export: ({ value }) => download(value),
      async file({ files }) {
        const file = files?.[0];
        if (!file) return;
        setInput("", "");
        await requireFileSize(file);
        setInput(file.name, await foundry.utils.readTextFromFile(file));
      },
      paste: ({ value }) => setInput("", value),
      skip: ({ checked }) => (preview.skip = checked),
      create({ checked }) {
        createsMissing = checked;
        preview.restart();
      },
      async import() {
        const plan = preview.readyPlan;
        const submitted = input;
        if (!plan) return;
        setInput("", "");
        // If nothing could be stored, put the text back so that the GM can try again.
        await runImport({ view, lastChange }, plan).catch((error: unknown) => {
          setInput(submitted.source, submitted.text);
          throw error;
        });
        createsMissing = false;
      },
      ...lastChange.actions(() => view),
    },
  });
  view.root.classList.add("aff-transfer");
  refuseLargePastes(view);
  return view;
}
