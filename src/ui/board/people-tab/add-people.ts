// Adds people from a typed name or list, from files, or from a journal page, after a preview of how that is read. The
// result and its Undo button are shown on the People tab.
import template from "../../../../templates/board/people-tab/add-people.hbs";
import { enqueue } from "../../../host/queue.ts";
import { saveSetting } from "../../../host/settings.ts";
import { t } from "../../../host/text.ts";
import { actorTypes } from "../../../systems/generic.ts";
import { newNpcType } from "../../../systems/new-actors.ts";
import { planPage } from "../../../world/import-export/page.ts";
import type { LastChangeBar } from "../../changes/last-change.ts";
import { carriesFiles, droppedFiles, type FileAt } from "../../drag-and-drop/dropped-files.ts";
import { type SelectOption, selectOptions } from "../../fields/fields.ts";
import { openPerson } from "../../person-window/window.ts";
import { View } from "../../view/view.ts";
import { openWindow } from "../../view/window.ts";
import { ImportForm, type PreviewModel, refuseLargePastes } from "../import-export-tab/form.ts";
import { runImport } from "../import-export-tab/tab.ts";

/** Brings the People tab to the front, and gives the bar on which to report the import. */
type ShowPeopleTab = () => Promise<{ view: View; lastChange: LastChangeBar }>;

interface AddModel {
  pasted: string;
  preview: PreviewModel;
  canAdd: boolean;
  /** The types of actor that new people can be given. */
  types: SelectOption[];
}

function typeOptions(): SelectOption[] {
  const labelOf = (type: Actor.SubType): string => game.i18n.localize(CONFIG.Actor.typeLabels[type] ?? type);
  return selectOptions(
    actorTypes().map((type) => [type, labelOf(type)]),
    newNpcType(),
  );
}

/** The form outlives its window, so that Escape costs the GM none of their corrections. */
const form = new ImportForm(true);
let latestView: View | undefined;

function acceptFiles(view: View): void {
  for (const type of ["dragover", "drop"] as const)
    view.root.addEventListener(type, (event) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      const files = type === "drop" && droppedFiles(event);
      if (files) void view.run(async () => form.addFiles(await files));
    });
}

function createView(showPeopleTab: ShowPeopleTab, close: () => void): View {
  let isAdding = false;
  /** Add may be pressed while the chosen type is still on its way to the server. */
  let typeSaved: Promise<unknown> = Promise.resolve();
  form.invalidate();
  const view = new View({
    template,
    // Keep the preview as it is while the import's own changes come in.
    stale() {
      if (!isAdding) form.invalidate();
    },
    model: (): AddModel => ({
      pasted: form.pasted,
      preview: form.model(),
      canAdd: form.readyPlan !== null && !isAdding,
      types: typeOptions(),
    }),
    actions: {
      ...form.actions(),
      type: ({ value }) => (typeSaved = saveSetting("npcType", value)),
      async add() {
        const plan = form.readyPlan;
        if (!plan || isAdding) return;
        isAdding = true;
        try {
          await Promise.allSettled([typeSaved]);
          await runImport(await showPeopleTab(), form.isBackup ? plan : { ...plan, cause: "peopleAdded" });
          form.clear();
          close();
        } catch (error) {
          // The board now covers this window. Bring it back to the front, so that the GM can try again.
          await openAddPeople(showPeopleTab);
          throw error;
        } finally {
          isAdding = false;
          form.invalidate();
        }
      },
    },
  });
  view.root.classList.add("aff-add");
  refuseLargePastes(view);
  acceptFiles(view);
  latestView = view;
  return view;
}

export const openAddPeople = (showPeopleTab: ShowPeopleTab): Promise<void> =>
  openWindow({
    id: "add-people",
    title: t("add.title"),
    width: 1040,
    height: 600,
    isDialog: true,
    reuse: true,
    create: (close) => createView(showPeopleTab, close),
  });

async function openWith(showPeopleTab: ShowPeopleTab, fill: () => unknown): Promise<void> {
  await openAddPeople(showPeopleTab);
  await latestView?.run(fill);
}

export const addFromFiles = (showPeopleTab: ShowPeopleTab, files: readonly FileAt[]): Promise<void> =>
  openWith(showPeopleTab, () => form.addFiles(files));

/**
 * Adds the people on a journal page. Drops are queued, so that a second one finds the actors that the first created.
 */
export const addFromPage = (showPeopleTab: ShowPeopleTab, uuid: string): Promise<void> =>
  enqueue("pages", async () => {
    const planned = await planPage(uuid);
    if ("files" in planned) return openWith(showPeopleTab, () => form.addTexts(planned.files));
    const { plan, npc } = planned;
    if (plan.changes.length > 0) await runImport(await showPeopleTab(), plan);
    if (npc) await openPerson(npc);
  });
