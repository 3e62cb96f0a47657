// The clock beside a faction's goal, whose segments the GM ticks.
import { t } from "../../../host/text.ts";
import type { AffinityDocument } from "../../../store/flags/documents.ts";
import { goalClockOf, saveGoalClock } from "../../../world/factions/profile.ts";
import { CLOCK_SIZES } from "../../../world/factions/record-kinds.ts";
import { type SelectOption, selectOptions } from "../../fields/fields.ts";
import type { Control, ViewAction } from "../../view/control.ts";

export interface GoalClockModel {
  label: string;
  /** A click on a segment fills the clock up to it or, on the last that is filled, empties that one. */
  segments: { fills: number; number: number; isFilled: boolean; label: string }[];
  sizes: SelectOption[];
}

export function goalClockModel(faction: AffinityDocument): GoalClockModel | null {
  const clock = goalClockOf(faction);
  if (!clock) return null;
  const { size, filled } = clock;
  return {
    label: t("factions.clockAt", clock),
    segments: Array.from({ length: size }, (_, index) => ({
      fills: index + 1 === filled ? index : index + 1,
      number: index + 1,
      isFilled: index < filled,
      label: t("factions.segment", { number: index + 1, size }),
    })),
    sizes: selectOptions(
      [
        ...CLOCK_SIZES.map((count) => [String(count), t("factions.segments", { count })] as const),
        ["", t("factions.noClock")],
      ],
      String(size),
    ),
  };
}

export const goalClockActions = (factionAt: (control: Control) => AffinityDocument): Record<string, ViewAction> => ({
  addClock: (control) => saveGoalClock(factionAt(control), {}),
  tick: (control) => saveGoalClock(factionAt(control), { filled: Number(control.dataset.fills) }),
  clockSize(control) {
    const size = CLOCK_SIZES.find((each) => String(each) === control.value);
    return saveGoalClock(factionAt(control), size ? { size } : null);
  },
});
