// A piece of interface that draws itself from a model, and again whenever the world changes under it.
import morphdom from "morphdom";
import { MODULE } from "../host/module.ts";
import { attempt, reasonOf } from "../host/text.ts";
import { unlessRefused } from "../rules/refusal.ts";
import type { Person } from "../world/people.ts";
import { html } from "./templates.ts";

/** The element that was clicked or changed: a button, an input, a select or a text area. */
export type Control = HTMLInputElement;
export type Action = (control: Control, event: Event) => unknown;

export interface ViewSpec {
  template: Handlebars.TemplateDelegate;
  model(): object;
  /** By the `data-affinity` attribute of a control. Foundry's own `data-action` would be taken by the host. */
  actions?: Record<string, Action>;
  /** The people whose changes it shows; everyone's if left out. */
  people?(): readonly (Person | null | undefined)[];
  /** It shows a countdown or a count of days. */
  clock?: boolean;
  /** Called with what an action resolved to. */
  after?(result: unknown): void;
  /** Called when it is about to be redrawn for a change to this person, or to anyone. */
  stale?(person: Person | null): void;
}

const FOCUSABLE = "button, summary, select, textarea, input:not([type=radio]), input:checked";
const TYPED = "textarea, input:is([type=text], [type=number], [type=search])";
/** Long enough to gather the updates of one gesture, too short to see. */
const GATHER_MS = 10;
/** Foundry draws a chat message a moment before it puts it on the page. */
const ATTACH_MS = 5000;
/** Arrow keys select each radio that they pass, so only the one that they rest on is stored. */
const ARROW_REST_MS = 500;

const live = new Set<View>();
let serial = 0;

/** The value of a data attribute on a control or around it. */
export const dataAt = (control: Element, name: string): string =>
  control.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? "";

/** Readies what a template has drawn for a place in someone else's page. */
function prepare(content: HTMLElement, uid: string): void {
  // A form attribute that names no form keeps a field out of the host's form, and out of what it submits.
  for (const field of content.querySelectorAll("input, select, textarea")) field.setAttribute("form", uid);
  // Without this, Foundry takes Tab, Space and the arrow keys for the map.
  for (const control of content.querySelectorAll<HTMLElement>("button, summary"))
    control.dataset.keyboardFocus = "true";
  // A key keeps a control the same element across redraws, so that focus, an open list and a drag all survive.
  for (const control of content.querySelectorAll<HTMLElement>("[data-affinity]")) {
    const value = control.matches("button, [type=radio]") ? control.getAttribute("value") : "";
    control.dataset.control = [dataAt(control, "key"), control.dataset.affinity, control.dataset.field, value].join();
  }
}

export class View {
  readonly root = document.createElement("div");
  readonly spec: ViewSpec;
  readonly #content = document.createElement("div");
  readonly #status = document.createElement("div");
  /** Radio groups need a name that no other view has. */
  readonly #uid = `${MODULE}-${++serial}`;
  #wokenAt = 0;
  #redraw: ReturnType<typeof setTimeout> | undefined;
  /** A radio that the arrow keys have reached, and may yet leave. */
  #resting: { group: string; timer: ReturnType<typeof setTimeout>; act(): void } | null = null;

  constructor(spec: ViewSpec) {
    this.spec = spec;
    this.root.className = MODULE;
    this.#content.className = "aff-view";
    this.#status.className = "aff-unseen";
    this.#status.role = "status";
    this.root.append(this.#content, this.#status);
    for (const type of ["click", "change", "input", "keydown"])
      this.root.addEventListener(type, (event) => this.#on(event));
    this.wake();
  }

  /** Makes sure that it is up to date, and kept so for as long as it stays on a page. */
  wake(): void {
    this.#wokenAt = performance.now();
    if (live.has(this)) return;
    live.add(this);
    this.draw();
  }

  draw(): void {
    clearTimeout(this.#redraw);
    this.#redraw = undefined;
    const next = this.#content.cloneNode() as HTMLElement;
    next.innerHTML = unlessRefused(
      () => html(this.spec.template, { ...this.spec.model(), uid: this.#uid }),
      (refusal) => (game.user.isGM ? `<p class="aff-problem">${foundry.utils.escapeHTML(reasonOf(refusal))}</p>` : ""),
    );
    prepare(next, this.#uid);
    if (!this.#content.hasChildNodes()) return this.#content.append(...next.childNodes);

    const page = this.root.ownerDocument;
    const focused = this.root.contains(page.activeElement) ? (page.activeElement as HTMLElement) : null;
    const group = focused?.parentElement?.closest("[data-key]");
    morphdom(this.#content, next, {
      getNodeKey: (node) => (node as HTMLElement).dataset?.control ?? (node as HTMLElement).dataset?.key,
      onBeforeElUpdated(from, to) {
        if (from.matches("details")) to.toggleAttribute("open", from.hasAttribute("open"));
        return !(from === focused && from.matches(TYPED));
      },
    });
    if (!focused || page.activeElement === focused) return;
    if (focused.isConnected) focused.focus({ preventScroll: true });
    else this.focusFirst(group?.isConnected ? group : this.root);
  }

  focusFirst(within: Element = this.root): void {
    within.querySelector<HTMLElement>(FOCUSABLE)?.focus({ preventScroll: true });
  }

  /** Says something to a screen reader. */
  announce(text: string): void {
    this.#status.textContent = text;
  }

  /** Runs something that the user asked for: tells them if it fails, and redraws either way. */
  async run(work: () => unknown): Promise<void> {
    await attempt(async () => {
      const result = await work();
      this.spec.after?.(result);
    });
    this.draw();
  }

  drawSoon(): void {
    if (this.root.isConnected || performance.now() - this.#wokenAt < ATTACH_MS) {
      if (!this.#resting) this.#redraw ??= setTimeout(() => this.draw(), GATHER_MS);
    } else {
      live.delete(this);
      this.spec.stale?.(null);
    }
  }

  #on(event: Event): void {
    const control = (event.target as Element).closest<Control>("[data-affinity]");
    if (event.type === "change" || event.type === "input") event.stopPropagation();
    const action = this.spec.actions?.[control?.dataset.affinity ?? ""];
    if (!control || !action) return;
    const clicked = control.matches("button, [type=radio], [data-click]");
    const enter = control.type === "radio" && (event as KeyboardEvent).key === "Enter";
    if (!enter && event.type !== (clicked ? "click" : "live" in control.dataset ? "input" : "change")) return;

    event.stopPropagation();
    clearTimeout(this.#resting?.timer);
    if (this.#resting?.group !== control.name) this.#resting?.act();
    const act = (): void => {
      this.#resting = null;
      void this.run(() => action(control, event));
    };
    const byKey = control.type === "radio" && !enter && (event as MouseEvent).detail === 0;
    if (byKey) this.#resting = { group: control.name, timer: setTimeout(act, ARROW_REST_MS), act };
    else act();
  }
}

export function redrawViews(person: Person | null): void {
  const concerns = (shown: Person | null | undefined): boolean =>
    shown === person || shown?.token?.baseActor === person;
  for (const view of live) {
    if (person && view.spec.people?.().some(concerns) === false) continue;
    view.spec.stale?.(person);
    view.drawSoon();
  }
}

export function redrawClocks(): void {
  for (const view of live) if (view.spec.clock) view.drawSoon();
}
