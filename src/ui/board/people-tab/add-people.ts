// Adds people: from a typed name or list, with a preview of the import, or from a journal page. The result and its Undo
// button are shown on the People tab.
import template from "../../../../templates/board/people-tab/add-people.hbs";
import { enqueue } from "../../../host/queue.ts";
import { saveSetting } from "../../../host/settings.ts";
import { t } from "../../../host/text.ts";
import { actorTypes } from "../../../systems/generic.ts";
import { newNpcType } from "../../../systems/new-actors.ts";
import { planPeople } from "../../../world/import-export/operations.ts";
import { planPage } from "../../../world/import-export/page.ts";
import type { LastChangeBar } from "../../changes/last-change.ts";
import { type SelectOption, selectOptions } from "../../fields/fields.ts";
import { openPerson } from "../../person-window/window.ts";
import { View } from "../../view/view.ts";
import { openWindow } from "../../view/window.ts";
import { ImportPreview, type ImportPreviewModel } from "../import-export-tab/preview.ts";
import { refuseLargePastes, runImport } from "../import-export-tab/tab.ts";

/** Brings the People tab to the front, and gives the bar on which to report the import. */
type ShowPeopleTab = () => Promise<{ view: View; lastChange: LastChangeBar }>;

interface AddModel {
  pasted: string;
  preview: ImportPreviewModel;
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

function createForm(showPeopleTab: ShowPeopleTab, close: () => void): View {
  let pasted = "";
  let isAdding = false;
  /** Add may be pressed while the chosen type is still on its way to the server. */
  let typeSaved: Promise<unknown> = Promise.resolve();
  const preview = new ImportPreview(() => (pasted.trim() ? planPeople(pasted) : null));
  const view = new View({
    template,
    // Keep the preview as it is while the import's own changes come in.
    stale() {
      if (!isAdding) preview.invalidate();
    },
    model: (): AddModel => ({
      pasted,
      preview: preview.model(),
      canAdd: preview.readyPlan !== null && !isAdding,
      types: typeOptions(),
    }),
    actions: {
      paste({ value }) {
        pasted = value;
        preview.restart();
      },
      type: ({ value }) => (typeSaved = saveSetting("npcType", value)),
      skip: ({ checked }) => (preview.skip = checked),
      async add() {
        const plan = preview.readyPlan;
        if (!plan || isAdding) return;
        isAdding = true;
        try {
          await Promise.allSettled([typeSaved]);
          await runImport(await showPeopleTab(), plan);
          close();
        } catch (error) {
          // The board now covers this window. Bring it back to the front, so that the GM can try again.
          await openAddPeople(showPeopleTab);
          throw error;
        } finally {
          isAdding = false;
          preview.invalidate();
        }
      },
    },
  });
  view.root.classList.add("aff-add");
  refuseLargePastes(view);
  return view;
}

export const openAddPeople = (showPeopleTab: ShowPeopleTab): Promise<void> =>
  openWindow({
    id: "add-people",
    title: t("add.title"),
    width: 600,
    height: 540,
    isDialog: true,
    reuse: true,
    create: (close) => createForm(showPeopleTab, close),
  });

/**
 * Adds the people on a journal page. Drops are queued, so that a second one finds the actors that the first created.
 */
export const addFromPage = (showPeopleTab: ShowPeopleTab, uuid: string): Promise<void> =>
  enqueue("pages", async () => {
    const { plan, npc } = await planPage(uuid);
    if (plan.changes.length > 0) await runImport(await showPeopleTab(), plan);
    if (npc) await openPerson(npc);
  });
