// Decides which settings this user's settings window shows. The others stay registered, and keep their values.
import { ruleSet } from "../../host/rule-set.ts";
import { setting, type SettingName, showSetting } from "../../host/settings.ts";
import type { Skill } from "../../rules/basics/skills.ts";
import { actionOf } from "../../rules/engine/check.ts";
import { bonusesIn } from "../../rules/sets/in-use.ts";
import type { CheckAction } from "../../rules/sets/rule-set.ts";
import {
  canJudgeSystemRolls,
  systemCan,
  systemFavoursSheetRolls,
  systemGivesSkills,
  systemOwnsDisposition,
} from "../../systems/active.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { DATA_PATH_NAMES } from "./data-paths.ts";

/**
 * Hides the settings that would have no effect. Call it when the game is ready, and when the adapter or a setting
 * changes.
 */
export function showRelevantSettings(): void {
  // The adapter or a setting may change before the user is known.
  if (!game.ready) return;
  const set = ruleSet();
  const { checks, winsOver = false } = set;
  const hasChecks = checks !== null;
  const hasDays = winsOver || (hasChecks && setting("winOverAnyway"));
  const chemistry = setting("chemistry");
  const actionToImprove = (skill: Skill): CheckAction | null => actionOf({ skill, goal: "improve" }, rulesContext());
  const givesFavour = Object.values(set.terms).some(({ favour }) => favour);
  const isRelevant: Partial<Record<SettingName, boolean>> = {
    hold: hasChecks,
    autoApply: canJudgeSystemRolls() && systemCan("recognise"),
    sheetFavour:
      systemFavoursSheetRolls() &&
      givesFavour &&
      canJudgeSystemRolls() &&
      !actionToImprove("diplomacy")?.ignores?.includes("favour"),
    systemDice: canJudgeSystemRolls() && systemCan("roll"),
    systemDifficulty: actionToImprove("diplomacy")?.difficulty.against === "any" && systemCan("difficulty"),
    syncDisposition: !systemOwnsDisposition(),
    badges: game.user.isGM,
    winOver: winsOver,
    winOverAnyway: hasChecks && !winsOver,
    daysNeeded: hasDays,
    dayWindow: hasDays,
    intimidationOneStep: actionToImprove("intimidation")?.needsRoom !== undefined,
    chemistrySetsAffinity: chemistry,
    penaltyRemovesDice: chemistry,
    sixesExplode: chemistry,
  };
  for (const name of DATA_PATH_NAMES) {
    const isUsed = name === "beauty" ? chemistry : bonusesIn(set).includes(name);
    const systemGivesIt = name !== "reaction" && systemGivesSkills();
    // A path that is set is still read, so the GM must be able to clear it.
    isRelevant[`${name}Path`] = isUsed && (!systemGivesIt || setting(`${name}Path`) !== "");
  }
  for (const [name, shown] of Object.entries(isRelevant)) showSetting(name as SettingName, shown);
}
