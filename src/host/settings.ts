// Declares, registers, reads and saves the module's settings.
import { type HouseRules, STANDARD_RULES } from "../rules/basics/house-rules.ts";
import { type Hold, HOLDS } from "../rules/hold.ts";
import { PLAYERS_SEE, type PlayersSee } from "../rules/knowledge/visibility.ts";
import { choiceOf, RULE_SET_CHOICES, type RuleSetChoice } from "../rules/sets/choice.ts";
import { DEFAULT_RULE_SET } from "../rules/sets/in-use.ts";
import { MODULE } from "./module.ts";
import { fullKey, type TextKey } from "./text.ts";

export interface Settings extends Required<HouseRules> {
  ruleSet: RuleSetChoice;
  /** The GM's own rule set. It is empty until they have made one, and is validated when it is read. */
  ownRuleSet: object;
  /** When this is off, nothing of Chemistry is shown. */
  chemistry: boolean;
  /** A skill that is rolled from a sheet starts with the favour or slight that its targets give. */
  sheetFavour: boolean;
  playersSee: PlayersSee;
  /** Each character knows what any of the party knows. */
  poolKnowledge: boolean;
  /** Players know the name of any token that they can see, whatever its nameplate. */
  publicNames: boolean;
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
  /** Where an early release kept factions, and the ids of those that the upgrade has given journal entries. */
  factions: unknown[];
  upgradedFactions: string[];
  /** Every version of the GM's own rule set, so that old entries and cards can be shown in their own words. */
  savedRuleSets: unknown[];
  /** The GM has been offered the game system's rule set, which happens only once. */
  ruleSetOffered: boolean;
  /** The world journal has taken over the masks and merges that earlier releases kept on players' characters. */
  handedOver: boolean;
  /** The type of actor that the GM has chosen for new NPCs. Empty until they choose one. */
  npcType: string;
  /** Text that was typed in this browser and is not stored yet. It is validated when it is read. */
  drafts: unknown[];
  /** What this browser's GM has deleted, until the archive has it. It is validated when it is read. */
  spareCopies: unknown[];
  /** The layout of the People tab that was last chosen in this browser. */
  boardLayout: string;
}

/** The defaults of the hidden settings in which the module keeps its own notes. */
const INTERNAL_DEFAULTS = {
  factions: [],
  upgradedFactions: [],
  savedRuleSets: [],
  ruleSetOffered: false,
  npcType: "",
  handedOver: false,
};

/** The default of every setting that a user can choose, in the order of the settings window. */
const DEFAULTS: Omit<Settings, keyof typeof INTERNAL_DEFAULTS | "drafts" | "spareCopies" | "boardLayout"> = {
  // This comes before `ruleSet`, since the GM's own set must be saved before it is chosen.
  ownRuleSet: {},
  ruleSet: choiceOf(DEFAULT_RULE_SET),
  playersSee: "result",
  poolKnowledge: false,
  publicNames: false,
  hold: "retries",
  autoApply: false,
  sheetFavour: true,
  systemDice: true,
  systemDifficulty: true,
  syncDisposition: false,
  badges: true,
  chemistry: true,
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
export const SETTING_CHOICES: Partial<Record<SettingName, readonly string[]>> = {
  ruleSet: RULE_SET_CHOICES,
  playersSee: PLAYERS_SEE,
  hold: HOLDS,
};

/**
 * These settings have a window of their own. If Foundry's form had them too, saving it would overwrite what was chosen
 * there.
 */
const IN_OWN_WINDOW: readonly SettingName[] = ["ruleSet", "ownRuleSet"];

const DAYS = { min: 1, max: 30, step: 1 };
const RANGES: Partial<Record<SettingName, typeof DAYS>> = { daysNeeded: DAYS, dayWindow: DAYS };

export function isValidSetting(name: SettingName, value: unknown): boolean {
  if (value === null || typeof value !== typeof DEFAULTS[name]) return false;
  const range = RANGES[name];
  if (range) return Number.isInteger(value) && Number(value) >= range.min && Number(value) <= range.max;
  return SETTING_CHOICES[name]?.includes(String(value)) ?? true;
}

export const setting = <K extends keyof Settings>(name: K): Settings[K] =>
  game.settings.get(MODULE, name as "hold") as Settings[K];

/** Reads a setting of another package's. It throws if that package has no such setting. */
export const foreignSetting = (scope: string, name: string): unknown =>
  game.settings.get(scope as typeof MODULE, name as "hold");

export const saveSetting = <K extends keyof Settings>(name: K, value: Settings[K]): Promise<unknown> =>
  game.settings.set(MODULE, name as "hold", value as Settings["hold"]);

/** Registers every setting with Foundry. The listeners are called with the name of any that changes. */
export function registerSettings(...listeners: ((name: keyof Settings) => void)[]): void {
  const onChange = (name: keyof Settings): void => listeners.forEach((listener) => listener(name));
  for (const name of SETTING_NAMES) {
    const choices = SETTING_CHOICES[name]?.map((choice) => [choice, fullKey(`settings.${name}.${choice}` as TextKey)]);
    const range = RANGES[name];
    game.settings.register(MODULE, name as "beautyPath", {
      name: fullKey(`settings.${name}.name`),
      hint: fullKey(`settings.${name}.hint`),
      scope: WORLD_SETTINGS.some((worldSetting) => worldSetting === name) ? "world" : "client",
      config: !IN_OWN_WINDOW.includes(name),
      type: DEFAULTS[name].constructor as StringConstructor,
      default: DEFAULTS[name] as string,
      ...(choices && { choices: Object.fromEntries(choices) }),
      ...(range && ({ range } as object)),
      onChange: () => onChange(name),
    });
  }
  for (const [name, initial] of Object.entries(INTERNAL_DEFAULTS) as [keyof typeof INTERNAL_DEFAULTS, unknown[]][]) {
    const hidden = {
      scope: "world",
      config: false,
      type: initial.constructor as ArrayConstructor,
      default: initial,
    } as const;
    game.settings.register(MODULE, name as "factions", { ...hidden, onChange: () => onChange(name) });
  }
  // These are this browser's own notes, and concern no listener.
  game.settings.register(MODULE, "boardLayout", { scope: "client", config: false, type: String, default: "" });
  for (const name of ["drafts", "spareCopies"] as const)
    game.settings.register(MODULE, name, { scope: "client", config: false, type: Array, default: [] });
}

/** Shows or hides a setting in Foundry's settings window. */
export function showSetting(name: SettingName, shown: boolean): void {
  const registered = game.settings.settings.get(`${MODULE}.${name}`);
  if (registered) registered.config = shown;
}

/** Tells whether a value can serve as `lapseSeconds`. Foundry's number field accepts anything, even an empty value. */
export const isUsableLapse = (seconds: number): boolean => seconds >= 1;

/** Gives the house rules as they are set. An unusable `lapseSeconds` is replaced by the standard one. */
export function houseRules(): HouseRules {
  const names = Object.keys(STANDARD_RULES) as (keyof HouseRules)[];
  const rules = Object.fromEntries(names.map((name) => [name, setting(name)])) as unknown as HouseRules;
  return isUsableLapse(rules.lapseSeconds) ? rules : { ...rules, lapseSeconds: STANDARD_RULES.lapseSeconds };
}
