import { build, find, html, icon } from "../apps/dom.ts";
import type { Token } from "../client/canvas.ts";
import { currentUser } from "../client/collections.ts";
import type { TokenDocument } from "../client/documents/token.ts";
import { Hooks, signals } from "../client/hooks.ts";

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
    if (!token.control({ releaseOthers: !token.controlled })) return;
    this.object = token;
    this.render();
    this.element?.querySelector("button")?.focus();
  }

  render(): void {
    const token = this.object;
    if (!token) return;
    const element = build(
      html`<form
        id="token-hud"
        class="placeable-hud"
        aria-label="${token.name}: token controls"
        style="left: ${token.x}px; top: ${token.y}px; width: ${token.w}px; height: ${token.h}px"
      >
        <div class="col left"></div>
        <div class="col middle"></div>
        <div class="col right"></div>
      </form>`,
    );
    const add = (side: string, label: string, symbol: string, run: () => unknown): void =>
      find(`.col.${side}`, element)
        .appendChild(
          build(
            html`<button type="button" class="control-icon" aria-label="${label}" title="${label}">
              ${icon(`fa-solid ${symbol}`)}
            </button>`,
          ),
        )
        .addEventListener("click", run);
    const { hidden } = token.document;
    add("left", "Open sheet", "fa-address-card", () => token.actor?.sheet.render(true));
    if (currentUser().isGM)
      add("right", hidden ? "Show token" : "Hide token", hidden ? "fa-eye" : "fa-eye-slash", () =>
        token.document.update({ hidden: !hidden }),
      );
    element.addEventListener("submit", (event) => event.preventDefault());
    this.element?.remove();
    this.element = find("#hud").appendChild(element);
    Hooks.callAll("renderTokenHUD", this, element, token.document.toObject(), {});
  }

  close(): void {
    this.element?.remove();
    this.element = this.object = null;
  }
}
