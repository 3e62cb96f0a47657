// Previews a deed: every relation that it will move or hold in place, at once or when the news arrives.
import { ruleSet } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import type { DegreeShift } from "../../rules/deeds.ts";
import { failureLine } from "../../store/commit/bulk.ts";
import { isTokenKey } from "../../store/schemas/keys.ts";
import { type Deed, planDeed, planDelayedEffect } from "../../world/deeds/plan.ts";
import { peopleText } from "../../world/visibility/names.ts";
import { type ShiftModel, shiftModel } from "../attitudes/degrees.ts";
import { type Likeness, likenessAt } from "../parts/likeness.ts";

/** The relations of one NPC or faction that move between the same two degrees. */
export interface MoveGroup {
  shifts: [DegreeShift, ...DegreeShift[]];
  isLater: boolean;
}

export interface DeedPreview {
  moving: MoveGroup[];
  /** The keys of the NPCs and factions that move, as opposed to being held in place. */
  movedKeys: string[];
  problems: string[];
}

export function previewDeed(deed: Deed): DeedPreview {
  const { doers, now, later } = planDeed(deed);
  const batches = [now, ...later.map((effect) => planDelayedEffect(doers, effect))];
  const moving = new Map<string, MoveGroup>();
  for (const batch of batches) {
    for (const shift of batch.shifts) {
      const groupKey = [shift.key, shift.from, shift.to, shift.mustBeStored].join();
      const group = moving.get(groupKey);
      if (group) group.shifts.push(shift);
      else moving.set(groupKey, { shifts: [shift], isLater: batch !== now });
    }
  }
  const groups = [...moving.values()];
  const moves = groups.map(({ shifts }) => shifts[0]).filter(({ from, to }) => from !== to);
  return {
    moving: groups,
    movedKeys: [...new Set(moves.map(({ key }) => key))],
    problems: [...new Set(batches.flatMap(({ unreadable }) => unreadable.map(failureLine)))],
  };
}

export interface MoveGroupModel extends Likeness {
  key: string;
  note: string;
  shift: ShiftModel;
}

export function moveGroupModel({ shifts, isLater }: MoveGroup): MoveGroupModel {
  const [{ key, from, to, mustBeStored }] = shifts;
  const notes = [
    t("card.toward", { name: peopleText(shifts.map(({ doer }) => doer)) }),
    !mustBeStored && t(isTokenKey(key) ? "deed.tokenFollows" : "deed.follows"),
    from === to && t("deed.held"),
    isLater && t("deed.later"),
  ];
  return {
    key,
    ...likenessAt(key),
    note: notes.filter(Boolean).join(", "),
    shift: shiftModel(from, to, ruleSet()),
  };
}
