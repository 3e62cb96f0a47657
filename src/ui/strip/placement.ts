// Puts the strip on a game system's actor sheet, once, without disturbing the sheet.
import { MODULE } from "../../host/module.ts";
import { actorOfSheet, elementOf, type HostWindow } from "../../host/sheets.ts";
import type { Person } from "../../store/flags/documents.ts";
import { hasActorType } from "../../systems/generic.ts";
import { findPerson } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { acceptDrops } from "../drag-and-drop/drop-zone.ts";
import { planDrop } from "../drag-and-drop/plan-drop.ts";
import { watchSize } from "../view/size.ts";
import { makeRoom } from "./make-room.ts";
import { createStrip, type Strip } from "./strip.ts";

type StripPlacement = [selector: string, position: InsertPosition];

/**
 * Where the strip goes on the sheets that we know. The first selector that matches is used. The place is above the part
 * that scrolls, which gives up the room, or else at the top of that part.
 */
const STRIP_PLACEMENTS: readonly StripPlacement[] = [
  [".dnd5e2.character .tab-body", "afterbegin"],
  [".dnd5e2 .sheet-body", "beforebegin"],
  [".tidy5e-sheet :is(.sheet-body, .tidy-sheet-body)", "beforebegin"],
  [".pf2e.npc .npc-body > .sheet-tabs", "beforebegin"],
  [".pf2e.npc .npc-body > .sheet-body", "beforebegin"],
  ["form.crb-style .sheet-content", "afterbegin"],
];

export const knownPlaceIn = (window: HTMLElement): StripPlacement | undefined =>
  STRIP_PLACEMENTS.find(([selector]) => window.querySelector(selector));

/** The class of a strip that is at the foot of its window. */
const AT_FOOT = "aff-foot";

/** The strip of each sheet, which is kept when the sheet renders again. */
const strips = new WeakMap<HTMLElement, Strip>();

/**
 * Whether an actor's sheet gets a strip. Vehicles, loot and their like get only the header button, until they are
 * marked as NPCs.
 */
const getsStrip = (person: Person): boolean =>
  ["character", "npc"].includes(person.type) || !hasActorType("character") || isNpc(person);

function stripFor(sheet: HostWindow, window: HTMLElement, person: Person): Strip {
  const existing = strips.get(window);
  if (existing?.person === person) return existing;
  existing?.element.remove();
  const strip = createStrip(person);
  strips.set(window, strip);
  let height = 0;
  watchSize(strip.view, ".aff-view", ({ offsetHeight }) => {
    if (offsetHeight > height && strip.element.classList.contains(AT_FOOT)) makeRoom(sheet, strip.element);
    height = offsetHeight;
  });
  return strip;
}

/**
 * On a sheet that we do not know, the strip goes at the foot of the window, outside the sheet's own content. Inside, it
 * could take a cell of a grid. Above, it would move the content off its artwork, and meet portraits that overhang.
 */
function insert(strip: HTMLElement, window: HTMLElement): void {
  const known = knownPlaceIn(window);
  const [selector, position] = known ?? [".window-content", "afterend"];
  strip.classList.toggle(AT_FOOT, !known);
  window.querySelector(selector)?.insertAdjacentElement(position, strip);
}

/**
 * Makes sure that an actor's sheet has its strip, and accepts the module's drops. Call it each time that any window
 * renders.
 */
export function placeStrip(sheet: HostWindow): void {
  const actor = actorOfSheet(sheet);
  const person = actor && findPerson(actor);
  const window = person && elementOf(sheet);
  if (!window || !getsStrip(person)) return;
  const { element, view } = stripFor(sheet, window, person);
  view.wake();
  // A sheet that we know may have been drawn without the strip's place before, as it is for a limited view.
  if (window.contains(element) && !(element.classList.contains(AT_FOOT) && knownPlaceIn(window))) return;

  acceptDrops(window, (over, payload, temporary) =>
    over.closest(`.${MODULE}`)
      ? null
      : { element: window, ...planDrop(payload, { npc: strips.get(window)?.person }, temporary) },
  );
  insert(element, window);
  view.restoreFocus();
}
