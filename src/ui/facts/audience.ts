// Who knows one fact, in words and as portraits, with the controls that reveal it and hide it again.
import { groupBy } from "../../host/lists.ts";
import { t } from "../../host/text.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import type { Fact } from "../../world/facts/facts.ts";
import { tellingsOf } from "../../world/facts/known.ts";
import { factLine } from "../../world/facts/record-kinds.ts";
import { type FactKnowledge, knowledgeOf, wouldShowTo } from "../../world/facts/reveal.ts";
import { party } from "../../world/people/lists.ts";
import { nameAt, nameOf, peopleText } from "../../world/visibility/names.ts";
import type { MenuItemModel } from "../parts/menu.ts";
import { type RevealButton, revealButton } from "./reveal-button.ts";

/** A character's portrait, which reveals the fact to them. */
interface HearerModel extends RevealButton {
  key: string;
  name: string;
  img: string | null;
  knowledge: FactKnowledge;
  /** The icon on the portrait's corner. */
  stamp: string;
}

export interface AudienceModel {
  /** Says who knows, as in "Known to Aria". */
  status: string;
  hearers: HearerModel[];
  party: RevealButton;
}

const STAMPS: Record<FactKnowledge, string> = {
  knows: "check",
  otherWords: "rotate",
  otherAppearance: "rotate",
  hidden: "plus",
};

/** Lists the keys of all who have been told a fact, in any words. They may since have left the party. */
const keysTold = (holder: AffinityDocument, fact: Fact): string[] => [
  ...new Set(tellingsOf(holder, fact.id).flatMap(({ to }) => to)),
];

function hearerModel(holder: AffinityDocument, fact: Fact, character: Person): HearerModel {
  const knowledge = knowledgeOf(holder, fact, character);
  const name = nameOf(character);
  const button = revealButton(holder, fact, character);
  const isOutdated = knowledge === "otherWords" || knowledge === "otherAppearance";
  return {
    ...button,
    label: isOutdated ? t("fact.revealAnew", { name, fact: factLine(fact) }) : button.label,
    key: keyOf(character),
    name,
    img: character.img,
    knowledge,
    stamp: STAMPS[knowledge],
  };
}

function statusText(holder: AffinityDocument, fact: Fact): string {
  function stateOf(character: Person): FactKnowledge | "waits" {
    const knowledge = knowledgeOf(holder, fact, character);
    return knowledge === "knows" && !wouldShowTo(holder, character) ? "waits" : knowledge;
  }
  const sentences = [...groupBy(party(), stateOf)].flatMap(([state, alike]) =>
    state === "hidden" ? [] : t(`fact.status.${state}`, { names: peopleText(alike.map(keyOf)) }),
  );
  const others = keysTold(holder, fact).filter((key) => !party().map(keyOf).includes(key));
  if (others.length > 0) sentences.push(toldText(others));
  return sentences.join(" · ") || t("fact.status.hidden");
}

const toldText = (keys: readonly string[]): string => t("fact.status.told", { names: peopleText(keys) });

/** Says who was told a fact that is no longer written down. */
export const formerStatusText = (holder: AffinityDocument, fact: Fact): string =>
  `${t("fact.status.former")} · ${toldText(keysTold(holder, fact))}`;

export const audienceModel = (holder: AffinityDocument, fact: Fact): AudienceModel => ({
  status: statusText(holder, fact),
  hearers: party().map((character) => hearerModel(holder, fact, character)),
  party: revealButton(holder, fact, null),
});

/** Lists the menu's items that hide a fact again: from everyone and, if several were told, from each of the party. */
export function hideItems(holder: AffinityDocument, fact: Fact): MenuItemModel[] {
  const told = keysTold(holder, fact);
  const item = { action: "hideFact", icon: "eye-slash" };
  const each =
    told.length > 1
      ? party()
          .map(keyOf)
          .filter((key) => told.includes(key))
      : [];
  return [
    { ...item, value: fact.id, text: t("fact.hide"), off: told.length === 0 },
    ...each.map((key) => ({ ...item, value: `${fact.id} ${key}`, text: t("fact.hideFrom", { name: nameAt(key) }) })),
  ];
}
