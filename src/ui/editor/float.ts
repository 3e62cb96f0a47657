// Keeps a panel beside the control that opened it: above everything else, on the screen, and in that control's own
// browser window.
import { computePosition, flip, offset, type Placement, shift } from "@floating-ui/dom";
import { focusedIn } from "../view/control.ts";
import { FOCUSABLE } from "../view/view.ts";

const MARGIN = 8;
const GAP = 6;
/** A panel that needs more room to grow than this would be too far from its anchor if it were above it. */
const MAX_ROOM_ABOVE = 64;
/**
 * How often the panel looks where its anchor is. It uses a timer, because a pop-out's animation frames stop when it
 * closes, and the main window's stop when it is covered.
 */
const FOLLOW_MS = 100;

interface PanelOptions {
  /** The pixels kept free below the panel, so that it can grow without moving what is under the pointer. */
  roomToGrow: number;
  /** Finds a control to take the anchor's place, once that has left the page. */
  successor(): HTMLElement | null;
  onClose(): void;
}

/**
 * A panel that opens when it is made. It closes on Escape, on a click elsewhere, or when its anchor goes out of sight.
 */
export class FloatingPanel {
  anchor: HTMLElement;
  readonly #panel: HTMLElement;
  readonly #options: PanelOptions;
  readonly #timer = setInterval(() => this.#follow(), FOLLOW_MS);
  #listening = new AbortController();
  /** The anchor's position and the page's size when the panel was last placed. */
  #placedFor = "";
  #wasMissing = false;
  #isScrolledAway = false;
  #isDragging = false;
  #isOpen = true;

  constructor(panel: HTMLElement, anchor: HTMLElement, options: PanelOptions) {
    this.#panel = panel;
    this.anchor = anchor;
    this.#options = options;
    panel.popover = "manual";
    panel.addEventListener("keydown", (event) => this.#keepTabInside(event));
    // The panel fades while something is dragged out of it, since it may cover the place where that is to be dropped.
    panel.addEventListener("dragleave", ({ relatedTarget }) => {
      if (this.#isDragging && relatedTarget && !panel.contains(relatedTarget as Node)) panel.classList.add("aff-aside");
    });
    panel.addEventListener("dragstart", () => (this.#isDragging = true), true);
    panel.addEventListener("dragend", () => {
      this.#isDragging = false;
      panel.classList.remove("aff-aside");
    });
    anchor.ariaExpanded = "true";
    this.#follow();
  }

  #layout(): string {
    const { x, y } = this.anchor.getBoundingClientRect();
    const { clientWidth, clientHeight } = this.anchor.ownerDocument.documentElement;
    return [x, y, clientWidth, clientHeight].join();
  }

  /** Passes the panel to the anchor's successor, if there is one. The panel stays where it is, under the pointer. */
  #handOver(): void {
    const successor = this.#options.successor();
    if (!successor?.isConnected) return;
    this.anchor = successor;
    successor.ariaExpanded = "true";
    this.#isScrolledAway = false;
    this.#listenIn(successor.ownerDocument);
    this.#placedFor = this.#layout();
  }

  #follow(): void {
    if (!this.anchor.isConnected) this.#handOver();
    const { anchor } = this;
    // A sheet that renders takes the anchor off its page for a moment, so it must be missing twice in a row.
    const isMissing = !anchor.checkVisibility() || this.#isScrolledAway;
    if (isMissing && this.#wasMissing) return this.close();
    this.#wasMissing = isMissing;
    if (isMissing) return;

    const page = anchor.ownerDocument;
    if (this.#panel.parentNode !== page.body) this.#moveTo(page);
    const layout = this.#layout();
    const { scrollHeight, offsetHeight, offsetTop } = this.#panel;
    const hasOutgrown = scrollHeight > offsetHeight && offsetTop > MARGIN;
    if (layout !== this.#placedFor || hasOutgrown) void this.#place();
    this.#placedFor = layout;
  }

  #moveTo(page: Document): void {
    page.body.append(this.#panel);
    this.#panel.showPopover();
    this.#placedFor = "";
    this.#listenIn(page);
  }

  /** Listens in the panel's page for whatever closes it. */
  #listenIn(page: Document): void {
    this.#listening.abort();
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const observer = new (page.defaultView ?? window).IntersectionObserver(
      (entries) => (this.#isScrolledAway = !entries.at(-1)?.isIntersecting),
    );
    observer.observe(this.anchor);
    signal.addEventListener("abort", () => observer.disconnect());
    const onPointer = (event: Event): void => {
      if (!event.composedPath().some((node) => node === this.#panel || node === this.anchor)) this.close();
    };
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Escape") return;
      // Foundry would close a window too.
      event.preventDefault();
      event.stopImmediatePropagation();
      this.close();
    };
    page.addEventListener("pointerdown", onPointer, { capture: true, signal });
    page.addEventListener("keydown", onKey, { capture: true, signal });
  }

  async #place(): Promise<void> {
    const { style } = this.#panel;
    const { roomToGrow } = this.#options;
    style.maxHeight = "";
    const spare = this.anchor.ownerDocument.documentElement.clientHeight - this.#panel.offsetHeight - 2 * MARGIN;
    const bottom = MARGIN + Math.max(0, Math.min(roomToGrow, spare));
    const padding = { top: MARGIN, left: MARGIN, right: MARGIN, bottom };
    // Beside its anchor, the panel would cover the rest of a row of faces, so above is tried first.
    const above: Placement[] = roomToGrow <= MAX_ROOM_ABOVE ? ["top-start"] : [];
    const { x, y } = await computePosition(this.anchor, this.#panel, {
      strategy: "fixed",
      placement: "bottom-start",
      middleware: [
        // The panel grows downward, so above its anchor it leaves that room between them.
        offset((state) => GAP + (state.placement === "top-start" ? roomToGrow : 0)),
        flip({ padding, crossAxis: false, fallbackPlacements: [...above, "right-start", "left-start"] }),
        shift({ padding, crossAxis: true }),
      ],
    });

    Object.assign(style, { left: `${x}px`, top: `${y}px`, maxHeight: `calc(100dvh - ${y + MARGIN}px)` });
  }

  /** Makes Tab wrap around. The panel is last in its page, so Tab would leave it for the browser's own controls. */
  #keepTabInside(event: KeyboardEvent): void {
    if (event.key !== "Tab") return;
    const stops = [...this.#panel.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(({ tabIndex }) => tabIndex >= 0);
    if (event.shiftKey) stops.reverse();
    const focused = focusedIn(this.#panel.ownerDocument);
    if (focused !== stops.at(-1) && focused !== this.#panel) return;
    event.preventDefault();
    stops[0]?.focus();
  }

  close(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    const focused = focusedIn(this.#panel.ownerDocument);
    const hadFocus = this.#panel.contains(focused);
    // A field is saved when it is left, and not every browser counts its removal as that.
    if (hadFocus) focused?.blur();
    clearInterval(this.#timer);
    this.#listening.abort();
    this.#panel.remove();
    this.anchor.ariaExpanded = "false";
    if (hadFocus) this.anchor.focus({ preventScroll: true });
    this.#options.onClose();
  }
}
