import { build, delegate, draw, find, html, icon, type Markup } from "../apps/dom.ts";
import type { Token } from "../client/canvas.ts";
import { currentUser } from "../client/collections.ts";
import type { TokenDocument } from "../client/documents/token.ts";
import { Hooks, signals } from "../client/hooks.ts";
import { explainUnmodelled } from "./unmodelled.ts";

const control = (label: string, symbol: string, action?: string): Markup =>
  html`<button
    type="button"
    class="control-icon"
    aria-label="${label}"
    title="${label}"
    ${action ? html`data-action="${action}"` : "data-sandbox-unmodelled"}
  >
    ${icon(`fa-solid fa-${symbol}`)}
  </button>`;

const attribute = (kind: string, label: string, value: number): Markup =>
  html`<div class="attribute ${kind}"><input type="text" value="${value}" aria-label="${label}" readonly /></div>`;

function columns({ document: { hidden } }: Token): Markup {
  const { isGM } = currentUser();
  return html`<div class="col left">
      ${attribute("elevation", "Elevation", 0)} ${control("Bring forward or send back", "layer-group")}
      ${isGM && control("Lock token", "lock")} ${control("Open sheet", "address-card", "config")}
    </div>
    <div class="col middle">${attribute("bar1", "Hit points", 27)}</div>
    <div class="col right">
      ${isGM && control(hidden ? "Show token" : "Hide token", hidden ? "eye" : "eye-slash", "visibility")}
      ${control("Status effects", "heart-pulse")} ${control("Way of moving", "person-walking")}
      ${control("Toggle target", "bullseye", "target")} ${control("Toggle combat", "shield-halved")}
    </div>`;
}

const ACTIONS: Record<string, (token: Token) => unknown> = {
  config: (token) => token.actor?.sheet.render(true),
  visibility: ({ document }) => document.update({ hidden: !document.hidden }),
  target: (token) => token.setTarget(!token.isTargeted, { releaseOthers: false }),
};

export class TokenHUD {
  object: Token | null = null;
  element: HTMLElement | null = null;

  constructor() {
    signals.on(
      "Token",
      (_action: string, tokens: TokenDocument[]) => tokens.some((token) => token === this.document) && this.render(),
    );
    signals.on("tokenErased", (token: Token) => token === this.object && this.close());
    signals.on("dismiss", () => (this.object ? (this.close(), false) : true));
  }

  get document(): TokenDocument | undefined {
    return this.object?.document;
  }
  get actor(): TokenDocument["actor"] | undefined {
    return this.object?.actor;
  }
  get rendered(): boolean {
    return this.element !== null;
  }

  bind(token: Token): void {
    this.object = token;
    this.render();
    this.element?.querySelector("button")?.focus();
  }

  /** The form is kept until it closes, even from one token to the next. All that is in it is replaced. */
  render(): void {
    const token = this.object;
    if (!token) return;
    const element = (this.element ??= this.#open());
    element.ariaLabel = `${token.name}: token controls`;
    Object.assign(element.style, {
      left: `${token.x}px`,
      top: `${token.y}px`,
      width: `${token.w}px`,
      height: `${token.h}px`,
    });
    draw(element, columns(token));
    Hooks.callAll("renderTokenHUD", this, element, token.document.toObject(), {});
  }

  #open(): HTMLElement {
    const element = build(html`<form id="token-hud" class="placeable-hud"></form>`);
    element.addEventListener("submit", (event) => event.preventDefault());
    delegate(
      element,
      "click",
      "[data-action]",
      ({ dataset: { action = "" } }) => this.object && ACTIONS[action]?.(this.object),
    );
    explainUnmodelled(element);
    return find("#hud").appendChild(element);
  }

  close(): void {
    this.element?.remove();
    this.element = this.object = null;
  }
}
