// The line that tells a GM what the players take an NPC for, with the one click that tells them more.
import { t } from "../../host/text.ts";
import { nameBehind } from "../../rules/knowledge/appearances.ts";
import type { BulkResult } from "../../store/commit/bulk.ts";
import type { Person } from "../../store/flags/documents.ts";
import { markOwnNames, type Mask, tellName } from "../../world/knowledge/masks.ts";
import { isKnownAsThemselves } from "../../world/visibility/appearance.ts";
import type { Control } from "../view/control.ts";
/** The model of attitudes/what-players-know.hbs. */
export interface PlayersKnowModel {
  text: string;
  /** The button that tells a stranger's name. */
  tell: { label: string } | null;
  /** The button that says that the name is the NPC's own. */
  noDisguise: { label: string } | null;
}

/** Builds the line for one appearance, or returns null if the whole party knows who it is. */
export function playersKnowModel(npc: Person, { known }: Mask): PlayersKnowModel | null {
  const name = nameBehind(known);
  if (name === null || isKnownAsThemselves(known, npc)) return null;
  if (known.name === null)
    return { text: t("known.stranger"), tell: { label: t("known.tellNameHint", { name }) }, noDisguise: null };
  return {
    text: t("known.as", { name }),
    tell: null,
    noDisguise: { label: t("known.noDisguiseHint", { name, truth: npc.name }) },
  };
}

/** Makes the line's actions. `maskAt` finds the NPC and the appearance that a button stands beside. */
export const playersKnowChanges = (
  maskAt: (control: Control) => { npc: Person; mask: Mask },
): Record<"tellName" | "noDisguise", (control: Control) => Promise<BulkResult>> => ({
  tellName(control) {
    const { npc, mask } = maskAt(control);
    return tellName(npc, mask.seen);
  },
  noDisguise(control) {
    const { npc, mask } = maskAt(control);
    return markOwnNames(mask.known.name === null ? [] : [{ npc, name: mask.known.name }]);
  },
});
