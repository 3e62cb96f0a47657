// The rules, for use outside Foundry as `npc-affinity/rules`. docs/api.md describes each export.
export type { Cause } from "./basics/causes.ts";
export { type Degree, DEGREES, readAs, type Scale, stepOn } from "./basics/degrees.ts";
export { type Grade, GRADES } from "./basics/grades.ts";
export { type HouseRules, STANDARD_RULES } from "./basics/house-rules.ts";
export { Refusal, REFUSAL_CODES, type RefusalCode } from "./basics/refusal.ts";
export { type Goal, GOALS, type Skill, SKILLS } from "./basics/skills.ts";
export { appraise, type Check, type Dice, type FavourSources, type GivenGrade, type Terms } from "./engine/check.ts";
export {
  CHEMISTRY_TABLE,
  chemistryPool,
  type ChemistryRow,
  chemistryRow,
  chemistryScore,
  type ChemistryPool,
} from "./engine/chemistry.ts";
export type { ChangeEvent, ChangeContext } from "./engine/draft.ts";
export { chemistryOdds, firstImpressionOdds, gradeOdds, oddsOf } from "./engine/odds.ts";
export { type Command, reduce, type ReduceResult } from "./engine/reduce.ts";
export type { Outcome } from "./engine/resolve.ts";
export { type Standing, standing } from "./engine/standing.ts";
export {
  type Attitude,
  type Faction,
  type AffinityState as Holder,
  type Membership,
  type RulesContext as Moment,
  newHolder,
  type Traits,
} from "./engine/state.ts";
export { RULE_SETS } from "./sets/built-in.ts";
export { keptDice } from "./sets/dice.ts";
export type { OwnCheck } from "./sets/own-check.ts";
export { ownRuleSet } from "./sets/own.ts";
export type { OwnSet } from "./sets/own.ts";
export type { RuleSet } from "./sets/rule-set.ts";
