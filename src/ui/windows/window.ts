// An ApplicationV2 window that holds one view.
import { MODULE } from "../../host/module.ts";
import { ICON } from "../controls.ts";
import { focusedIn } from "../view/control.ts";
import type { View } from "../view/view.ts";

export interface WindowSpec {
  /** One window is open for each id. */
  id: string;
  title: string;
  width: number;
  height?: number;
  /** Where it opens, if not in the middle. */
  place?: { left: number; top: number };
  /** Brings an open one to the front as it is, where otherwise it would start afresh. */
  keep?: boolean;
  /** It opens by itself, and so leaves the focus where it is. */
  unasked?: boolean;
  create(close: () => void): View;
  onClose?(): void;
}

const windows = new Map<string, AffinityWindow>();

class AffinityWindow extends foundry.applications.api.ApplicationV2 {
  readonly #spec: WindowSpec;
  readonly view: View;

  constructor(spec: WindowSpec) {
    super({
      id: `${MODULE}-${spec.id}`,
      classes: [`${MODULE}-window`],
      window: { icon: ICON, resizable: true },
      position: { width: spec.width, height: spec.height ?? "auto", ...spec.place },
    });
    this.#spec = spec;
    this.view = spec.create(() => void this.close());
  }

  /** Overridden since the `title` option would be taken for a language key, and may hold a name. */
  override get title(): string {
    return this.#spec.title;
  }

  protected override async _renderHTML(): Promise<HTMLElement> {
    this.view.wake();
    return this.view.root;
  }

  protected override _replaceHTML(root: HTMLElement, content: HTMLElement): void {
    if (!content.contains(root)) content.replaceChildren(root);
  }

  protected override _onClose(): void {
    if (windows.get(this.#spec.id) === this) windows.delete(this.#spec.id);
    this.#spec.onClose?.();
  }
}

export async function openWindow(spec: WindowSpec): Promise<void> {
  if (!spec.keep) await windows.get(spec.id)?.close({ animate: false });
  const opener = focusedIn(document);
  const onClose = (): void => {
    spec.onClose?.();
    if (document.activeElement === document.body || window.view.root.contains(document.activeElement)) opener?.focus();
  };
  const window = windows.get(spec.id) ?? new AffinityWindow({ ...spec, onClose });
  windows.set(spec.id, window);
  await window.render({ force: true });
  window.bringToFront();
  if (!spec.unasked) window.view.focusFirst();
}
