// Tells an actor's sheet from Foundry's other windows, in both generations of applications.
import { peek } from "./unknown-values.ts";

/** What an ApplicationV1 and an ApplicationV2 have in common. */
export interface HostWindow {
  element: unknown;
  setPosition(position: { height: number }): unknown;
}

/** Gives a window's element, which an ApplicationV1 wraps in jQuery. */
export const elementOf = ({ element }: Pick<HostWindow, "element">): HTMLElement | undefined =>
  (peek(element, "jquery") ? peek(element, 0) : element) as HTMLElement | undefined;

/** Lists the classes of sheet that can be chosen for an actor, each with its id. */
export const registeredSheets = ({ type }: Actor.Implementation): [id: string, sheetClass: object][] =>
  Object.entries(peek(CONFIG.Actor.sheetClasses, type) ?? {}).map(([id, sheet]) => [id, peek(sheet, "cls") as object]);

/**
 * Gives the actor whose sheet a window is, or null for any other window. A system's sheet may extend any of Foundry's
 * classes, and so may an actor's ownership window, so this asks whether the class is registered as a sheet.
 */
export function actorOfSheet(window: object): Actor.Implementation | null {
  const shown = peek(window, "document") ?? peek(window, "object");
  if (peek(shown, "documentName") !== "Actor") return null;
  const actor = shown as Actor.Implementation;
  const isRegistered = registeredSheets(actor).some(([, sheetClass]) => sheetClass === window.constructor);
  return isRegistered || actor.sheet === window ? actor : null;
}
