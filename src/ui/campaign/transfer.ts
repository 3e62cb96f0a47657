// Export, and import with a preview of what it would change.
import template from "../../../templates/transfer.hbs";
import { MODULE } from "../../host/module.ts";
import { ruleSet, stepOf } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { USUAL_SET } from "../../rules/sets/index.ts";
import { applyImport, exportData, planImport, requireImportSize } from "../../world/transfer/index.ts";
import { type ImportPlan, orProblem } from "../../world/transfer/plan.ts";
import { type ShiftModel, shiftModel } from "../fields.ts";
import { bulkChange, ChangeLine, type LastChangeModel } from "../last-change.ts";
import { View } from "../view/view.ts";

interface Preview {
  plan: ImportPlan | null;
  refusal?: string;
}

interface ListModel<Line> {
  count: number;
  first: Line[];
  more: string | false;
}

interface ChangeModel {
  text: string;
  shift: ShiftModel | undefined;
}

interface TransferModel {
  source: string;
  pasted: string;
  skip: boolean;
  refusal: string | undefined;
  plan: { notices: string[]; problems: ListModel<string>; changes: ListModel<ChangeModel> } | null;
  canImport: boolean;
  last: LastChangeModel | null;
}

const MOST_LISTED = 200;

const listModel = <Line>(lines: readonly Line[]): ListModel<Line> => ({
  count: lines.length,
  first: lines.slice(0, MOST_LISTED),
  more: lines.length > MOST_LISTED && t("common.more", { count: lines.length - MOST_LISTED }),
});

/** A change that the rule set's steps would hide is shown by the degrees that are stored. */
const shiftOf = (from: Degree, to: Degree): ShiftModel =>
  shiftModel(from, to, from !== to && stepOf(from) === stepOf(to) ? USUAL_SET : ruleSet());

function changesModel({ changes }: ImportPlan): ListModel<ChangeModel> {
  const { first, ...list } = listModel(changes);
  return {
    ...list,
    first: first.map(({ text, from, to }) => ({ text, shift: to && shiftOf(from || to, to) })),
  };
}

async function download(format: string): Promise<void> {
  // Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
  const [start, type] = format === "csv" ? ["\uFEFF", "text/csv"] : ["", "application/json"];
  foundry.utils.saveDataToFile(start + (await exportData(format)), type, `${MODULE}-${game.world.id}.${format}`);
}

export function createTransfer(): View {
  const line = new ChangeLine();
  /** A file's name and text, or with no name what was pasted. */
  let given = { source: "", text: "" };
  let skip = false;
  let preview: Preview | null = null;

  function currentPreview(): Preview {
    if (preview) return preview;
    const made: Preview = { plan: null };
    if (given.source || given.text.trim())
      made.plan = orProblem(
        () => planImport(given.text),
        ({ message }) => (made.refusal = message),
      );
    return (preview = made);
  }

  function choose(source: string, text: string): void {
    given = { source, text };
    skip = false;
    preview = null;
  }

  const isAllowed = (plan: ImportPlan | null): plan is ImportPlan =>
    plan !== null && plan.changes.length > 0 && (skip || plan.problems.length === 0);

  const view: View = new View({
    template,
    stale: () => (preview = null),
    model(): TransferModel {
      const { plan, refusal } = currentPreview();
      return {
        source: given.source,
        pasted: given.source ? "" : given.text,
        skip,
        refusal,
        plan: plan && { notices: plan.notices, problems: listModel(plan.problems), changes: changesModel(plan) },
        canImport: isAllowed(plan) && !line.busy,
        last: line.model(),
      };
    },
    actions: {
      export: ({ value }) => download(value),
      async file({ files }) {
        const file = files?.[0];
        if (!file) return;
        choose("", "");
        requireImportSize(file);
        choose(file.name, await foundry.utils.readTextFromFile(file));
      },
      paste: ({ value }) => choose("", value),
      skip: ({ checked }) => (skip = checked),
      async import() {
        const { plan } = currentPreview();
        if (!isAllowed(plan)) return;
        choose("", "");
        const textFor = (count: number): string => t("transfer.done", { count });
        await line.run(view, async (progress) => bulkChange(await applyImport(plan, progress), textFor));
      },
      ...line.actions(() => view),
    },
  });
  view.root.classList.add("aff-transfer");
  return view;
}
