import { escapeHTML } from "../common/text.ts";

/** Text that is already HTML. */
export class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
  toString(): string {
    return this.text;
  }
}

const fill = (value: unknown): string =>
  Array.isArray(value)
    ? value.map(fill).join("")
    : value instanceof Markup
      ? value.text
      : value == null || value === false
        ? ""
        : escapeHTML(value);

/** A template whose values are escaped, unless they are Markup. */
export const html = (strings: TemplateStringsArray, ...values: unknown[]): Markup =>
  new Markup(strings.reduce((text, string, index) => text + fill(values[index - 1]) + string));

export function build<T extends HTMLElement = HTMLElement>(markup: Markup): T {
  const template = document.createElement("template");
  template.innerHTML = markup.text;
  return document.adoptNode(template.content.firstElementChild as T);
}

export function draw(element: Element, markup: Markup): void {
  element.innerHTML = markup.text;
}

export function find<T extends HTMLElement = HTMLElement>(selector: string, root: ParentNode = document): T {
  const element = root.querySelector<T>(selector);
  if (!element) throw new Error(`The sandbox's page has no ${selector}.`);
  return element;
}

/** Listens on `root` for events from within elements that match `selector`. */
export function delegate<K extends keyof HTMLElementEventMap>(
  root: HTMLElement,
  type: K,
  selector: string,
  handle: (target: HTMLElement, event: HTMLElementEventMap[K]) => unknown,
): void {
  root.addEventListener(type, (event) => {
    const target = (event.target as Element).closest?.<HTMLElement>(selector);
    if (target) void handle(target, event);
  });
}

export const icon = (classes: string): Markup => html`<i class="${classes}" aria-hidden="true"></i>`;

/** Reports how far the pointer has moved since `start`, until it is released. */
export function trackPointer(start: PointerEvent, move: (dx: number, dy: number) => void, end?: () => void): void {
  const page = (start.target as Element).ownerDocument;
  const tracking = new AbortController();
  const { signal } = tracking;
  page.addEventListener("pointermove", (event) => move(event.clientX - start.clientX, event.clientY - start.clientY), {
    signal,
  });
  for (const type of ["pointerup", "pointercancel"]) {
    page.addEventListener(
      type,
      () => {
        tracking.abort();
        end?.();
      },
      { signal },
    );
  }
}
