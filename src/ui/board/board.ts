// The board: every NPC toward every character, as a grid or in lanes.
import template from "../../../templates/board/board.hbs";
import { notify, t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { Refusal } from "../../rules/refusal.ts";
import type { Shown } from "../../rules/state.ts";
import { isLatest } from "../../rules/undo.ts";
import { undoChange } from "../../world/bulk.ts";
import { unlessUnreadable } from "../../world/changes.ts";
import { requireGm } from "../../world/commit.ts";
import { meetCrowd } from "../../world/first-impressions.ts";
import { party, type Person, requirePerson } from "../../world/people.ts";
import { load } from "../../world/store.ts";
import { clockActions } from "../clock.ts";
import { acceptDrops, offerDrags } from "../drag/zone.ts";
import { npcAt } from "../fields.ts";
import { bulkChange, BulkLine, describe, isChange } from "../last-change.ts";
import { openFactions, openPeople, openTransfer } from "../open.ts";
import { type Action, dataAt, View } from "../view.ts";
import { rowActions } from "../widget/row.ts";
import { openWindow } from "../windows/window.ts";
import { boardPlanner, type Bulk, setDegree, setTraits } from "./changes.ts";
import { boardModel } from "./model.ts";
import type { Filters } from "./roster.ts";
import { BoardState } from "./state.ts";
import { watchKeys, watchScroll } from "./viewport.ts";

function createBoard(): View {
  const state = new BoardState();
  const line = new BulkLine();
  const run = (bulk: Bulk): Promise<void> => line.run(view, async (progress) => bulkChange(await bulk(progress)));

  const onSelected =
    (bulk: (npcs: Person[], value: string, event: Event) => Bulk): Action =>
    ({ value }, event) =>
      state.selected.length > 0 ? run(bulk(state.selected, value, event)) : notify("warn", t("board.selectFirst"));

  function fromTheTop(): void {
    state.editing = null;
    state.scroll.top = 0;
    view.root.querySelector(".aff-viewport")?.scrollTo({ top: 0 });
  }

  const filter =
    (name: keyof Filters): Action =>
    ({ type, checked, value }) => {
      state.roster.filter({ [name]: type === "checkbox" ? checked : value });
      fromTheTop();
    };

  const view: View = new View({
    template,
    clock: true,
    model: () => ({ ...boardModel(state), last: line.model() }),
    stale: (person) => state.roster.forget(person),
    actions: {
      ...rowActions(npcAt, () => state.temporary),
      ...clockActions,
      ...Object.fromEntries(Object.keys(state.roster.filters).map((name) => [name, filter(name as keyof Filters)])),
      layout({ value }) {
        state.layout = value as BoardState["layout"];
        fromTheTop();
      },
      toward: ({ value }) => (state.toward = value),
      temporary: ({ checked }) => (state.temporary = checked),
      bothWays: ({ checked }) => (state.bothWays = checked),
      select: (control, event) => state.toggle(npcAt(control), (event as MouseEvent).shiftKey),
      selectAll: ({ checked }) => state.select(checked ? state.roster.shown : [...state.roster.all], checked),
      edit(control) {
        const isOpen = control.ariaExpanded === "true";
        state.editing = isOpen ? null : { npc: npcAt(control), subject: dataAt(control, "subject") };
      },
      setSelected: onSelected((npcs, degree, event) =>
        setDegree(npcs, state.toward, degree as Degree, state.temporary || (event as MouseEvent).shiftKey),
      ),
      setFaction: onSelected((npcs, id) => setTraits(npcs, { faction: id || null })),
      setShown: onSelected((npcs, shown) => setTraits(npcs, { shown: (shown as Shown) || null })),
      meet: onSelected((npcs) => {
        if (party().length === 0) throw new Refusal("noCharacter");
        return (progress) => meetCrowd(npcs, party(), state.bothWays, progress);
      }),
      undoLast: () => line.undo(view),
      factions: openFactions,
      preview: openPeople,
      transfer: openTransfer,
    },
    after(result) {
      if (!isChange(result) || !result.changed) return;
      const npc = requirePerson(result.holder.key);
      const stands = (): boolean => unlessUnreadable(() => isLatest(load(npc).holder, result.id)) === true;
      line.last = { text: describe(result), stands, undo: () => undoChange(npc, result.id).then(() => []) };
      view.announce(line.last.text);
    },
  });

  view.root.classList.add("aff-board");
  view.root.addEventListener("click", (event) => {
    // The path as it was at the click: a redraw may have taken the target off the page since.
    const isInside = event.composedPath().some((node) => (node as Element).matches?.(".aff-popover, .aff-cell"));
    if (!state.editing || isInside) return;
    state.editing = null;
    view.drawSoon();
  });
  watchScroll(view, state);
  watchKeys(view, state, (...change) => run(setDegree(...change)));
  offerDrags(view.root);
  acceptDrops(view.root, boardPlanner(state, view.root, run), (work) => view.run(work));
  return view;
}

export function open(): Promise<void> {
  requireGm();
  return openWindow({
    id: "board",
    title: t("board.title"),
    width: 1020,
    height: 680,
    keep: true,
    create: createBoard,
  });
}
