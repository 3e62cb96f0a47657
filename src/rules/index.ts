// The rules, for use outside Foundry: `import { reduce, standing } from "npc-affinity/rules"`.
export { appraise, GOALS, keptDice, SKILLS } from "./check.ts";
export type { Check, Dice, FavourSources, Goal, Skill, Terms } from "./check.ts";
export { beautyDice, CHEMISTRY_TABLE, chemistryPool, chemistryRow, chemistryScore } from "./chemistry.ts";
export type { ChemistryRow, Pool } from "./chemistry.ts";
export { type Degree, DEGREE_TABLE, degreeFor3d6, DEGREES, step } from "./degrees.ts";
export type { ChangeEvent, Context } from "./draft.ts";
export { type HouseRules, STANDARD_RULES } from "./house-rules.ts";
export { type Attempt, checkOdds, chemistryOdds } from "./odds.ts";
export { type Command, reduce, type Reduced } from "./reduce.ts";
export { Refusal, REFUSAL_CODES, type RefusalCode } from "./refusal.ts";
export type { Outcome } from "./resolve.ts";
export { type Standing, standing } from "./standing.ts";
export { newHolder } from "./state.ts";
export type { Attitude, Faction, Holder, Line, Moment, Relation, Traits } from "./state.ts";
