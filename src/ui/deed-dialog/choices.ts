// What the deed dialog offers to choose from: the characters who may have done it, and those whom it may affect.
import { signed, t } from "../../host/text.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { wornAlias } from "../../world/people/aliases.ts";
import { party } from "../../world/people/lists.ts";
import { distinctNamesOf } from "../../world/visibility/names.ts";
import { emblemAt } from "../parts/faction-badge.ts";
import type { Likeness } from "../parts/likeness.ts";
import type { PickerChoice } from "../picker/picker.ts";
import type { DeedDraft } from "./draft.ts";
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
  /** The buttons that choose the target and its steps in one click. */
  shortcuts: { steps: number; text: string; label: string; isOn: boolean }[];
}

export function offerModel(choice: PickerChoice, draft: DeedDraft, named: Named): OfferModel {
  const { key, name } = choice;
  const effect = draft.chosen.find(({ who }) => who === key);
  return {
    ...choice,
    emblem: emblemAt(key),
    isChosen: effect !== undefined,
    isNamed: named.targets.some((target) => target.key === key),
    shortcuts: [-1, 1].map((steps) => ({
      steps,
      text: signed(steps),
      label: t("deed.effect", { name, steps: signed(steps) }),
      isOn: effect?.steps === steps,
    })),
  };
}
