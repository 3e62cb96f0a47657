// Pathfinder Second Edition's reputation. The attitudes are the module's ruling.
import type { Preset } from "./preset.ts";

export const REPUTATION: Preset = {
  pool: true,
  floor: -50,
  ceiling: 50,
  ranks: [
    { at: 30, name: "revered", leastGain: "major", leastLoss: "moderate", attitude: "helpful" },
    { at: 15, name: "admired", leastGain: "major", attitude: "friendly" },
    { at: 5, name: "liked", leastGain: "moderate", attitude: "friendly" },
    { at: 0, name: "ignored", attitude: "neutral" },
    { at: -5, name: "disliked", leastLoss: "moderate", attitude: "dislike" },
    { at: -15, name: "hated", leastLoss: "major", attitude: "dislike" },
    { at: -30, name: "hunted", leastGain: "moderate", leastLoss: "major", attitude: "hostile" },
  ],
};
