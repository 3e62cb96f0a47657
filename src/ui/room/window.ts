// The room window: a small panel of the NPCs who are present, which the GM can keep open during play.
import template from "../../../templates/room/window.hbs";
import { shortListText, t } from "../../host/text.ts";
import type { RequestSize } from "../../rules/basics/asks.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { toggleConversation } from "../../world/attitudes/relations.ts";
import { selectedCharacters } from "../../world/attitudes/toward.ts";
import { rollChemistryForCrowd } from "../../world/first-impressions/crowd.ts";
import { party } from "../../world/people/lists.ts";
import { requirePersonAt } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { runningEncounter } from "../../world/room/encounter.ts";
import { addToRoom, guests, npcsInRoom, takeOutOfRoom } from "../../world/room/room.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { lastBulkChangeOf, LastChangeBar } from "../changes/last-change.ts";
import { acceptDrops } from "../drag-and-drop/drop-zone.ts";
import { acceptRelationDrops } from "../drag-and-drop/face-drops.ts";
import { toggleEditor } from "../editor/editor.ts";
import { npcAt } from "../fields/fields.ts";
import { EncounterPanel } from "../influence/panel.ts";
import { newsActions } from "../news/list-item.ts";
import { pickPerson } from "../picker/picker.ts";
import { PromiseLines } from "../promises/lines.ts";
import { dataAt } from "../view/control.ts";
import { Pager } from "../view/pager.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";
import { clockActions } from "./clock.ts";
import { planArrival } from "./drops.ts";
import { roomModel, type RoomState } from "./model.ts";

const ROWS_PER_PAGE = 30;
const WIDTH = 460;
const HEIGHT = 480;
const ENCOUNTER_HEIGHT = 680;
const MARGIN = 70;

/** Starts asking for the character who is selected on the map, or else for the first of the party. */
function firstQuestion(): RoomState["asking"] {
  const character = selectedCharacters().find((selected) => party().includes(selected)) ?? party()[0];
  return character ? { character: keyOf(character), ask: "real" } : null;
}

function createView(): View {
  const state: RoomState = {
    asking: null,
    pager: new Pager(ROWS_PER_PAGE),
    promises: new PromiseLines(),
    encounter: new EncounterPanel(),
    takenOut: null,
  };
  const bar = new LastChangeBar();

  async function takeOut(npcs: readonly Person[]): Promise<void> {
    const text = t("room.takenOut", { names: shortListText(npcs.map(nameOf)) });
    state.takenOut = { text, putBack: await takeOutOfRoom(npcs) };
  }

  function admit(npcs: readonly Person[]): Promise<unknown> {
    state.takenOut = null;
    return addToRoom(npcs);
  }

  const view: View = new View({
    template,
    clock: true,
    model: () => roomModel(state, bar.model()),
    actions: {
      ...clockActions,
      ...newsActions,
      ...state.promises.actions,
      ...bar.actions(() => view),
      ...state.encounter.actions(bar, () => view),
      async add() {
        const present = new Set(npcsInRoom());
        const npc = await pickPerson(t("room.addTitle"), (person) => isNpc(person) && !present.has(person));
        return npc && admit([npc]);
      },
      takeOut: (control) => takeOut([npcAt(control)]),
      dismiss: () => takeOut(guests()),
      async putBack() {
        await state.takenOut?.putBack();
        state.takenOut = null;
      },
      edit: (control) => toggleEditor(control, npcAt(control), dataAt(control, "subject")),
      talk: (control) => toggleConversation(npcAt(control)),
      more: () => state.pager.more(),
      asking: () => (state.asking = state.asking ? null : firstQuestion()),
      character({ value }) {
        if (state.asking) state.asking.character = value;
      },
      ask({ value }) {
        if (state.asking) state.asking.ask = value as RequestSize;
      },
      meet() {
        const character = requirePersonAt(state.asking?.character ?? "");
        return bar.run(view, async (progress) =>
          lastBulkChangeOf(await rollChemistryForCrowd(npcsInRoom(), [character], false, progress)),
        );
      },
    },
  });
  view.root.classList.add("aff-room");
  acceptRelationDrops(view);
  acceptDrops(view.content, planArrival(view.content, admit), (work) => view.run(work));
  return view;
}

/** Opens the room. With `forEncounter`, it opens unasked: it leaves the focus alone, and grows if it is open already. */
export async function openRoom({ forEncounter = false } = {}): Promise<void> {
  requireGm();
  const height = runningEncounter() ? Math.min(ENCOUNTER_HEIGHT, innerHeight - 2 * MARGIN) : HEIGHT;
  // It opens beside the sidebar and above the hotbar, where it does not cover the strip of an open sheet.
  const position = { left: Math.max(0, innerWidth - WIDTH - 350), top: Math.max(0, innerHeight - height - MARGIN) };
  await openWindow({
    id: "room",
    title: t("room.title"),
    width: WIDTH,
    height,
    position,
    reuse: true,
    keepsFocus: forEncounter,
    grows: forEncounter,
    create: createView,
  });
}
