import { build, find, html, icon, trackPointer } from "./dom.ts";

export interface Position {
  left?: number;
  top?: number;
  width?: number | "auto";
  height?: number | "auto";
}

interface Owner {
  close(): unknown;
  minimize(): unknown;
  maximize(): unknown;
  setPosition(position: Position): unknown;
}

interface FrameOptions {
  tag: string;
  id: string;
  classes: string[];
  contentClasses?: string[];
  icon?: string;
  resizable?: boolean;
}

const SMALLEST = 160;
let topLayer = 100;

/** Open windows, the front one last. */
export const openFrames = new Set<Frame>();

/** The window around an application of either generation: its header, dragging, resizing and stacking. */
export class Frame {
  readonly element: HTMLElement;
  readonly header: HTMLElement;
  readonly content: HTMLElement;
  readonly closeButton: HTMLElement;
  readonly owner: Owner;
  readonly #opener = document.activeElement as HTMLElement | null;

  constructor(owner: Owner, options: FrameOptions) {
    this.owner = owner;
    this.element = Object.assign(document.createElement(options.tag), {
      id: options.id,
      className: options.classes.join(" "),
      tabIndex: -1,
    });
    this.element.innerHTML = html`<header class="window-header" role="none">
        ${options.icon && icon(`window-icon ${options.icon}`)}
        <h2 class="window-title"></h2>
        <button type="button" class="header-control icon" data-action="close" aria-label="Close window">
          ${icon("fa-solid fa-xmark")}
        </button>
      </header>
      <section class="window-content ${options.contentClasses?.join(" ")}"></section>`.text;
    if (options.tag === "div") this.element.role = "dialog";
    this.header = find(".window-header", this.element);
    this.content = find(".window-content", this.element);
    this.closeButton = find("button", this.header);
    this.closeButton.addEventListener("click", () => owner.close());
    this.element.addEventListener("pointerdown", () => this.bringToFront(), { capture: true });
    this.#drag(this.header, ({ left, top }, dx, dy) => ({ left: left + dx, top: top + dy }));
    this.header.addEventListener("dblclick", ({ target }) => {
      if (!(target as Element).closest("button")) void (this.minimized ? owner.maximize() : owner.minimize());
    });
    if (!options.resizable) return;
    const handle = this.element.appendChild(build(html`<div class="window-resize-handle"></div>`));
    this.#drag(handle, ({ width, height }, dx, dy) => ({
      width: Math.max(SMALLEST, width + dx),
      height: Math.max(SMALLEST, height + dy),
    }));
  }

  #drag(handle: HTMLElement, to: (from: DOMRect, dx: number, dy: number) => Position): void {
    handle.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || (event.target as Element).closest("button")) return;
      const from = this.element.getBoundingClientRect();
      trackPointer(event, (dx, dy) => this.owner.setPosition(to(from, dx, dy)));
    });
  }

  get minimized(): boolean {
    return this.element.classList.contains("minimized");
  }

  setMinimized(minimized: boolean): void {
    if (minimized === this.minimized) return;
    this.element.classList.toggle("minimized", minimized);
    // It may have been dragged to where only its title bar fits.
    if (!minimized) this.owner.setPosition({});
  }

  setTitle(title: string): void {
    find(".window-title", this.header).textContent = title;
    this.element.ariaLabel = title;
  }

  attach(to: HTMLElement = find("#windows")): void {
    to.append(this.element);
    this.bringToFront();
  }

  remove(): void {
    const hadFocus = this.element.contains(document.activeElement);
    this.element.remove();
    openFrames.delete(this);
    if (hadFocus) this.#opener?.focus();
  }

  bringToFront(): void {
    if (!this.element.isConnected) return;
    this.element.style.zIndex = `${++topLayer}`;
    openFrames.delete(this);
    openFrames.add(this);
  }

  /** Centres a window that has no place yet, and moves it onto the screen. One that grows later runs off it. */
  place(position: Position): Position {
    const { style } = this.element;
    for (const side of ["width", "height"] as const)
      style[side] = typeof position[side] === "number" ? `${position[side]}px` : "";
    const { innerWidth, innerHeight } = this.element.ownerDocument.defaultView ?? window;
    const within = (wanted: number | undefined, room: number): number =>
      Math.max(0, Math.min(wanted ?? room / 2, room));
    const left = within(position.left, innerWidth - this.element.offsetWidth);
    const top = within(position.top, innerHeight - this.element.offsetHeight);
    Object.assign(style, { left: `${left}px`, top: `${top}px` });
    return { ...position, left, top };
  }
}

/** A class and its ancestors, the most derived first. */
export function classChain<T extends object>(Class: T): (T & { name: string })[] {
  return Class === Function.prototype
    ? []
    : [Class as T & { name: string }, ...classChain(Object.getPrototypeOf(Class) as T)];
}
