// Updates the page to match what a template has drawn, without disturbing the focus or what the user is typing.
import morphdom from "morphdom";
import { t } from "../../host/text.ts";
import { type Control, dataAt, focusedIn, identityOf, type InteractionState } from "./control.ts";
import type { Drafts } from "./drafts.ts";

const findAll = (root: HTMLElement, selector: string): Control[] => [...root.querySelectorAll<Control>(selector)];

/** Finds the control or group with this identity (see `identityOf`). */
export const elementAt = (root: HTMLElement, identity: string): Control | undefined =>
  findAll(root, "[data-control], [data-key]").find((element) => identityOf(element) === identity);

/**
 * Prepares a template's output for a place in Foundry's page. It gives each control its identity, and puts back what
 * the user had typed, chosen or unfolded.
 */
export function prepareContent(content: HTMLElement, uid: string, interaction: InteractionState, drafts: Drafts): void {
  // A form attribute that names no form keeps a field out of the host's form, and out of what it submits.
  for (const field of findAll(content, "input, select, textarea")) field.setAttribute("form", uid);
  // Without this, Foundry takes Tab, Space and the arrow keys for the map.
  for (const control of findAll(content, "button, summary")) control.dataset.keyboardFocus = "true";
  for (const fold of findAll(content, "details"))
    fold.toggleAttribute("open", interaction.openFolds.get(identityOf(fold)) ?? fold.hasAttribute("open"));

  const controls = findAll(content, "[data-affinity], summary");
  for (const control of controls) {
    const value = control.matches("button, [type=radio]") ? control.getAttribute("value") : "";
    control.dataset.control = [dataAt(control, "key"), control.dataset.affinity, control.dataset.field, value].join();
  }
  drafts.restore(controls);
  for (const control of controls) {
    const unsaved = interaction.unsaved.get(identityOf(control));
    if (interaction.pendingRadio === identityOf(control)) control.checked = true;
    if (unsaved) control.value = unsaved.value;
    if (unsaved?.state !== "refused" && unsaved?.state !== "restored") continue;
    control.ariaInvalid = "true";
    control
      .closest("label")
      ?.setAttribute("data-refused", t(unsaved.state === "refused" ? "common.notSaved" : "common.restored"));
  }
}

/** Keeps the focus in the view but on no control, so that a key meant for a control that has gone presses no other. */
export function parkFocus(root: HTMLElement): void {
  root.focus({ preventScroll: true });
}

/** Makes `content` match `next`, keeping every element that both have. */
export function patch(root: HTMLElement, content: HTMLElement, next: HTMLElement, interaction: InteractionState): void {
  if (!content.hasChildNodes()) return content.append(...next.childNodes);
  const active = focusedIn(root.ownerDocument);
  const focused = active && content.contains(active) ? active : null;
  const isTyping = focused && interaction.unsaved.get(identityOf(focused))?.state === "editing";
  // If the redraw would remove the field that is being typed in, skip it. Leaving the field draws the view again.
  if (isTyping && !elementAt(next, identityOf(focused))) return;

  morphdom(content, next, {
    getNodeKey: (node) => identityOf(node as HTMLElement) || undefined,
    onBeforeElUpdated(from, to) {
      if ("unchanged" in to.dataset) return false;
      if (from.matches("details")) to.toggleAttribute("open", from.hasAttribute("open"));
      // A button's popup sets `aria-expanded` itself, and the template does not know whether it is open.
      if (from.ariaHasPopup) to.ariaExpanded = from.ariaExpanded;
      if (!interaction.unsaved.has(identityOf(from))) return true;
      // Setting the field's value, even to the same text, would move the caret and drop half a number such as "-".
      from.ariaInvalid = to.ariaInvalid;
      return false;
    },
  });
  if (!focused || focusedIn(root.ownerDocument) === focused) return;
  if (focused.isConnected && !focused.matches(":disabled")) focused.focus({ preventScroll: true });
  else parkFocus(root);
}
