// The token HUD's control, and the switch for the badges.
import { MODULE } from "../../host/module.ts";
import { setting } from "../../host/settings.ts";
import { attempt, t } from "../../host/text.ts";
import { findPerson, isNpc, type Person } from "../../world/people.ts";
import { ICON } from "../controls.ts";

/** The NPC whose palette is open. Foundry redraws the HUD whenever its token is updated. */
let openFor: Person | null = null;

export async function addHudControl(token: TokenDocument.Implementation, hud: HTMLElement): Promise<void> {
  const npc = game.user.isGM ? findPerson(token) : null;
  if (npc !== openFor) openFor = null;
  if (!npc || !isNpc(npc)) return;
  const { createPalette } = await import("./palette.ts");
  for (const old of hud.querySelectorAll(`.${MODULE}-hud, .aff-palette`)) old.remove();

  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: `control-icon ${MODULE}-hud`,
    ariaLabel: t("common.affinity"),
    innerHTML: `<i class="${ICON}" inert></i>`,
  });
  button.dataset.tooltip = "";
  (hud.querySelector(".col.right") ?? hud).append(button);
  const show = (open: boolean): void => {
    openFor = open ? npc : null;
    button.ariaExpanded = String(open);
    hud.querySelector(".aff-palette")?.remove();
    if (open) button.after(createPalette(npc).root);
  };
  button.addEventListener("click", () => show(openFor === null));
  show(openFor === npc);
}

let badges: Promise<{ showBadges(on: boolean): void }> | undefined;

export function refreshBadges(): void {
  const on = game.user.isGM && setting("badges");
  if (on) badges ??= import("./badges.ts");
  if (badges) void attempt(async () => (await badges)?.showBadges(on));
}
