import { build, draw, find, html, Markup } from "../apps/dom.ts";
import type { Toast } from "../client/host.ts";
import type { Notice } from "../client/probe.ts";

const SHOWN_FOR = 6000;
const FULL_BAR_SHOWN_FOR = 500;
const MOST_SHOWN = 5;

/** A progress notification stays until its bar is full, or it is removed. */
export function showToast(notice: Notice): Toast {
  const list = find("#notifications");
  const toast = list.appendChild(build(html`<div class="notification ${notice.type}"></div>`));
  const remove = (): void => toast.remove();
  function redraw(): void {
    const { message, pct } = notice;
    const bar = pct !== undefined && html`<progress aria-label="Progress" value="${String(pct)}"></progress>`;
    draw(toast, html`${new Markup(message)}${bar}`);
    if (pct === 1) setTimeout(remove, FULL_BAR_SHOWN_FOR);
  }
  redraw();
  if (notice.pct === undefined) setTimeout(remove, SHOWN_FOR);
  else toast.classList.add("progress");
  if (list.childElementCount > MOST_SHOWN) list.querySelector(".notification:not(.progress)")?.remove();
  return { redraw, remove };
}
