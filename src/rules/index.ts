// The rules, for use outside Foundry: `import { reduce, standing } from "npc-affinity/rules"`.
export { keptDice } from "./check.ts";
export type { Check, Dice, FavourSources, Terms } from "./check.ts";
export { beautyDice, CHEMISTRY_TABLE, chemistryPool, chemistryRow, chemistryScore } from "./chemistry.ts";
export type { ChemistryRow, Pool } from "./chemistry.ts";
export { type Degree, DEGREES, step } from "./degrees.ts";
export type { ChangeEvent } from "./draft.ts";
export { type HouseRules, STANDARD_RULES } from "./house-rules.ts";
export { type Attempt, checkOdds, chemistryOdds } from "./odds.ts";
export { Refusal, REFUSAL_CODES, type RefusalCode } from "./refusal.ts";
export { appraise, newHolder, standing } from "./released/holder.ts";
export type { Holder, Line, Relation } from "./released/holder.ts";
export { type Command, type Context, reduce, type Reduced } from "./released/reduce.ts";
export type { Outcome } from "./resolve.ts";
export { DEGREE_TABLE, degreeFor3d6 } from "./sets/unbound.ts";
export { type Goal, GOALS, type Skill, SKILLS } from "./skills.ts";
export type { Standing } from "./standing.ts";
export type { Attitude, Faction, Moment, Traits } from "./state.ts";
