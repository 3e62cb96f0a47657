// The rule sets that come with the module, by id. CONTRIBUTING.md says how to add one.
import { STANDARD_RULES } from "../basics/house-rules.ts";
import { GOALS } from "../basics/skills.ts";
import { DND2024 } from "./dnd2024.ts";
import { PF2E } from "./pf2e.ts";
import { REACTION } from "./reaction.ts";
import type { RuleSet } from "./rule-set.ts";
import { UNBOUND } from "./unbound.ts";

export const RULE_SETS = {
  unbound: UNBOUND,
  pf2e: PF2E,
  dnd2024: DND2024,
  reaction: REACTION,
} as const;

export type BuiltInId = keyof typeof RULE_SETS;

export const BUILT_IN_IDS = Object.keys(RULE_SETS) as BuiltInId[];

export const findBuiltIn = (id: string): RuleSet | undefined => Object.values(RULE_SETS).find((set) => set.id === id);

const actionNamesIn = ({ checks }: RuleSet): string[] =>
  checks?.skills.flatMap((skill) =>
    GOALS.flatMap((goal) => checks.action({ skill, goal }, STANDARD_RULES)?.name ?? []),
  ) ?? [];

/** The names of all the actions that the sets have. */
export const ACTION_NAMES: readonly string[] = [...new Set(Object.values(RULE_SETS).flatMap(actionNamesIn))];
