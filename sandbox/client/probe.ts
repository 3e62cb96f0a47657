import type { Operation } from "../common/protocol.ts";

export const FAULTS = [
  "arraysMerge",
  "deltasDoNotInherit",
  "optionsDropped",
  "hooksCannotCancel",
  "deltasRebuildActor",
  "hiddenSettingsShown",
] as const;
export type Fault = (typeof FAULTS)[number];

/** Behaviours that a test has broken on purpose. */
export const faults = new Set<Fault>();

export const stats = { writes: 0, bytes: 0, actorBuilds: 0, submits: 0, drops: 0, pans: 0 };
export const writeLog: { type: string; action: Operation["action"]; bytes: number }[] = [];

export interface Notice {
  type: string;
  /** HTML that has been cleaned. */
  message: string;
  /** From 0 to 1. Only a progress notification has it. */
  pct?: number;
  removed?: boolean;
}

export const notices: Notice[] = [];

/** The formulas of the rolls for which Foundry would ask a user who rolls real dice to type in their faces. */
export const interactiveRolls: string[] = [];
