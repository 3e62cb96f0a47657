// The first line of a roll's card, which says what alias the roller had on. If their token has an unusual name, it offers
// the GM to take that for an alias.
import { t, type TextKey } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import { foldedName } from "../../words/plain-name.ts";
import { aliasNamed, makeAlias, wearAlias } from "../../world/aliases/edits.ts";
import type { CheckRequest, Message } from "../../world/chat/card-data.ts";
import { aliasOnCard } from "../../world/checks/roller-alias.ts";
import { type Alias, wornAlias } from "../../world/people/aliases.ts";
import { personAt } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { tokenWithUnusualName } from "../../world/people/token-names.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { askAndUndo, wholeChange } from "../changes/ask-undo.ts";
import type { ViewAction } from "../view/control.ts";
import { redrawViews } from "../view/view.ts";
import { type CardState, cardStateOf } from "./card-state.ts";
import { type OfferModel, stands } from "./offer.ts";
import { type WornModel, wornModel } from "./worn.ts";

/** The model of chat-cards/disguise.hbs. */
export interface DisguiseModel {
  worn: WornModel | null;
  offer: OfferModel | null;
  /** Whether it is by taking the offer that the roll counts for its alias. */
  canUndo: boolean;
}

/** Who made a roll, and under what other names. A player's client wrote these, so they are checked. */
type Roll = Pick<CheckRequest, "roller" | "alias" | "tokenName">;

/** Finds the roller with their token, if the roll does not count for the name that was on it. */
function unusualTokenIn(roll: Roll): { roller: Person; token: TokenDocument.Implementation } | null {
  const roller = game.user.isGM ? personAt(roll.roller ?? "") : null;
  const { tokenName } = roll;
  if (!roller || isNpc(roller) || !tokenName) return null;
  if (foldedName(tokenName) === foldedName(aliasOnCard(roll)?.name ?? "")) return null;
  const token = tokenWithUnusualName(roller, tokenName);
  return token ? { roller, token } : null;
}

/** Chooses the offer's words by what is left to do: to make the alias, to put it on, or only to count the roll for it. */
function wordsFor(roller: Person, name: string): [button: TextKey, hint: TextKey] {
  const alias = aliasNamed(roller, name);
  if (!alias) return ["card.tokenAlias.make", "card.tokenAlias.makeHint"];
  if (alias.key !== wornAlias(roller)?.key) return ["card.tokenAlias.wear", "card.tokenAlias.wearHint"];
  return ["card.tokenAlias.count", "card.tokenAlias.countHint"];
}

function offerFor(roller: Person, alias: string): OfferModel {
  const [button, hint] = wordsFor(roller, alias);
  const values = { name: nameOf(roller), alias };
  return {
    text: t("card.tokenAlias.text", values),
    action: "tokenAlias",
    button: t(button),
    hint: t(hint, values),
    undo: null,
  };
}

export function disguiseModel(message: Message, roll: Roll): DisguiseModel {
  const alias = aliasOnCard(roll);
  const unusual = unusualTokenIn(roll);
  return {
    worn: alias && wornModel(alias),
    offer: unusual && offerFor(unusual.roller, unusual.token.name),
    canUndo: cardStateOf(message).tokenAlias !== null,
  };
}

/** Puts on the alias that has a token's name, making it first if need be. It resolves to the change's id. */
async function wearAsOn(roller: Person, token: TokenDocument.Implementation): Promise<string> {
  const existing = aliasNamed(roller, token.name);
  if (existing) return (await wearAlias(roller, existing)).id;
  return (await makeAlias(roller, { name: token.name, img: token.texture.src }, { wear: true })).id;
}

/** Returns the line's actions. `countFor` makes the card's roll count for an alias or, with null, for the roller. */
export function disguiseActions(
  message: Message,
  rollOnCard: () => Roll,
  countFor: (alias: Alias | null) => Promise<void>,
): Record<string, ViewAction> {
  const state = cardStateOf(message);
  // Counting a roll again updates its message, so the card that was clicked has been replaced by now.
  function remember(taken: CardState["tokenAlias"]): void {
    state.tokenAlias = taken;
    redrawViews(personAt(rollOnCard().roller ?? ""));
  }
  return {
    async tokenAlias() {
      const roll = rollOnCard();
      const unusual = unusualTokenIn(roll);
      if (!unusual) return;
      const { roller, token } = unusual;
      const id = await wearAsOn(roller, token);
      await countFor(wornAlias(roller));
      remember({ id, aliasBefore: aliasOnCard(roll) });
    },
    async undoTokenAlias() {
      const taken = state.tokenAlias;
      if (!taken) return;
      await countFor(taken.aliasBefore);
      remember(null);
      if (stands(taken.id)) await askAndUndo(wholeChange(taken.id));
    },
  };
}
