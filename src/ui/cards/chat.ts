// Drawing the module's part of a chat message, for each user by themselves.
import { menuEntry } from "../../host/compat.ts";
import type { MenuEntry } from "../../host/declarations.ts";
import { attempt, fullKey } from "../../host/text.ts";
import { diceOf } from "../../systems/adapter.ts";
import { type Message, newRequest, requestOn, writeCard } from "../../world/card.ts";
import { meetingOn } from "../../world/meeting.ts";
import { ownFlags } from "../../world/flags.ts";
import { findPerson, isNpc, keyOf, peopleOf } from "../../world/people.ts";
import { wrap } from "../../world/records.ts";
import { ICON } from "../controls.ts";
import { dataAt } from "../view.ts";

/** The message whose card was used last. Foundry replaces a message's element when it is updated. */
let inUse: Message | null = null;

/** Kept, so that a card is in its message before Foundry measures it and scrolls the log. */
let cards: Promise<typeof import("./card-for.ts")> | undefined;

export function drawCard(message: Message, element: HTMLElement): void {
  if (!ownFlags(message)) return;
  void (cards ??= import("./card-for.ts")).then(({ cardFor }) => {
    const card = cardFor(message);
    if (!card) return;
    const { root } = card.view;
    const content = element.querySelector(".message-content");
    // A strip goes beside the content, which some systems draw afresh after this hook.
    if (card.replaces && content) content.replaceChildren(root);
    else element.append(root);

    root.addEventListener("keydown", () => (inUse = message));
    if (inUse !== message) return;
    setTimeout(() => {
      if (root.ownerDocument.activeElement === root.ownerDocument.body) card.view.focusFirst();
    });
  });
}

const messageAt = (element: HTMLElement): Message | undefined => game.messages.get(dataAt(element, "message-id"));

function canBecomeCheck(element: HTMLElement): boolean {
  const message = messageAt(element);
  return (
    game.user.isGM &&
    message?.isContentVisible === true &&
    diceOf(message) !== null &&
    !requestOn(message) &&
    !meetingOn(message)
  );
}

async function makeCheck(message: Message | undefined): Promise<void> {
  if (!message) return;
  const roller = findPerson(message.speakerActor) ?? findPerson(message.author?.character);
  const targets = peopleOf(game.user.targets.size > 0 ? game.user.targets : (message.author?.targets ?? []));
  const npcs = targets.filter((npc) => isNpc(npc) && npc !== roller).map(keyOf);
  await writeCard(message, {
    check: wrap(newRequest({ dice: "sheet", skill: "diplomacy", roller: roller && keyOf(roller), npcs })),
  });
}

export function addCardMenuEntry(entries: MenuEntry[]): void {
  entries.push(
    menuEntry(
      fullKey("card.useAsCheck"),
      ICON,
      canBecomeCheck,
      (element) => void attempt(() => makeCheck(messageAt(element))),
    ),
  );
}
