// The web's view and its actions. A GM sees it as a tab of the board, and a player as a window of what their character
// knows.
import template from "../../../templates/web/view.hbs";
import { MODULE } from "../../host/module.ts";
import { t } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import { requirePerson, subjectKey } from "../../world/people/people.ts";
import { saveArrangement } from "../../world/web/arrangements.ts";
import { KnownWeb } from "../../world/web/known-web.ts";
import { TrueWeb } from "../../world/web/true-web.ts";
import type { GraphNode, Web } from "../../world/web/web.ts";
import { LastChangeBar } from "../changes/last-change.ts";
import { type EditPlan, planOrRefusal } from "../changes/plans.ts";
import { acceptDrops, type DragPayload } from "../drag-and-drop/drop-zone.ts";
import { keyOfHandle } from "../fields/handles.ts";
import { openers } from "../navigation/openers.ts";
import { pickKey } from "../picker/picker.ts";
import { dataAt, type ViewAction } from "../view/control.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";
import type { EdgeFilter } from "./filter.ts";
import { boxAround } from "./geometry.ts";
import { GraphLayout } from "./layout.ts";
import { emptyDrawnElements, SOMEONE_ELSE, type WebModel, webModel } from "./model.ts";
import { paintPicture } from "./picture.ts";
import { watchGraph } from "./pointer.ts";
import { WebState } from "./state.ts";
import { editEdge, makeTie, tieBetween } from "./ties.ts";

const ZOOM_STEP = 1.3;

function pickNode(web: Web, title: string, fits: (node: GraphNode) => boolean): Promise<string | null> {
  const choices = web.everyone().filter(fits);
  return pickKey(
    title,
    () => false,
    choices.map(({ id, name, img }) => ({ key: id, name, img })),
  );
}

/** Makes the actions for finding a chain of introductions, and for looking at a past day. */
function modeActions(state: WebState): Record<string, ViewAction> {
  const { web } = state;
  async function showChainTo(target?: string | null): Promise<void> {
    const to = target ?? (await pickNode(web, t("web.pickTarget"), ({ kind }) => kind === "npc"));
    if (to) state.mode = { kind: "chain", from: state.mode.kind === "chain" ? state.mode.from : "", to };
  }
  function leaveMode(): void {
    state.mode = { kind: "now" };
  }
  const selectedNpc = (): string | null => (web.node(state.selected ?? "")?.kind === "npc" ? state.selected : null);
  return {
    introduce: () => (state.mode.kind === "chain" ? leaveMode() : showChainTo(selectedNpc())),
    target: () => showChainTo(),
    from({ value }) {
      if (state.mode.kind === "chain") state.mode.from = keyOfHandle(value);
    },
    lookBack: () => (state.mode.kind === "past" ? leaveMode() : state.lookBack()),
    day({ valueAsNumber }) {
      if (state.mode.kind === "past") state.mode.day = state.frame().days?.all[valueAsNumber] ?? null;
    },
  };
}

/** Makes the actions that change which nodes are drawn, and how they are shown. */
function layoutActions(state: WebState): Record<string, ViewAction> {
  const { web } = state;
  /** Wraps an action so that, if the user has arranged the web, the arrangement is saved afterwards. */
  const andSave =
    (action: ViewAction): ViewAction =>
    async (...args) => {
      await action(...args);
      if (state.layout.isArranged) await state.layout.save();
    };
  return {
    async focus({ value }) {
      const id = value === SOMEONE_ELSE ? await pickNode(web, t("web.opening"), () => true) : value;
      if (id) state.open(id);
    },
    expand: andSave((control) => {
      const id = keyOfHandle(dataAt(control, "node"));
      state.select(id);
      state.layout.expand(id);
    }),
    deselect: () => state.select(null),
    filter: ({ value }) => state.setFilter(value as EdgeFilter),
    add: andSave(async () => {
      const { ids } = state.layout;
      const id = await pickNode(web, t("web.add"), (node) => !ids.includes(node.id));
      if (id) state.addAndSelect(id);
    }),
    hide: andSave(() => {
      if (state.mode.kind === "chain") state.mode = { kind: "now" };
      if (state.selected) state.layout.hide(state.selected);
    }),
    splitParty: andSave(({ checked }) => state.layout.setSplitsParty(checked)),
    centre: () => state.selected && state.open(state.selected),
    async reset() {
      const { layout, discardedLayout } = state;
      state.open(layout.focus, new GraphLayout(web, layout.focus, null));
      state.discardedLayout = layout.isArranged ? layout : discardedLayout;
      if (layout.isArranged) await saveArrangement(layout.focus, null);
    },
    restore: andSave(() => state.discardedLayout && state.open(state.discardedLayout.focus, state.discardedLayout)),
    zoom: ({ value }) => state.layout.camera.zoom(ZOOM_STEP ** Number(value)),
    fit() {
      state.layout.camera.isFitting = true;
    },
    list() {
      state.isList = !state.isList;
    },
    more: () => state.rows.more(),
  };
}

async function savePicture({ root }: View, { layout }: WebState, caption: string): Promise<void> {
  const plane = root.querySelector<HTMLElement>(".aff-plane");
  const places = layout.ids.flatMap((id) => layout.places.get(id) ?? []);
  if (!plane) return;
  const href = await paintPicture(plane, boxAround(places), caption);
  Object.assign(document.createElement("a"), { href, download: `${MODULE}-web.png` }).click();
}

/** Lets an actor or a token be dropped onto the web. */
function acceptPeople(view: View, state: WebState): void {
  function plan(payload: DragPayload): EditPlan {
    if (payload && payload.type !== "Actor" && payload.type !== "Token") return { text: t("web.dropHere") };
    const id = payload && subjectKey(requirePerson(payload.uuid));
    return { text: t("web.dropHere"), run: async () => id && state.addAndSelect(id) };
  }
  acceptDrops(
    view.root,
    (_over, payload) => ({ element: view.root, ...planOrRefusal(() => plan(payload)) }),
    (work) => view.run(work),
  );
}

/** Creates the view of a web. With `gm`, its ties can be edited. */
function createWeb(web: Web, gm: boolean): View & { openOn(id: string): void } {
  const state = new WebState(web);
  const lastChange = new LastChangeBar();
  let drawn = emptyDrawnElements();
  let lastModel: WebModel | null = null;
  const tie = (from: string, to: string): Promise<void> => makeTie(view, state, lastChange, from, to);

  const view: View = new View({
    template,
    model(): WebModel {
      // If anything else took the map off the page, every element must be drawn again.
      if (!lastModel?.map) drawn = emptyDrawnElements();
      // It stays null if making the model is refused.
      lastModel = null;
      lastModel = webModel(state, drawn, gm, lastChange.model());
      return lastModel;
    },
    stale(person) {
      web.forget(person);
      if (state.mode.kind === "past") state.mode.past.forget();
    },
    actions: {
      ...modeActions(state),
      ...layoutActions(state),
      ...lastChange.actions(() => view),
      picture: () => savePicture(view, state, lastModel?.past?.date ?? ""),
      people: () => openers.board(),
      edit: (control) => editEdge(view, state, lastChange, control, dataAt(control, "from"), dataAt(control, "to")),
      async tie() {
        const from = state.selected;
        const to = from && (await pickNode(web, t("factions.addTie"), ({ id }) => id !== from));
        if (to) await tie(from, to);
      },
    },
  });
  view.root.classList.add("aff-web");
  if (gm) acceptPeople(view, state);
  watchGraph(view, state, (...ends) => (gm ? tieBetween(state, ...ends) : null), tie);
  return Object.assign(view, { openOn: (id: string) => void view.run(() => state.open(id)) });
}

export const createWebTab = (): ReturnType<typeof createWeb> => createWeb(new TrueWeb(), true);

export const openKnownWeb = (character: Person): Promise<void> =>
  openWindow({
    id: "web",
    title: t("web.knownTo", { name: character.name }),
    width: 820,
    height: 620,
    create: () => createWeb(new KnownWeb(character), false),
  });
