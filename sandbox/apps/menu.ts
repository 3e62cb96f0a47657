import { i18n } from "../client/i18n.ts";
import { build, html, icon, Markup } from "./dom.ts";

export interface MenuItem {
  label: string;
  /** Class names, or a whole element. */
  icon?: string;
  action?: string;
  run?(event: MouseEvent): unknown;
}

let closeMenu = (): void => {};

/** Opens a menu inside `parent`, so that a click on an item bubbles through it. */
export function openMenu(
  parent: HTMLElement,
  items: MenuItem[],
  at: { x: number; y: number },
  kind: "context" | "controls",
): void {
  closeMenu();
  if (!items.length) return;
  const page = parent.ownerDocument;
  const opener = page.activeElement as HTMLElement | null;
  const menu = build(html`<div role="menu" popover="manual" class="sandbox-menu"></div>`);
  if (kind === "context") menu.id = "context-menu";
  else menu.classList.add("controls-dropdown");
  const buttons = items.map((item) => {
    const symbol = item.icon?.startsWith("<") ? new Markup(item.icon) : icon(item.icon ?? "");
    const className = kind === "context" ? "context-item" : "header-control";
    const button = build(
      html`<button type="button" role="menuitem" class="${className}">
        <span aria-hidden="true">${symbol}</span>${i18n.localize(item.label)}
      </button>`,
    );
    if (item.action) button.dataset.action = item.action;
    button.addEventListener("click", (event) => {
      closeMenu();
      void item.run?.(event);
    });
    return button;
  });
  menu.append(...buttons);
  parent.append(menu);
  menu.showPopover();
  const { clientWidth, clientHeight } = page.documentElement;
  menu.style.left = `${Math.max(0, Math.min(at.x, clientWidth - menu.offsetWidth))}px`;
  menu.style.top = `${Math.max(0, Math.min(at.y, clientHeight - menu.offsetHeight))}px`;
  buttons[0]?.focus();

  const open = new AbortController();
  closeMenu = (): void => {
    if (open.signal.aborted) return;
    open.abort();
    if (menu.contains(page.activeElement)) opener?.focus();
    menu.remove();
  };
  page.addEventListener("pointerdown", (event) => menu.contains(event.target as Node) || closeMenu(), {
    signal: open.signal,
  });
  menu.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) buttons.at((buttons.indexOf(event.target as HTMLElement) + step) % buttons.length)?.focus();
    else if (event.key === "Escape") closeMenu();
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
