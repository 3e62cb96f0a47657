// The editor's list of what is unresolved in a relation, each with its buttons: rolls that wait for the GM, a temporary
// degree, resentment, lies and good days.
import { ruleSet } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { applyElapsedTime, isCowed } from "../../rules/engine/standing.ts";
import type { AffinityState } from "../../rules/engine/state.ts";
import type { Person } from "../../store/flags/documents.ts";
import { endsWithConversation } from "../../world/attitudes/relations.ts";
import { type HeldRoll, heldRolls } from "../../world/checks/held-rolls.ts";
import { dateOf } from "../../world/clock/calendar.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { reasonFor } from "../../world/history/reasons.ts";
import { nameAt, nameOf } from "../../world/visibility/names.ts";
import { type GoodDaysModel, goodDaysModel } from "../attitudes/good-days.ts";
import { requestAsEdited } from "../chat-cards/card-state.ts";
import { checkResultModel } from "../chat-cards/check-result.ts";
import { checkCaption } from "../chat-cards/check-text.ts";
import { Pager } from "../view/pager.ts";

export interface FollowUpsModel {
  /** The temporary degree, which can be made permanent. */
  keep: Degree | null;
  /** Whether End conversation would change anything. */
  canEnd: boolean;
  endHint: string;
  /** What to call the resentment, if there is any. */
  resentful: string | false;
  wary: boolean;
  lies: { id: string; label: string; date: string }[];
  moreLies: string | null;
  /** The rolls that wait for the GM to apply or decline them. */
  held: { id: string; text: string; hint: string }[];
  days: GoodDaysModel | null;
}

function heldRollModel({ message, request: stored }: HeldRoll, npc: string): FollowUpsModel["held"][number] {
  const request = requestAsEdited(message, stored);
  const { verdict, against } = checkResultModel(message, request, npc);
  const caption = checkCaption(request, ruleSet());
  return { id: message.id ?? "", text: verdict?.text ?? caption, hint: [caption, against].filter(Boolean).join(" · ") };
}

export function followUpsModel(npc: Person, state: AffinityState, subject: string, pager: Pager): FollowUpsModel {
  const attitude = applyElapsedTime(state, subject, rulesContext());
  const { temporary, resentful, lies } = attitude;
  const { rows, more } = pager.page(lies);
  return {
    keep: temporary?.degree ?? null,
    canEnd: endsWithConversation(state, subject),
    endHint: t(state.talking === null ? "editor.endHint" : "editor.endTalkHint", {
      name: nameOf(npc),
      subject: nameAt(subject),
    }),
    resentful: resentful && t(isCowed(attitude) ? "followUp.cowed" : "followUp.resentful"),
    wary: attitude.wary !== undefined,
    moreLies: more,
    lies: rows.map(({ id, time, about }) => ({
      id,
      label: reasonFor(npc, id) || (about ? t("followUp.lieAbout", { name: nameAt(about) }) : t("followUp.lie")),
      date: dateOf(time),
    })),
    held: heldRolls(state.key, subject).map((roll) => heldRollModel(roll, state.key)),
    days: goodDaysModel(state, subject),
  };
}
