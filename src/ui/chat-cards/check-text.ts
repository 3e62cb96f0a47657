// The sentences on a check's card: what was tried, why it came out as it did, and where the dice differ from what the
// rules called for.
import { ruleSetOf } from "../../host/rule-set.ts";
import { actionKey, conductText, signed, t } from "../../host/text.ts";
import { type CheckEffect, isNpcResponse } from "../../rules/basics/grades.ts";
import { actionOf } from "../../rules/engine/check.ts";
import type { Outcome } from "../../rules/engine/resolve.ts";
import { addedToDice } from "../../rules/sets/grading.ts";
import type { RuleSet } from "../../rules/sets/rule-set.ts";
import { bonusIn, type RolledDice } from "../../systems/adapter.ts";
import type { CheckRequest } from "../../world/chat/card-data.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { checkedSightings } from "../../world/knowledge/meet.ts";
import { favourSourceLines, favourText } from "../checks/wording.ts";
import { appearanceOnCard } from "./names.ts";

export function checkCaption(request: CheckRequest, set: RuleSet): string {
  const { roller, skill, goal, about, as, aboutAs } = request;
  const sightings = about && aboutAs ? checkedSightings({ [about]: aboutAs }) : as;
  const values = { skill: t(`skill.${skill}`, {}, set), about: about ? appearanceOnCard(about, sightings).name : "" };
  const name = actionOf(request, { ...rulesContext(), ruleSet: set })?.name ?? goal;
  return t(about && about !== roller && goal !== "other" ? `card.${goal}About` : actionKey("card", name), values, set);
}

const LASTING_EFFECTS = ["marked", "wonOver", "lie", "resentful", "wary", "barred", "offended"] as const;

/** Describes an effect. A preview words a lasting effect as something that would happen, since it has not yet. */
export function effectText(effect: CheckEffect, isPreview: boolean, set: RuleSet): string {
  const lasting = isPreview && LASTING_EFFECTS.find((candidate) => candidate === effect);
  return t(lasting ? `wouldEffect.${lasting}` : `effect.${effect}`, {}, set);
}

export function whyLines(outcome: Outcome, isPreview: boolean): string[] {
  const { sources, favour, trust, crowd, effects, to } = outcome;
  const set = ruleSetOf(outcome);
  const lines = favourSourceLines(sources, set);
  if (lines.length > 1) lines.push(t("card.net", { favour: favourText(favour, set) }));
  if (trust) lines.push(t("card.trust", { trust: signed(trust) }));
  if (crowd) lines.push(t("card.crowd", { modifier: signed(crowd) }));
  for (const effect of effects) if (!isNpcResponse(effect)) lines.push(effectText(effect, isPreview, set));
  return [...lines, conductText(to, set)].filter(Boolean);
}

/**
 * Says where the dice as rolled differ from what the rules called for. The dice stand, and the GM decides whether it
 * matters.
 */
export function diceMismatchLines(request: CheckRequest, dice: RolledDice, outcome: Outcome): string[] {
  const due = outcome.favour;
  const set = ruleSetOf(outcome);
  const lines: string[] = [];
  // To roll under, favour keeps the lowest dice.
  const onDice = set.checks?.rollsUnder ? -dice.favour : dice.favour;
  const rolled = request.dice === "system" ? request.rolled : onDice;
  const favour = { due: favourText(due, set), rolled: favourText(rolled, set) };
  if (request.dice !== "sheet" && favour.rolled !== favour.due) lines.push(t("card.favourChanged", favour));
  if (request.dice === "sheet" && due !== 0 && Math.sign(rolled) !== Math.sign(due))
    lines.push(t("card.favourLacking", favour));
  return request.dice === "sheet" ? lines : [...lines, ...skillMismatchLines(request, dice, set)];
}

/** Says so if the module rolled with another number in the skill than the one on the roller's sheet. */
function skillMismatchLines(request: CheckRequest, dice: RolledDice, { checks }: RuleSet): string[] {
  const { sheet = null, skillValue } = request;
  if (skillValue !== undefined && skillValue !== sheet)
    return [sheet === null ? t("card.skillTyped", { skillValue }) : t("card.skillDiffers", { skillValue, sheet })];
  if (sheet === null || !checks) return [];
  const bonus = request.dice === "own" ? bonusIn(dice) - checks.dice.constant : sheet + request.extra;
  const due = addedToDice(checks, sheet);
  return bonus === due ? [] : [t("card.bonusDiffers", { bonus: signed(bonus), sheet: signed(due) })];
}
