// A rule set's steps, with the exact odds of each.
import { conductOf, degreeName, signed, t } from "../../host/text.ts";
import { firstImpressionOdds } from "../../rules/chances.ts";
import { actionOf, termsOf } from "../../rules/check.ts";
import type { Degree } from "../../rules/degrees.ts";
import { formulaOf } from "../../rules/first-impression.ts";
import { oddsOf } from "../../rules/odds.ts";
import type { RuleSet } from "../../rules/sets/rule-set.ts";
import { NO_TRAITS } from "../../rules/state.ts";
import { moment } from "../../world/time/clock.ts";
import { favourText } from "../cards/check-words.ts";
import { percent } from "../windows/fields.ts";

/** The character that the odds are worked out for. */
export interface Sample {
  bonus: number;
  modifier: number;
}

export interface StepRow {
  degree: Degree;
  name: string;
  conduct: string;
  /** The chance that a first impression gives it. */
  rolled: string;
  /** The chance of winning an NPC on this step round, and against what. Null if there is no such check. */
  check: { chance: string; terms: string } | null;
}

export interface TableModel {
  rows: StepRow[];
  rolledHeading: string;
  checkHeading: string | null;
  takesModifier: boolean;
}

const SAMPLE_CHECK = { roller: "roller", skill: "diplomacy", goal: "improve" } as const;

function checkOn(degree: Degree, set: RuleSet, bonus: number): StepRow["check"] {
  if (!set.checks) return null;
  const npc = { key: "npc", npc: true, traits: { ...NO_TRAITS, default: degree }, talking: null, relations: {} };
  const terms = termsOf(npc, SAMPLE_CHECK, { ...moment(), ruleSet: set });
  const lines = [t("check.tnIs", { tn: terms.tn }, set), ...(terms.favour ? [favourText(terms.favour, set)] : [])];
  return terms.obstacle ? null : { chance: percent(oddsOf(terms, bonus, set.checks)), terms: lines.join(", ") };
}

export function tableModel(set: RuleSet, { bonus, modifier }: Sample): TableModel {
  const { plain, takesModifier } = formulaOf(set.firstImpression);
  const action = actionOf(SAMPLE_CHECK, { ...moment(), ruleSet: set });
  const skill = `${t(`skill.${SAMPLE_CHECK.skill}`, {}, set)} ${signed(bonus)}`;
  return {
    rows: [...firstImpressionOdds(set, modifier)].map(([degree, odds]) => ({
      degree,
      name: degreeName(degree, set),
      conduct: conductOf(degree, set),
      rolled: percent(odds),
      check: checkOn(degree, set, bonus),
    })),
    rolledHeading: t("ruleSets.rolled", { dice: takesModifier ? `${plain} ${signed(modifier)}` : plain }),
    checkHeading: action && t(`card.${action.name}`, { skill }, set),
    takesModifier,
  };
}
