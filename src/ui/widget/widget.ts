import template from "../../../templates/widget.hbs";
import { notify, t } from "../../host/text.ts";
import { undoAll } from "../../world/bulk.ts";
import { commit } from "../../world/commit.ts";
import { saveToActor } from "../../world/operations.ts";
import { isNpc, type Person } from "../../world/people.ts";
import { clockActions } from "../clock.ts";
import { planAdd, planDrop } from "../drag/plans.ts";
import { acceptDrops, offerDrags } from "../drag/zone.ts";
import { pickPerson } from "../fields.ts";
import { describe, isChange, isLastChange, type LastChange, lastChangeModel, takeBack } from "../last-change.ts";
import { openChemistry } from "../open.ts";
import { dataAt, View } from "../view.ts";
import { widgetModel } from "./model.ts";
import { rowActions } from "./row.ts";
import { traitActions } from "./traits.ts";

async function addRelation(npc: Person): Promise<unknown> {
  const subject = await pickPerson(t("widget.add"), (person) => person !== npc);
  const plan = subject && planAdd(npc, subject);
  if (plan && !plan.run) notify("info", plan.text);
  return plan?.run?.();
}

/** The widget for a person: on a sheet, where it can be folded, or alone in a window. */
export function createWidget(person: Person, onSheet: boolean): View {
  const state = { folded: onSheet && !isNpc(person), temporary: false };
  let last: LastChange | null = null;

  const view: View = new View({
    template,
    clock: true,
    people: () => [person],
    model: () => ({ ...widgetModel(person), ...state, onSheet, last: lastChangeModel(last) }),
    actions: {
      ...rowActions(
        () => person,
        () => state.temporary,
      ),
      ...traitActions(person),
      ...clockActions,
      fold: () => (state.folded = !state.folded),
      temporary: ({ checked }) => (state.temporary = checked),
      talk: ({ value }) => commit(person, [{ type: "talk", talking: value === "true" }]),
      endConversation: () => commit(person, [{ type: "endConversation" }]),
      async saveToActor(): Promise<LastChange> {
        const id = await saveToActor(person);
        return { text: t("widget.saved"), undo: () => undoAll(id) };
      },
      add: () => addRelation(person),
      meet: () => openChemistry(person, null),
      undoLast: () => takeBack(last),
    },
    after(result) {
      if (isLastChange(result)) last = result.undo ? result : null;
      if (isChange(result)) view.announce(describe(result));
    },
  });

  offerDrags(view.root);
  acceptDrops(
    view.root,
    (over, payload, shift) => {
      const row = payload?.kind ? over.closest<HTMLElement>("[data-subject]") : null;
      const subject = row ? dataAt(row, "subject") || null : undefined;
      return { element: row ?? view.root, ...planDrop(payload, { npc: person, subject }, shift) };
    },
    (work) => view.run(work),
  );
  return view;
}
