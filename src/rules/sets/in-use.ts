// Answers questions about the rule set in use.
import type { HouseRules } from "../basics/house-rules.ts";
import { Refusal } from "../basics/refusal.ts";
import type { Bonus } from "../basics/skills.ts";
import { formulaOf } from "./first-impression.ts";
import type { CheckRules, RuleSet } from "./rule-set.ts";
import { UNBOUND } from "./unbound.ts";

export { UNBOUND as DEFAULT_RULE_SET, DEFAULT_RESENTMENT } from "./unbound.ts";

interface RulesInUse {
  ruleSet?: RuleSet | undefined;
  rules: HouseRules;
}

/** Gives the rule set in use, which is Unbound unless another is named. */
export const ruleSetIn = ({ ruleSet }: Pick<RulesInUse, "ruleSet">): RuleSet => ruleSet ?? UNBOUND;

/** Gives the rules for checks in the rule set in use, and refuses if it has none. */
export function checksIn(context: Pick<RulesInUse, "ruleSet">): CheckRules {
  const { checks } = ruleSetIn(context);
  if (!checks) throw new Refusal("noChecks");
  return checks;
}

/** Tells whether good days are marked, and can win an NPC over. */
export const countsGoodDays = (context: RulesInUse): boolean =>
  ruleSetIn(context).winsOver ? context.rules.winOver : context.rules.winOverAnyway === true;

/** Lists the bonuses of a character that a rule set uses. */
export const bonusesIn = ({ checks, firstImpression }: RuleSet): Bonus[] => [
  ...(checks?.skills ?? []),
  ...(formulaOf(firstImpression).takesModifier ? (["reaction"] as const) : []),
];

/** Gives the field by which a card or an outcome names its rule set. For Unbound the field is left out. */
export const ruleSetField = ({ id }: RuleSet): { rules?: string } => (id === UNBOUND.id ? {} : { rules: id });
