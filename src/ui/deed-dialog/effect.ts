// What the deed dialog shows of one effect, chosen or suggested.
import { ruleSet } from "../../host/rule-set.ts";
import { degreeName, signed, t } from "../../host/text.ts";
import { isFactionKey } from "../../store/schemas/keys.ts";
import { SPANS } from "../../world/clock/calendar.ts";
import { personAt } from "../../world/people/people.ts";
import { nameAt } from "../../world/visibility/names.ts";
import { type SelectOption, selectOptions } from "../fields/fields.ts";
import { delayText } from "../news/delay.ts";
import type { ChosenEffect, SuggestedEffect } from "./draft.ts";

export interface DeedEffectModel {
  who: string;
  name: string;
  img: string | null;
  faction: boolean;
  steps: string;
  isLowest: boolean;
  isHighest: boolean;
  delays: SelectOption[];
  /** For a suggestion, the tie that it comes through. It is null for an effect that the GM chose. */
  why: string | null;
  kept: boolean;
}

export function deedEffectModel(row: ChosenEffect | SuggestedEffect): DeedEffectModel {
  const { who, steps, delay } = row;
  const maxSteps = ruleSet().scale.length - 1;
  const tie = "tie" in row ? row.tie : null;
  const why = tie && t("drop.degreeToward", { degree: degreeName(tie.degree), subject: nameAt(tie.toward) });
  return {
    who,
    name: nameAt(who),
    img: personAt(who)?.img ?? null,
    faction: isFactionKey(who),
    steps: steps === 0 ? "0" : signed(steps),
    isLowest: steps <= -maxSteps,
    isHighest: steps >= maxSteps,
    delays: selectOptions(
      [...new Set(["", ...SPANS, delay] as const)].map((option) => [option, delayText(option)] as const),
      delay,
    ),
    why: why && [tie.label, why].filter(Boolean).join(" · "),
    kept: !("kept" in row) || row.kept,
  };
}
