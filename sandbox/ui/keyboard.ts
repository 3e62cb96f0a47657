import { openFrames } from "../apps/frame.ts";
import { currentUser } from "../client/collections.ts";
import { signals } from "../client/hooks.ts";
import { keybindings } from "../client/keybindings.ts";
import { stats } from "../client/probe.ts";

/** While one of these has the focus, Foundry ignores every key binding, and Escape too. */
const TAKES_KEYS =
  "input, select, textarea, form button, [contenteditable], [data-keyboard-focus]:not([data-keyboard-focus=false])";

function runBinding(event: KeyboardEvent): boolean {
  const held = { Alt: event.altKey, Control: event.ctrlKey || event.metaKey, Shift: event.shiftKey };
  const matches = ({ key, modifiers = [] }: { key: string; modifiers?: string[] }): boolean =>
    key === event.code && Object.entries(held).every(([name, down]) => modifiers.includes(name) === down);
  const context = { event, key: event.code, isShift: held.Shift, isControl: held.Control, isAlt: held.Alt, up: false };
  return [...keybindings.actions.values()].some(
    ({ editable = [], uneditable = [], restricted, onDown }) =>
      [...editable, ...uneditable].some(matches) && (!restricted || currentUser().isGM) && onDown?.(context),
  );
}

/** Closes the token HUD, or else every window. */
function dismiss(): void {
  if (signals.call("dismiss")) for (const { owner } of [...openFrames]) void owner.close();
}

export function bindKeyboard(): void {
  window.addEventListener("keydown", (event) => {
    const target = event.target as Element;
    if (target.matches(TAKES_KEYS)) return;
    if (event.key === "Escape") dismiss();
    else if (runBinding(event)) event.preventDefault();
    else if (event.code === "KeyT" && !event.ctrlKey && !event.metaKey) signals.callAll("targetKey", event);
    // Foundry would pan the map here.
    else if (event.key.startsWith("Arrow") && !target.closest(".token")) stats.pans += 1;
  });
}
