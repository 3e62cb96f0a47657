// Putting the widget on someone else's sheet, once, without disturbing it.
import { addHeaderControl } from "../../host/compat.ts";
import { MODULE } from "../../host/module.ts";
import { attempt, fullKey } from "../../host/text.ts";
import { hasActorType } from "../../systems/generic.ts";
import { findPerson, isNpc, type Person } from "../../world/people.ts";
import { ICON } from "../controls.ts";
import { planDrop } from "../drag/plans.ts";
import { acceptDrops } from "../drag/zone.ts";
import { openWidget } from "../open.ts";
import type { View } from "../view.ts";

type Place = [selector: string, position: InsertPosition];

/** Where the widget goes on the sheets that we know. */
export const PLACES: readonly Place[] = [
  [".dnd5e2.npc .main-content > .sidebar", "beforeend"],
  // Not in the sidebar, which Tidy starts with collapsed.
  [".tidy5e-sheet.npc .sheet-body", "beforebegin"],
  [".pf2e.npc .npc-body > .sheet-tabs", "beforebegin"],
  [".pf2e.npc .npc-body > .sheet-body", "beforebegin"],
  ["form.crb-style aside > .sidebar", "beforeend"],
];

const FALLBACKS: readonly Place[] = [
  [".window-content > form", "beforeend"],
  [".window-content", "beforeend"],
];

interface Placed {
  person: Person;
  view: View;
  /** The widget's control that has the focus, or had it until the host's redraw took the widget off the page. */
  focused: HTMLElement | null;
}

/** Kept, since each `import()` takes a task, and a frame could be painted with the widget missing. */
let widget: Promise<typeof import("./widget.ts")> | undefined;

const placed = new WeakMap<HTMLElement, Placed>();

function keepFor(sheet: HTMLElement, person: Person, view: View): Placed {
  const entry: Placed = { person, view, focused: null };
  const { root } = entry.view;
  root.classList.add("aff-on-sheet");
  root.addEventListener("focusin", (event) => (entry.focused = event.target as HTMLElement));
  root.addEventListener("focusout", () =>
    queueMicrotask(() => {
      if (root.isConnected && !root.contains(root.ownerDocument.activeElement)) entry.focused = null;
    }),
  );
  placed.get(sheet)?.view.root.remove();
  placed.set(sheet, entry);
  return entry;
}

/** Vehicles, loot and their like have only the header button, until they are marked as NPCs. */
const isSomeone = (person: Person): boolean =>
  ["character", "npc"].includes(person.type) || !hasActorType("character") || isNpc(person);

export async function placeWidget(actor: Actor.Implementation, sheet: HTMLElement | undefined): Promise<void> {
  const person = findPerson(actor);
  if (!person || !sheet || !isSomeone(person)) return;
  const { createWidget } = await (widget ??= import("./widget.ts"));
  const existing = placed.get(sheet);
  const entry = existing?.person === person ? existing : keepFor(sheet, person, createWidget(person, true));
  const { view } = entry;
  view.wake();

  acceptDrops(sheet, (over, payload, shift) =>
    over.closest(`.${MODULE}`)
      ? null
      : { element: sheet, ...planDrop(payload, { npc: placed.get(sheet)?.person }, shift) },
  );
  if (sheet.contains(view.root)) return;
  for (const [selector, position] of [...PLACES, ...FALLBACKS]) {
    if (sheet.querySelector(selector)?.insertAdjacentElement(position, view.root)) break;
  }
  if (sheet.ownerDocument.activeElement === sheet.ownerDocument.body) entry.focused?.focus({ preventScroll: true });
}

/** Opens the widget in a window of its own, for those who would find something in it. */
function opener(actor: Actor.Implementation): (() => void) | null {
  const person = findPerson(actor);
  if (!person || !(game.user.isGM || (person.isOwner && !isNpc(person)))) return null;
  return () => void attempt(() => openWidget(person));
}

export function addHeaderButtonV1(
  actor: Actor.Implementation,
  buttons: foundry.appv1.api.Application.HeaderButton[],
): void {
  const onclick = opener(actor);
  if (onclick) buttons.unshift({ label: fullKey("common.affinity"), class: `${MODULE}-open`, icon: ICON, onclick });
}

export function addHeaderControlV2(
  sheet: foundry.applications.api.ApplicationV2.Any,
  actor: Actor.Implementation,
  controls: unknown,
): void {
  const open = opener(actor);
  if (open)
    addHeaderControl(sheet, controls, { label: fullKey("common.affinity"), icon: ICON, action: "npcAffinity" }, open);
}
