// The presets, by id. A new one needs its table, its place in this list, and its words.
import { RENOWN } from "./renown.ts";
import { REPUTATION } from "./reputation.ts";
import { STATUS } from "./status.ts";

export const PRESETS = { reputation: REPUTATION, renown: RENOWN, status: STATUS };

export type PresetId = keyof typeof PRESETS;

export const PRESET_IDS = Object.keys(PRESETS) as PresetId[];
