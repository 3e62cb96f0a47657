// The sentences about a check that its dialog, its card and the history share.
import { stepOf } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import type { RequestSize } from "../../rules/basics/asks.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import type { Grade } from "../../rules/basics/grades.ts";
import { actionOf, FAVOUR_SOURCES, type FavourSources } from "../../rules/engine/check.ts";
import { gradeOfOutcome, type Outcome } from "../../rules/engine/resolve.ts";
import { DEFAULT_RULE_SET } from "../../rules/sets/in-use.ts";
import type { RuleSet } from "../../rules/sets/rule-set.ts";
import type { CheckRequest } from "../../world/chat/card-data.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";

/** Says what an NPC of this degree will do. The list is empty unless the GM has said how much is asked. */
export function willDoText(
  check: Pick<CheckRequest, "skill" | "goal"> & { asks?: RequestSize | undefined },
  degree: Degree,
  set: RuleSet,
): string[] {
  const { skill, goal, asks } = check;
  const answer =
    asks && actionOf({ skill, goal }, { ...rulesContext(), ruleSet: set })?.willDo?.(stepOf(degree, set), asks);
  return answer ? [t(`willDo.${answer}`, { ask: t(`ask.${asks}`) })] : [];
}

/** Names a grade in a rule set's words. As a preview, it is worded as something that would happen. */
export function gradeText(grade: Grade, set: RuleSet, isPreview = false): string {
  const name = t(`verdict.${grade}`, {}, set);
  if (!isPreview) return name;
  return hasOwnGrades(set) ? t("wouldVerdict.named", { grade: name }) : t(`wouldVerdict.${grade}`, {}, set);
}

/** Tells whether a rule set has names of its own for its grades. */
const hasOwnGrades = (set: RuleSet): boolean =>
  set.checks?.grades.some((grade) => t(`verdict.${grade}`, {}, set) !== t(`verdict.${grade}`, {}, DEFAULT_RULE_SET)) ===
  true;

/** Words a roll's total against its Target Number. It gives null for a grade that the GM gave, which has neither. */
export const againstText = ({ total, tn }: Pick<Outcome, "total" | "tn">, set: RuleSet): string | null =>
  total === undefined || tn === undefined ? null : t("card.against", { total, tn }, set);

export function favourText(net: number, set: RuleSet): string {
  const values = { count: Math.abs(net) };
  if (net === 0) return t("favour.none", values, set);
  return t(net > 0 ? "favour.favour" : "favour.slight", values, set);
}

/** Words a roll for the history. The grade is named where the numbers do not tell it. */
export function rollText(roll: Pick<Outcome, "success" | "grade" | "total" | "tn">, set: RuleSet): string {
  const grade = gradeText(gradeOfOutcome(roll), set);
  const against = againstText(roll, set);
  if (against === null) return t("card.givenGrade", { grade });
  return set.checks?.table ? t("card.gradedRoll", { grade, against }) : against;
}

export const favourSourceLines = (sources: FavourSources, set: RuleSet): string[] =>
  FAVOUR_SOURCES.flatMap((source) =>
    sources[source] ? t(`favour.${source}`, { points: favourText(sources[source], set) }, set) : [],
  );
