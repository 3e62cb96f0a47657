// What the parts of a view share: the types of controls and actions, and the record of what the user is in the middle
// of.

/**
 * The element that was clicked or changed: a button, an input, a select or a text area. It is typed as an input, so
 * that an action can read `value` and `checked`.
 */
export type Control = HTMLInputElement;
/** What a control does. It may return a promise, and may throw a `Refusal`, whose text is shown to the user. */
export type ViewAction = (control: Control, event: Event) => unknown;

export const TEXT_FIELDS = "textarea, input:is([type=text], [type=number], [type=search])";

/**
 * Reads a data attribute from a control or from the nearest element around it that has one, or else returns "". For
 * example, `dataAt(button, "npc")` finds the `data-npc` of the button's row.
 */
export const dataAt = (control: Element, name: string): string =>
  control.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? "";

/**
 * Returns the string by which a control or a group is recognised after a redraw. A template gives a group its
 * `data-key`, and `prepareContent` gives each control its `data-control`.
 */
export const identityOf = (element: HTMLElement): string => element.dataset?.control ?? element.dataset?.key ?? "";

/** Returns a page's focused element, even if it is inside the strip's shadow root. */
export const focusedIn = ({ activeElement }: Document): HTMLElement | null =>
  (activeElement?.shadowRoot?.activeElement ?? activeElement) as HTMLElement | null;

/** A value that the model does not hold yet: typed text, or the option that the arrow keys have reached in a list. */
export interface UnsavedInput {
  value: string;
  /** "restored" is a draft that has come back (see drafts.ts), and has not been touched since. */
  state: "editing" | "saving" | "refused" | "restored";
}

/**
 * What the user is in the middle of, by the identity of each control. It outlives a redraw, and views of the same thing
 * can share one.
 */
export class InteractionState {
  readonly unsaved = new Map<string, UnsavedInput>();
  /** Whether each `<details>` that has been toggled is open. */
  readonly openFolds = new Map<string, boolean>();
  /** The control that was pressed last, while its action is still running. */
  busy: { identity: string } | null = null;
  /** The radio that the arrow keys have reached, until its action runs. */
  pendingRadio: string | null = null;
  /** The control that has the focus, or had it until the view was taken off the page. */
  focus: string | null = null;
}
