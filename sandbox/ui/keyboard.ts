import { openFrames } from "../apps/frame.ts";
import { currentUser } from "../client/collections.ts";
import { signals } from "../client/hooks.ts";
import { keybindings } from "../client/keybindings.ts";
import { stats } from "../client/probe.ts";

const TAKES_KEYS = "input, select, textarea, [contenteditable], [data-keyboard-focus]:not([data-keyboard-focus=false])";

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

export function bindKeyboard(): void {
  window.addEventListener("keydown", (event) => {
    const target = event.target as Element;
    if (event.key === "Escape") {
      if (event.defaultPrevented || document.querySelector(":popover-open") || !signals.call("dismiss")) return;
      const frames = [...openFrames];
      return void (frames.find(({ element }) => element.contains(target)) ?? frames.at(-1))?.owner.close();
    }
    if (target.matches(TAKES_KEYS)) return;
    if (runBinding(event)) event.preventDefault();
    else if (event.code === "KeyT" && !event.ctrlKey && !event.metaKey) signals.callAll("targetKey", event);
    // Foundry would pan the map here.
    else if (event.key.startsWith("Arrow") && !target.closest(".token")) stats.pans += 1;
  });
}
