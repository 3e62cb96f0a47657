// Faction status in Blades in the Dark. The attitudes are the module's ruling.
import type { Preset } from "./preset.ts";

export const STATUS: Preset = {
  pool: true,
  floor: -3,
  ceiling: 3,
  ranks: [
    { at: 3, name: "allies", attitude: "helpful" },
    { at: 2, name: "friendly", attitude: "friendly" },
    { at: 1, name: "helpful", attitude: "positive" },
    { at: 0, name: "neutral", attitude: "neutral" },
    { at: -1, name: "interfering", attitude: "negative" },
    { at: -2, name: "hostile", attitude: "hostile" },
    { at: -3, name: "war", attitude: "enraged" },
  ],
};
