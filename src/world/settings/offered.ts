// Which settings this user's settings window shows. The others stay registered, and keep their values.
import { setting, type SettingName, showSetting } from "../../host/settings.ts";
import { systemCan, systemOwnsDisposition } from "../../systems/active.ts";
import { AT_PATHS } from "../people/data-paths.ts";

/** Call when the game is ready, and again when the adapter or a setting changes. */
export function offerSettings(): void {
  // Either may change before the user is known.
  if (!game.ready) return;
  const offered: Partial<Record<SettingName, boolean>> = {
    autoApply: systemCan("recognise"),
    systemDice: systemCan("roll"),
    systemDifficulty: systemCan("difficulty"),
    syncDisposition: !systemOwnsDisposition(),
    winOverAnyway: false,
    animalHandlingPath: false,
    reactionPath: false,
    badges: game.user.isGM,
  };
  // A path that is set is still read, so the GM must be able to clear it.
  for (const name of AT_PATHS) offered[`${name}Path`] = !systemCan("bonus") || setting(`${name}Path`) !== "";
  for (const [name, shown] of Object.entries(offered)) showSetting(name as SettingName, shown);
}
