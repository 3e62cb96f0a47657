// The one guard against double clicks.

function swallowRepeat(event: MouseEvent): void {
  if (event.detail > 1) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.detail === 1) {
    const page = event.currentTarget as Window;
    for (const type of ["click", "dblclick"] as const) page.removeEventListener(type, swallowRepeat, true);
  }
}

/**
 * Call on a click that one of the module's controls has taken. The rest of that double click then reaches nothing:
 * not this control, nor whatever has come to lie under the pointer, the host's own controls included.
 */
export function ignoreRepeats(event: Event | undefined): void {
  const page = (event as UIEvent | undefined)?.view;
  for (const type of ["click", "dblclick"] as const) page?.addEventListener(type, swallowRepeat, true);
}
