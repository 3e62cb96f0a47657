// The one click by which a GM tells players more of an NPC: a stranger's name, or that a name is no disguise.
import { t } from "../../host/text.ts";
import { nameBehind } from "../../rules/knowledge/appearances.ts";
import type { BulkResult } from "../../store/commit/bulk.ts";
import type { Person } from "../../store/flags/documents.ts";
import { markOwnNames, type Mask, tellName } from "../../world/knowledge/masks.ts";
import { isKnownAsThemselves } from "../../world/visibility/appearance.ts";
import type { Control } from "../view/control.ts";
/** A button that tells the players something. `short` is its text where there is little room. */
export interface TellButton {
  action: string;
  icon: string;
  text: string;
  short: string;
  label: string;
}

export const tellButton = (
  action: "tellName" | "noDisguise" | "introduceHere" | "showHere",
  icon: string,
  names: Record<string, string>,
): TellButton => ({
  action,
  icon,
  text: t(`tell.${action}.text`),
  short: t(`tell.${action}.short`),
  label: t(`tell.${action}.hint`, names),
});

/** Makes the button for one appearance, or returns null if the whole party knows who it is. */
export function tellButtonFor(npc: Person, { known }: Mask): TellButton | null {
  const name = nameBehind(known);
  if (name === null || isKnownAsThemselves(known, npc)) return null;
  return known.name === null
    ? tellButton("tellName", "signature", { name })
    : tellButton("noDisguise", "user-check", { name, truth: npc.name });
}

/** Makes the changes of those buttons. `maskAt` finds the NPC and the appearance that a button stands beside. */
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
