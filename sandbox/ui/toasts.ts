import { build, find, html, Markup } from "../apps/dom.ts";

const SHOWN_FOR = 6000;
const MOST_SHOWN = 5;

/** `message` is HTML that has been cleaned. */
export function showToast(type: string, message: string): void {
  const list = find("#notifications");
  const toast = list.appendChild(build(html`<div class="notification ${type}">${new Markup(message)}</div>`));
  if (list.childElementCount > MOST_SHOWN) list.firstElementChild?.remove();
  setTimeout(() => toast.remove(), SHOWN_FOR);
}
