import { type Hold, HOLDS } from "../rules/hold.ts";
import { type HouseRules, STANDARD_RULES } from "../rules/house-rules.ts";
import { PLAYERS_SEE, type PlayersSee } from "../rules/view.ts";
import { MODULE } from "./module.ts";
import { fullKey, type TextKey } from "./text.ts";

export interface Settings extends Required<HouseRules> {
  playersSee: PlayersSee;
  /** Each character knows what any of the party knows. */
  poolKnowledge: boolean;
  /** Which of the players' checks wait for the GM's click. */
  hold: Hold;
  autoApply: boolean;
  systemDice: boolean;
  systemDifficulty: boolean;
  syncDisposition: boolean;
  badges: boolean;
  deceptionPath: string;
  diplomacyPath: string;
  intimidationPath: string;
  performancePath: string;
  animalHandlingPath: string;
  reactionPath: string;
  beautyPath: string;
  /** Format 1's factions, and the ids of those that have since been given documents. */
  factions: unknown[];
  upgradedFactions: string[];
}

/** Every setting that the settings window can show, in its order. */
const DEFAULTS: Omit<Settings, "factions" | "upgradedFactions"> = {
  playersSee: "result",
  poolKnowledge: false,
  hold: "retries",
  autoApply: false,
  systemDice: true,
  systemDifficulty: true,
  syncDisposition: false,
  badges: true,
  ...STANDARD_RULES,
  deceptionPath: "",
  diplomacyPath: "",
  intimidationPath: "",
  performancePath: "",
  animalHandlingPath: "",
  reactionPath: "",
  beautyPath: "",
};

export type SettingName = keyof typeof DEFAULTS;
const SETTING_NAMES = Object.keys(DEFAULTS) as SettingName[];
export const WORLD_SETTINGS = SETTING_NAMES.filter((name) => name !== "badges");
const CHOICES: Partial<Record<SettingName, readonly string[]>> = { playersSee: PLAYERS_SEE, hold: HOLDS };

const DAYS = { min: 1, max: 30, step: 1 };
const RANGES: Partial<Record<SettingName, typeof DAYS>> = { daysNeeded: DAYS, dayWindow: DAYS };

export function isValidSetting(name: SettingName, value: unknown): boolean {
  if (typeof value !== typeof DEFAULTS[name]) return false;
  const range = RANGES[name];
  if (range) return Number.isInteger(value) && Number(value) >= range.min && Number(value) <= range.max;
  return CHOICES[name]?.includes(String(value)) ?? true;
}

export const setting = <K extends keyof Settings>(name: K): Settings[K] =>
  game.settings.get(MODULE, name as "hold") as Settings[K];

export const saveSetting = <K extends keyof Settings>(name: K, value: Settings[K]): Promise<unknown> =>
  game.settings.set(MODULE, name as "hold", value as Settings["hold"]);

export function registerSettings(...listeners: ((name: keyof Settings) => void)[]): void {
  const onChange = (name: keyof Settings): void => listeners.forEach((listener) => listener(name));
  for (const name of SETTING_NAMES) {
    const choices = CHOICES[name]?.map((choice) => [choice, fullKey(`settings.${name}.${choice}` as TextKey)]);
    const range = RANGES[name];
    game.settings.register(MODULE, name as "beautyPath", {
      name: fullKey(`settings.${name}.name`),
      hint: fullKey(`settings.${name}.hint`),
      scope: WORLD_SETTINGS.some((each) => each === name) ? "world" : "client",
      config: true,
      type: DEFAULTS[name].constructor as StringConstructor,
      default: DEFAULTS[name] as string,
      ...(choices && { choices: Object.fromEntries(choices) }),
      ...(range && ({ range } as object)),
      onChange: () => onChange(name),
    });
  }
  for (const name of ["factions", "upgradedFactions"] as const) {
    const hidden = { scope: "world", config: false, type: Array, default: [] as unknown[] } as const;
    game.settings.register(MODULE, name as "factions", { ...hidden, onChange: () => onChange(name) });
  }
}

export function showSetting(name: SettingName, shown: boolean): void {
  const registered = game.settings.settings.get(`${MODULE}.${name}`);
  if (registered) registered.config = shown;
}

/** Foundry's number field takes anything, an empty value too. */
export const isUsableLapse = (seconds: number): boolean => seconds >= 1;

export function houseRules(): HouseRules {
  const names = Object.keys(STANDARD_RULES) as (keyof HouseRules)[];
  const rules = Object.fromEntries(names.map((name) => [name, setting(name)])) as unknown as HouseRules;
  return isUsableLapse(rules.lapseSeconds) ? rules : { ...rules, lapseSeconds: STANDARD_RULES.lapseSeconds };
}
