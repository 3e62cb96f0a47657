// The mechanics of dragging: what a drag carries, highlighting its target, and the hint that says what a drop will do.
import { MODULE } from "../../host/module.ts";
import { notify, runAndReport } from "../../host/notify.ts";
import { peek } from "../../host/unknown-values.ts";
import type { EditPlan } from "../changes/plans.ts";
import { dataAt } from "../view/control.ts";

/**
 * What a drag carries: Foundry's `{type, uuid}` for a document, or the module's own data. For a drag that the module
 * did not start, it is null until the drop.
 */
export type DragPayload = Readonly<Record<string, unknown>> | null;

/** Says what a drop on an element would do, and which element to highlight. It returns null to leave the drop alone. */
export type DropPlanner = (
  over: Element,
  payload: DragPayload,
  /** Shift is held, or the degree comes from a scale that is set to Temporary. */
  temporary: boolean,
  event: DragEvent,
) => (EditPlan & { element: HTMLElement | null }) | null;

/**
 * The module's drags have a data type of their own, since a text field would paste plain text that is dropped on it.
 */
const OWN_TYPE = `application/x-${MODULE}`;

/** The data of the module's drag that is under way. A browser hides drag data until the drop. */
let ownPayload: DragPayload = null;
let highlighted: HTMLElement | null = null;
let hint: HTMLElement | null = null;

function clearHighlight(): void {
  highlighted?.removeAttribute("data-affinity-drop");
  hint?.remove();
  highlighted = null;
}

/** Outlines the drop's target, and shows the plan's text beside the pointer. */
function highlight(element: HTMLElement | null, { text, run }: EditPlan, event: DragEvent): void {
  if (element !== highlighted) clearHighlight();
  highlighted = element;
  element?.setAttribute("data-affinity-drop", run ? "yes" : "no");
  const page = (event.target as Element).ownerDocument;
  hint ??= Object.assign(document.createElement("div"), { className: `${MODULE}-hint`, popover: "manual" });
  hint.textContent = text;
  page.body.append(hint);
  // The hint is a popover, because the editor is in the top layer and would cover anything that is not.
  hint.showPopover();
  hint.style.left = `${Math.min(event.clientX + 16, page.documentElement.clientWidth - hint.offsetWidth)}px`;
  hint.style.top = `${Math.max(0, event.clientY - hint.offsetHeight - 14)}px`;
}

/**
 * Gives data to drags that start on an element with `data-affinity-drag`. A drag carries that attribute's value as its
 * kind, and the `data-degree`, `data-npc`, `data-subject`, `data-temporary` and `data-length` on or around the element.
 * A drag of an NPC also carries `npcs`: the keys that `npcsWith` gives, such as those of the rest of a selection.
 */
export function enableDragging(root: HTMLElement, npcsWith = (npc: string): string[] => [npc]): void {
  root.addEventListener("dragstart", (event) => {
    const source = (event.target as Element).closest?.("[data-affinity-drag]");
    if (!source) return;
    event.stopPropagation();
    const [kind, degree, npc = "", subject, length] = ["affinity-drag", "degree", "npc", "subject", "length"].map(
      (name) => dataAt(source, name),
    );
    ownPayload = {
      type: MODULE,
      kind,
      degree,
      npc,
      npcs: kind === "npc" ? npcsWith(npc) : [],
      subject,
      length,
      temporary: dataAt(source, "temporary") === "true",
    };
    event.dataTransfer?.setData(OWN_TYPE, JSON.stringify(ownPayload));
    const finish = (): void => {
      ownPayload = null;
      clearHighlight();
    };
    source.addEventListener("dragend", finish, { once: true });
  });
}

const zones = new WeakSet<HTMLElement>();

/**
 * Handles drops on an element before Foundry can react to them. Without `run`, it handles only the module's own drags.
 * With `run`, it handles every drag, and runs the plans through that function. A second call for the same element does
 * nothing.
 */
export function acceptDrops(
  root: HTMLElement,
  planner: DropPlanner,
  run?: (work: () => unknown) => Promise<void>,
): void {
  if (zones.has(root)) return;
  zones.add(root);

  function planFor(event: DragEvent, payload: DragPayload): ReturnType<DropPlanner> {
    // Unlike `event.target`, this finds the element inside the strip's shadow root.
    const over = event.composedPath()[0] as Element;
    const temporary = event.shiftKey || peek(payload, "temporary") === true;
    const plan = run || peek(payload, "type") === MODULE ? planner(over, payload, temporary, event) : null;
    if (plan) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    return plan;
  }

  const onOver = (event: DragEvent): void => {
    const plan = planFor(event, event.dataTransfer?.types.includes(OWN_TYPE) ? ownPayload : null);
    if (plan) highlight(plan.element, plan, event);
  };
  const onDrop = (event: DragEvent): void => {
    ownPayload = null;
    clearHighlight();
    const ownData = event.dataTransfer?.getData(OWN_TYPE);
    const data: unknown = ownData
      ? JSON.parse(ownData)
      : foundry.applications.ux.TextEditor.implementation.getDragEventData(event);
    const plan = planFor(event, { ...(data as object) });
    if (plan?.run) void (run ?? runAndReport)(plan.run);
    else if (plan && !plan.quiet) notify("warn", plan.text);
  };
  root.addEventListener("dragenter", onOver, true);
  root.addEventListener("dragover", onOver, true);
  root.addEventListener("drop", onDrop, true);
  root.addEventListener("dragleave", (event) => {
    if (!root.contains(event.relatedTarget as Node | null)) clearHighlight();
  });
}
