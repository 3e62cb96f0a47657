import { build, html, icon } from "../../apps/dom.ts";
import { Frame, type Position } from "../../apps/frame.ts";
import type { Actor } from "../../client/documents/actor.ts";
import { ui } from "../../client/globals.ts";
import { Hooks } from "../../client/hooks.ts";
import { i18n } from "../../client/i18n.ts";
import { bindSheet, disableFields, isEditable, mayView, sheetPosition, sheetTitle } from "./behaviour.ts";
import type { Layout } from "./layout.ts";

interface HeaderButton {
  label: string;
  class: string;
  icon: string;
  onclick(event: Event): unknown;
}

/** As much of jQuery as a module may count on: an indexed list that is not an element. */
const wrap = (element?: HTMLElement): HTMLElement[] => Object.assign(element ? [element] : [], { jquery: "3" });

let lastId = 0;

/** An ApplicationV1 sheet. */
export class DocumentSheet {
  /** The classes for which hooks fire. */
  protected hookNames = ["DocumentSheet", "FormApplication", "Application"];
  readonly appId = ++lastId;
  readonly actor: Actor;
  readonly position: Position;
  readonly #layout: Layout;
  #frame: Frame | null = null;

  constructor(actor: Actor, layout: Layout) {
    this.actor = actor;
    this.#layout = layout;
    this.position = sheetPosition(layout);
  }

  get id(): string {
    return `ActorSheet-${this.actor.uuid.replaceAll(".", "-")}`;
  }
  get document(): Actor {
    return this.actor;
  }
  get object(): Actor {
    return this.actor;
  }
  get token(): Actor["token"] {
    return this.actor.token;
  }
  get title(): string {
    return sheetTitle(this.actor);
  }
  get isEditable(): boolean {
    return isEditable(this.actor);
  }
  get rendered(): boolean {
    return this.#frame !== null;
  }
  get element(): HTMLElement[] {
    return wrap(this.#frame?.element);
  }

  #callHooks(name: (className: string) => string, ...args: unknown[]): void {
    for (const className of this.hookNames) Hooks.callAll(name(className), this, ...args);
  }

  /** Returns at once, and draws later. */
  render(force: unknown = false): this {
    queueMicrotask(() => {
      if ((force || this.#frame) && mayView(this.actor)) this.#draw(Boolean(force));
    });
    return this;
  }

  #draw(force: boolean): void {
    const isFirst = !this.#frame;
    const frame = (this.#frame ??= this.#open());
    const form = build(
      html`<form class="${this.#layout.formClasses}" autocomplete="off">${this.#layout.body(this.actor)}</form>`,
    );
    if (!this.isEditable) disableFields(form);
    frame.setTitle(this.title);
    frame.content.replaceChildren(form);
    if (force) {
      frame.setMinimized(false);
      frame.bringToFront();
    }
    this.#callHooks((name) => `render${name}`, wrap(isFirst ? frame.element : form), {
      actor: this.actor,
      editable: this.isEditable,
    });
  }

  #open(): Frame {
    const classes = [
      "app",
      "window-app",
      "sheet",
      "actor",
      this.actor.type,
      ...this.#layout.classes,
      "themed",
      "theme-light",
    ];
    const frame = new Frame(this, { tag: "div", id: this.id, classes, resizable: true });
    const buttons: HeaderButton[] = [];
    this.#callHooks((name) => `get${name}HeaderButtons`, buttons);
    for (const entry of buttons) {
      const button = build(
        html`<button type="button" class="header-button control ${entry.class}">
          ${icon(entry.icon)} ${i18n.localize(entry.label)}
        </button>`,
      );
      button.addEventListener("click", (event) => entry.onclick(event));
      frame.closeButton.before(button);
    }
    bindSheet(this.actor, this, frame.element);
    frame.attach();
    frame.place(this.position);
    this.actor.apps[this.appId] = ui.windows[this.appId] = this;
    return frame;
  }

  setPosition(position: Position = {}): Position {
    return Object.assign(this.position, position, this.#frame?.place({ ...this.position, ...position }));
  }

  async minimize(): Promise<void> {
    this.#frame?.setMinimized(true);
  }

  async maximize(): Promise<void> {
    this.#frame?.setMinimized(false);
  }

  async close(): Promise<void> {
    if (!this.#frame) return;
    this.#callHooks((name) => `close${name}`, this.element);
    this.#frame.remove();
    this.#frame = null;
    for (const registry of [this.actor.apps, ui.windows]) Reflect.deleteProperty(registry, this.appId);
  }
}

/** It names itself as its `baseApplication`, so a module cannot count on the hooks of the classes above it. */
export class ActorSheet extends DocumentSheet {
  protected override hookNames = ["ActorSheet"];
}
