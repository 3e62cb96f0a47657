import { draw, find, html } from "../apps/dom.ts";
import { processMessage } from "../client/chat.ts";
import { session } from "../client/host.ts";
import { currentMode, modeKey, modes } from "../client/modes.ts";
import { notifications } from "../client/notifications.ts";
import { settings } from "../client/settings.ts";
import { escapeHTML } from "../common/text.ts";

/** What v14's rich-text editor makes of typed text. */
function asEditorHTML(text: string): string {
  const paragraph = document.createElement("p");
  paragraph.innerText = text.replace(/ (?= |$)/g, "\u00a0");
  return paragraph.outerHTML;
}

export function bindChatInput(): void {
  const select = find<HTMLSelectElement>("#roll-mode");
  const setting = settings.settings.get(`core.${modeKey()}`);
  const showMode = (): void => void (select.value = currentMode());
  draw(
    select,
    html`${Object.entries(modes()).map(([mode, { label }]) => html`<option value="${mode}">${label}</option>`)}`,
  );
  showMode();
  if (setting) setting.onChange = showMode;
  select.addEventListener("change", () => settings.set("core", modeKey(), select.value));

  const input = find<HTMLTextAreaElement>("#chat-message");
  // v14's editor keeps the markup of what is pasted. Here that lasts until the text is edited.
  let pasted = { text: "", markup: "" };
  input.addEventListener("paste", ({ clipboardData }) => {
    pasted = { text: clipboardData?.getData("text/plain") ?? "", markup: clipboardData?.getData("text/html") ?? "" };
  });
  const asSent = (text: string): string => (text === pasted.text && pasted.markup) || asEditorHTML(text);

  input.addEventListener("keydown", async (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    const text = input.value;
    if (!text.trim()) return;
    input.value = "";
    try {
      await processMessage(session.core >= 14 ? asSent(text) : text);
    } catch (error) {
      input.value ||= text;
      notifications.error(escapeHTML((error as Error).message));
    }
  });
}
