import { host } from "../client/host.ts";
import { i18n } from "../client/i18n.ts";
import type { Data } from "../common/objects.ts";
import { ApplicationV2 } from "./application.ts";
import { draw, html, icon, Markup } from "./dom.ts";

interface Button {
  action: string;
  label: string;
  icon?: string;
  default?: boolean;
  callback?(event: Event, button: HTMLElement, dialog: DialogV2): unknown;
}

interface Config extends Data {
  content?: string;
  buttons?: Button[];
  rejectClose?: boolean;
}

export class DialogV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS = { id: "dialog-{id}", classes: ["dialog"], position: { width: 400 } };

  /** Resolves to what the button's callback returns, or else to its action. Dismissal gives null. */
  static wait(config: Config): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const dismiss = (): void => (config.rejectClose ? reject(new Error("The dialog was dismissed.")) : resolve(null));
      new DialogV2({ ...config, submit: resolve, dismiss }).render(true).catch(reject);
    });
  }

  declare readonly options: ApplicationV2["options"] & Config & { submit?(result: unknown): void; dismiss?(): void };

  override async _renderHTML(): Promise<Markup> {
    const { content = "", buttons = [] } = this.options;
    return html`<form class="dialog-form standard-form">
      <div class="dialog-content">${new Markup(host.sanitize(content))}</div>
      <div class="form-footer">
        ${buttons.map((button) => html`<button type="submit" data-action="${button.action}" ${button.default && "autofocus"}>${button.icon && icon(button.icon)} ${i18n.localize(button.label)}</button>`)}
      </div>
    </form>`;
  }

  override _replaceHTML(result: Markup, content: HTMLElement): void {
    draw(content, result);
  }

  override async _onFirstRender(): Promise<void> {
    this.element.querySelector<HTMLElement>("[autofocus]")?.focus();
    this.element.addEventListener("submit", async (event) => {
      event.preventDefault();
      const target = event.submitter as HTMLElement;
      const button = this.options.buttons?.find(({ action }) => action === target.dataset.action);
      const result = (await button?.callback?.(event, target, this)) ?? button?.action;
      this.options.submit?.(result);
      await this.close();
    });
  }

  override _onClose(): void {
    this.options.dismiss?.();
  }
}
