// The types of all that the adapter uses of pf2e. `tests/types` checks each against the system's published
// declarations.

export interface RollOptionsPf2e {
  extraRollOptions: string[];
}

export interface RollArguments<Modifier> extends RollOptionsPf2e {
  skipDialog: boolean;
  modifiers: Modifier[];
  rollTwice: "keep-higher" | "keep-lower" | false;
}

export interface Statistic<Modifier = object> {
  label: string;
  lore?: boolean | undefined;
  mod: number;
  dc: { value: number };
  check: { domains: string[]; createRollOptions: (options: RollOptionsPf2e) => Set<string> };
  roll: (args: RollArguments<Modifier>) => Promise<unknown>;
}

export interface RollTwiceRule {
  keep: "higher" | "lower";
  predicate: { test: (options: Set<string>) => boolean };
}

/** An actor of any type. Hazards, loot and their like have no skills, saves or Perception. */
export interface ActorPf2e<Modifier = object> {
  traits: Set<string>;
  skills?: Partial<Record<string, Statistic<Modifier>>>;
  saves?: { will?: { dc: { value: number } } };
  perception?: Statistic<Modifier>;
  synthetics: { rollTwice: Partial<Record<string, RollTwiceRule[]>> };
}

/** An NPC's `system` as it is stored, before any condition or adjustment. */
export interface NpcSourcePf2e {
  saves: Record<"fortitude" | "reflex" | "will", { value: number }>;
  perception: { mod: number };
}

export interface TokenPf2e {
  playersCanSeeName: boolean;
}

export interface PartyPf2e {
  members: unknown[];
}

export interface CheckContext {
  type: string;
  options?: string[];
  domains?: string[];
  isReroll?: boolean;
  dc?: { value: number } | null;
  outcome?: "criticalFailure" | "failure" | "success" | "criticalSuccess" | null;
  target?: { actor: string; token?: string } | null;
}

export type DateTheme = "AR" | "IC" | "AG" | "AD" | "CE";

export interface GamePf2e<Modifier = object, Message = never> {
  Check: { rerollFromMessage(message: Message): Promise<void> };
  Modifier: new (data: { slug: string; label: string; modifier: number; type: "untyped" }) => Modifier;
  settings: {
    tokens: { nameVisibility: boolean };
    worldClock: { dateTheme: DateTheme; timeConvention: 12 | 24; worldCreatedOn: string | null };
  };
}

/** `CONFIG.PF2E.worldClock`. Its texts are language keys, and its months go by their English names. */
export type ClockConfig = Record<DateTheme, { Era: string; yearOffset: number }> & {
  AR: { Months: Record<string, string> };
};
