// What the deed dialog shows of one effect, chosen or suggested.
import { ruleSet } from "../../host/rule-set.ts";
import { degreeName, signed, t } from "../../host/text.ts";
import { SPANS } from "../../world/clock/calendar.ts";
import { trackAt } from "../../world/points/tracks.ts";
import { trackName } from "../../world/points/wording.ts";
import { nameAt } from "../../world/visibility/names.ts";
import { type SelectOption, selectOptions } from "../fields/fields.ts";
import { delayText } from "../news/delay.ts";
import { type Likeness, likenessAt } from "../parts/likeness.ts";
import { namedAwardLike, namedAwardsOf } from "../points/sizes.ts";
import type { ChosenEffect, SuggestedEffect } from "./draft.ts";

/** The option for points that were typed, and are none of the game's sizes. */
const PLAIN_NUMBER = "number";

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
  /** It has neither steps nor points yet. */
  isUnsettled: boolean;
  /** The fields for its points. It is null if the target has no track. */
  points: { track: string; sizes: SelectOption[] | null; value: number | null } | null;
}

function pointsModel({ who, award }: ChosenEffect): DeedEffectModel["points"] {
  const track = trackAt(who);
  if (!track) return null;
  const offered = namedAwardsOf(track);
  const chosen = award && (namedAwardLike(offered, award)?.id ?? PLAIN_NUMBER);
  const entries: [string, string][] = [
    ["", t("points.none")],
    ...offered.map(({ id, label }): [string, string] => [id, label]),
  ];
  if (chosen === PLAIN_NUMBER) entries.push([PLAIN_NUMBER, t("points.plain")]);
  const sizes = offered.length > 0 ? selectOptions(entries, chosen) : null;
  return { track: trackName(track), sizes, value: award?.points ?? null };
}

/** Gives the award that an effect has once an option of its list is chosen. */
export function chosenAward({ who, award }: ChosenEffect, option: string): ChosenEffect["award"] {
  const track = trackAt(who);
  if (option === PLAIN_NUMBER || !track) return award;
  return namedAwardsOf(track).find(({ id }) => id === option)?.award;
}

const stepsText = (steps: number): string => (steps === 0 ? "0" : signed(steps));

export function deedEffectModel(row: ChosenEffect | SuggestedEffect): DeedEffectModel {
  const { who, steps, award, delay } = row;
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
    isUnsettled: steps === null && !award,
    points: pointsModel(row),
  };
}
