import template from "../../../templates/factions.hbs";
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { readFactions } from "../../world/storage/factions.ts";
import {
  addFaction,
  removeFaction,
  renameFaction,
  setFactionDegree,
  undoFactions,
} from "../../world/factions/edits.ts";
import { everyone, factionOf, party, sortedBy } from "../../world/people/people.ts";
import { orThrow } from "../../world/storage/schemas.ts";
import { degreeEntries, type Option, options, personEntries } from "../fields.ts";
import { dataAt } from "../view/control.ts";
import { View } from "../view/view.ts";
import { openWindow } from "./window.ts";

interface FactionModel {
  id: string;
  name: string;
  members: number;
  degrees: { field: string; label: string; degree: Degree | null | undefined; options: Option[] }[];
}

interface FactionsModel {
  /** The name of a new one, as typed so far. */
  name: string;
  canUndo: boolean;
  factions: FactionModel[];
}

function factionsModel(name: string): FactionsModel {
  const { factions, undo } = orThrow(readFactions());
  const memberships = everyone().map(factionOf);
  const subjects = [["", t("common.anyoneElse")] as const, ...personEntries(party())];
  return {
    name,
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
  return new View({
    template,
    model: () => factionsModel(name),
    actions: {
      name: ({ value }) => (name = value),
      add: async () => {
        const added = name;
        await addFaction(added);
        if (name === added) name = "";
      },
      rename: (control) => renameFaction(dataAt(control, "key"), control.value),
      remove: (control) => removeFaction(dataAt(control, "key")),
      degree: (control) =>
        setFactionDegree(dataAt(control, "key"), control.dataset.field || null, (control.value as Degree) || null),
      undo: () => undoFactions(),
    },
  });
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
