// Previews a deed: its points, and every relation that it will move or hold in place, at once or when the news arrives.
import { ruleSet } from "../../host/rule-set.ts";
import { t } from "../../host/text.ts";
import type { DegreeShift } from "../../rules/deeds.ts";
import { uncountedIn } from "../../rules/log/points.ts";
import { failureLine } from "../../store/commit/bulk.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { unlessUnreadable } from "../../store/load.ts";
import { factionIdIn, isTokenKey } from "../../store/schemas/keys.ts";
import { type Deed, type EffectBatch, planDeed, planDelayedEffect } from "../../world/deeds/plan.ts";
import type { PlannedAward } from "../../world/deeds/points.ts";
import { membersByFaction, movesWithFaction } from "../../world/factions/members.ts";
import { awardedTexts } from "../../world/points/awards.ts";
import { uncountedText } from "../../world/points/wording.ts";
import { peopleText } from "../../world/visibility/names.ts";
import { type ShiftModel, shiftModel } from "../attitudes/degrees.ts";
import { type Likeness, likenessAt } from "../parts/likeness.ts";

/** The relations of one NPC or faction that move between the same two degrees. */
export interface MoveGroup {
  shifts: [DegreeShift, ...DegreeShift[]];
  isLater: boolean;
}

export interface DeedPreview {
  /** A line for each track that gets points. */
  points: { key: string; portrait: Likeness; text: string }[];
  moving: MoveGroup[];
  /** The keys of the NPCs and factions that move, as opposed to being held in place. */
  movedKeys: string[];
  problems: string[];
}

/** Lists how the ranks of a batch move degrees: the holder's own, and those of each member who then follows it. */
function rankShiftsIn({ awards, shifts: ofSteps }: EffectBatch): DegreeShift[] {
  const stored = [...ofSteps, ...awards.flatMap(({ shifts }) => shifts)].filter(({ mustBeStored }) => mustBeStored);
  const isStored = (key: string, doer: string): boolean =>
    stored.some((shift) => shift.key === key && shift.doer === doer);
  return awards.flatMap(({ doc, shifts }) => {
    const id = factionIdIn(keyOf(doc));
    const members = (id && shifts.length > 0 && membersByFaction().get(id)) || [];
    const ofMembers = members.flatMap((npc) =>
      shifts
        .filter(({ doer }) => !isStored(keyOf(npc), doer) && unlessUnreadable(() => movesWithFaction(npc, id, doer)))
        .map((shift) => ({ ...shift, key: keyOf(npc), mustBeStored: false })),
    );
    return [...shifts, ...ofMembers];
  });
}

function pointsLine({ doc, award, awarded }: PlannedAward, isLater: boolean): DeedPreview["points"][number] {
  const uncounted = uncountedIn(award, awarded);
  const notes = [...awardedTexts(doc, awarded), uncounted && uncountedText(uncounted), isLater && t("deed.later")];
  return { key: keyOf(doc), portrait: likenessAt(keyOf(doc)), text: notes.filter(Boolean).join(" · ") };
}

export function previewDeed(deed: Deed): DeedPreview {
  const { doers, now, later } = planDeed(deed);
  const batches = [now, ...later.map((effect) => planDelayedEffect(doers, effect))];
  const moving = new Map<string, MoveGroup>();
  for (const batch of batches) {
    for (const shift of [...batch.shifts, ...rankShiftsIn(batch)]) {
      const groupKey = [shift.key, shift.from, shift.to, shift.mustBeStored].join();
      const group = moving.get(groupKey);
      if (group) group.shifts.push(shift);
      else moving.set(groupKey, { shifts: [shift], isLater: batch !== now });
    }
  }
  const groups = [...moving.values()];
  const moves = groups.map(({ shifts }) => shifts[0]).filter(({ from, to }) => from !== to);
  return {
    points: batches.flatMap((batch) => batch.awards.map((award) => pointsLine(award, batch !== now))),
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
