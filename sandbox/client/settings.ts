import { deepClone, equals, type Data } from "../common/objects.ts";
import { request } from "./connection.ts";
import { Hooks } from "./hooks.ts";
import { host, session, type Renderable } from "./host.ts";

export interface SettingConfig {
  namespace: string;
  key: string;
  scope: "world" | "client" | "user";
  name?: string;
  hint?: string;
  config?: boolean;
  type?: unknown;
  default?: unknown;
  choices?: Record<string, string>;
  range?: { min: number; max: number; step?: number };
  onChange?(value: unknown, options: Data, userId: string): void;
}

export interface MenuConfig {
  name: string;
  label: string;
  hint?: string;
  icon?: string;
  restricted?: boolean;
  type: new () => Renderable;
}

export const storedSettings: Data = {};

const storageKey = ({ namespace, key, scope }: SettingConfig): string =>
  `${namespace}.${key}${scope === "user" ? `@${session.userId}` : ""}`;

function cast({ type }: SettingConfig, value: unknown): unknown {
  const primitive = [Number, String, Boolean].find(
    ({ name }) => name === (type as { name?: string } | undefined)?.name,
  );
  return primitive && value != null ? primitive(value) : deepClone(value);
}

function configOf(namespace: string, key: string): SettingConfig {
  const config = settings.settings.get(`${namespace}.${key}`);
  if (!config) throw new Error(`"${namespace}.${key}" is not a registered game setting`);
  return config;
}

export const settings = {
  settings: new Map<string, SettingConfig>(),
  menus: new Map<string, MenuConfig>(),

  register(namespace: string, key: string, config: Partial<SettingConfig>): void {
    settings.settings.set(`${namespace}.${key}`, { scope: "client", ...config, namespace, key });
  },

  registerMenu(namespace: string, key: string, config: MenuConfig): void {
    if (!("render" in (config.type?.prototype ?? {})))
      throw new Error("A settings menu needs an application class as its type.");
    settings.menus.set(`${namespace}.${key}`, config);
  },

  get(namespace: string, key: string): unknown {
    const config = configOf(namespace, key);
    const id = storageKey(config);
    const stored: unknown =
      config.scope === "client" ? JSON.parse(host.storage.getItem(id) ?? "null") : storedSettings[id];
    return cast(config, stored ?? config.default);
  },

  async set(namespace: string, key: string, given: unknown, options: Data = {}): Promise<unknown> {
    const config = configOf(namespace, key);
    const value = cast(config, given);
    if (config.scope === "client") {
      host.storage.setItem(storageKey(config), JSON.stringify(value));
      config.onChange?.(value, options, session.userId);
      Hooks.callAll("clientSettingChanged", storageKey(config), value, options);
    } else {
      if (!session.ready) throw new Error("A world setting cannot be set before the game is ready.");
      const id = storageKey(config);
      if (!equals(storedSettings[id], value)) await request({ action: "setting", key: id, value, options });
    }
    return value;
  },
};

export function receiveSetting(id: string, value: unknown, options: Data, userId: string): void {
  const isNew = !(id in storedSettings);
  storedSettings[id] = value;
  const [key = id] = id.split("@");
  const config = settings.settings.get(key);
  if (config && storageKey(config) === id) config.onChange?.(cast(config, value), options, userId);
  if (isNew) Hooks.callAll("createSetting", { key, value }, options, userId);
  else Hooks.callAll("updateSetting", { key, value }, { value: JSON.stringify(value) }, options, userId);
}
