// The rolls that the editor offers, and which of them have a button. The others are in its menu.
import { ruleSet } from "../../host/rule-set.ts";
import { setting } from "../../host/settings.ts";
import { firstImpressionDice, t } from "../../host/text.ts";
import { DEFAULT_RULE_SET } from "../../rules/sets/in-use.ts";
import type { MenuItemModel } from "../parts/menu.ts";

export interface Rolls {
  buttons: MenuItemModel[];
  inMenu: MenuItemModel[];
}

export const NO_ROLLS: Rolls = { buttons: [], inMenu: [] };

/**
 * Lists the rolls between an NPC and one person. Chemistry and the random attitude belong to the default rule set's own
 * game, so they have buttons only there. A tie is seldom rolled for, and needs the room for its label.
 */
export function rollsFor({ isTie, hasChemistry, off }: Record<"isTie" | "hasChemistry" | "off", boolean>): Rolls {
  const check = { off, action: "check", icon: "comments", text: t("editor.check"), hint: t("editor.checkHint") };
  const random = {
    off,
    action: "rollAffinity",
    icon: "dice",
    text: t("editor.rollAffinity"),
    hint: t("editor.rollAffinityHint", firstImpressionDice()),
  };
  const chemistry = {
    off,
    action: "chemistry",
    icon: "flask",
    text: t("common.chemistry"),
    hint: t("editor.chemistryHint"),
  };
  const checks = ruleSet().checks ? [check] : [];
  const others = setting("chemistry") && !hasChemistry ? [random, chemistry] : [random];
  if (isTie) return { buttons: [], inMenu: [...checks, ...others] };
  if (ruleSet() === DEFAULT_RULE_SET) return { buttons: [...checks, ...others], inMenu: [] };
  return { buttons: checks, inMenu: others };
}
