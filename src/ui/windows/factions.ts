import template from "../../../templates/factions.hbs";
import { stepOf } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { plainName } from "../../rules/plain-name.ts";
import type { Faction } from "../../rules/state.ts";
import { keepersOf, undoChange } from "../../world/changes/undo.ts";
import { latestOnFactions } from "../../world/changes/window-offers.ts";
import { causeText } from "../../world/changes/words.ts";
import {
  addFaction,
  factionProblems,
  factions,
  removeFaction,
  renameFaction,
  setFactionDegree,
} from "../../world/factions/edits.ts";
import { nameOf } from "../../world/knowledge/clearance.ts";
import { everyone, factionIdOf, isListed, party, sortedBy } from "../../world/people/people.ts";
import { degreeEntries, type Option, options, personEntries } from "../fields.ts";
import { type UndoModel, undoModel } from "../undo.ts";
import { dataAt } from "../view/control.ts";
import { Pager } from "../view/pager.ts";
import { type ProblemModel, problemModel } from "../view/problem.ts";
import { View } from "../view/view.ts";
import { openWindow } from "./window.ts";

const FACTIONS_A_PAGE = 10;

interface FactionModel {
  id: string;
  name: string;
  members: number;
  degrees: { field: string; label: string; degree: Degree | null | undefined; options: Option[] }[];
}

interface FactionsModel {
  /** A name as typed so far, to find a faction by or to give a new one. */
  name: string;
  prompt: string;
  undo: UndoModel | null;
  problems: ProblemModel[];
  factions: FactionModel[];
  more: string | null;
  isEmpty: boolean;
}

/** What a keystroke leaves as it is. */
interface Survey {
  sorted: Faction[];
  members: Map<unknown, number>;
  undo: UndoModel | null;
}

function survey(): Survey {
  const members = new Map<unknown, number>();
  for (const id of everyone().filter(isListed).map(factionIdOf)) members.set(id, (members.get(id) ?? 0) + 1);
  const offer = latestOnFactions();
  const undo = undoModel(offer, null);
  const text =
    offer?.keepers.length === 1 && t("undo.named", { name: nameOf(offer.keeper), cause: causeText(offer.entry) });
  return { sorted: sortedBy(({ name }) => name, factions()), members, undo: undo && text ? { ...undo, text } : undo };
}

function factionsModel(typed: string, { sorted, members, undo }: Survey, pager: Pager): FactionsModel {
  const subjects = [["", t("common.anyoneElse")] as const, ...personEntries(party())];
  // While they all fit on a page there is nothing to search for, and typing a new name moves nothing.
  const isLong = sorted.length > FACTIONS_A_PAGE;
  const search = isLong ? plainName(typed) : "";
  const { rows, more } = pager.page(search ? sorted.filter(({ name }) => plainName(name).includes(search)) : sorted);
  return {
    name: typed,
    prompt: t(isLong ? "factions.findOrAdd" : "factions.new"),
    undo,
    problems: factionProblems().map(problemModel),
    factions: rows.map(({ id, name, degrees, default: usual }) => ({
      id,
      name,
      members: members.get(id) ?? 0,
      degrees: subjects.map(([field, label]) => {
        const stored = field ? degrees[field] : usual;
        const degree = stored && stepOf(stored);
        return { field, label, degree, options: options([["", t("common.notSet")], ...degreeEntries()], degree) };
      }),
    })),
    more,
    isEmpty: sorted.length === 0,
  };
}

function create(): View {
  const pager = new Pager(FACTIONS_A_PAGE);
  let name = "";
  let surveyed: Survey | null = null;
  return new View({
    template,
    stale: () => (surveyed = null),
    model: () => factionsModel(name, (surveyed ??= survey()), pager),
    actions: {
      name: ({ value }) => (name = value),
      add: async () => {
        const added = name;
        await addFaction(added);
        // In a long list the name stays, so that the new faction is the one in view.
        if (name === added && factions().length <= FACTIONS_A_PAGE) name = "";
      },
      rename: (control) => renameFaction(dataAt(control, "key"), control.value),
      remove: (control) => removeFaction(dataAt(control, "key")),
      degree: (control) =>
        setFactionDegree(dataAt(control, "key"), control.dataset.field || null, (control.value as Degree) || null),
      more: () => pager.more(),
      undo: ({ value }) => undoChange(value, keepersOf(value)),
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
