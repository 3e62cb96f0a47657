import type { ChatMessage } from "./documents/chat-message.ts";
import { game } from "./game.ts";
import { Hooks, signals } from "./hooks.ts";

/** The ids of the messages whose dice are in the air. */
export const animating = new Set<string>();
const shown: (() => void)[] = [];

export function enableDiceSoNice(): void {
  if (game.dice3d) return;
  game.modules.set("dice-so-nice", { id: "dice-so-nice", active: true });
  game.dice3d = {
    showForRoll: () => new Promise((resolve) => shown.push(() => resolve(true))),
    // As in older versions, this never resolves for a message that is not animating.
    waitFor3DAnimationByMessageID: (id: string) =>
      new Promise((resolve) => Hooks.on("diceSoNiceRollComplete", (landed: string) => landed === id && resolve(true))),
  };
  Hooks.on("createChatMessage", (message: ChatMessage) => {
    if (!message.isRoll || !message.isContentVisible) return;
    animating.add(message.id);
    Object.assign(message, { _dice3danimating: true });
  });
}

export function landDice(): void {
  for (const land of shown.splice(0)) land();
  for (const id of animating) {
    animating.delete(id);
    Object.assign(game.messages?.get(id) ?? {}, { _dice3danimating: false });
    signals.callAll("diceLanded", id);
    Hooks.callAll("diceSoNiceRollComplete", id);
  }
}
