// Works out what dropping something on an NPC, or on one of their faces, would do.
import { MODULE } from "../../host/module.ts";
import { t } from "../../host/text.ts";
import { DEGREES } from "../../rules/basics/degrees.ts";
import { requireOneOf } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type AffinityDocument, isActor } from "../../store/flags/documents.ts";
import type { Toward } from "../../world/attitudes/toward.ts";
import { requirePersonAt, requirePerson } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { lengthFrom } from "../changes/length.ts";
import { type EditPlan, planAddRelation, planCopyAttitude, planOrRefusal, planSetDegree } from "../changes/plans.ts";
import type { DragPayload } from "./drop-zone.ts";

interface DropTarget {
  /** An NPC or a faction. */
  npc: AffinityDocument | null | undefined;
  /** The subject of the face that is dropped on. It is left out for a drop on the NPC as a whole. */
  toward?: Toward | undefined;
}

/** Plans a drop: an actor or a token adds a relation, a degree is set, and an attitude is copied. */
export function planDrop(payload: DragPayload, { npc, toward }: DropTarget, temporary: boolean): EditPlan {
  return planOrRefusal(() => {
    if (!npc) return { text: t("drop.nowhere") };
    if (isActor(npc) && !isNpc(npc)) throw new Refusal("notNpc", { name: nameOf(npc) });
    // The data of Foundry's own drags is hidden until the drop, so until then the hint assumes an actor.
    if (!payload) return { text: t("drop.actorHere"), run: async () => null };
    if (payload.type === "Actor" || payload.type === "Token") return planAddRelation(npc, requirePerson(payload.uuid));
    if (payload.type === MODULE && payload.kind === "degree")
      return planSetDegree(npc, toward, requireOneOf("degree", DEGREES, payload.degree), temporary, {
        length: lengthFrom(payload.length),
      });
    if (payload.type === MODULE && payload.kind === "attitude") {
      return planCopyAttitude(npc, toward, requirePersonAt(String(payload.npc)), String(payload.subject));
    }
    return { text: t("drop.nonsense") };
  });
}
