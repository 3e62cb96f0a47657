// Renown in D&D. Each table names its own ranks.
import type { Preset } from "./preset.ts";

export const RENOWN: Preset = {
  pool: false,
  floor: 0,
  ceiling: null,
  ranks: [{ at: 1 }, { at: 3, attitude: "friendly" }, { at: 10 }, { at: 25 }, { at: 50 }],
  deeds: { interests: 1, mission: 2 },
};
