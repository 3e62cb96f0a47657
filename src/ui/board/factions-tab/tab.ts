// The Factions tab: the list of factions, and the page of the chosen one.
import template from "../../../../templates/board/factions-tab/tab.hbs";
import { sortedBy } from "../../../host/lists.ts";
import { t } from "../../../host/text.ts";
import type { Faction } from "../../../rules/engine/state.ts";
import type { AffinityDocument, Person } from "../../../store/flags/documents.ts";
import { factionIdIn, factionKey } from "../../../store/schemas/keys.ts";
import type { UndoTarget } from "../../../store/undo/targets.ts";
import { removeRelation } from "../../../world/attitudes/relations.ts";
import { Chronicle } from "../../../world/chronicle/chronicle.ts";
import { addFaction, editMemberships, joinEdit, removeFaction, renameFaction } from "../../../world/factions/edits.ts";
import { requireFaction } from "../../../world/factions/find.ts";
import { charactersIn, membersByFaction } from "../../../world/factions/members.ts";
import { saveProfileText } from "../../../world/factions/profile.ts";
import { type ChangeMade, undoTargetForFactions } from "../../../world/factions/undo.ts";
import { causeText } from "../../../world/history/change-text.ts";
import { factionProblems, factions } from "../../../world/people/factions.ts";
import type { Emblem } from "../../../world/people/heraldry.ts";
import { membershipsOf } from "../../../world/people/memberships.ts";
import { personOrFactionAt } from "../../../world/people/people.ts";
import { roleOf } from "../../../world/people/roles.ts";
import { searchOf } from "../../../world/search/search.ts";
import { nameOf } from "../../../world/visibility/names.ts";
import { announceChange } from "../../changes/announce.ts";
import { askAndUndo, redoWithProgress, wholeChange } from "../../changes/ask-undo.ts";
import type { LastChange } from "../../changes/last-change.ts";
import { redoModel, type UndoModel, undoModel } from "../../changes/undo.ts";
import { acceptRelationDrops } from "../../drag-and-drop/face-drops.ts";
import { toggleEditor } from "../../editor/editor.ts";
import { FactsSection, saveFactsOnEnter } from "../../facts/section.ts";
import { openers } from "../../navigation/openers.ts";
import { emblemAt } from "../../parts/faction-badge.ts";
import { enableMenu } from "../../parts/menu.ts";
import { membershipActions } from "../../person-window/memberships.ts";
import { PromisesSection } from "../../person-window/promises.ts";
import { pickPerson } from "../../picker/picker.ts";
import { TrackSection } from "../../points/section.ts";
import { addTie } from "../../ties/new-tie.ts";
import { type Control, dataAt } from "../../view/control.ts";
import { Pager } from "../../view/pager.ts";
import { type ProblemModel, problemModel } from "../../view/problem.ts";
import { View } from "../../view/view.ts";
import { ChronicleList, type ChronicleListModel } from "../chronicle-tab/list.ts";
import { emblemActions } from "./emblem-chooser.ts";
import { goalClockActions } from "./goal-clock.ts";
import { type FactionPageModel, factionPageModel, type PageState } from "./page.ts";

const FACTIONS_PER_PAGE = 20;
const MEMBERS_PER_PAGE = 12;
const HISTORY_FIRST_PAGE_SIZE = 6;

interface FactionsModel {
  /** The name typed so far, which searches a long list and names a new faction. */
  name: string;
  prompt: string;
  undo: UndoModel | null;
  redo: UndoModel | null;
  problems: ProblemModel[];
  isEmpty: boolean;
  chosenId: string;
  list: { id: string; name: string; emblem: Emblem | null; members: number; open: boolean }[];
  more: string | null;
  page: FactionPageModel | null;
  history: ChronicleListModel | null;
}

/** What the tab reads from the world. It is kept until the world changes, so that typing does not read it again. */
interface Overview {
  sorted: Faction[];
  /** Gives the factions to list for what has been typed. */
  listFor: (typed: string) => readonly { id: string; name: string; key: string }[];
  members: Map<string, Person[]>;
  undo: UndoModel | null;
}

/** The tab's Undo stands beside no one change, so it names the reason of its change or else whom that was made on. */
function undoText({ docs, doc, entry, reason }: UndoTarget): string | null {
  if (docs.length === 1) return t("undo.named", { name: nameOf(doc), cause: causeText(entry) });
  return reason ? t("undo.one", { cause: reason }) : null;
}

function readOverview(madeHere: readonly ChangeMade[]): Overview {
  const undoTarget = undoTargetForFactions(madeHere);
  const undo = undoModel(undoTarget, null);
  const text = undoTarget && undoText(undoTarget);
  const sorted = sortedBy(({ name }) => name, factions());
  const keyed = sorted.map(({ id, name }) => ({ id, name, key: factionKey(id) }));
  // While the factions fit on one page, the field does not search, so typing a new name leaves the list as it is.
  const search = sorted.length > FACTIONS_PER_PAGE ? searchOf(keyed) : null;
  return {
    sorted,
    listFor: (typed) => search?.(typed).items ?? keyed,
    members: membersByFaction(),
    undo: undo && text ? { ...undo, text } : undo,
  };
}

function edit(control: Control): void {
  const doc = personOrFactionAt(dataAt(control, "holder"));
  if (doc) toggleEditor(control, doc, dataAt(control, "subject"));
}

const factionAt = (control: Control): AffinityDocument => requireFaction(dataAt(control, "page"));

const newPageState = (faction: AffinityDocument): PageState => ({
  facts: new FactsSection(faction),
  promises: new PromisesSection(faction),
  track: new TrackSection(faction),
  members: new Pager(MEMBERS_PER_PAGE),
  choosesEmblem: false,
  showsEachCharacter: false,
});

/** `openOn` shows the page of the faction with a key. */
export function createFactionsTab(): View & { openOn(key: string): void } {
  const pager = new Pager(FACTIONS_PER_PAGE);
  const chronicle = new Chronicle();
  const historyList = new ChronicleList(HISTORY_FIRST_PAGE_SIZE);
  let name = "";
  let chosenId = "";
  /** The changes that this tab's Undo button has taken back, which its Redo button puts back in turn. */
  const undoneIds: string[] = [];
  /** The changes that were made here, such as to a member's title or a fact. This tab's Undo button reaches them too. */
  const madeHere: ChangeMade[] = [];
  let page: { id: string; state: PageState } | null = null;
  let overview: Overview | null = null;

  function choose(id: string): void {
    chosenId = id;
    page = null;
    historyList.resetPaging();
  }

  function pageState(): PageState {
    if (page?.id !== chosenId) page = { id: chosenId, state: newPageState(requireFaction(chosenId)) };
    return page.state;
  }

  function noteMade(change: ChangeMade): void {
    madeHere.push(change);
    overview = null;
  }

  function report(last: LastChange | null): void {
    if (!last?.undoTarget) return;
    noteMade({ doc: last.undoTarget.doc, id: last.undoTarget.entry.id });
    view.announce(last.text);
    view.drawSoon();
  }

  function model(): FactionsModel {
    overview ??= readOverview(madeHere);
    const { sorted, listFor, members: membersById, undo } = overview;
    const isLong = sorted.length > FACTIONS_PER_PAGE;
    const { rows, more } = pager.page(listFor(name));
    const problems = factionProblems().map(problemModel);
    const faction = sorted.find(({ id }) => id === chosenId) ?? sorted[0];
    chosenId = faction?.id ?? "";
    // A faction has no page until the upgrade has given it a journal entry.
    const hasPage = faction && personOrFactionAt(factionKey(chosenId));
    return {
      name,
      prompt: t(isLong ? "factions.findOrAdd" : "factions.new"),
      undo,
      redo: undoneIds.length > 0 ? redoModel(wholeChange(undoneIds.at(-1) ?? "")) : null,
      problems,
      isEmpty: sorted.length === 0 && problems.length === 0,
      chosenId,
      list: rows.map((listed) => ({
        ...listed,
        emblem: emblemAt(listed.key),
        members: (membersById.get(listed.id)?.length ?? 0) + charactersIn(listed.id).length,
        open: listed.id === chosenId,
      })),
      more,
      page: hasPage ? factionPageModel(faction, membersById.get(chosenId) ?? [], pageState()) : null,
      history: hasPage ? historyList.model(chronicle.find({ who: [factionKey(chosenId)] })) : null,
    };
  }

  const view: View = new View({
    template,
    stale(person) {
      overview = null;
      chronicle.forget(person);
    },
    model,
    actions: {
      ...historyList.actions,
      ...membershipActions,
      ...emblemActions(factionAt, (work) => view.run(work)),
      ...FactsSection.actions(
        () => pageState().facts,
        async (work) => report(await work()),
      ),
      ...PromisesSection.actions(() => pageState().promises, report),
      ...TrackSection.actions(() => pageState().track, report),
      ...goalClockActions(factionAt),
      name: ({ value }) => (name = value),
      more: () => pager.more(),
      choose: ({ value }) => choose(value),
      async add() {
        const added = name;
        choose((await addFaction(added)).doc.id ?? "");
        // In a long list the name stays, so that the new faction is the one in view.
        if (name === added && factions().length <= FACTIONS_PER_PAGE) name = "";
      },
      rename: (control) => renameFaction(dataAt(control, "page"), control.value),
      remove: (control) => removeFaction(dataAt(control, "page")),
      describe: (control) => saveProfileText(factionAt(control), "description", control.value),
      goal: (control) => saveProfileText(factionAt(control), "goal", control.value),
      emblem() {
        pageState().choosesEmblem = !pageState().choosesEmblem;
        view.focusFirst(".aff-faction-emblem");
      },
      edit,
      eachCharacter: () => (pageState().showsEachCharacter = !pageState().showsEachCharacter),
      editCharacter(control) {
        // The face stays under its editor, even if the change makes the whole party alike.
        pageState().showsEachCharacter = true;
        edit(control);
      },
      web: (control) => openers.board(dataAt(control, "holder")),
      tie: (control) => addTie(view, factionAt(control)),
      untie: ({ value }) => removeRelation(requireFaction(chosenId), value),
      async enrol() {
        const id = chosenId;
        const member = await pickPerson(
          t("factions.addMember"),
          (person) => roleOf(person) !== "neither" && !membershipsOf(person).some((membership) => membership.id === id),
        );
        return member && editMemberships(member, joinEdit(id));
      },
      moreMembers: () => pageState().members.more(),
      async undo({ value }) {
        const result = await askAndUndo(wholeChange(value));
        if (result) undoneIds.push(value);
        return result;
      },
      async redo({ value }) {
        await redoWithProgress(wholeChange(value));
        undoneIds.pop();
      },
    },
    after(result) {
      const change = announceChange(view, result);
      if (change?.changed) noteMade(change);
    },
  });
  view.root.classList.add("aff-faction-tab");
  enableMenu(view.root);
  saveFactsOnEnter(view.root);
  acceptRelationDrops(view, "holder");
  return Object.assign(view, {
    openOn(key: string): void {
      choose(factionIdIn(key));
      view.draw();
    },
  });
}
