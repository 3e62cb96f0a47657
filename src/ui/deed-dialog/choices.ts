// What the deed dialog offers to choose from: the characters who may have done it, and those whom it may affect.
import { signed, t } from "../../host/text.ts";
import { smallestAward } from "../../rules/points/track.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { effectText } from "../../world/deeds/card-lines.ts";
import { wornAlias } from "../../world/people/aliases.ts";
import { party } from "../../world/people/lists.ts";
import { trackAt } from "../../world/points/tracks.ts";
import { distinctNamesOf } from "../../world/visibility/names.ts";
import { emblemAt } from "../parts/faction-badge.ts";
import type { Likeness } from "../parts/likeness.ts";
import type { PickerChoice } from "../picker/picker.ts";
import type { ChosenEffect, DeedDraft } from "./draft.ts";
import type { Named } from "./targets.ts";

export interface DoersModel {
  isWholeParty: boolean;
  /** A character who has an alias on has its portrait, and `as` names it. */
  characters: (PickerChoice & { as: string | null; isOn: boolean; isNamed: boolean })[];
}

export function doersModel({ singledOut }: DeedDraft, named: Named): DoersModel {
  return {
    isWholeParty: singledOut.length === 0,
    characters: [...distinctNamesOf(party())].map(([character, name]) => {
      const key = keyOf(character);
      const alias = wornAlias(character);
      const as = alias && t("alias.worn", { alias: alias.name });
      return {
        key,
        name,
        as,
        img: (alias ?? character).img,
        isOn: singledOut.includes(key),
        isNamed: named.characters.includes(key),
      };
    }),
  };
}

export interface OfferModel extends Likeness {
  key: string;
  isChosen: boolean;
  isNamed: boolean;
  /** The buttons that choose the target and its effect in one click. */
  shortcuts: { steps: number; icon: string | null; text: string; label: string; isOn: boolean }[];
}

/** Gives the smallest effect up or down: one point on a target that has a track, and otherwise one step. */
export function smallestEffect(who: string, way: number): Pick<ChosenEffect, "steps" | "award"> {
  const track = trackAt(who);
  return track ? { steps: null, award: smallestAward(track, way) } : { steps: way };
}

export function offerModel(choice: PickerChoice, draft: DeedDraft, named: Named): OfferModel {
  const { key, name } = choice;
  const effect = draft.chosen.find(({ who }) => who === key);
  return {
    ...choice,
    emblem: emblemAt(key),
    isChosen: effect !== undefined,
    isNamed: named.targets.some((target) => target.key === key),
    shortcuts: [-1, 1].map((steps) => {
      const smallest = smallestEffect(key, steps);
      const isOn = smallest.award ? effect?.award?.points === steps : effect?.steps === steps;
      return {
        steps,
        icon: smallest.award && steps > 0 ? "medal" : null,
        text: signed(steps),
        label: effectText(name, smallest),
        isOn,
      };
    }),
  };
}
