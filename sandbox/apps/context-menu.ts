import { Hooks } from "../client/hooks.ts";
import { session } from "../client/host.ts";
import { delegate } from "./dom.ts";
import { openMenu, type MenuItem } from "./menu.ts";

type Condition = boolean | ((element: HTMLElement) => unknown);

interface Entry {
  icon?: string;
  name?: string;
  condition?: Condition;
  callback?(element: HTMLElement): unknown;
  label?: string;
  visible?: Condition;
  onClick?(event: MouseEvent, element: HTMLElement): unknown;
}

export interface OwnEntry {
  name: string;
  icon: string;
  condition(element: HTMLElement): unknown;
  callback(element: HTMLElement): unknown;
}

/** v14 reads both shapes of entry, and v13 only its own. */
function toItems(entry: Entry, element: HTMLElement): MenuItem[] {
  const modern: Entry = session.core >= 14 ? entry : {};
  const shown = modern.visible ?? entry.condition ?? true;
  if (!(typeof shown === "function" ? shown(element) : shown)) return [];
  const run = (event: MouseEvent): unknown =>
    modern.onClick ? modern.onClick(event, element) : entry.callback?.(element);
  return [{ label: String(modern.label ?? entry.name), icon: entry.icon, run }];
}

/** The hook fires once, now: an entry added later is never seen. */
export function bindContextMenu(app: object, root: HTMLElement, selector: string, hook: string, own: OwnEntry[]): void {
  const entries: Entry[] = [...own];
  Hooks.callAll(hook, app, entries);
  delegate(root, "contextmenu", selector, (element, event) => {
    event.preventDefault();
    openMenu(
      root,
      entries.flatMap((entry) => toItems(entry, element)),
      event,
      "context",
    );
  });
}
