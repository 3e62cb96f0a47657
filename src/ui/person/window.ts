// One person's own window: all that the strip and the editor leave out.
import template from "../../../templates/person/window.hbs";
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/refusal.ts";
import { isLocked } from "../../world/changes/commit.ts";
import { endConversation, toggleTalk } from "../../world/changes/operations.ts";
import { isNpc, keyOf, nameAt, nameOf, type Person } from "../../world/people/people.ts";
import { load } from "../../world/storage/store.ts";
import { clockActions } from "../clock.ts";
import { acceptFaceDrops } from "../drag/faces.ts";
import { toggleEditor } from "../editor/editor.ts";
import { subjectFaces } from "../faces.ts";
import { npcAt, type Option, options } from "../fields.ts";
import { announceChange, ChangeLine, type LastChangeModel } from "../last-change.ts";
import { openChemistry } from "../open.ts";
import { dataAt } from "../view/control.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../windows/window.ts";
import { detailsActions, type DetailsModel, detailsModel } from "./details.ts";
import { type FeelingModel, feelingsOf } from "./feelings.ts";
import { historyActions, type HistoryModel, historyModel } from "./history.ts";
import {
  addRelation,
  type AttitudesModel,
  attitudesModel,
  type HeldByModel,
  heldByModel,
  removeRelation,
  saveToken,
} from "./relations.ts";

const TABS = ["relations", "history", "details"] as const;

interface WindowState {
  tab: (typeof TABS)[number];
  /** Whose history is shown. */
  subject: string | null;
}

interface PersonModel {
  tabs: { name: string; text: string; open: boolean }[];
  locked: boolean;
  /** The open tab is one of these three. An NPC's relations are attitudes, and anyone else's are feelings. */
  relations?: {
    attitudes: AttitudesModel | null;
    feelings: FeelingModel[];
    problems: string[];
    heldBy: HeldByModel | null;
  };
  history?: { subjects: Option[]; of: HistoryModel | null };
  details?: DetailsModel;
  last: LastChangeModel | null;
}

type Tab = Pick<PersonModel, (typeof TABS)[number]>;

function tabModel(person: Person, { tab, subject }: WindowState): Tab {
  const stored = load(person);
  const { holder, unreadable } = stored;
  if (tab === "details") return { details: detailsModel(person, holder) };
  if (tab === "relations") {
    const relations = {
      attitudes: holder.npc ? attitudesModel(person, stored) : null,
      feelings: holder.npc ? [] : feelingsOf(stored),
      problems: holder.npc ? [] : Object.values(unreadable).map(({ message }) => message),
      heldBy: game.user.isGM ? heldByModel(person) : null,
    };
    return { relations };
  }
  const entries: [string, string][] = holder.npc
    ? subjectFaces(stored).flatMap(({ toward, name, glance }) => (glance ? [[toward, name]] : []))
    : feelingsOf(stored).map(({ key, name }) => [key, name]);
  if (subject && !entries.some(([key]) => key === subject)) entries.push([subject, nameAt(subject)]);
  const chosen = subject ?? entries[0]?.[0];
  return { history: { subjects: options(entries, chosen), of: chosen ? historyModel(person, stored, chosen) : null } };
}

function personModel(person: Person, state: WindowState, line: ChangeLine): PersonModel {
  // It may have been open since before they were marked as an NPC.
  if (!game.user.isGM && isNpc(person)) throw new Refusal("gmOnly");
  const tabs = TABS.filter((name) => game.user.isGM || name !== "history");
  return {
    tabs: tabs.map((name) => ({ name, text: t(`person.${name}`), open: name === state.tab })),
    locked: isLocked(person),
    ...tabModel(person, state),
    last: line.model(),
  };
}

function createView(person: Person, state: WindowState): View {
  const line = new ChangeLine();
  const view: View = new View({
    template,
    clock: true,
    model: () => personModel(person, state, line),
    actions: {
      ...historyActions(person),
      ...detailsActions(person),
      ...clockActions,
      tab: ({ value }) => (state.tab = value as WindowState["tab"]),
      subject: ({ value }) => (state.subject = value),
      edit: (control) => toggleEditor(control, person, dataAt(control, "subject")),
      editTheirs: (control) => toggleEditor(control, npcAt(control), keyOf(person)),
      talk: () => toggleTalk(person),
      endConversation: () => endConversation(person),
      add: () => addRelation(person),
      remove: ({ value }) => line.run(view, () => removeRelation(person, value)),
      saveToActor: () => line.run(view, () => saveToken(person)),
      meet: () => openChemistry(person, null),
      undoLast: () => line.undo(view),
    },
    after: (result) => announceChange(view, result),
  });
  acceptFaceDrops(view, person);
  return view;
}

const opened = new Map<Person, { state: WindowState; view: View }>();

export function open(person: Person, subject?: string): Promise<void> {
  const wanted: WindowState = { tab: subject ? "history" : "relations", subject: subject ?? null };
  const already = opened.get(person);
  if (already && subject) {
    Object.assign(already.state, wanted);
    already.view.draw();
  }
  return openWindow({
    id: keyOf(person),
    title: t("person.title", { name: nameOf(person) }),
    width: 500,
    height: 560,
    keep: true,
    create() {
      const view = createView(person, wanted);
      opened.set(person, { state: wanted, view });
      return view;
    },
    onClose: () => opened.delete(person),
  });
}
