import { DialogV2 } from "../../apps/dialog.ts";
import { delegate, find, html } from "../../apps/dom.ts";
import type { Position } from "../../apps/frame.ts";
import { getDragEventData } from "../../apps/index.ts";
import { packs } from "../../client/collections.ts";
import type { Actor } from "../../client/documents/actor.ts";
import { Hooks } from "../../client/hooks.ts";
import { session } from "../../client/host.ts";
import { notifications } from "../../client/notifications.ts";
import { stats } from "../../client/probe.ts";
import { activeSystem } from "../../systems/index.ts";
import { explainUnmodelled } from "../unmodelled.ts";
import type { Layout } from "./layout.ts";

const MARGIN = 6;

export const isEditable = (actor: Actor): boolean => actor.isOwner && !packs.get(actor.pack)?.locked;

export const sheetTitle = (actor: Actor): string => (actor.token ? `[Token] ${actor.token.name}` : actor.name);

export function mayView({ visible }: { visible: boolean }): boolean {
  if (!visible) notifications.warn("You do not have permission to view this sheet.");
  return visible;
}

/** On the desk, and no taller. One that is too wide for it reaches over the map, and leaves the sidebar free. */
export function sheetPosition({
  width,
  height,
  overhang = 0,
}: Pick<Layout, "width" | "height" | "overhang">): Position {
  const desk = find("#desk").getBoundingClientRect();
  const spare = desk.width - width - overhang;
  return {
    left: desk.left + Math.min(spare, spare / 2),
    top: desk.top + MARGIN,
    width,
    height: Math.min(height, Math.max(400, desk.height - 2 * MARGIN)),
  };
}

export function disableFields(content: HTMLElement): void {
  for (const field of content.querySelectorAll<HTMLInputElement>(
    ":is(input, select, textarea, button):not(.always-interactive)",
  ))
    field.disabled = true;
}

/** Like a real sheet, it submits every named field on any change that reaches it, whoever put the field there. */
export function bindSheet(actor: Actor, sheet: object, element: HTMLElement): void {
  const submit = (event: Event): void => {
    event.preventDefault();
    const form = (event.target as Element).closest("form");
    if (!form || !isEditable(actor)) return;
    stats.submits += 1;
    void actor.update(Object.fromEntries(new FormData(form)));
  };
  element.addEventListener("change", submit);
  element.addEventListener("submit", submit);

  delegate(element, "click", "[data-sandbox-roll]", (button, { altKey, ctrlKey, metaKey }) =>
    activeSystem()
      .rolls(actor)
      .find(({ key }) => key === button.dataset.sandboxRoll)
      ?.roll(altKey ? 1 : ctrlKey || metaKey ? -1 : 0),
  );

  explainUnmodelled(element);

  element.addEventListener("dragover", (event) => event.preventDefault());
  element.addEventListener("drop", (event) => {
    event.preventDefault();
    const data = getDragEventData(event);
    if (!isEditable(actor) || !Hooks.call("dropActorSheetData", actor, sheet, data)) return;
    stats.drops += 1;
    if (data.type !== "Actor") return;
    const title = session.system === "dnd5e" ? "Transform" : "Dropped actor";
    const content = html`<p>The sheet of ${actor.name} has received an actor.</p>`.text;
    void DialogV2.wait({ window: { title }, content, buttons: [{ action: "ok", label: "Close" }] });
  });
}
