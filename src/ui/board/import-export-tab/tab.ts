// The tab that exports the world's data, and imports a file or pasted text after a preview of what it would change.
import template from "../../../../templates/board/import-export-tab/tab.hbs";
import { shortListText, t } from "../../../host/text.ts";
import { isActor } from "../../../store/flags/documents.ts";
import { applyImport, type Exports } from "../../../world/import-export/operations.ts";
import type { ImportPlan } from "../../../world/import-export/plan.ts";
import { lastBulkChangeOf, LastChangeBar, type LastChangeModel } from "../../changes/last-change.ts";
import { View } from "../../view/view.ts";
import { saveExport } from "./files.ts";
import { ImportForm, type PreviewModel, refuseLargePastes } from "./form.ts";

interface ImportExportModel {
  pasted: string;
  /** The label of the checkbox that creates actors for the people who are missing, if any are. */
  createLabel: string | false;
  create: boolean;
  preview: PreviewModel;
  canImport: boolean;
  last: LastChangeModel | null;
}

function doneText({ cause, newActors, factions }: ImportPlan, count: number): string {
  if (newActors.length > 0)
    return t("add.done", { count: newActors.length, names: shortListText(newActors.map(({ actor }) => actor.name)) });
  if (count === 0 && factions.length > 0)
    return t("transfer.factionsDone", { names: shortListText(factions.map(({ name }) => name)) });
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

export function createImportExportTab(): View {
  const lastChange = new LastChangeBar();
  const form = new ImportForm(false);
  const view: View = new View({
    template,
    stale: () => form.invalidate(),
    model(): ImportExportModel {
      const missing = [...(form.plan?.missing ?? [])];
      return {
        pasted: form.pasted,
        createLabel: missing.length > 0 && t("transfer.create", { names: shortListText(missing) }),
        create: form.create,
        preview: form.model(),
        canImport: form.readyPlan !== null && !lastChange.busy,
        last: lastChange.model(),
      };
    },
    actions: {
      ...form.actions(),
      export: ({ value }) => saveExport(value as keyof Exports),
      async import() {
        const plan = form.readyPlan;
        if (!plan) return;
        const fillAgain = form.clear();
        // If nothing could be stored, put the text back so that the GM can try again.
        await runImport({ view, lastChange }, plan).catch((error: unknown) => {
          fillAgain();
          throw error;
        });
        form.setCreate(false);
      },
      ...lastChange.actions(() => view),
    },
  });
  view.root.classList.add("aff-transfer");
  refuseLargePastes(view);
  return view;
}
