// The menu of things that are seldom needed. To give a view one, draw parts/menu.hbs and call `enableMenu` on the view's
// root. Each item then runs the view's action of the same name, as any button does.
import { computePosition, flip, offset, shift } from "@floating-ui/dom";

export interface MenuItemModel {
  action: string;
  value?: string;
  /** The name of a Font Awesome icon. */
  icon: string;
  text: string;
  /** The item's tooltip. */
  hint?: string;
  /** Whether the item is disabled. */
  off?: boolean;
}

/** The model of parts/menu.hbs. A line is drawn between its groups. */
export interface MenuModel {
  label: string;
  groups: MenuItemModel[][];
}

/** Builds a menu. It leaves out the items that are null or false, and any group that is then empty. */
export const menuModel = (label: string, ...groups: (MenuItemModel | null | false)[][]): MenuModel => ({
  label,
  groups: groups.map((group) => group.flatMap((item) => item || [])).filter((group) => group.length > 0),
});

const MARGIN = 8;
const GAP = 2;

/** Gives the index of the item that a key moves to from `index`, or null for any other key. */
function indexAfter(key: string, index: number, count: number): number | null {
  const targets: Record<string, number> = {
    ArrowDown: (index + 1) % count,
    ArrowUp: Math.max(index, 0) - 1,
    Home: 0,
    End: -1,
  };
  return targets[key] ?? null;
}

/** A menu that opens when it is made. It closes when an item is chosen, on Escape or Tab, and on a click elsewhere. */
class OpenMenu {
  readonly #button: HTMLElement;
  readonly #list: HTMLElement;
  readonly #listening = new AbortController();

  constructor(root: HTMLElement, button: HTMLElement, list: HTMLElement) {
    this.#button = button;
    this.#list = list;
    // The window hears a key before the page does, so Escape closes only the menu, and not what the menu is in.
    const host = button.ownerDocument.defaultView ?? window;
    const options = { capture: true, signal: this.#listening.signal };
    host.addEventListener("keydown", (event) => this.#onKey(event), options);
    host.addEventListener("pointerdown", (event) => this.#closeIfOutside(event), options);
    host.addEventListener("focusin", (event) => this.#closeIfOutside(event), options);
    list.showPopover();
    button.ariaExpanded = "true";
    this.#items()[0]?.focus({ preventScroll: true });
    void this.#place(root);
  }

  get isOpen(): boolean {
    return this.#list.matches(":popover-open");
  }

  #items(): HTMLElement[] {
    return [...this.#list.querySelectorAll<HTMLElement>("[role=menuitem]:enabled")];
  }

  /** The position is kept on the view's root, since a redraw resets the attributes of everything inside that. */
  async #place({ style }: HTMLElement): Promise<void> {
    const { x, y } = await computePosition(this.#button, this.#list, {
      strategy: "fixed",
      placement: "bottom-end",
      middleware: [offset(GAP), flip({ padding: MARGIN }), shift({ padding: MARGIN, crossAxis: true })],
    });
    style.setProperty("--aff-menu-x", `${x}px`);
    style.setProperty("--aff-menu-y", `${y}px`);
  }

  #closeIfOutside(event: Event): void {
    if (!event.composedPath().some((node) => node === this.#list || node === this.#button)) this.close();
  }

  #onKey(event: KeyboardEvent): void {
    // The view may have left the page with its menu open. Tab goes on from the menu's button.
    if (!this.isOpen || event.key === "Tab") return this.close();
    const items = this.#items();
    const next = indexAfter(event.key, items.indexOf(event.composedPath()[0] as HTMLElement), items.length);
    if (event.key === "Escape") this.close();
    else if (next === null) return;
    else items.at(next)?.focus();
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  close(): void {
    this.#listening.abort();
    this.#button.ariaExpanded = "false";
    if (!this.isOpen) return;
    if (this.#list.matches(":focus-within")) this.#button.focus({ preventScroll: true });
    this.#list.hidePopover();
  }
}

/** Makes the menus in a view open and close. */
export function enableMenu(root: HTMLElement): void {
  let menu: OpenMenu | null = null;
  function open(button: HTMLElement): void {
    const list = button.parentElement?.querySelector<HTMLElement>("[role=menu]");
    if (list) menu = new OpenMenu(root, button, list);
  }
  const buttonAt = ({ target }: Event): HTMLElement | null => (target as Element).closest("[aria-haspopup=menu]");

  // This runs before an item's action, which may move the focus or close the view.
  function onClick(event: MouseEvent): void {
    const button = buttonAt(event);
    if (button && !menu?.isOpen) open(button);
    else if (button || (event.target as Element).closest("[role=menuitem]")) menu?.close();
  }
  root.addEventListener("click", onClick, true);
  root.addEventListener("keydown", (event) => {
    const button = event.key === "ArrowDown" && buttonAt(event);
    if (!button) return;
    event.preventDefault();
    open(button);
  });
}
