// Dragging and dropping in a view of one NPC, such as the strip.
import type { Person } from "../../store/flags/documents.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import type { EditPlan } from "../changes/plans.ts";
import { dataAt } from "../view/control.ts";
import type { View } from "../view/view.ts";
import { acceptDrops, type DragPayload, enableDragging } from "./drop-zone.ts";
import { planLinkDrop } from "./link-drops.ts";
import { planDrop } from "./plan-drop.ts";

/**
 * Lets a degree or a portrait be dropped on each relation that a view shows, and nowhere else in it. `holderData` names
 * the data attribute that has the key of the relation's NPC or faction.
 */
export function acceptRelationDrops(view: View, holderData = "npc"): void {
  acceptDrops(view.root, (over, payload, temporary) => {
    const element = over.closest<HTMLElement>("[data-subject]");
    const target = element && {
      npc: personOrFactionAt(dataAt(element, holderData)),
      toward: dataAt(element, "subject"),
    };
    return target && { element, ...planDrop(payload, target, temporary) };
  });
}

/**
 * Lets the faces in a view be dragged and dropped on. An actor that is dropped anywhere on the view gets a face.
 * `planOther` is asked first, for drops that only this view understands.
 */
export function acceptFaceDrops(view: View, npc: Person, planOther?: (payload: DragPayload) => EditPlan | null): void {
  enableDragging(view.root);
  acceptDrops(
    view.root,
    (over, payload, temporary, event) => {
      const link = planLinkDrop(over, payload, temporary, event);
      if (link) return link;
      const face = payload?.kind ? over.closest<HTMLElement>("[data-subject]") : null;
      const toward = face ? dataAt(face, "subject") : undefined;
      const holder = (face && personOrFactionAt(dataAt(face, "npc"))) ?? npc;
      const plan = planOther?.(payload) ?? planDrop(payload, { npc: holder, toward }, temporary);
      return { element: face ?? view.root, ...plan };
    },
    (work) => view.run(work),
  );
}
