// Works out what dropping someone on the room would do. They may come from the sidebar, a link or the board.
import { MODULE } from "../../host/module.ts";
import { shortListText, t } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { type EditPlan, planOrRefusal } from "../changes/plans.ts";
import { npcsInDrag } from "../drag-and-drop/dragged-npcs.ts";
import type { DragPayload, DropPlanner } from "../drag-and-drop/drop-zone.ts";

/** Makes the planner for drops on the room. It leaves a dragged attitude to the squares that take one. */
export function planArrival(room: HTMLElement, admit: (npcs: Person[]) => Promise<unknown>): DropPlanner {
  function plan(payload: DragPayload): EditPlan {
    // The data of Foundry's own drags is hidden until the drop, so until then the hint assumes an NPC.
    if (!payload) return { text: t("room.dropHere"), run: async () => null };
    const npcs = npcsInDrag(payload);
    if (npcs.length === 0) return { text: t("room.onlyNpcs") };
    return { text: t("room.drop", { name: shortListText(npcs.map(nameOf)) }), run: () => admit(npcs) };
  }
  return (_over, payload) =>
    payload?.type === MODULE && payload.kind !== "npc"
      ? null
      : { element: room, ...planOrRefusal(() => plan(payload)) };
}
