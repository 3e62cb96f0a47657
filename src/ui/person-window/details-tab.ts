// The Details tab of a person's window: Beauty, dice, skill bonuses, factions and the GM's switches.
import { ruleSet, stepOf } from "../../host/rule-set.ts";
import { setting } from "../../host/settings.ts";
import { t } from "../../host/text.ts";
import type { Bonus } from "../../rules/basics/skills.ts";
import { actionOf, baseDifficulty } from "../../rules/engine/check.ts";
import { factionByIdOrKey } from "../../rules/engine/factions.ts";
import type { AffinityState, ShownDegree, Traits } from "../../rules/engine/state.ts";
import { bonusesIn } from "../../rules/sets/in-use.ts";
import { throwIfAnyFailed } from "../../store/commit/bulk.ts";
import { commit } from "../../store/commit/commit.ts";
import type { Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { detailsPlace } from "../../store/undo/targets.ts";
import { systemBonus, systemDefence } from "../../systems/active.ts";
import { rulesContext } from "../../world/clock/rules-context.ts";
import { editMemberships, joinEdit } from "../../world/factions/edits.ts";
import { beautyOf } from "../../world/first-impressions/first-impressions.ts";
import { factions } from "../../world/people/factions.ts";
import { markRoleOrGone } from "../../world/people/mark.ts";
import { membershipsOf } from "../../world/people/memberships.ts";
import { guessedRole, isGone, markedRole, type Role, roleOf, ROLES } from "../../world/people/roles.ts";
import { trackOf } from "../../world/points/tracks.ts";
import { placeUndoModel, type UndoModel } from "../changes/undo.ts";
import {
  factionEntries,
  menuOptions,
  numberIn,
  type SelectOption,
  selectOptions,
  shownEntries,
} from "../fields/fields.ts";
import { type FactionBadgeModel, factionBadges } from "../parts/faction-badge.ts";
import { trackOffer } from "../points/section.ts";
import type { Control, ViewAction } from "../view/control.ts";
import { membershipActions, type MembershipModel, membershipModel } from "./memberships.ts";

export interface DetailsModel extends Pick<Traits, "beauty" | "dice" | "base" | "blind"> {
  gm: boolean;
  npc: boolean;
  /** The Beauty that is shown in an empty field. It is null if Chemistry is turned off. */
  usualBeauty: number | null;
  /** The difficulty that is shown in an empty field. It is null in a rule set with no checks. */
  difficulty: { usual: number | null } | null;
  skills: { skill: Bonus; label: string; value: number | null | undefined; usual: number | null }[];
  /** The factions that the person could join, or false if the world has none, or they are nobody who could. */
  factions: SelectOption[] | false;
  memberships: (MembershipModel & { badge: FactionBadgeModel })[];
  shown: SelectOption[];
  roles: SelectOption[];
  gone: boolean;
  /** False for an actor in a compendium, who cannot be merged with anyone. */
  inWorld: boolean;
  /** The text of the button that starts a track. It is null for anyone who has one, or cannot. */
  trackOffer: string | null;
  undo: UndoModel | null;
  redo: UndoModel | null;
}

export function detailsModel(person: Person, { traits, npc }: AffinityState): DetailsModel {
  const joined = membershipsOf(person).flatMap(({ id }) => factionByIdOrKey(factions(), id) ?? []);
  const joinable = factionEntries().filter(([id]) => joined.every((faction) => faction.id !== id));
  const { shown } = traits;
  const difficulty = actionOf({ skill: "diplomacy", goal: "improve" }, rulesContext())?.difficulty;
  return {
    ...traits,
    gm: game.user.isGM,
    npc,
    usualBeauty: setting("chemistry") ? beautyOf(person) : null,
    difficulty:
      difficulty && !ruleSet().checks?.rollsUnder
        ? { usual: baseDifficulty(difficulty, systemDefence(person, difficulty)) }
        : null,
    skills: bonusesIn(ruleSet()).map((skill) => ({
      skill,
      label: t(skill === "reaction" ? "detail.reaction" : `skill.${skill}`),
      value: traits.skills[skill],
      usual: systemBonus(person, skill) ?? (skill !== "reaction" && difficulty?.isRollersSkill ? null : 0),
    })),
    factions: factions().length > 0 && roleOf(person) !== "neither" && menuOptions(t("factions.join"), joinable),
    memberships: factionBadges(person).flatMap((badge) => {
      const faction = factionByIdOrKey(joined, badge.key);
      return faction ? { ...membershipModel(person, faction), badge } : [];
    }),
    shown: selectOptions(shownEntries(), shown === "hidden" || shown === "truth" ? shown : shown && stepOf(shown)),
    roles: selectOptions(
      [
        ["", t("traits.guessed", { role: t(`role.${guessedRole(person)}`) })],
        ...ROLES.map((role) => [role, t(`role.${role}`)] as const),
      ],
      markedRole(person),
    ),
    gone: isGone(person),
    inWorld: !person.pack,
    trackOffer: npc && !person.pack && !trackOf(person) ? trackOffer() : null,
    ...(game.user.isGM ? placeUndoModel(detailsPlace(person)) : { undo: null, redo: null }),
  };
}

export function detailsActions(person: Person): Record<string, ViewAction> {
  const traitAction =
    (read: (control: Control) => Partial<Traits>): ViewAction =>
    (control) =>
      commit(person, [{ type: "traits", traits: read(control) }]);

  return {
    beauty: traitAction((control) => ({ beauty: numberIn(control, "beauty") })),
    dice: traitAction((control) => ({ dice: numberIn(control, "dice") ?? 0 })),
    base: traitAction((control) => ({ base: numberIn(control, "tn") })),
    role: async ({ value }) => throwIfAnyFailed(await markRoleOrGone([person], { role: (value as Role) || null })),
    gone: async ({ checked }) => throwIfAnyFailed(await markRoleOrGone([person], { gone: checked })),
    blind: traitAction(({ checked }) => ({ blind: checked })),
    faction: ({ value }) => editMemberships(person, joinEdit(value)),
    ...membershipActions,
    shown: traitAction(({ value }) => ({ shown: (value as ShownDegree) || null })),
    skill(control) {
      const edited = { [control.dataset.field as Bonus]: numberIn(control, "bonus") };
      // The other skills are read when this commit's turn comes. Otherwise tabbing quickly through them would lose
      // some.
      return commit(person, () => [
        { type: "traits", traits: { skills: { ...loadState(person).traits.skills, ...edited } } },
      ]);
    },
  };
}
