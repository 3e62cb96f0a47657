// The row on a GM's card by which an NPC sees through the alias that the roller has on.
import { degreeName, t } from "../../host/text.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { unlessUnreadable } from "../../store/load.ts";
import { costOfSeeingThrough, seeThrough } from "../../world/aliases/see-through.ts";
import type { Message } from "../../world/chat/card-data.ts";
import { type Alias, knowsAlias } from "../../world/people/aliases.ts";
import { nameAt, nameOf } from "../../world/visibility/names.ts";
import { askAndUndo, wholeChange } from "../changes/ask-undo.ts";
import type { Control, ViewAction } from "../view/control.ts";
import { cardStateOf } from "./card-state.ts";
import { type OfferModel, stands } from "./offer.ts";

function offerFor(npc: Person, alias: Alias): OfferModel {
  const { from, to } = costOfSeeingThrough(npc, alias);
  const values = {
    npc: nameOf(npc),
    name: nameAt(alias.of),
    alias: alias.name,
    from: degreeName(from),
    to: degreeName(to),
  };
  return {
    text: t(from === to ? "card.seesThrough.noCost" : "card.seesThrough.cost", values),
    action: "seeThrough",
    button: t("card.seesThrough.button"),
    hint: t("card.seesThrough.hint", values),
    undo: null,
  };
}

const takenKey = (npc: Person, alias: Alias): string => `${keyOf(npc)} ${alias.key}`;

/** Builds the row, or returns null if no alias is worn or the NPC knows it already. */
export function seeingThroughModel(message: Message, npc: Person | null, alias: Alias | null): OfferModel | null {
  if (!game.user.isGM || !npc || !alias) return null;
  if (!knowsAlias(npc, alias.key)) return unlessUnreadable(() => offerFor(npc, alias)) ?? null;
  const taken = cardStateOf(message).seenThrough.get(takenKey(npc, alias));
  if (!taken || !stands(taken.id)) return null;
  const label = t("card.seesThrough.undo", { npc: nameOf(npc), alias: alias.name });
  return { ...taken.offer, undo: { action: "undoSeeThrough", label } };
}

export function seeingThroughActions(
  message: Message,
  npcOf: (control: Control) => Person,
  aliasOnCard: () => Alias | null,
): Record<string, ViewAction> {
  const { seenThrough } = cardStateOf(message);
  return {
    async seeThrough(control) {
      const npc = npcOf(control);
      const alias = aliasOnCard();
      if (!alias) return;
      const offer = offerFor(npc, alias);
      const { id, changed } = await seeThrough(npc, alias);
      if (changed) seenThrough.set(takenKey(npc, alias), { offer, id });
    },
    undoSeeThrough(control) {
      const alias = aliasOnCard();
      const taken = alias && seenThrough.get(takenKey(npcOf(control), alias));
      return taken && askAndUndo(wholeChange(taken.id));
    },
  };
}
