// The one guard against double clicks.

/** A `pointerdown` has no count of clicks, so a repeat is known by its time and place. */
const REPEAT_MS = 500;
const REPEAT_PX = 4;

let guard: AbortController | undefined;

/**
 * Call on a click that one of the module's controls has taken. The rest of that double click then reaches nothing:
 * not this control, nor whatever has come to lie under the pointer, the host's own controls included.
 */
export function ignoreRepeats(event: Event | undefined): void {
  const first = event as MouseEvent | undefined;
  if (!first?.view) return;
  guard?.abort();
  const armed = (guard = new AbortController());
  const options = { capture: true, signal: armed.signal };

  // It would bring the window under the pointer to the front, over one that the first click has opened.
  const onPointerDown = (next: PointerEvent): void => {
    const isNear = Math.hypot(next.clientX - first.clientX, next.clientY - first.clientY) <= REPEAT_PX;
    if (isNear && next.timeStamp - first.timeStamp < REPEAT_MS) next.stopImmediatePropagation();
  };
  const onCounted = (next: MouseEvent): void => {
    if (next.detail === 1) armed.abort();
    if (next.detail < 2) return;
    next.stopImmediatePropagation();
    // The second press may be the start of a drag.
    if (next.type !== "mousedown" || !(next.composedPath()[0] as Element).closest("[draggable=true]"))
      next.preventDefault();
  };
  first.view.addEventListener("pointerdown", onPointerDown, options);
  for (const type of ["mousedown", "click", "dblclick"] as const) first.view.addEventListener(type, onCounted, options);
}
