// The fold-out with an actor's Beauty, dice, skill bonuses and the GM's switches.
import { t } from "../../host/text.ts";
import { type Skill, SKILLS } from "../../rules/check.ts";
import type { Holder, Shown, Traits } from "../../rules/state.ts";
import { systemBonus, systemDifficulty } from "../../systems/active.ts";
import { commit, commitNow, queued } from "../../world/commit.ts";
import { beautyOf } from "../../world/first-impressions.ts";
import { keyOf, type Person } from "../../world/people.ts";
import { loadHolder } from "../../world/store.ts";
import { BASE_TN } from "../../rules/degrees.ts";
import { factionEntries, numberIn, options, shownEntries } from "../fields.ts";
import type { Action, Control } from "../view.ts";

export function traitsModel(person: Person, { profile: { traits }, npc }: Holder): object {
  const factions = factionEntries();
  return {
    ...traits,
    npc,
    usualBeauty: beautyOf(person),
    usualBase: systemDifficulty(person) ?? BASE_TN,
    skills: SKILLS.map((skill) => ({
      skill,
      label: t(`skill.${skill}`),
      value: traits.skills[skill],
      usual: systemBonus(person, skill) ?? 0,
    })),
    factions: factions.length > 0 && options([["", t("common.none")], ...factions], traits.faction),
    shown: options(shownEntries(), traits.shown),
  };
}

export function traitActions(person: Person): Record<string, Action> {
  const trait =
    (read: (control: Control) => Partial<Traits>): Action =>
    (control) =>
      commit(person, [{ type: "traits", traits: read(control) }]);

  return {
    beauty: trait((control) => ({ beauty: numberIn(control, "beauty") })),
    dice: trait((control) => ({ dice: numberIn(control, "dice") ?? 0 })),
    base: trait((control) => ({ base: numberIn(control, "tn") })),
    isNpc: trait(({ checked }) => ({ npc: checked })),
    blind: trait(({ checked }) => ({ blind: checked })),
    faction: trait(({ value }) => ({ faction: value || null })),
    shown: trait(({ value }) => ({ shown: (value as Shown) || null })),
    skill(control) {
      const edited = { [control.dataset.field as Skill]: numberIn(control, "bonus") };
      // The other three are read in the queue, or tabbing quickly through the four would lose some.
      return queued(keyOf(person), () => {
        const skills = { ...loadHolder(person).profile.traits.skills, ...edited };
        return commitNow(person, [{ type: "traits", traits: { skills } }]);
      });
    },
  };
}
