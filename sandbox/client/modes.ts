import type { Data } from "../common/objects.ts";
import { users } from "./collections.ts";
import { session } from "./host.ts";
import { settings } from "./settings.ts";

const ROLL_MODES = { publicroll: "public", gmroll: "gm", blindroll: "blind", selfroll: "self" } as const;
export type Visibility = (typeof ROLL_MODES)[keyof typeof ROLL_MODES];

/** The name of both the core setting and the option. */
export const modeKey = (): string => (session.core >= 14 ? "messageMode" : "rollMode");

export function modes(): Record<string, { label: string }> {
  const labels = ["Public roll", "Private GM roll", "Blind GM roll", "Self roll", "In character"];
  const names = session.core >= 14 ? [...Object.values(ROLL_MODES), "ic"] : Object.keys(ROLL_MODES);
  return Object.fromEntries(names.map((name, index) => [name, { label: labels[index] ?? name }]));
}

export const currentMode = (): string => String(settings.get("core", modeKey()));

export const modeOption = (visibility: Visibility): Data => ({
  [modeKey()]: session.core >= 14 ? visibility : `${visibility}roll`,
});

/** v14 still takes `rollMode`; v13 has never heard of `messageMode`. */
export function requestedMode({ rollMode, messageMode }: Data): string | undefined {
  if (rollMode === "roll") return currentMode();
  if (session.core < 14) return rollMode as string | undefined;
  return (messageMode ?? ROLL_MODES[rollMode as keyof typeof ROLL_MODES] ?? rollMode) as string | undefined;
}

export function audience(mode: string, whisper: unknown[] = []): { whisper: unknown[]; blind: boolean } {
  if (!(mode in modes())) throw new Error(`"${mode}" is not a ${modeKey()} of Foundry v${session.core}.`);
  const visibility = mode.replace("roll", "");
  if (visibility === "self") return { whisper: [session.userId], blind: false };
  if (visibility !== "gm" && visibility !== "blind") return { whisper: [], blind: false };
  const gms = users.filter((user) => user.isGM).map(({ id }) => id);
  return { whisper: whisper.length ? whisper : gms, blind: visibility === "blind" };
}
