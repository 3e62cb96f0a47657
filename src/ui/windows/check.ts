// The dialog for a social check, with its exact chance for whoever may know it.
import template from "../../../templates/check-dialog.hbs";
import { reasonOf, signed, t } from "../../host/text.ts";
import type { Goal, Skill } from "../../rules/check.ts";
import { Refusal, unlessRefused } from "../../rules/refusal.ts";
import { unlessUnreadable } from "../../world/changes.ts";
import { isNpc, keyOf, type Person } from "../../world/people.ts";
import { type CheckOptions, forecast, rollCheck, sheetBonus } from "../../world/roll-check.ts";
import { sourceLines } from "../cards/check-model.ts";
import {
  anyone,
  goalEntries,
  options,
  percent,
  personChosen,
  personOptions,
  skillEntries,
  typedNumber,
} from "../fields.ts";
import { View } from "../view.ts";
import { openWindow } from "./window.ts";

const isOwned = (person: Person): boolean => person.isOwner;

export function open(npc: Person | null, roller: Person | null): Promise<void> {
  const check: CheckOptions & { about: Person | null } = { skill: "diplomacy", goal: "improve", about: null };

  function outlook(): object {
    if (!npc || !roller) throw new Refusal(npc ? "noCharacter" : "noNpc");
    const { terms, odds, systemDice } = forecast(npc, roller, check);
    return {
      odds: odds !== null && percent(odds),
      terms: terms && {
        degree: terms.degree,
        tn: terms.tn,
        lines: [
          t("check.tnIs", { tn: terms.tn }),
          ...sourceLines(terms.sources),
          ...(terms.trust ? [t("card.trust", { trust: signed(terms.trust) })] : []),
          ...(terms.mayFailOutright ? [t("effect.mayFailOutright")] : []),
          ...(systemDice && odds !== null ? [t("check.beforeFeatures")] : []),
        ],
      },
    };
  }

  const model = (): object => ({
    gm: game.user.isGM,
    rollers: personOptions(t("common.choose"), roller && keyOf(roller), isOwned),
    npcs: personOptions(t("common.choose"), npc && keyOf(npc), isNpc),
    skills: options(skillEntries(), check.skill),
    goals: options(goalEntries(), check.goal),
    abouts:
      check.goal !== "other" &&
      personOptions(t("check.aboutRoller"), check.about && keyOf(check.about), (each) => each !== npc),
    bonus: check.bonus,
    usualBonus: unlessUnreadable(() => roller && sheetBonus(roller, check.skill)) ?? 0,
    favour: check.favour,
    tn: check.tn,
    trust: check.trust,
    ...unlessRefused(outlook, (refusal) => ({ problem: reasonOf(refusal) })),
  });

  const create = (close: () => void): View => {
    let rolling = false;
    return new View({
      template,
      model,
      actions: {
        roller: async (select) => (roller = await personChosen(select, isOwned)),
        npc: async (select) => (npc = await personChosen(select, isNpc)),
        about: async (select) => (check.about = await personChosen(select, anyone)),
        skill: ({ value }) => (check.skill = value as Skill),
        goal: ({ value }) =>
          Object.assign(check, { goal: value as Goal }, value === "other" ? { about: null } : { trust: false }),
        bonus: (control) => (check.bonus = typedNumber(control)),
        favour: (control) => (check.favour = typedNumber(control) ?? 0),
        tn: (control) => (check.tn = typedNumber(control)),
        trust: ({ checked }) => (check.trust = checked),
        async roll() {
          if (!npc || !roller || rolling) return;
          rolling = true;
          await rollCheck(npc, roller, check).finally(() => (rolling = false));
          close();
        },
      },
    });
  };
  return openWindow({ id: "check", title: t("check.title"), width: 420, create });
}
