// The buttons that move a degree one step down or up, on a card and in the editor's menu.
import { ruleSet } from "../../host/rule-set.ts";
import { degreeName, t } from "../../host/text.ts";
import { stepOn } from "../../rules/basics/degrees.ts";
import type { AffinityDocument } from "../../store/flags/documents.ts";
import { PARTY, stepCommands, stepOrigin, type Toward } from "../../world/attitudes/toward.ts";

export interface StepButton {
  text: string;
  label: string;
  /** Whether the button is disabled, because it would move nothing. */
  off: boolean;
}

export interface StepTarget {
  npc: AffinityDocument;
  toward: Toward;
  /** Whether a click sets the temporary degree. */
  temporary: boolean;
}

/**
 * Words one of the buttons. It names the degree that a click leads to, and warns if the click would end a temporary
 * degree. Toward the party, whose members may stand at different degrees, it names only the direction.
 */
export function stepButton({ npc, toward, temporary }: StepTarget, hasTemporary: boolean, steps: -1 | 1): StepButton {
  const off = stepCommands(npc, toward, steps, temporary).length === 0;
  const genericLabel = t(steps < 0 ? "editor.down" : "editor.up");
  if (off || toward === PARTY) return { text: genericLabel, label: genericLabel, off };
  const degree = degreeName(stepOn(ruleSet().scale, stepOrigin(npc, toward, temporary), steps));
  const label = t(steps < 0 ? "editor.downTo" : "editor.upTo", { degree });
  if (temporary || !hasTemporary) return { text: degree, label, off };
  return { text: t("editor.permanently", { degree }), label: t("editor.endsTemporary", { step: label }), off };
}
