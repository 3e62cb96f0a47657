// The button in a sheet's header that opens its actor's window.
import { addHeaderControl } from "../../host/compat.ts";
import { MODULE } from "../../host/module.ts";
import { runAndReport } from "../../host/notify.ts";
import { actorOfSheet } from "../../host/sheets.ts";
import { fullKey } from "../../host/text.ts";
import { findPerson } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { openPerson } from "../person-window/window.ts";
import { ICON } from "../view/icon.ts";

const BUTTON_CLASS = `${MODULE}-open`;

/**
 * Returns the function that opens the window of a sheet's actor. It is null for a window that is no actor's sheet, or
 * if this user would find nothing there. A GM can open a group actor's window too, to mark it as an NPC.
 */
function openerFor(sheet: object): (() => void) | null {
  const actor = actorOfSheet(sheet);
  const person = actor && (findPerson(actor) ?? (game.user.isGM ? actor : null));
  if (!person || !(game.user.isGM || (person.isOwner && !isNpc(person)))) return null;
  return () => void runAndReport(() => openPerson(person));
}

/** Adds the button to an ApplicationV1 sheet, once, though more than one hook may fire for it. */
export function addHeaderButtonV1(sheet: object, buttons: foundry.appv1.api.Application.HeaderButton[]): void {
  const onclick = openerFor(sheet);
  if (!onclick || buttons.some((button) => button.class === BUTTON_CLASS)) return;
  buttons.unshift({ label: fullKey("common.affinity"), class: BUTTON_CLASS, icon: ICON, onclick });
}

/** Adds the button to an ApplicationV2 sheet. */
export function addHeaderControlV2(sheet: foundry.applications.api.ApplicationV2.Any, controls: unknown): void {
  const open = openerFor(sheet);
  if (open)
    addHeaderControl(sheet, controls, { label: fullKey("common.affinity"), icon: ICON, action: "npcAffinity" }, open);
}
