// The dialog for a social check, with its exact chance for whoever may know it.
import template from "../../../templates/check-dialog/dialog.hbs";
import { ruleSet } from "../../host/rule-set.ts";
import { errorText, shortListText, signed, t } from "../../host/text.ts";
import type { RequestSize } from "../../rules/basics/asks.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import type { Goal } from "../../rules/basics/skills.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { unlessUnreadable } from "../../store/load.ts";
import {
  type CheckOptions,
  type ChosenAppearances,
  forecast,
  requireUsableOptions,
  rollCheck,
} from "../../world/checks/roll.ts";
import { rollsUnderSkill, sheetBonus } from "../../world/checks/roller-numbers.ts";
import { contactFor, contactId, isSameContact } from "../../world/knowledge/contacts.ts";
import { isNpc } from "../../world/people/roles.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { actionsWith, type CheckChoices, checkChoices, withGoal, withSkill } from "../checks/choices.ts";
import { favourSourceLines, willDoText } from "../checks/wording.ts";
import { knownAliasText, withWornAliases } from "../checks/worn-aliases.ts";
import { formatChance, type SelectOption, typedNumber } from "../fields/fields.ts";
import { anyone, handlePersonChoice, personOptions } from "../picker/person-select.ts";
import type { PersonFilter } from "../picker/picker.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";

interface ForecastModel {
  problem?: string;
  /** Whether the check is made to several NPCs, each of whom has their own terms. */
  speech?: boolean;
  odds?: string | false;
  terms?: { degree: Degree; tn: number; lines: string[] } | null;
}

interface CheckDialogModel
  extends ForecastModel, CheckChoices, Pick<CheckOptions, "bonus" | "favour" | "tn" | "trust"> {
  gm: boolean;
  /** Whether one NPC and a roller are chosen. Until then, no Target Number can be worked out. */
  hasPair: boolean;
  asksGoal: boolean;
  rollers: SelectOption[];
  npcs: SelectOption[];
  abouts: SelectOption[] | false;
  /** The field for the roller's number in the skill. A roll under plain totals has no use for one. */
  bonusField: { usual: number | null } | null;
}

const isOwned = (person: Person): boolean => person.isOwner;

/** What the dialog starts with. A command that leaves out who listens hands on all that it did say. */
type CheckDraft = CheckOptions & { goal: Goal; about: Person | null };

const USUAL_CHECK: CheckDraft = { skill: "diplomacy", goal: "improve", about: null };

/** Opens the check dialog. `appearances` say how the one NPC and the third party appeared when the user chose them. */
export function openCheckDialog(
  initialNpcs: Person[],
  roller: Person | null,
  appearances: ChosenAppearances = {},
  draft = USUAL_CHECK,
): Promise<void> {
  if (!ruleSet().checks) throw new Refusal("noChecks");
  // The dialog has no field for such an option, so it could not be taken out again.
  requireUsableOptions(draft.skill, draft);
  const check = { ...draft };
  /** What the list's first option stands for: all who were targeted, if that was several. */
  const firstOptionNpcs = initialNpcs.length > 1 ? initialNpcs : [];
  let npcs = initialNpcs;
  const chosen: ChosenAppearances = {
    ...appearances,
    npc: initialNpcs[0] && contactFor(initialNpcs[0], appearances.npc).as,
  };
  const isNoListener: PersonFilter = (person, as) =>
    !npcs.some((npc) => isSameContact({ person: npc, as: chosen.npc }, { person, as }));

  function forecastModel(): ForecastModel {
    const [npc, another] = npcs;
    if (!npc || !roller) throw new Refusal(npc ? "noCharacter" : "noNpc");
    if (another) return { speech: true };
    const { terms, odds, grades, systemDice } = forecast(npc, roller, check, chosen);
    const knownAlias = knownAliasText(npc, roller);
    return {
      odds: odds !== null && formatChance(odds),
      terms: terms && {
        degree: terms.degree,
        tn: terms.tn,
        lines: [
          t("check.tnIs", { tn: terms.tn }),
          ...(knownAlias ? [knownAlias] : []),
          ...willDoText(check, terms.degree, ruleSet()),
          ...favourSourceLines(terms.sources, ruleSet()),
          ...[...(grades ?? [])]
            .reverse()
            .map(([grade, chance]) => t("check.grade", { grade: t(`verdict.${grade}`), chance: formatChance(chance) })),
          ...(["wary", "unmet", "tooSoon"] as const)
            .filter((effect) => terms[effect])
            .map((effect) => t(`effect.${effect}`)),
          ...(terms.trust ? [t("card.trust", { trust: signed(terms.trust) })] : []),
          ...(terms.mayFailOutright ? [t("effect.mayFailOutright")] : []),
          ...(systemDice && odds !== null ? [t("check.beforeFeatures")] : []),
        ],
      },
    };
  }

  function bonusField(): CheckDialogModel["bonusField"] {
    const usual = unlessUnreadable(() => roller && sheetBonus(roller, check.skill));
    if (rollsUnderSkill(check.skill)) return { usual };
    return ruleSet().checks?.rollsUnder ? null : { usual: usual ?? 0 };
  }

  const model = (): CheckDialogModel => ({
    gm: game.user.isGM,
    hasPair: npcs.length === 1 && roller !== null,
    rollers: withWornAliases(personOptions(t("common.choose"), roller && keyOf(roller), isOwned)),
    npcs: personOptions(
      firstOptionNpcs.length > 0 ? shortListText(firstOptionNpcs.map(nameOf)) : t("common.choose"),
      npcs === firstOptionNpcs ? null : npcs.map((person) => contactId({ person, as: chosen.npc })).join(),
      isNpc,
    ),
    ...checkChoices(check),
    // The goal is asked for with every skill or with none, so that no field moves when the skill is changed.
    asksGoal: ruleSet().checks?.skills.some((skill) => actionsWith(skill).size > 1) === true,
    abouts:
      checkChoices(check).canBeAbout &&
      personOptions(
        t("check.aboutRoller"),
        check.about && contactId({ person: check.about, as: chosen.about }),
        isNoListener,
      ),
    bonus: check.bonus,
    bonusField: bonusField(),
    favour: check.favour,
    tn: check.tn,
    trust: check.trust,
    ...unlessRefused(forecastModel, (refusal) => ({ problem: errorText(refusal) })),
  });

  const create = (close: () => void): View =>
    new View({
      template,
      model,
      actions: {
        roller: (select) => handlePersonChoice(select, isOwned, (person) => (roller = person)),
        npc: (select) =>
          handlePersonChoice(select, isNpc, (person, as) => {
            npcs = person ? [person] : firstOptionNpcs;
            chosen.npc = as;
          }),
        about: (select) =>
          handlePersonChoice(select, anyone, (person, as) => {
            check.about = person;
            chosen.about = as;
          }),
        skill: ({ value }) => Object.assign(check, withSkill(value, check)),
        goal: ({ value }) => Object.assign(check, withGoal(value)),
        bonus: (control) => (check.bonus = typedNumber(control)),
        favour: (control) => (check.favour = typedNumber(control) ?? undefined),
        tn: (control) => (check.tn = typedNumber(control)),
        trust: ({ checked }) => (check.trust = checked),
        asks: ({ value }) => (check.asks = (value as RequestSize) || undefined),
        async roll() {
          if (!roller) return;
          await rollCheck(npcs, roller, check, chosen);
          close();
        },
      },
    });
  return openWindow({ id: "check", title: t("check.title"), width: 420, isDialog: true, create });
}
