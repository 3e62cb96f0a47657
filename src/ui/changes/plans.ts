// Plans edits to attitudes for drops, chat commands and buttons. A plan says what an edit will do, or why it cannot be
// made, before anything is changed.
import { notify } from "../../host/notify.ts";
import { degreeName, errorText, listText, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import { standing } from "../../rules/engine/standing.ts";
import type { AffinityDocument, Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import {
  prepareAddRelation,
  prepareCopyAttitude,
  type PreparedEdit,
  prepareSetDegree,
  targetsOfEdit,
} from "../../world/attitudes/edits.ts";
import { DEFAULT, PARTY, type Toward } from "../../world/attitudes/toward.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { nameAt, nameOf } from "../../world/visibility/names.ts";
import { durationOf, isSpan, type Length } from "./length.ts";

export interface EditPlan {
  /** What the edit will do or, if there is no `run`, why nothing will be done. */
  text: string;
  run?(): Promise<unknown>;
  /** The drop was probably a click that slipped, so the user is not warned that it did nothing. */
  quiet?: boolean;
}

interface PlanOptions {
  reason?: string | undefined;
  /** How long a temporary degree lasts. */
  length?: Length;
  /** Whether a notification says what was done. */
  tell?: boolean;
}

function planOf(edit: PreparedEdit, text: string, { tell, reason }: PlanOptions): EditPlan {
  const run = async (): Promise<unknown> => {
    const change = await edit();
    if (tell) notify("info", change.changed || !reason ? text : t("bulk.unchanged"));
    return change;
  };
  return { text, run };
}

const towardText = (toward: Toward): string => (toward === PARTY ? t("common.theParty") : nameAt(toward));

/** Plans setting an NPC's degree. Without `toward`, it is set toward the selected characters, or else the party. */
export function planSetDegree(
  npc: AffinityDocument,
  toward: Toward | undefined,
  degree: Degree,
  temporary: boolean,
  { reason, length = "usual", tell = !toward }: PlanOptions = {},
): EditPlan {
  const towards = targetsOfEdit(toward);
  const edit = prepareSetDegree(npc, towards, degree, { temporary, seconds: durationOf(length), reason });
  const temporaryKey = isSpan(length) ? (`drop.lasts.${length}` as const) : "drop.temporary";
  const relationKey = temporary ? temporaryKey : "drop.permanent";
  const text = t(toward === DEFAULT ? "drop.default" : relationKey, {
    name: nameOf(npc),
    degree: degreeName(degree),
    subject: listText(towards.map(towardText)),
  });
  return planOf(edit, text, { reason, tell });
}

/** Plans giving `npc` the attitude that `source` has toward `from`. Without `toward`, the copy has the same subject. */
export function planCopyAttitude(
  npc: AffinityDocument,
  toward: Toward | undefined,
  source: Person,
  from: string,
  tell = !toward,
): EditPlan {
  const { degree, permanent } = standing(loadState(source, from), from, rulesContext());
  if (toward === DEFAULT) return planSetDegree(npc, DEFAULT, permanent, false);
  const to = toward ?? from;
  if (source === npc && to === from) return { text: t("drop.samePlace"), quiet: true };
  const text = t("drop.copy", { name: nameOf(npc), subject: towardText(to), degree: degreeName(degree) });
  return planOf(prepareCopyAttitude(npc, to, source, from), text, { tell });
}

/** Plans giving an NPC or a faction a relation toward a subject, unless it has one already. */
export function planAddRelation(npc: AffinityDocument, subject: AffinityDocument): EditPlan {
  const edit = prepareAddRelation(npc, subject);
  const names = { name: nameOf(npc), subject: nameOf(subject) };
  return edit ? planOf(edit, t("drop.add", names), { tell: true }) : { text: t("drop.alreadyThere", names) };
}

/** Makes a plan. If that is refused, it returns a plan that does nothing and gives the reason. */
export const planOrRefusal = (plan: () => EditPlan): EditPlan =>
  unlessRefused(plan, (refusal) => ({ text: errorText(refusal) }));
