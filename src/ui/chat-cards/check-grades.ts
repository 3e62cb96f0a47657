// The buttons with which the GM gives a check its grade, and the one that has the module judge an unknown roll's total.
import { ruleSet } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import type { Grade } from "../../rules/basics/grades.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import type { CheckRequest, Message } from "../../world/chat/card-data.ts";
import { previewApply } from "../../world/checks/apply.ts";
import { diceOn } from "../../world/checks/request.ts";
import { personAt } from "../../world/people/people.ts";
import { againstText, gradeText } from "../checks/wording.ts";

export interface GradeButton {
  grade: Grade;
  text: string;
  label: string;
  /** Whether the check stands applied with this grade. */
  pressed: boolean;
}

/** Lists a button for each of the rule set's grades, worst first. `current` has the grade that stands on each NPC. */
export function gradeButtons(current: readonly (Grade | undefined)[]): GradeButton[] {
  const set = ruleSet();
  return (set.checks?.grades ?? []).map((grade) => {
    const text = gradeText(grade, set);
    const pressed = current.every((each) => each === grade);
    return { grade, text, label: t("card.giveGrade", { grade: text }), pressed };
  });
}

/** Words the button that judges a total, with the numbers that it would compare. Null if the message has no roll. */
export function judgeTotalText(message: Message, request: CheckRequest): string | null {
  const dice = message.isContentVisible ? diceOn(message, request) : null;
  if (!dice) return null;
  const npc = request.npcs.length === 1 ? personAt(request.npcs[0] ?? "") : null;
  const outcome = unlessRefused(
    () => npc && previewApply(npc, message, { request, dice }).outcome,
    () => null,
  );
  return t("card.judgeTotal", { roll: (outcome && againstText(outcome, ruleSet())) ?? dice.total });
}
