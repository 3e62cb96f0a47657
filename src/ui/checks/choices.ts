// What the rule set lets a user choose about a check, in its dialog or in the fields on its card.
import { ruleSet } from "../../host/rule-set.ts";
import { setting } from "../../host/settings.ts";
import { actionKey, t } from "../../host/text.ts";
import { REQUEST_SIZES, type RequestSize } from "../../rules/basics/asks.ts";
import { type Goal, GOALS, type Skill } from "../../rules/basics/skills.ts";
import { actionOf } from "../../rules/engine/check.ts";
import type { CheckAction } from "../../rules/sets/rule-set.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { menuOptions, type SelectOption, selectOptions } from "../fields/fields.ts";

interface SkillAndGoal {
  skill: Skill;
  goal: Goal;
}

export interface CheckChoices {
  skills: SelectOption[];
  goals: SelectOption[];
  /** Whether the check can be about a third party. */
  canBeAbout: boolean;
  canAskTrust: boolean;
  /** The choice of how much is asked. Only a GM has it, and only where the rule set says what an NPC will do. */
  asks: SelectOption[] | null;
}

const actionFor = (skill: Skill, goal: Goal, about?: string): CheckAction | null =>
  actionOf({ skill, goal, about }, rulesContext());

/** Lists the actions that a skill can be rolled for, each with the first goal that leads to it. */
export function actionsWith(skill: Skill): Map<CheckAction["name"], Goal> {
  const goalsByAction = new Map<CheckAction["name"], Goal>();
  for (const goal of GOALS) {
    const name = actionFor(skill, goal)?.name;
    if (name && !goalsByAction.has(name)) goalsByAction.set(name, goal);
  }
  return goalsByAction;
}

const requestSizeOptions = (chosen: RequestSize | undefined): SelectOption[] =>
  selectOptions([["", t("ask.none")], ...REQUEST_SIZES.map((size) => [size, t(`ask.${size}`)] as const)], chosen);

export function checkChoices({ skill, goal, asks }: SkillAndGoal & { asks?: RequestSize | undefined }): CheckChoices {
  const action = actionFor(skill, goal);
  const actions = actionsWith(skill);
  const goals = [...actions].map(([name, actionGoal]) => [actionGoal, t(actionKey("goal", name))] as const);
  const skills = ruleSet().checks?.skills.map((option) => [option, t(`skill.${option}`)] as const) ?? [];
  return {
    skills: selectOptions(skills, skill),
    goals: action ? selectOptions(goals, actions.get(action.name)) : menuOptions(t("common.choose"), goals),
    canBeAbout: goal !== "other" && actionFor(skill, goal, "someone") !== null,
    canAskTrust: action?.trust === true && setting("chemistry"),
    asks: game.user.isGM && action?.willDo ? requestSizeOptions(asks) : null,
  };
}

/**
 * The fields to set when the goal changes. They clear what only another goal can have: a third party, or a request for
 * trust and the size of the request.
 */
export const withGoal = (goal: string): { goal: Goal; about?: null; trust?: false; asks?: undefined } => ({
  goal: goal as Goal,
  ...(goal === "other" ? { about: null } : { trust: false, asks: undefined }),
});

/** The fields to set when the skill changes. The goal is kept, unless the new skill cannot be rolled for it. */
export const withSkill = (skill: string, { goal }: SkillAndGoal): SkillAndGoal => ({
  skill: skill as Skill,
  ...(actionFor(skill as Skill, goal) ? { goal } : withGoal("improve")),
});
