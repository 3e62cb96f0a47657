// What the deed dialog shows of one effect, chosen or suggested.
import { ruleSet } from "../../host/rule-set.ts";
import { degreeName, signed, t } from "../../host/text.ts";
import { SPANS } from "../../world/clock/calendar.ts";
import { nameAt } from "../../world/visibility/names.ts";
import { type SelectOption, selectOptions } from "../fields/fields.ts";
import { delayText } from "../news/delay.ts";
import { type Likeness, likenessAt } from "../parts/likeness.ts";
import type { ChosenEffect, SuggestedEffect } from "./draft.ts";

export interface DeedEffectModel extends Likeness {
  who: string;
  /** Null until they are chosen. */
  steps: string | null;
  isLowest: boolean;
  isHighest: boolean;
  delays: SelectOption[];
  /** For a suggestion, the tie that it comes through. It is null for an effect that the GM chose. */
  why: string | null;
  kept: boolean;
}

const stepsText = (steps: number): string => (steps === 0 ? "0" : signed(steps));

export function deedEffectModel(row: ChosenEffect | SuggestedEffect): DeedEffectModel {
  const { who, steps, delay } = row;
  const maxSteps = ruleSet().scale.length - 1;
  const tie = "tie" in row ? row.tie : null;
  const why = tie && t("drop.degreeToward", { degree: degreeName(tie.degree), subject: nameAt(tie.toward) });
  return {
    who,
    ...likenessAt(who),
    steps: steps === null ? null : stepsText(steps),
    isLowest: (steps ?? 0) <= -maxSteps,
    isHighest: (steps ?? 0) >= maxSteps,
    delays: selectOptions(
      [...new Set(["", ...SPANS, delay] as const)].map((option) => [option, delayText(option)] as const),
      delay,
    ),
    why: why && [tie.label, why].filter(Boolean).join(" · "),
    kept: !("kept" in row) || row.kept,
  };
}
