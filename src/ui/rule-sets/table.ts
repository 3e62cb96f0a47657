// The table of a rule set's steps, with the exact odds at each.
import { actionKey, conductText, degreeName, signed, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import type { Grade } from "../../rules/basics/grades.ts";
import type { Goal } from "../../rules/basics/skills.ts";
import { actionOf, type Terms, termsOf } from "../../rules/engine/check.ts";
import { firstImpressionOdds, gradeOdds, oddsOf } from "../../rules/engine/odds.ts";
import { newHolder, NO_TRAITS } from "../../rules/engine/state.ts";
import { formulaOf } from "../../rules/sets/first-impression.ts";
import type { CheckAction, RuleSet } from "../../rules/sets/rule-set.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { formatChance } from "../fields/fields.ts";

/** The character that the odds are worked out for. */
export interface SampleCharacter {
  bonus: number;
  /** Their skill, for a check that rolls under it. */
  skillValue: number;
  modifier: number;
}

export interface StepRow {
  degree: Degree;
  name: string;
  conduct: string;
  /** The chance that a first impression gives this step. */
  rolled: string;
  /** For each of the table's checks, its chance and its terms. Both are empty where it would be refused. */
  checks: { chance: string; terms: string }[];
}

export interface OddsTableModel {
  rows: StepRow[];
  rolledHeading: string;
  checkHeadings: string[];
  /** Shorter headings for the same checks, for the narrow column of the GM's own set. */
  goalHeadings: { text: string; title: string }[];
  /** For a table's own check, the chance of each grade. */
  grades: Map<Grade, number> | null;
  takesModifier: boolean;
}

const SKILL = "diplomacy";
const GOALS = ["improve", "other"] as const;

function sampleTerms(degree: Degree, goal: Goal, set: RuleSet, { skillValue }: SampleCharacter): Terms {
  const npc = { ...newHolder("npc"), traits: { ...NO_TRAITS, default: degree } };
  return termsOf(npc, { roller: "roller", skill: SKILL, goal, skillValue }, { ...rulesContext(), ruleSet: set });
}

/** Gives the chance of each grade of a table's own check, at a step with no penalty and no favour. */
function oddsOfGrades(set: RuleSet, sample: SampleCharacter): OddsTableModel["grades"] {
  if (!set.checks?.table) return null;
  const terms = sampleTerms("neutral", "improve", { ...set, terms: {} }, sample);
  const success = oddsOf(terms, sample.bonus, set.checks);
  return (
    gradeOdds(terms, sample.bonus, set) ??
    new Map([
      ["failure", 1 - success],
      ["success", success],
    ])
  );
}

function checkOddsAt(degree: Degree, goal: Goal, set: RuleSet, sample: SampleCharacter): StepRow["checks"][number] {
  const terms = sampleTerms(degree, goal, set, sample);
  if (terms.obstacle || !set.checks) return { chance: "", terms: "" };
  const lines = [
    t("ruleSets.against", { tn: terms.tn }),
    ...(terms.favour ? [t(terms.favour > 0 ? "ruleSets.favour" : "ruleSets.slight", {}, set)] : []),
  ];
  return { chance: formatChance(oddsOf(terms, sample.bonus, set.checks)), terms: lines.join(", ") };
}

/**
 * The checks that the table has a column for: each different action that the commonest skill can be rolled for, at a
 * difficulty that the rule set itself gives.
 */
function sampleChecks(set: RuleSet): [CheckAction["name"], (typeof GOALS)[number]][] {
  const found = GOALS.flatMap((goal) => {
    const action = actionOf({ skill: SKILL, goal }, { ...rulesContext(), ruleSet: set });
    const hasTn = action && (action.difficulty.usual !== null || action.difficulty.isRollersSkill);
    return hasTn ? [[action.name, goal] as const] : [];
  });
  return [...new Map(found)];
}

export function oddsTableModel(set: RuleSet, sample: SampleCharacter): OddsTableModel {
  const { bonus, skillValue, modifier } = sample;
  const { plain, takesModifier } = formulaOf(set.firstImpression);
  const checks = sampleChecks(set);
  const skill = `${t(`skill.${SKILL}`, {}, set)} ${set.checks?.rollsUnder ? skillValue : signed(bonus)}`;
  const headingOf = (name: CheckAction["name"]): string => t(actionKey("card", name), { skill }, set);
  return {
    rows: [...firstImpressionOdds(set, modifier)].map(([degree, odds]) => ({
      degree,
      name: degreeName(degree, set),
      conduct: conductText(degree, set),
      rolled: formatChance(odds),
      checks: checks.map(([, goal]) => checkOddsAt(degree, goal, set, sample)),
    })),
    rolledHeading: t("ruleSets.rolled", { dice: takesModifier ? `${plain} ${signed(modifier)}` : plain }),
    checkHeadings: checks.map(([name]) => headingOf(name)),
    goalHeadings: checks.map(([name, goal]) => ({
      text: t(checks.length > 1 ? `ruleSets.goal.${goal}` : "chemistry.chance"),
      title: headingOf(name),
    })),
    grades: oddsOfGrades(set, sample),
    takesModifier,
  };
}
