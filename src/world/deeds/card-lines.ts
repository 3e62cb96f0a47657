// Words a deed's effects, and builds the lines of its card.
import { listText, shortListText, signed, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import type { DeedEffect, DegreeShift } from "../../rules/deeds.ts";
import { keyOf } from "../../store/flags/documents.ts";
import type { Notice } from "../chat/card-data.ts";
import { awardedTexts } from "../points/awards.ts";
import { awardText } from "../points/wording.ts";
import { nameAt } from "../visibility/names.ts";
import { type EffectBatch, isDelayed } from "./plan.ts";
import type { PlannedAward } from "./points.ts";

type CardLine = Extract<Notice, { type: "deed" }>["lines"][number];

/** Words an effect on whoever has this name, as in "Guild −1" or "Guild +1 and +2 points". */
export function effectText(name: string, { steps, award }: Pick<DeedEffect, "steps" | "award">): string {
  const ofSteps = steps || !award ? [signed(steps ?? 0)] : [];
  return t("deed.effect", { name, steps: listText(award ? [...ofSteps, awardText(award)] : ofSteps) });
}

/** Gives a line the old and new degrees, but only if they are the same toward everyone. */
function sharedShift([first, ...others]: readonly DegreeShift[]): Pick<CardLine, "shift"> {
  const isAlike = first && others.every(({ from, to }) => from === first.from && to === first.to);
  return isAlike ? { shift: [first.from, first.to] as [Degree, Degree] } : {};
}

function awardLine({ doc, award, awarded, shifts }: PlannedAward): CardLine {
  const key = keyOf(doc);
  const notes = awardedTexts(doc, awarded);
  return { key, text: effectText(nameAt(key), { steps: null, award }), notes, ...sharedShift(shifts) };
}

/** Builds a line for the steps and for the points of each effect that has no delay, and one for all who moved along. */
export function cardLinesOf(effects: readonly DeedEffect[], { shifts, awards }: EffectBatch): CardLine[] {
  const moved = shifts.filter(({ from, to }) => from !== to);
  const named = new Set(effects.filter((effect) => !isDelayed(effect)).map(({ who }) => who));
  const lines = [...named].flatMap((who): CardLine[] => {
    const theirs = moved.filter(({ key }) => key === who);
    const ofPoints = awards.filter(({ doc }) => keyOf(doc) === who).map(awardLine);
    if (theirs[0]) return [{ key: who, text: effectText(nameAt(who), theirs[0]), ...sharedShift(theirs) }, ...ofPoints];
    return ofPoints.length > 0 ? ofPoints : [{ key: who, text: t("deed.unmoved", { name: nameAt(who) }) }];
  });
  const members = [...new Set(moved.map(({ key }) => key))].filter((key) => !named.has(key));
  const text = t("deed.members", { names: shortListText(members.map((key) => nameAt(key))) });
  return members[0] ? [...lines, { key: members[0], text }] : lines;
}
