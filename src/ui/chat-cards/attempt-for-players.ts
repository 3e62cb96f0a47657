// What players see under an attempt: whom it is at, and whether the GM has dealt with it. Its grade would hint at the DC,
// and what it was taken for at the guest's hidden skills, so the card has neither.
import template from "../../../templates/chat-cards/attempt-for-players.hbs";
import { t } from "../../host/text.ts";
import type { AttemptCard, Message } from "../../world/chat/card-data.ts";
import { attemptStatus, personOnAttempt } from "../../world/influence/cards.ts";
import { guestMeantBy } from "../../world/influence/rolling.ts";
import { runningEncounter } from "../../world/room/encounter.ts";
import { knownAs } from "../../world/visibility/visibility.ts";
import { View } from "../view/view.ts";

interface PlayersAttemptModel {
  text: string;
  status: string;
}

export function createPlayersAttemptCard(message: Message, card: AttemptCard): View {
  function model(): PlayersAttemptModel {
    const npc = personOnAttempt(card.npc);
    // A guest may come back under another name, in this encounter or a later one, and an old card then names nobody.
    const guest = npc && card.as && runningEncounter()?.id === card.encounter ? guestMeantBy(npc, card.as) : undefined;
    const { round } = card;
    return {
      text: guest
        ? t("influence.where", { name: knownAs(guest.npc, guest).name, round })
        : t("influence.caption", { round }),
      status: t(`influence.status.${attemptStatus(message, card)}`),
    };
  }
  return new View({ template, model, people: () => [personOnAttempt(card.npc)] });
}
