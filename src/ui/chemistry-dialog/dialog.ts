// The dialog for a Chemistry roll, with the distribution of its score.
import template from "../../../templates/chemistry-dialog/dialog.hbs";
import { errorText, t } from "../../host/text.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import { chemistryOdds } from "../../rules/engine/odds.ts";
import type { Appearance } from "../../rules/knowledge/appearances.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import {
  beautyOf,
  type ChemistryOptions,
  poolToward,
  requireChemistry,
  requireChemistryPossible,
  rollChemistry,
} from "../../world/first-impressions/first-impressions.ts";
import { contactId } from "../../world/knowledge/contacts.ts";
import { isNpc } from "../../world/people/roles.ts";
import { type ChemistryModel, chemistryModel } from "../attitudes/chemistry.ts";
import { knownAliasText, withWornAliases } from "../checks/worn-aliases.ts";
import { formatChance, type SelectOption, typedNumber } from "../fields/fields.ts";
import { handlePersonChoice, personOptions } from "../picker/person-select.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";

const canFeel = (person: Person): boolean => game.user.isGM || (person.isOwner && !isNpc(person));

interface ForecastModel {
  problem?: string;
  defaultBeauty?: number;
  pool?: string;
  bars?: (ChemistryModel & { chance: string; width: number })[];
}

interface ChemistryDialogModel extends ChemistryOptions, ForecastModel {
  people: SelectOption[];
  subjects: SelectOption[];
  knownAlias: string | null;
}

/** Opens the dialog. `as` is the appearance of the subject that a player has chosen. */
export function openChemistryDialog(
  person: Person | null,
  subject: Person | null,
  dice = 0,
  as?: Appearance,
): Promise<void> {
  requireChemistry();
  const options: ChemistryOptions = { dice };
  const isOther = (candidate: Person): boolean => candidate !== person;

  /** Lists whom the roll can be toward. An alias is shown only where it counts, which is with an NPC. */
  function subjectOptions(): SelectOption[] {
    const people = personOptions(t("common.choose"), subject && contactId({ person: subject, as }), isOther);
    return person && isNpc(person) ? withWornAliases(people) : people;
  }

  function forecastModel(): ForecastModel {
    if (!person || !subject) return { problem: t("chemistry.choose") };
    requireChemistryPossible(person, subject, as);
    const pool = poolToward(subject, options);
    const odds = [...chemistryOdds(pool)];
    const highest = Math.max(...odds.map(([, chance]) => chance));
    return {
      defaultBeauty: beautyOf(subject),
      pool: t(pool.penalty > 0 ? "chemistry.poolWithPenalty" : "chemistry.pool", {
        dice: pool.dice,
        penalty: pool.penalty,
      }),
      bars: odds.map(([score, chance]) => ({
        ...chemistryModel(score),
        chance: formatChance(chance),
        width: (100 * chance) / highest,
      })),
    };
  }

  const create = (close: () => void): View =>
    new View({
      template,
      model: (): ChemistryDialogModel => ({
        people: personOptions(t("common.choose"), person && keyOf(person), canFeel),
        subjects: subjectOptions(),
        knownAlias: person && subject && knownAliasText(person, subject),
        ...options,
        ...unlessRefused(forecastModel, (refusal) => ({ problem: errorText(refusal) })),
      }),
      actions: {
        person: (select) => handlePersonChoice(select, canFeel, (candidate) => (person = candidate)),
        subject: (select) =>
          handlePersonChoice(select, isOther, (...chosen) => {
            // A Beauty that was typed for one person is not the next one's.
            if (subject && chosen[0] !== subject) options.beauty = null;
            [subject, as] = chosen;
          }),
        beauty: (control) => (options.beauty = typedNumber(control)),
        dice: (control) => (options.dice = typedNumber(control) ?? 0),
        async roll() {
          if (!person || !subject) return;
          await rollChemistry(person, subject, options, as);
          close();
        },
      },
    });
  return openWindow({
    id: "chemistry",
    title: t("chemistry.title"),
    width: 420,
    isDialog: true,
    create,
  });
}
