// Shows a view (view.ts) in one of Foundry's ApplicationV2 windows. Most windows need only `openWindow`:
//
//   await openWindow({
//     id: "room",
//     title: t("room.title"),
//     width: 420,
//     create: (close) => new View({ template, model, actions: { done: close } }),
//   });
import { focusedDetachedApplication } from "../../host/compat.ts";
import { MODULE } from "../../host/module.ts";
import { runAndReport } from "../../host/notify.ts";
import { fullKey, type TextKey } from "../../host/text.ts";
import { focusedIn } from "./control.ts";
import { ICON } from "./icon.ts";
import { watchSize } from "./size.ts";
import type { View } from "./view.ts";

export interface WindowSpec {
  /** Names the window. At most one window is open for each id. */
  id: string;
  /** The title, already translated. */
  title: string;
  width: number;
  /** Without a height, the window fits its content. */
  height?: number;
  /** Where the window opens. Without a position, it opens in the middle of the screen. */
  position?: { left: number; top: number };
  /** Whether an open window with the same id is brought to the front as it is. Otherwise it is closed and replaced. */
  reuse?: boolean;
  /** Whether a window that is reused, and is shorter than `height`, grows to that. */
  grows?: boolean;
  /**
   * Whether the window asks something for the one that the user is in. If that one is detached into a browser window of
   * its own, the dialog opens there too, and closes with it.
   */
  isDialog?: boolean;
  /** Whether to leave the focus where it is. Set it for a window that opens without being asked for. */
  keepsFocus?: boolean;
  /**
   * Makes the view when the window opens, and is given a function that closes the window. It is not called if an open
   * window is reused.
   */
  create(close: () => void): View;
  /** What the menu in the window's header offers, by a name for each. */
  menu?: Record<string, { label: TextKey; icon: string; run(): unknown }>;
  /** Called when the window closes, in whatever way. */
  onClose?(): void;
}

type RenderOptions = Parameters<foundry.applications.api.ApplicationV2["render"]>[1];

/** The open windows, by id. */
const windows = new Map<string, AffinityWindow>();

/**
 * A window that holds one view, and opens when it is first rendered. Extend it only where Foundry asks for a class, as
 * it does for a menu in its settings window.
 */
export class AffinityWindow extends foundry.applications.api.ApplicationV2 {
  readonly #spec: WindowSpec;
  /** Undefined until the window opens. */
  #view: View | undefined;
  /** The element that had the focus before the window opened. It gets the focus back when the window closes. */
  #opener: HTMLElement | null = null;
  /** Changes when a tablet is turned, which could leave part of the window off the screen. */
  readonly #upright = matchMedia("(orientation: portrait)");

  constructor(spec: WindowSpec) {
    const menu = Object.entries(spec.menu ?? {});
    const controls = menu.map(([action, { label, icon }]) => ({
      action,
      label: fullKey(label),
      icon: `fa-solid fa-${icon}`,
    }));
    super({
      id: `${MODULE}-${spec.id}`,
      classes: [`${MODULE}-window`],
      window: { icon: ICON, resizable: true, controls },
      actions: Object.fromEntries(menu.map(([action, { run }]) => [action, () => void runAndReport(run)])),
      position: { width: spec.width, height: spec.height ?? "auto", ...spec.position },
    });
    this.#spec = spec;
  }

  /** Foundry would take the `title` option for a language key, and ours may hold a person's name. */
  override get title(): string {
    return this.#spec.title;
  }

  override async render(options?: RenderOptions | boolean, extraOptions?: RenderOptions): Promise<this> {
    if (this.#view) return super.render(typeof options === "boolean" ? { ...extraOptions, force: options } : options);
    // Foundry's settings window opens a menu this way, and would show the user nothing if that failed.
    await runAndReport(() => this.open());
    return this;
  }

  /** Shows this window or, with `reuse`, the one that is already open with the same id. */
  async open(): Promise<void> {
    const { id, reuse, keepsFocus, grows, height, position } = this.#spec;
    if (!reuse) await windows.get(id)?.close({ animate: false });
    const shown = windows.get(id) ?? this;
    await (shown === this ? this.#openNew() : shown.render({ force: true }));
    if (grows && height && Number(shown.position.height) < height) shown.setPosition({ height, ...position });
    shown.bringToFront();
    if (!keepsFocus) shown.#view?.focusFirst();
  }

  async #openNew(): Promise<void> {
    const parent = this.#spec.isDialog ? focusedDetachedApplication() : undefined;
    this.#opener = focusedIn(parent?.element.ownerDocument ?? document);
    const view = this.#spec.create(() => void this.close());
    this.#view = view;
    windows.set(this.#spec.id, this);
    await (parent ? parent.renderChild(this, { force: true }) : this.render({ force: true }));
    // Foundry places a window only when it renders, and a view redraws by itself. One that grew would run off the screen.
    if (this.#spec.height === undefined) watchSize(view, ".aff-view", () => this.setPosition({}));
    this.#upright.onchange = () => this.setPosition({});
  }

  protected override async _onFirstRender(): Promise<void> {
    this.element.addEventListener("keydown", (event) => this.#closeOnEscape(event));
  }

  /** Foundry ignores Escape while a view has the focus, and otherwise closes every window. */
  #closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || event.defaultPrevented || event.isComposing) return;
    event.stopPropagation();
    // A key that is held down would go on to close the window that gets the focus next.
    if (event.repeat) return;
    // Leaving a field saves it, as a click on the close button does.
    focusedIn(this.element.ownerDocument)?.blur();
    void this.close();
  }

  protected override async _renderHTML(): Promise<HTMLElement | undefined> {
    this.#view?.wake();
    return this.#view?.root;
  }

  protected override _replaceHTML(root: HTMLElement, content: HTMLElement): void {
    if (!content.contains(root)) content.replaceChildren(root);
  }

  protected override _onClose(): void {
    if (windows.get(this.#spec.id) === this) windows.delete(this.#spec.id);
    this.#upright.onchange = null;
    this.#spec.onClose?.();
    const { activeElement, body } = this.#opener?.ownerDocument ?? document;
    if (activeElement === body || this.#view?.root.contains(activeElement)) this.#opener?.focus();
  }
}

/** Opens a window around a view, and resolves once it is on the screen. */
export async function openWindow(spec: WindowSpec): Promise<void> {
  await new AffinityWindow(spec).open();
}
