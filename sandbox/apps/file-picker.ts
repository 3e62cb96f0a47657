import { unmodelled } from "../common/strict.ts";
import { ApplicationV2 } from "./application.ts";
import { draw, html, type Markup } from "./dom.ts";

const PICTURES = ["tavern", "guard", "beggar"].map((name) => `sandbox/art/${name}.svg`);

/** Offers a few of the sandbox's pictures. Closing it without a choice calls nothing, as in Foundry. */
export class FilePicker extends ApplicationV2 {
  static override DEFAULT_OPTIONS = { id: "file-picker", window: { title: "Image Browser" }, position: { width: 320 } };

  static get implementation(): typeof FilePicker {
    return FilePicker;
  }

  declare readonly options: ApplicationV2["options"] & {
    type?: string;
    callback?(path: string, picker: FilePicker): void;
  };

  browse(): Promise<this> {
    if (this.options.type !== "image") unmodelled("FilePicker for anything but an image");
    return this.render(true);
  }

  override async _renderHTML(): Promise<Markup> {
    return html`${PICTURES.map((path) => html`<button type="button" value="${path}">${path}</button>`)}`;
  }

  override _replaceHTML(result: Markup, content: HTMLElement): void {
    draw(content, result);
  }

  override async _onFirstRender(): Promise<void> {
    this.window.content?.addEventListener("click", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      this.options.callback?.(target.value, this);
      void this.close();
    });
  }
}
