import { build, find, html, icon } from "../apps/dom.ts";
import { packs } from "../client/collections.ts";
import type { Macro } from "../client/documents/small.ts";
import { Hooks } from "../client/hooks.ts";
import { i18n } from "../client/i18n.ts";
import { notifications } from "../client/notifications.ts";
import { escapeHTML } from "../common/text.ts";

interface Tool {
  name: string;
  title: string;
  icon: string;
  order?: number;
  visible?: boolean;
  toggle?: boolean;
  active?: boolean;
  onChange?(event: Event, active: boolean): unknown;
}

export class SceneControls {
  #tools: Tool[] | null = null;

  #prepareTools(): Tool[] {
    const controls = { tokens: { name: "tokens", title: "Token controls", tools: {} as Record<string, Tool> } };
    Hooks.callAll("getSceneControlButtons", controls);
    return Object.values(controls.tokens.tools).filter(({ visible }) => visible !== false);
  }

  /** Modules are asked for their tools on the first render, and after that only with `reset`. */
  render({ reset = false }: { reset?: boolean } = {}): void {
    if (reset || !this.#tools) this.#tools = this.#prepareTools();
    const buttons = this.#tools
      .sort((a, b) => (a.order ?? 0) - (b.order ?? 0))
      .map((tool) => {
        const title = i18n.localize(tool.title);
        const button = build(
          html`<button
            type="button"
            class="control tool icon"
            data-tool="${tool.name}"
            aria-label="${title}"
            title="${title}"
          >
            ${icon(tool.icon)}
          </button>`,
        );
        if (tool.toggle) button.ariaPressed = String(Boolean(tool.active));
        button.addEventListener("click", (event) => {
          if (tool.toggle) button.ariaPressed = String((tool.active = !tool.active));
          tool.onChange?.(event, tool.toggle ? Boolean(tool.active) : true);
        });
        return button;
      });
    find("#scene-controls").replaceChildren(...buttons);
  }
}

export function drawHotbar(): void {
  const macros = packs
    .filter((pack) => pack.documentName === "Macro")
    .flatMap((pack) => pack.stored.contents as Macro[]);
  const buttons = macros.map((macro) => {
    const button = build(html`<button type="button" class="macro" title="${macro.command}">${macro.name}</button>`);
    button.addEventListener("click", () =>
      macro.execute().catch((error: Error) => notifications.error(escapeHTML(error.message))),
    );
    return button;
  });
  find("#hotbar").replaceChildren(...buttons);
}
