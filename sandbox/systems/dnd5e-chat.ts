// dnd5e 6's chat: an activity's card shows the checks rolled from it, and their own messages are hidden.
import { canvas } from "../client/canvas.ts";
import { chat } from "../client/chat.ts";
import { currentUser, documentClasses, messages } from "../client/collections.ts";
import type { Actor } from "../client/documents/actor.ts";
import { ChatMessage } from "../client/documents/chat-message.ts";
import { Hooks, signals } from "../client/hooks.ts";
import { session } from "../client/host.ts";
import { settings } from "../client/settings.ts";
import type { Data } from "../common/objects.ts";
import { escapeHTML } from "../common/text.ts";

type Roller = Actor & { rollSkill(config: { skill: string }, dialog: object, message: Data): Promise<unknown> };

interface MessageSystem {
  /** Stored as the id of the card that the roll was made from. */
  origin?: ChatMessage5e | null;
  summaryTemplate?: string;
  rendersSummaries?: boolean;
  buttons?: { action: string; label: { value: string }; dataset: { check: string } }[];
}

class ChatMessage5e extends ChatMessage {
  declare type: string;
  declare system: MessageSystem;

  override initialize(): void {
    super.initialize();
    const { origin } = this._source.system as { origin?: string };
    if (this.type === "usage") this.system.rendersSummaries = true;
    if (this.type !== "check") return;
    this.system.summaryTemplate = "systems/dnd5e/templates/chat/check-summary.hbs";
    Object.defineProperty(this.system, "origin", { get: () => messages.get(origin) ?? null });
  }
}

const summarises = (): boolean => settings.get("dnd5e", "chatCardSummary") === true;

export function startChat(): void {
  documentClasses.ChatMessage = ChatMessage5e;
  settings.register("dnd5e", "chatCardSummary", { type: Boolean, default: true });
  signals.on("ChatMessage", (action: string, changed: ChatMessage5e[]) => {
    // A change to a roll's flags does not draw its card again.
    if (action === "update") return;
    const log = chat as { updateMessage?(message: ChatMessage): unknown };
    for (const { system } of changed) if (system.origin) log.updateMessage?.(system.origin);
  });
}

export function postActivity(actor: Actor, check: string, label: string): Promise<unknown> {
  const buttons = [{ action: "rollCheck", label: { value: label }, dataset: { check } }];
  return ChatMessage.create({ type: "usage", speaker: ChatMessage.getSpeaker({ actor }), system: { buttons } });
}

function summaryOf({ id, alias, rolls, isContentVisible }: ChatMessage): string {
  const total = isContentVisible ? Number(rolls[0]?.total) : "?";
  return `<div class="card-summary" data-message-id="${id}"><div>${escapeHTML(alias)}: ${total}</div></div>`;
}

function drawActivity(card: ChatMessage5e, content: Element): void {
  const rolled = messages.filter((each) => (each as ChatMessage5e).system.origin === card && each.visible);
  content.innerHTML = `<div class="chat-card">${summarises() ? rolled.map(summaryOf).join("") : ""}</div>`;
  for (const { action, label, dataset } of card.system.buttons ?? []) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: label.value });
    button.dataset.action = action;
    button.addEventListener("click", () => {
      const roller = (canvas.tokens.controlled[0]?.actor ?? currentUser().character) as Roller | null;
      void roller?.rollSkill({ skill: dataset.check }, { configure: false }, { data: { system: { origin: card.id } } });
    });
    content.firstElementChild?.prepend(button);
  }
}

/** Runs after core's `renderChatMessageHTML`, so it undoes what a module did there to the content or to `hidden`. */
export async function finishMessage(given: ChatMessage, element: HTMLElement): Promise<void> {
  const message = given as ChatMessage5e;
  const content = element.querySelector(".message-content");
  if (session.version >= 6 && content) {
    if (message.type === "usage") drawActivity(message, content);
    if (message.type === "check")
      content.innerHTML = (await message.rolls[0]?.render({ isPrivate: !message.isContentVisible })) ?? "";
    if (summarises() && message.system.summaryTemplate && message.system.origin?.system.rendersSummaries)
      element.hidden = true;
  }
  Hooks.callAll("dnd5e.renderChatMessage", message, element);
}
