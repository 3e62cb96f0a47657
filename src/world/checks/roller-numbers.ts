// Finds a roller's number in a skill, which is a bonus to add to the dice or, in some rule sets, a number to roll under.
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Bonus, Skill } from "../../rules/basics/skills.ts";
import { actionOf } from "../../rules/engine/check.ts";
import type { Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { systemBonus } from "../../systems/active.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { shapeOf } from "../people/tokens.ts";
import { nameOf } from "../visibility/names.ts";

/** Gives the number on a roller's sheet: the one typed under Details, or else the system's. */
export const sheetBonus = (roller: Person, name: Bonus): number | null =>
  loadState(roller).traits.skills[name] ?? systemBonus(shapeOf(roller), name);

/** Tells whether the rule set rolls a skill against the roller's own number in it. */
export const rollsUnderSkill = (skill: Skill): boolean =>
  actionOf({ skill, goal: "improve" }, rulesContext())?.difficulty.isRollersSkill === true;

/**
 * Gives the number in a skill that a roller rolls with. A bonus that is not known is 0, but no number to roll under is
 * a safe guess, so that is refused.
 */
export function requireSkillNumber(roller: Person, skill: Skill): number {
  const number = sheetBonus(roller, skill);
  if (number === null && rollsUnderSkill(skill))
    throw new Refusal("noSkill", { roller: nameOf(roller), skill: t(`skill.${skill}`) });
  return number ?? 0;
}
