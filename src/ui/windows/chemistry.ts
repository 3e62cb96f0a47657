// The dialog for a Chemistry roll, with the distribution of its score.
import template from "../../../templates/chemistry-dialog.hbs";
import { reasonOf, t } from "../../host/text.ts";
import { chemistryOdds } from "../../rules/odds.ts";
import { unlessRefused } from "../../rules/refusal.ts";
import { rehearse } from "../../world/commit.ts";
import { beautyOf, type ChemistryOptions, poolToward, rollChemistry } from "../../world/first-impressions.ts";
import { isNpc, keyOf, type Person, subjectKey } from "../../world/people.ts";
import { chemistryModel, percent, personChosen, personOptions, typedNumber } from "../fields.ts";
import { View } from "../view.ts";
import { openWindow } from "./window.ts";

const canFeel = (person: Person): boolean => game.user.isGM || (person.isOwner && !isNpc(person));

export function open(person: Person | null, subject: Person | null): Promise<void> {
  const chosen: ChemistryOptions = {};

  function outlook(): object {
    if (!person || !subject) return { problem: t("chemistry.choose") };
    rehearse(person, [{ type: "rollChemistry", subject: subjectKey(subject), score: 0 }]);
    const pool = poolToward(subject, chosen);
    const odds = [...chemistryOdds(pool)];
    const highest = Math.max(...odds.map(([, chance]) => chance));
    return {
      usualBeauty: beautyOf(subject),
      pool: t(pool.penalty > 0 ? "chemistry.poolWithPenalty" : "chemistry.pool", {
        dice: pool.dice,
        penalty: pool.penalty,
      }),
      bars: odds.map(([score, chance]) => ({
        ...chemistryModel(score),
        chance: percent(chance),
        width: (100 * chance) / highest,
      })),
    };
  }

  const create = (close: () => void): View =>
    new View({
      template,
      model: () => ({
        people: personOptions(t("common.choose"), person && keyOf(person), canFeel),
        subjects: personOptions(t("common.choose"), subject && keyOf(subject), (each) => each !== person),
        ...chosen,
        ...unlessRefused(outlook, (refusal) => ({ problem: reasonOf(refusal) })),
      }),
      actions: {
        person: async (select) => (person = await personChosen(select, canFeel)),
        subject: async (select) => (subject = await personChosen(select, (each) => each !== person)),
        beauty: (control) => (chosen.beauty = typedNumber(control)),
        dice: (control) => (chosen.dice = typedNumber(control) ?? 0),
        async roll() {
          if (!person || !subject) return;
          await rollChemistry(person, subject, chosen);
          close();
        },
      },
    });
  return openWindow({
    id: "chemistry",
    title: t("chemistry.title"),
    width: 420,
    create,
  });
}
