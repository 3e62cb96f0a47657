// Works out what dropping someone on the room would do. They may come from the sidebar, a link or the board.
import { MODULE } from "../../host/module.ts";
import { t } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import { requireNpc } from "../../world/attitudes/require-npc.ts";
import { requirePerson, requirePersonAt } from "../../world/people/people.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { type EditPlan, planOrRefusal } from "../changes/plans.ts";
import type { DragPayload, DropPlanner } from "../drag-and-drop/drop-zone.ts";

function personIn(payload: NonNullable<DragPayload>): Person | null {
  if (payload.type === MODULE) return requirePersonAt(String(payload.npc));
  return payload.type === "Actor" || payload.type === "Token" ? requirePerson(payload.uuid) : null;
}

/** Makes the planner for drops on the room. It leaves a dragged attitude to the squares that take one. */
export function planArrival(room: HTMLElement, admit: (npc: Person) => Promise<unknown>): DropPlanner {
  function plan(payload: DragPayload): EditPlan {
    // The data of Foundry's own drags is hidden until the drop, so until then the hint assumes an NPC.
    if (!payload) return { text: t("room.dropHere"), run: async () => null };
    const npc = personIn(payload);
    if (!npc) return { text: t("room.onlyNpcs") };
    requireNpc(npc);
    return { text: t("room.drop", { name: nameOf(npc) }), run: () => admit(npc) };
  }
  return (_over, payload) =>
    payload?.type === MODULE && payload.kind !== "npc"
      ? null
      : { element: room, ...planOrRefusal(() => plan(payload)) };
}
