// The People tab: every NPC toward every character, as cards, as a grid or in lanes.
import template from "../../../../templates/board/people-tab/tab.hbs";
import { notify } from "../../../host/notify.ts";
import { saveSetting } from "../../../host/settings.ts";
import { t } from "../../../host/text.ts";
import type { Degree } from "../../../rules/basics/degrees.ts";
import { Refusal } from "../../../rules/basics/refusal.ts";
import type { ShownDegree } from "../../../rules/engine/state.ts";
import type { Change } from "../../../store/commit/commit.ts";
import { keyOf, type Person } from "../../../store/flags/documents.ts";
import { joinEdit, membershipCommands } from "../../../world/factions/edits.ts";
import { rollChemistryForCrowd } from "../../../world/first-impressions/crowd.ts";
import { introduce } from "../../../world/knowledge/meet.ts";
import { party } from "../../../world/people/lists.ts";
import { markRoleOrGone } from "../../../world/people/mark.ts";
import { requirePersonAt } from "../../../world/people/people.ts";
import { addToRoom } from "../../../world/room/room.ts";
import { announceChange, announcementFor } from "../../changes/announce.ts";
import { lastBulkChangeOf, LastChangeBar, lastChangeOf } from "../../changes/last-change.ts";
import { acceptDrops, enableDragging } from "../../drag-and-drop/drop-zone.ts";
import { toggleEditor } from "../../editor/editor.ts";
import { npcAt } from "../../fields/fields.ts";
import { openKnownPeople } from "../../known-people/window.ts";
import { openers } from "../../navigation/openers.ts";
import { openRoom } from "../../room/window.ts";
import { dataAt, type ViewAction } from "../../view/control.ts";
import { View } from "../../view/view.ts";
import {
  type BulkAction,
  bulkAction,
  peopleTabDropPlanner,
  revealDetail,
  setDegree,
  setTraits,
  shiftAll,
  withoutDeparted,
} from "./bulk-changes.ts";
import { peopleTabModel } from "./model.ts";
import type { Grouping } from "./order.ts";
import { NO_FILTERS, type RosterFilters } from "./roster.ts";
import { layoutCalled, PeopleTabState } from "./state.ts";
import { watchKeys, watchScroll } from "./viewport.ts";

interface PeopleTab {
  view: View;
  lastChange: LastChangeBar;
}

/** The tab that was created last, which is the one on the open board. */
let latestTab: PeopleTab;

/** Brings the People tab to the front, so that a change made from elsewhere can be reported on it. */
export async function showPeopleTab(): Promise<PeopleTab> {
  await openers.board();
  return latestTab;
}

export function createPeopleTab(): View {
  const state = new PeopleTabState();
  const lastChange = new LastChangeBar();
  const runBulk = (bulk: BulkAction, text?: string): Promise<void> =>
    lastChange.run(view, async (progress) => lastBulkChangeOf(await bulk(progress), text ? () => text : undefined));

  /**
   * Makes the action of a control that changes every selected NPC. `text` replaces the usual report of what changed.
   */
  const onSelected =
    (bulk: (npcs: Person[], value: string, event: Event) => BulkAction, text?: string): ViewAction =>
    ({ value }, event) =>
      state.selected.length > 0
        ? runBulk(bulk(state.selected, value, event), text)
        : notify("warn", t("board.selectFirst"));

  function scrollToTop(): void {
    state.scroll.top = 0;
    view.root.querySelector(".aff-viewport")?.scrollTo({ top: 0 });
  }

  const filterAction =
    (name: keyof RosterFilters): ViewAction =>
    ({ type, checked, value }) => {
      state.roster.filter({ [name]: type === "checkbox" ? checked : value });
      scrollToTop();
    };

  /** Reports a change made in the editor on the tab's bar, with its Undo button. */
  function onChange(change: Change): void {
    lastChange.last = lastChangeOf(change, announcementFor(change));
    view.drawSoon();
  }

  const view: View = new View({
    template,
    clock: true,
    model: () => peopleTabModel(state, lastChange.model()),
    stale: (person) => state.roster.forget(person),
    // A drop on one NPC is a change too, and the bar's Undo button must not stay on the one before it.
    after(result) {
      const change = announceChange(view, result);
      if (change?.changed) onChange(change);
    },
    actions: {
      ...Object.fromEntries(
        Object.keys(state.roster.filters).map((name) => [name, filterAction(name as keyof RosterFilters)]),
      ),
      layout({ value }) {
        state.layout = layoutCalled(value);
        scrollToTop();
        return saveSetting("boardLayout", state.layout);
      },
      toward: ({ value }) => (state.toward = value),
      temporary: ({ checked }) => (state.temporary = checked),
      bothWays: ({ checked }) => (state.bothWays = checked),
      group({ value }) {
        state.roster.arrange({ group: value as Grouping });
        scrollToTop();
      },
      sort({ value }) {
        const { sort, reversed } = state.roster.order;
        state.roster.arrange({ sort: value, reversed: value === sort && !reversed });
        scrollToTop();
      },
      filters: () => (state.showsFilters = !state.showsFilters),
      showEveryone: () => state.roster.filter(NO_FILTERS),
      selectGroup: (control) => state.select(state.groupAt(dataAt(control, "group")), control.checked),
      select: (control, event) => state.toggle(npcAt(control), (event as MouseEvent).shiftKey),
      selectAll: ({ checked }) => state.select(state.roster.shown, checked),
      edit: (control) =>
        toggleEditor(control, npcAt(control), dataAt(control, "subject"), { temporary: state.temporary, onChange }),
      setSelected: onSelected((npcs, degree, event) =>
        setDegree(npcs, state.toward, degree as Degree, state.temporary || (event as MouseEvent).shiftKey),
      ),
      stepSelected: onSelected((npcs, steps, event) =>
        shiftAll(npcs, state.toward, Number(steps), state.temporary || (event as MouseEvent).shiftKey),
      ),
      setFaction: onSelected((npcs, id) =>
        bulkAction(npcs, (npc) => membershipCommands(npc, id ? joinEdit(id) : () => [])),
      ),
      setShown: onSelected((npcs, shown) => setTraits(npcs, { shown: (shown as ShownDegree) || null })),
      meet: onSelected((npcs) => {
        if (party().length === 0) throw new Refusal("noCharacter");
        return (progress) => rollChemistryForCrowd(withoutDeparted(npcs), party(), state.bothWays, progress);
      }),
      async putInRoom() {
        await addToRoom(state.selected);
        await openRoom();
      },
      introduce: onSelected(
        (npcs) => (progress) => introduce(withoutDeparted(npcs), party(), progress),
        t("known.introduced"),
      ),
      reveal: onSelected(revealDetail),
      mark: onSelected(
        (npcs, value) => (progress) =>
          markRoleOrGone(npcs, value === "neither" ? { role: value } : { gone: value === "gone" }, progress),
      ),
      ...lastChange.actions(() => view),

      add: async () => (await import("./add-people.ts")).openAddPeople(showPeopleTab),
      preview: () => openKnownPeople(),
    },
  });

  view.root.classList.add("aff-board");
  watchScroll(view, state);
  watchKeys(view, state, (...change) => runBulk(setDegree(...change)));
  enableDragging(view.root, (key) => state.withSelection(requirePersonAt(key)).map(keyOf));
  acceptDrops(view.root, peopleTabDropPlanner(state, view.root, runBulk), (work) => view.run(work));
  // The search reads every NPC once. Doing so now keeps the first keystroke as quick as the next.
  globalThis.requestIdleCallback?.(() => view.root.isConnected && state.roster.prepareSearch());
  latestTab = { view, lastChange };
  return view;
}
