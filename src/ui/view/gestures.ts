// Decides when a click, a key or typed text runs a control's action, and makes sure that it runs once. A button, a
// checkbox or a radio acts when it is pressed, a list when an option is chosen, and a text field on Enter or when it is
// left.
//
// A control names its action in `data-affinity`. These attributes adjust when it acts:
//   data-live     The control only changes what the view shows, so it acts on every keystroke.
//   data-command  The control is a list or a scale of things to do, so moving through it by key does none of them.
//   data-repeats  Pressing the control twice acts twice. Otherwise a double click acts once.
//   data-default  Enter in any field of the same `data-form` presses this button.
//   data-draft    Text that is not saved yet outlives the window and the page (see drafts.ts).
import {
  type Control,
  identityOf,
  type InteractionState,
  TEXT_FIELDS,
  type UnsavedInput,
  type ViewAction,
} from "./control.ts";
import { ignoreRepeats } from "./double-click.ts";
import type { Drafts } from "./drafts.ts";

const PRESSABLE = "button, [type=checkbox], [type=radio]";
/** Arrow keys select each radio that they pass, so a radio acts only once they have rested on it for this long. */
const ARROW_REST_MS = 500;

/** What `Gestures` needs of a view. */
export interface GestureHandler {
  readonly root: HTMLElement;
  readonly interaction: InteractionState;
  readonly drafts: Drafts;
  /** A redraw that moves a field blurs it, which must not count as the user leaving the field. */
  readonly isDrawing: boolean;
  actionOf(control: Control): ViewAction | undefined;
  run(work: () => unknown): Promise<void>;
  drawSoon(): void;
}

const hasFlag = (control: Control, kind: "live" | "command" | "repeats"): boolean => kind in control.dataset;

/** Finds the button that Enter presses in a field. The button of a form nested in the field's form does not count. */
function defaultButtonFor(control: Control): HTMLElement | undefined {
  const form = control.closest("[data-form]");
  const buttons = [...(form?.querySelectorAll<HTMLElement>("[data-default]") ?? [])];
  return buttons.find((button) => button.closest("[data-form]") === form);
}

/** Listens to the events of one view, and runs its actions. */
export class Gestures {
  readonly #view: GestureHandler;
  /** True while the browser handles a key that moves through a list or a scale. */
  #browsing = false;
  #pendingRadio: { control: Control; event: Event; timer: ReturnType<typeof setTimeout> } | null = null;

  constructor(view: GestureHandler) {
    this.#view = view;
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      handle: (control: Control, event: HTMLElementEventMap[Type]) => void,
    ): void =>
      view.root.addEventListener(type, (event) => {
        const control = (event.target as Element).closest<Control>("[data-affinity]");
        if (control && !view.isDrawing && view.actionOf(control)) handle(control, event);
      });

    // Without this, the form of the sheet around the view would submit itself.
    for (const type of ["change", "input"]) view.root.addEventListener(type, (event) => event.stopPropagation());
    view.root.addEventListener("click", (event) => {
      const pressed = (event.target as Element).closest<Control>(`${PRESSABLE}, summary`);
      if (pressed && !hasFlag(pressed, "repeats")) ignoreRepeats(event);
    });
    on("pointerdown", () => (this.#browsing = false));
    on("click", (control, event) => this.#onClick(control, event));
    on("input", (control, event) => this.#onInput(control, event));
    on("change", (control, event) => this.#onChange(control, event));
    on("focusout", (control, event) => this.#onLeave(control, event));
    on("keydown", (control, event) => this.#onKey(control, event));
    on("keypress", (_control, event) => this.#noteBrowsing(event));
  }

  #runAction(control: Control, event: Event): Promise<void> {
    return this.#view.run(() => this.#view.actionOf(control)?.(control, event));
  }

  #onClick(control: Control, event: MouseEvent): void {
    if (!control.matches(PRESSABLE)) return;
    event.stopPropagation();
    if (control.type !== "radio" || !this.#browsing || hasFlag(control, "live")) {
      this.#flushPendingRadio(control);
      this.#press(control, event);
    } else if (!hasFlag(control, "command")) {
      this.#flushPendingRadio(control);
      this.#view.interaction.pendingRadio = identityOf(control);
      this.#pendingRadio = { control, event, timer: setTimeout(() => this.#flushPendingRadio(), ARROW_REST_MS) };
    }
  }

  /** Presses the radio that the arrow keys have reached, unless `next` is in the same group and so replaces it. */
  #flushPendingRadio(next?: Control): void {
    const pending = this.#pendingRadio;
    this.#pendingRadio = null;
    this.#view.interaction.pendingRadio = null;
    clearTimeout(pending?.timer);
    if (pending && pending.control.name !== next?.name) this.#press(pending.control, pending.event);
  }

  /**
   * Runs a control's action. On a slow connection people press again while it is running, so that press is ignored,
   * unless they have pressed something else in between.
   */
  #press(control: Control, event: Event): void {
    const { interaction } = this.#view;
    const press = { identity: identityOf(control) };
    if (interaction.busy?.identity === press.identity) return;
    interaction.busy = hasFlag(control, "repeats") || control.type === "checkbox" ? null : press;
    void this.#runAction(control, event).finally(() => {
      if (interaction.busy === press) interaction.busy = null;
    });
  }

  #onInput(control: Control, event: Event): void {
    if (control.matches(TEXT_FIELDS)) this.#keepUnsaved(control);
    else if (control.type !== "range") return;
    if (hasFlag(control, "live")) void this.#runAction(control, event);
  }

  #onChange(control: Control, event: Event): void {
    if (control.matches(PRESSABLE)) return;
    if (control.matches(TEXT_FIELDS)) {
      if (!hasFlag(control, "live")) void this.#save(control, event);
      return;
    }
    this.#view.interaction.busy = null;
    if (hasFlag(control, "live") || control.type === "file") {
      void this.#runAction(control, event);
      return;
    }
    this.#keepUnsaved(control);
    if (!this.#browsing) void this.#save(control, event);
  }

  #onLeave(control: Control, event: FocusEvent): void {
    // The radio that the arrow keys have reached must act before anything is typed or chosen elsewhere.
    const staysInGroup = control.type === "radio" && (event.relatedTarget as Control | null)?.name === control.name;
    if (!staysInGroup) this.#flushPendingRadio();
    if (!this.#view.interaction.unsaved.has(identityOf(control))) return;
    if (hasFlag(control, "live") || hasFlag(control, "command")) this.#dropUnsaved(control);
    else void this.#save(control, event);
  }

  #onKey(control: Control, event: KeyboardEvent): void {
    this.#noteBrowsing(event);
    const isEnter = event.key === "Enter" && !event.isComposing;
    if (control.matches("button")) {
      // Holding Enter down would press the button again and again.
      if (isEnter && event.repeat) event.preventDefault();
    } else if (control.type === "radio" && (isEnter || (event.key === " " && control.checked))) {
      event.preventDefault();
      this.#flushPendingRadio(control);
      if (!event.repeat) this.#press(control, event);
    } else if (isEnter && !control.matches("textarea, [type=file]")) {
      this.#onEnterInField(control, event);
    }
  }

  /** Saves the field, and then presses the default button of its form. */
  #onEnterInField(control: Control, event: KeyboardEvent): void {
    const unsaved = this.#view.interaction.unsaved.get(identityOf(control));
    const button = defaultButtonFor(control);
    if (unsaved || button || control.matches("input")) event.preventDefault();
    if (event.repeat) return;
    if (!unsaved || hasFlag(control, "live")) {
      this.#dropUnsaved(control);
      return button?.click();
    }
    // The button is pressed only if the field kept its value. An option that opens a search, for example, does not.
    void this.#save(control, event, true).then(() => {
      if (control.value === unsaved.value) button?.click();
    });
  }

  #noteBrowsing({ key, altKey }: KeyboardEvent): void {
    this.#browsing = !altKey && key !== "Enter" && key !== " ";
    setTimeout(() => (this.#browsing = false));
  }

  /** Remembers a field's value, so that a redraw does not overwrite it. */
  #keepUnsaved(control: Control): void {
    this.#view.interaction.unsaved.set(identityOf(control), { value: control.value, state: "editing" });
    this.#view.drafts.keep(control);
  }

  /** Makes a field show the model's value again. Text that is no number stays in a number field, to be corrected. */
  #dropUnsaved(control: Control): void {
    const { unsaved } = this.#view.interaction;
    if (unsaved.get(identityOf(control))?.state !== "editing" || control.validity.badInput) return;
    unsaved.delete(identityOf(control));
    this.#view.drawSoon();
  }

  /**
   * Runs the action of a field that has an unsaved value. If the action throws, a text field keeps its text and is
   * marked, to be corrected, and a list goes back to the model's value. Refused text is sent again only with `retry`.
   */
  async #save(control: Control, event: Event, retry = false): Promise<void> {
    const { unsaved } = this.#view.interaction;
    const identity = identityOf(control);
    const input = unsaved.get(identity);
    if (!input || input.state === "saving" || (input.state === "refused" && !retry)) return;
    const finish = (state: UnsavedInput["state"] | "saved"): void => {
      if (state === "refused" && control.matches(TEXT_FIELDS)) input.state = state;
      else if (unsaved.get(identity) === input) unsaved.delete(identity);
    };
    input.state = "saving";
    await this.#view.run(async () => {
      try {
        const result = await this.#view.actionOf(control)?.(control, event);
        finish("saved");
        this.#view.drafts.settle(control, input.value);
        return result;
      } catch (error) {
        finish("refused");
        throw error;
      }
    });
  }
}
