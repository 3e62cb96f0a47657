import { bindContextMenu } from "../apps/context-menu.ts";
import { build, find, html, Markup } from "../apps/dom.ts";
import { enrichHTML } from "../apps/enrich.ts";
import { chat } from "../client/chat.ts";
import { currentUser, messages, users } from "../client/collections.ts";
import { animating } from "../client/dice-so-nice.ts";
import { ChatMessage } from "../client/documents/chat-message.ts";
import { Hooks, signals } from "../client/hooks.ts";
import type { Data } from "../common/objects.ts";
import { activeSystem } from "../systems/index.ts";

const FIRST_BATCH = 100;

/** No `relativeTo` is given, so an enricher is not told which message it is in, or who wrote it. */
const enriched = (message: ChatMessage): Promise<string> =>
  enrichHTML(message.content, { secrets: message.speakerActor?.isOwner ?? currentUser().isGM });

async function bodyOf(message: ChatMessage): Promise<{ alias: string; flavor: Markup; content: Markup }> {
  const rolls = async (isPrivate: boolean): Promise<string> =>
    (await Promise.all(message.rolls.map((roll) => roll.render({ isPrivate })))).join("");
  if (message.isRoll && !message.isContentVisible) {
    const alias = message.author?.name ?? "";
    return { alias, flavor: html`${alias} rolled in private`, content: new Markup(await rolls(true)) };
  }
  // Content without elements gives way to the dice.
  const content = message.isRoll && !message.content.includes("<") ? await rolls(false) : await enriched(message);
  return { alias: message.alias, flavor: new Markup(message.flavor), content: new Markup(content) };
}

async function renderMessage(message: ChatMessage): Promise<HTMLElement> {
  const { alias, flavor, content } = await bodyOf(message);
  const recipients = message.whisper.map((id) => users.get(id)?.name).join(", ");
  const element = build(
    html`<li class="chat-message message flexcol themed theme-light" data-message-id="${message.id}" tabindex="0">
      <header class="message-header" role="none">
        <span class="message-sender">${alias}</span>
        ${recipients && html`<span class="whisper-to">To ${recipients}</span>`}
        ${flavor.text && html`<span class="flavor-text">${flavor}</span>`}
      </header>
      <div class="message-content"></div>
    </li>`,
  );
  find(".message-content", element).innerHTML = content.text;
  element.classList.toggle("whisper", Boolean(recipients));
  element.classList.toggle("blind", message.blind);
  element.classList.toggle("dsn-hide", animating.has(message.id));
  Hooks.callAll("renderChatMessageHTML", message, element, { message: message.toObject() });
  await activeSystem().finishMessage?.(message, element);
  return element;
}

export async function drawChatLog(): Promise<void> {
  const log = find("#chat .chat-log");
  Object.assign(ChatMessage.prototype, {
    renderHTML(this: ChatMessage) {
      return renderMessage(this);
    },
  });
  const elementOf = (id: string): HTMLElement | null =>
    log.querySelector(`:scope > [data-message-id="${CSS.escape(id)}"]`);
  let queue = Promise.resolve();

  const show = (message: ChatMessage): Promise<void> => {
    queue = queue
      .then(async () => {
        const element = messages.has(message.id) && message.visible ? await renderMessage(message) : null;
        const old = elementOf(message.id);
        if (!element) old?.remove();
        else if (old) old.replaceWith(element);
        else log.append(element);
      })
      .catch(reportError);
    return queue;
  };

  const messageOf = (element: HTMLElement): ChatMessage | undefined => messages.get(element.dataset.messageId);
  bindContextMenu(chat, find("#chat"), ".chat-message", "getChatMessageContextOptions", [
    {
      name: "Delete",
      icon: "fa-solid fa-trash",
      condition: (element) => messageOf(element)?.isOwner,
      callback: (element) => messageOf(element)?.delete(),
    },
  ]);
  signals.on("ChatMessage", (action: string, changed: ChatMessage[], options: Data) => {
    if (action === "update" && options.render === false) return;
    changed.forEach(show);
    if (action === "create") void queue.then(() => find("#chat .chat-scroll").scrollTo({ top: 0 }));
  });
  signals.on("diceLanded", (id: string) => queue.then(() => elementOf(id)?.classList.remove("dsn-hide")));
  Object.assign(chat, { element: find("#chat"), updateMessage: show });
  // As in Foundry, the log is drawn before the game is ready.
  await Promise.all(messages.contents.slice(-FIRST_BATCH).map(show));
}
