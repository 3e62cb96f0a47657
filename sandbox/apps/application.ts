import { Hooks } from "../client/hooks.ts";
import { session } from "../client/host.ts";
import { i18n } from "../client/i18n.ts";
import { applyChanges, type Data } from "../common/objects.ts";
import { unmodelled } from "../common/strict.ts";
import { detach } from "./detach.ts";
import { build, delegate, html, icon } from "./dom.ts";
import { classChain, Frame, type Position } from "./frame.ts";
import { openMenu, type MenuItem } from "./menu.ts";

interface HeaderControl {
  icon: string;
  label: string;
  action: string;
  visible?: boolean | (() => boolean);
  onClick?(event: MouseEvent): unknown;
}

type Action = (this: ApplicationV2, event: MouseEvent, target: HTMLElement) => unknown;

interface Options extends Data {
  id: string;
  classes: string[];
  tag: string;
  window: { title: string; icon: string; resizable: boolean; contentClasses: string[]; controls: HeaderControl[] };
  actions: Record<string, Action | undefined>;
  position: Position;
}

export const instances = new Map<string, ApplicationV2>();
let lastId = 0;

export class ApplicationV2 {
  static DEFAULT_OPTIONS: Data = {
    id: "app-{id}",
    classes: ["application"],
    tag: "div",
    window: { title: "", icon: "", resizable: false, contentClasses: [], controls: [] },
    actions: {},
    position: { width: "auto", height: "auto" },
  };

  readonly options: Readonly<Options>;
  readonly position: Position;
  parent: ApplicationV2 | null = null;
  readonly children = new Map<string, ApplicationV2>();
  readonly #id: string;
  #frame: Frame | null = null;
  #rendered = false;
  #popup: Window | null = null;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(given: Data = {}) {
    const layers = classChain(new.target)
      .reverse()
      .filter((Class) => Object.hasOwn(Class, "DEFAULT_OPTIONS"))
      .map((Class) => Class.DEFAULT_OPTIONS);
    layers.push(given);
    const options = layers.reduce((merged, layer) => applyChanges(merged, layer), {}) as Options;
    options.classes = [...new Set(layers.flatMap((layer) => (layer.classes ?? []) as string[]))];
    this.options = Object.freeze(options);
    this.position = { ...options.position };
    this.#id = options.id.replace("{id}", `${options.uniqueId ?? ++lastId}`);
  }

  get id(): string {
    return this.#id;
  }
  get title(): string {
    return i18n.localize(this.options.window.title);
  }
  get rendered(): boolean {
    return this.#rendered;
  }
  get minimized(): boolean {
    return this.#frame?.minimized ?? false;
  }
  get element(): HTMLElement {
    return (this.#frame?.element ?? null) as HTMLElement;
  }
  get window(): { header?: HTMLElement; content?: HTMLElement } {
    return { header: this.#frame?.header, content: this.#frame?.content };
  }

  /** Renders and closings take turns. */
  #enqueue(task: () => Promise<void>): Promise<this> {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done.then(() => this);
  }

  #callHooks(prefix: string, ...args: unknown[]): void {
    for (const { name } of classChain(this.constructor)) if (name) Hooks.callAll(`${prefix}${name}`, this, ...args);
  }

  render(given: boolean | Data = {}, more: Data = {}): Promise<this> {
    const options: Data = typeof given === "boolean" ? { ...more, force: given } : { ...given };
    return this.#enqueue(async () => {
      if ((!this.#rendered && !options.force) || this._canRender(options) === false) return;
      const isFirstRender = (options.isFirstRender = !this.#rendered);
      const context = await this._prepareContext(options);
      await this._preRender(context, options);
      const frame = (this.#frame ??= this.#createFrame());
      const { title } = (options.window ?? {}) as { title?: string };
      if (isFirstRender || title) frame.setTitle(title ?? this.title);
      this._replaceHTML(await this._renderHTML(context, options), frame.content, options);
      if (isFirstRender) {
        // A second application with the same id takes the first one's place on the page.
        document.getElementById(this.id)?.remove();
        frame.attach(this.parent?.element.parentElement ?? undefined);
        instances.set(this.id, this);
        this.#rendered = true;
        await this._onFirstRender(context, options);
      }
      await this._onRender(context, options);
      this.#callHooks("render", frame.element, context, options);
      if (isFirstRender || options.position) this.setPosition(options.position as Position | undefined);
      if (!options.force) return;
      await this.maximize();
      this.bringToFront();
    });
  }

  /** Opens another application in the same browser window, to be closed with this one. */
  async renderChild(child: ApplicationV2, options: Data = {}): Promise<ApplicationV2> {
    if (session.core < 14) unmodelled("renderChild on v13, which has none");
    child.parent = this;
    this.children.set(child.id, child);
    return child.render(options);
  }

  #createFrame(): Frame {
    const { tag, classes, window } = this.options;
    const frame = new Frame(this, { ...window, tag, classes, id: this.id });
    delegate(frame.element, "click", "[data-action]", (target, event) => {
      const action = this.options.actions[target.dataset.action ?? ""];
      return action ? action.call(this, event, target) : this._onClickAction(event, target);
    });
    // v13 asks for the controls once, and v14 whenever the menu opens.
    const fixed = session.core < 14 ? this.#controls() : null;
    if (fixed?.length === 0) return frame;
    const toggle = build(
      html`<button
        type="button"
        class="header-control icon"
        data-action="toggleControls"
        aria-label="Toggle controls"
        aria-haspopup="menu"
      >
        ${icon("fa-solid fa-ellipsis-vertical")}
      </button>`,
    );
    toggle.addEventListener("click", () => {
      const { left, bottom } = toggle.getBoundingClientRect();
      openMenu(frame.element, fixed ?? this.#controls(), { x: left, y: bottom }, "controls");
    });
    frame.closeButton.before(toggle);
    return frame;
  }

  #controls(): MenuItem[] {
    const controls = this._getHeaderControls();
    this.#callHooks("getHeaderControls", controls);
    const items: MenuItem[] = controls
      .filter(({ visible = true }) => (typeof visible === "function" ? visible.call(this) : visible))
      // Nothing confirms that v13 calls `onClick`, so there only the action works.
      .map(({ onClick, ...item }) =>
        session.core >= 14 && onClick ? { ...item, action: undefined, run: onClick } : item,
      );
    if (session.core < 14) return items;
    const toggle = this.#popup
      ? { label: "Attach window", icon: "fa-solid fa-down-left-and-up-right-to-center", run: () => this.attachWindow() }
      : { label: "Detach window", icon: "fa-solid fa-arrow-up-right-from-square", run: () => this.detachWindow() };
    return [...items, toggle];
  }

  close(options: Data = {}): Promise<this> {
    return this.#enqueue(async () => {
      if (!this.#rendered) return;
      await this._preClose(options);
      for (const child of [...this.children.values()]) await child.close();
      this.parent?.children.delete(this.id);
      this.#frame?.remove();
      this.#popup?.close();
      this.#frame = this.#popup = null;
      this.#rendered = false;
      instances.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
    });
  }

  setPosition(position: Position = {}): Position {
    Object.assign(this.position, position);
    if (!this.#frame) return this.position;
    Object.assign(this.position, this.#frame.place(this.position));
    this._onPosition(this.position);
    return this.position;
  }

  bringToFront(): void {
    this.#frame?.bringToFront();
  }

  async minimize(): Promise<void> {
    this.#frame?.setMinimized(true);
  }

  async maximize(): Promise<void> {
    this.#frame?.setMinimized(false);
  }

  async detachWindow(): Promise<this> {
    if (session.core < 14) unmodelled("detached windows on v13, which has none");
    this.#popup ??= detach(this.id, this.element, () => void this.close());
    return this.render();
  }

  async attachWindow(): Promise<this> {
    this.#frame?.attach();
    this.#popup?.close();
    this.#popup = null;
    return this.render();
  }

  _canRender(_options: Data): boolean | undefined {
    return undefined;
  }
  _getHeaderControls(): HeaderControl[] {
    return [...this.options.window.controls];
  }
  async _prepareContext(_options: Data): Promise<Data> {
    return {};
  }
  async _renderHTML(_context: Data, _options: Data): Promise<unknown> {
    throw new Error(`${this.constructor.name} must define _renderHTML.`);
  }
  _replaceHTML(_result: unknown, _content: HTMLElement, _options: Data): void {
    throw new Error(`${this.constructor.name} must define _replaceHTML.`);
  }
  async _preRender(_context: Data, _options: Data): Promise<void> {}
  async _onFirstRender(_context: Data, _options: Data): Promise<void> {}
  async _onRender(_context: Data, _options: Data): Promise<void> {}
  async _preClose(_options: Data): Promise<void> {}
  _onClose(_options: Data): void {}
  _onPosition(_position: Position): void {}
  _onClickAction(_event: MouseEvent, _target: HTMLElement): void {}
}
