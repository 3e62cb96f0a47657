import { delegate } from "../apps/dom.ts";
import { notifications } from "../client/notifications.ts";

/** Some controls are there only because the real ones take up that room. A click on one says so. */
export function explainUnmodelled(root: HTMLElement): void {
  delegate(root, "click", "[data-sandbox-unmodelled]", () =>
    notifications.info("This control does nothing in the sandbox."),
  );
}
