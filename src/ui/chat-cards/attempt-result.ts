// Words what an attempt in an influence encounter will do, and what it has done.
import { ruleSet } from "../../host/rule-set.ts";
import { signed, t } from "../../host/text.ts";
import { type Grade, isSuccess } from "../../rules/basics/grades.ts";
import type { Use } from "../../rules/influence/profile.ts";
import { INFLUENCE_POINTS } from "../../rules/influence/results.ts";
import type { Person } from "../../store/flags/documents.ts";
import { PROFILE_LINES, profileOf } from "../../world/facts/profile.ts";
import { type CountedEvent, thresholdsPassed, thresholdText } from "../../world/influence/points.ts";
import { pointsText } from "../../world/points/wording.ts";
import { gradeText } from "../checks/wording.ts";

/** Words a roll and its DC, as far as either is known. */
export function rollText({ total, dc }: { total?: number | null | undefined; dc?: number | null | undefined }): string {
  if (dc == null) return total == null ? "" : String(total);
  return total == null ? t("influence.dcOf", { dc }) : t("influence.against", { total, dc });
}

/** Says what a grade is, and for an attempt to influence what it is worth. */
export function previewText(use: Use, grade: Grade): string {
  const name = gradeText(grade, ruleSet());
  const points = use === "influence" ? INFLUENCE_POINTS[grade] : 0;
  return points === 0 ? name : t("points.option", { name, points: signed(points) });
}

export interface AttemptResultModel {
  /** The id of the change, for its Undo. */
  change: string;
  success: boolean;
  verdict: string;
  roll: string;
  /** The guest's points before and after, or what was discovered. */
  lines: string[];
  thresholds: string[];
}

export function attemptResultModel(npc: Person, { attempt, from, to }: CountedEvent): AttemptResultModel | null {
  if (!attempt) return null;
  const { change, use, grade, discovered } = attempt;
  const learnt = profileOf(npc)
    .filter(({ id }) => discovered.includes(id))
    .map((line) => t("influence.learnt", { fact: PROFILE_LINES.describe?.(line, []) ?? "" }));
  const ofPoints = from === to ? pointsText(to) : t("influence.move", { from, to: pointsText(to) });
  const ofFacts = learnt.length > 0 ? learnt : [t("influence.nothingLearnt")];
  return {
    change,
    success: isSuccess(grade),
    verdict: t("record.fact", { label: t(`influence.use.${use}`), text: gradeText(grade, ruleSet()) }),
    roll: rollText(attempt),
    lines: use === "influence" ? [ofPoints] : ofFacts,
    thresholds: thresholdsPassed(npc, from, to).map(thresholdText),
  };
}
