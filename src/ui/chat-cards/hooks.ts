// Draws the module's part of a chat message, which each client does for its own user, and adds to a message's menu.
import { menuEntry } from "../../host/compat.ts";
import type { MenuEntry } from "../../host/declarations.ts";
import { MODULE } from "../../host/module.ts";
import { runAndReport } from "../../host/notify.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { fullKey, type TextKey } from "../../host/text.ts";
import { diceOf } from "../../systems/adapter.ts";
import { hasModuleFlags, isCard, type Message } from "../../world/chat/card-data.ts";
import { useAsCheck, useAsInsight } from "../../world/checks/clicks.ts";
import { couldBeAttempt, useAsAttempt } from "../../world/influence/rolling.ts";
import { dataAt } from "../view/control.ts";
import { ICON } from "../view/icon.ts";
import { cardFor } from "./choose-card.ts";

export function drawCard(message: Message, element: HTMLElement): void {
  const card = hasModuleFlags(message) ? cardFor(message) : null;
  if (!card) return;
  const { view, replaces } = card;
  const content = element.querySelector(".message-content");
  // Our card goes after a system's content and not inside it, since some systems redraw the content after this hook.
  if (replaces && content) content.replaceChildren(view.root);
  else element.append(view.root);
  // Foundry puts the element on the page, in place of the old one, once its hooks have run.
  setTimeout(() => view.restoreFocus());
}

/**
 * Shows a GM a hidden message that has one of our cards. dnd5e 6 hides a check's message when an activity's card sums
 * it up, which would hide the Apply button too.
 */
export function revealCard(element: HTMLElement): void {
  if (game.user.isGM && element.querySelector(`.${MODULE} .aff-card`)) element.hidden = false;
}

const messageAt = (element: HTMLElement): Message | undefined => game.messages.get(dataAt(element, "message-id"));

/** Whether this GM can see a message, and the module has not yet used it for anything. */
const isUnused = (message: Message): boolean => game.user.isGM && message.isContentVisible && !isCard(message);

export function addCardMenuEntries(entries: MenuEntry[]): void {
  function entry(
    label: TextKey,
    icon: string,
    use: (message: Message) => Promise<void>,
    suits: (message: Message) => boolean,
  ): MenuEntry {
    const isOffered = (element: HTMLElement): boolean => {
      const message = messageAt(element);
      return message !== undefined && isUnused(message) && suits(message);
    };
    return menuEntry(fullKey(label), icon, isOffered, (element) => {
      const message = messageAt(element);
      if (message) void runAndReport(() => use(message));
    });
  }
  entries.push(
    entry("card.useAsCheck", ICON, useAsCheck, () => ruleSet().checks !== null),
    entry("influence.useAs", "fa-solid fa-champagne-glasses", useAsAttempt, couldBeAttempt),
    entry("reading.useAs", "fa-solid fa-eye", useAsInsight, (message) => diceOf(message) !== null),
  );
}
