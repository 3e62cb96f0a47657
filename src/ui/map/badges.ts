// A badge on each NPC token, with its degree toward the selected character. Loaded only once the GM turns it on.
import template from "../../../templates/badges.hbs";
import { unlessUnreadable } from "../../world/changes.ts";
import { degreeToward } from "../../world/disposition.ts";
import { findPerson, isNpc, party, selectedPeople } from "../../world/people.ts";
import { View } from "../view.ts";

let view: View | null = null;

function badges(): object[] {
  const selected = selectedPeople().filter((person) => !isNpc(person));
  return (canvas.tokens?.placeables ?? []).flatMap((token) => {
    const npc = token.visible ? findPerson(token) : null;
    const toward =
      npc && isNpc(npc) && unlessUnreadable(() => degreeToward(npc, selected.length > 0 ? selected : party()));
    return toward ? { ...toward, id: token.id, x: token.x + token.w / 2, y: token.y } : [];
  });
}

Hooks.on("controlToken", () => view?.drawSoon());
Hooks.on("updateToken", () => view?.drawSoon());
// This fires on every frame of a move, so it shifts one badge and draws nothing.
Hooks.on("refreshToken", (token) => {
  const badge = token.isPreview ? null : view?.root.querySelector<HTMLElement>(`[data-key="${token.id}"]`);
  if (badge) Object.assign(badge.style, { left: `${token.x + token.w / 2}px`, top: `${token.y}px` });
});

export function showBadges(on: boolean): void {
  if (!on || !canvas.ready) {
    view?.root.remove();
    view = null;
    return;
  }
  view ??= new View({ template, model: () => ({ badges: badges() }) });
  if (!view.root.isConnected) canvas.hud?.element.prepend(view.root);
  view.wake();
}
