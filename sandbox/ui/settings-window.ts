import { ApplicationV2 } from "../apps/application.ts";
import { delegate, draw, html, icon, type Markup } from "../apps/dom.ts";
import { currentUser } from "../client/collections.ts";
import { i18n } from "../client/i18n.ts";
import { faults } from "../client/probe.ts";
import { settings, type MenuConfig, type SettingConfig } from "../client/settings.ts";

const hint = (key?: string): Markup => html`${key && html`<p class="hint">${i18n.localize(key)}</p>`}`;

function field(id: string, { namespace, key, type, choices, range }: SettingConfig): Markup {
  const value = settings.get(namespace, key);
  const named = html`id="setting-${id}" name="${id}"`;
  if (choices) {
    const options = Object.entries(choices).map(
      ([choice, label]) =>
        html`<option value="${choice}" ${choice === String(value) && "selected"}>${i18n.localize(label)}</option>`,
    );
    return html`<select ${named}>
      ${options}
    </select>`;
  }
  if (type === Boolean) return html`<input type="checkbox" ${named} ${Boolean(value) && "checked"} />`;
  const limits = range ? html`min="${range.min}" max="${range.max}" step="${range.step ?? 1}"` : html`step="any"`;
  return type === Number
    ? html`<input type="number" ${named} ${limits} value="${value}" />`
    : html`<input type="text" ${named} value="${value}" />`;
}

const settingRow = ([id, config]: [string, SettingConfig]): Markup =>
  html`<div class="form-group">
    <label for="setting-${id}">${i18n.localize(config.name ?? id)}</label>
    <div class="form-fields">${field(id, config)}</div>
    ${hint(config.hint)}
  </div>`;

const menuRow = ([id, menu]: [string, MenuConfig]): Markup =>
  html`<div class="form-group">
    <span class="label">${i18n.localize(menu.name)}</span>
    <div class="form-fields">
      <button type="button" data-key="${id}">${icon(menu.icon ?? "")} ${i18n.localize(menu.label)}</button>
    </div>
    ${hint(menu.hint)}
  </div>`;

export class SettingsConfig extends ApplicationV2 {
  static override DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    window: { title: "Game settings", icon: "fa-solid fa-gears", resizable: true, contentClasses: ["standard-form"] },
    position: { width: 620, height: 680 },
  };

  override async _renderHTML(): Promise<Markup> {
    const { isGM } = currentUser();
    const menus = [...settings.menus].filter(([, { restricted }]) => isGM || !restricted);
    const listed = [...settings.settings].filter(
      ([, { config, scope }]) => (config || faults.has("hiddenSettingsShown")) && (isGM || scope !== "world"),
    );
    return html`${menus.map(menuRow)}${listed.map(settingRow)}
      <div class="form-footer"><button type="submit">${icon("fa-solid fa-floppy-disk")} Save changes</button></div>`;
  }

  override _replaceHTML(result: Markup, content: HTMLElement): void {
    draw(content, result);
  }

  override async _onFirstRender(): Promise<void> {
    delegate(this.element, "click", "[data-key]", ({ dataset }) => {
      const menu = settings.menus.get(dataset.key ?? "");
      return menu && new menu.type().render(true);
    });
    this.element.addEventListener("submit", async (event) => {
      event.preventDefault();
      for (const input of this.element.querySelectorAll<HTMLInputElement>("[name]")) {
        const { namespace, key } = settings.settings.get(input.name) as SettingConfig;
        const value = input.type === "checkbox" ? input.checked : input.value;
        if (String(value) !== String(settings.get(namespace, key))) await settings.set(namespace, key, value);
      }
      await this.close();
    });
  }
}
