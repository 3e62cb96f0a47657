export const SKILLS = ["deception", "diplomacy", "intimidation", "performance"] as const;
export const GOALS = ["improve", "worsen", "other"] as const;

export type Skill = (typeof SKILLS)[number];
export type Goal = (typeof GOALS)[number];
