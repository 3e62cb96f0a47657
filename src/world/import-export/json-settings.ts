// Plans the import of a file's world settings, which include the GM's own rule set.
import { dequal } from "dequal";
import { isValidSetting, setting, SETTING_CHOICES, type SettingName, WORLD_SETTINGS } from "../../host/settings.ts";
import { degreeName, t, type TextKey } from "../../host/text.ts";
import { MAX_TEXT_LENGTH } from "../../rules/basics/limits.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import { chosenRuleSet } from "../../rules/sets/choice.ts";
import { ownRuleSet, type OwnSet } from "../../rules/sets/own.ts";
import { valueText } from "../people/record-kinds.ts";
import { withVersion } from "../rule-sets/choose.ts";
import type { Backup } from "./backup-file.ts";
import { type ImportPlan, orProblem } from "./plan.ts";

function settingText(name: SettingName, value: unknown): string {
  if (SETTING_CHOICES[name]) return t(`settings.${name}.${String(value)}` as TextKey);
  if (name !== "ownRuleSet") return valueText(value);
  const steps = (): string => {
    const set = ownRuleSet(value);
    const names = set.scale.map((degree) => degreeName(degree, set)).join(", ");
    const dice = set.checks?.table?.formula;
    return dice ? t("ownCheck.withSteps", { steps: names, dice }) : names;
  };
  return unlessRefused(steps, () => valueText(null));
}

/**
 * Gives a file's settings, leaving out a rule set that cannot work and the choice of it. A file without a rule set
 * leaves the world's as it is.
 */
function withUsableSet(plan: ImportPlan, { settings, isRuleSet }: Backup): Backup["settings"] {
  const { ruleSet = setting("ruleSet"), ownRuleSet: ownSet = {}, ...others } = settings;
  const hasOwn = !dequal(ownSet, {});
  function check(): true {
    // Each of these refuses a rule set that cannot work.
    if (hasOwn) ownRuleSet(ownSet);
    else if (ruleSet !== setting("ruleSet")) chosenRuleSet(String(ruleSet), setting("ownRuleSet"));
    return true;
  }
  if (!orProblem(check, ({ message }) => plan.problems.push(message))) return others;
  // A rule set file may have been edited by hand, so its version is worked out again.
  const stored = hasOwn && { ownRuleSet: isRuleSet ? withVersion(ownSet as OwnSet) : ownSet };
  return { ...others, ...stored, ruleSet };
}

export function planSettings(plan: ImportPlan, file: Backup): void {
  const settings = withUsableSet(plan, file);
  const versions = file.ruleSets.filter((version, index) =>
    orProblem(
      () => ownRuleSet(version),
      ({ message }) => plan.problems.push(t("transfer.about", { what: `ruleSets.${index}`, text: message })),
    ),
  );
  plan.ruleSets = [...versions, ...(settings.ownRuleSet ? [settings.ownRuleSet] : [])];
  for (const name of WORLD_SETTINGS) {
    if (!(name in settings) || dequal(settings[name], setting(name))) continue;
    const what = t(`settings.${name}.name`);
    const isTooLong = typeof settings[name] === "string" && settings[name].length > MAX_TEXT_LENGTH;
    if (isTooLong || !isValidSetting(name, settings[name]))
      plan.problems.push(t("refusal.damagedData", { name: what }));
    else {
      Object.assign(plan.settings, { [name]: settings[name] });
      const from = settingText(name, setting(name));
      const to = settingText(name, settings[name]);
      plan.changes.push({ text: t("transfer.value", { name: t("transfer.setting"), what, from, to }) });
    }
  }
}
