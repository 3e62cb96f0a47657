import template from "../../../templates/factions.hbs";
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { readFactions } from "../../world/faction-store.ts";
import { addFaction, removeFaction, renameFaction, setFactionDegree, undoFactions } from "../../world/factions.ts";
import { everyone, factionOf, party, sortedBy } from "../../world/people.ts";
import { orThrow } from "../../world/records.ts";
import { degreeEntries, options, personEntries } from "../fields.ts";
import { dataAt, View } from "../view.ts";
import { openWindow } from "./window.ts";

function factionsModel(): object {
  const { factions, undo } = orThrow(readFactions());
  const memberships = everyone().map(factionOf);
  const subjects = [["", t("widget.default")] as const, ...personEntries(party())];
  return {
    canUndo: undo !== null,
    factions: sortedBy(({ name }) => name, factions).map(({ id, name, degrees, default: usual }) => ({
      id,
      name,
      members: memberships.filter((each) => each === id).length,
      degrees: subjects.map(([field, label]) => {
        const degree = field ? degrees[field] : usual;
        return { field, label, degree, options: options([["", t("common.notSet")], ...degreeEntries()], degree) };
      }),
    })),
  };
}

function create(): View {
  let name = "";
  const view: View = new View({
    template,
    model: () => ({ ...factionsModel(), name }),
    actions: {
      name: ({ value }) => (name = value),
      add: async () => {
        await addFaction(name);
        name = "";
      },
      rename: (control) => renameFaction(dataAt(control, "key"), control.value),
      remove: (control) => removeFaction(dataAt(control, "key")),
      degree: (control) =>
        setFactionDegree(dataAt(control, "key"), control.dataset.field || null, (control.value as Degree) || null),
      undo: () => undoFactions(),
    },
  });
  view.root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target as Element).matches("[data-affinity=name]")) return;
    event.preventDefault();
    const add = view.root.querySelector<HTMLElement>("[data-affinity=add]");
    // The field is emptied by a redraw, which leaves it alone while it has the focus.
    add?.focus();
    add?.click();
  });
  return view;
}

export const open = (): Promise<void> =>
  openWindow({
    id: "factions",
    title: t("factions.title"),
    width: 560,
    height: 480,
    keep: true,
    create,
  });
