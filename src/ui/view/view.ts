// A view is a piece of interface that draws a template from a model, and draws it again whenever the world changes.
// Every window, chat card and strip of the module is a view.
//
// To add one, write a template in templates/, a function that returns its model, and an action for each control:
//
//   <button type="button" data-affinity="talk">{{name}}</button>
//
//   const view = new View({
//     template,
//     model: () => ({ name: nameOf(npc) }),
//     actions: { talk: () => toggleConversation(npc) },
//   });
//
// Then put `view.root` on the page, or return the view from `create` in a call of `openWindow` (window.ts). An action
// only has to change something. The view then redraws itself, and tells the user of any error that the action throws.
// gestures.ts decides when an action runs, and patch.ts keeps the focus and half-typed text through a redraw.
// drafts.ts keeps such text through a reload.
import problemTemplate from "../../../templates/view/problem.hbs";
import { MODULE } from "../../host/module.ts";
import { runAndReport } from "../../host/notify.ts";
import { peek } from "../../host/unknown-values.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import type { AffinityDocument, Person } from "../../store/flags/documents.ts";
import { followLink } from "../navigation/links.ts";
import { visit } from "../navigation/openers.ts";
import { type Control, focusedIn, identityOf, InteractionState, TEXT_FIELDS, type ViewAction } from "./control.ts";
import { Drafts } from "./drafts.ts";
import { Gestures } from "./gestures.ts";
import { elementAt, parkFocus, patch, prepareContent } from "./patch.ts";
import { discardDamagedData, problemModel } from "./problem.ts";

/** What a view draws, what its controls do, and which changes make it redraw. */
export interface ViewSpec<Model extends object> {
  /**
   * An imported .hbs file. `npm run types` checks every name that it reads against the model. The template also gets
   * `uid`, a string unique to the view, for naming groups of radios.
   */
  template: (model: object) => string;
  /**
   * Returns what the template shows, and is called for every draw. If it throws a `Refusal`, a GM sees the reason in
   * place of the view, and a player sees nothing.
   */
  model(): Model;
  /**
   * What each control does, by the name in its `data-affinity` attribute. Foundry's own `data-action` is not used,
   * because the window or sheet around the view would handle it.
   */
  actions?: Record<string, ViewAction>;
  /**
   * Limits redraws to changes to these people. If it is left out or returns null, a change to anyone redraws the view.
   */
  people?(): readonly (AffinityDocument | null | undefined)[] | null;
  /**
   * The one document that the view is about. The button that discards damaged data needs it, because a document in a
   * compendium cannot be found by its key.
   */
  owner?: AffinityDocument;
  /** Whether to redraw when world time passes. Set it for a view that shows a countdown or a count of days. */
  clock?: boolean;
  /**
   * The state of an earlier view of the same thing, to carry on from. For example, Foundry throws a chat card away each
   * time that it renders the message, and text typed in the card should survive that.
   */
  interaction?: InteractionState;
  /**
   * Turns a field's `data-draft` into a name that is the same after a reload. A player's view needs it, because its
   * template has only a handle to put there.
   */
  draftName?: (name: string) => string;
  /** Called with the result of each action that succeeds, before the redraw. */
  after?(result: unknown): void;
  /**
   * Called before a redraw for a change in the world, so that the view can drop what it has cached about that person.
   * With null, anyone may have changed.
   */
  stale?(person: Person | null): void;
}

/** Selects the controls that Tab stops at. In a group of radios, that is the checked one. */
export const FOCUSABLE =
  ":is(button, summary, select, textarea, input:not([type=radio]), input:checked):not(:disabled)";
/** The shortest wait before a redraw. It gathers the updates of one gesture, and is too short to see. */
const GATHER_MS = 10;
/**
 * How long a view that is not on the page yet is kept up to date. Foundry renders a chat message a moment before it
 * puts it on the page.
 */
const ATTACH_MS = 5000;

/**
 * A view waits this many times as long as its last draw took before it draws again. A long run of changes then spends
 * most of its time on the changes, however slow the view is.
 */
const IDLE_PER_DRAW = 3;

/**
 * The views that are kept up to date. They are held weakly, so that a strip does not keep its closed sheet in memory.
 */
const viewRefs = new Set<WeakRef<View>>();

function* liveViews(): Generator<View> {
  for (const ref of viewRefs) {
    const view = ref.deref();
    if (view) yield view;
    else viewRefs.delete(ref);
  }
}

let viewCount = 0;

/** A view draws itself as soon as it is made. It needs no disposal: once off the page, it stops being redrawn. */
export class View<Model extends object = object> {
  /** The element to put on the page. It stays the same through every redraw. */
  readonly root = document.createElement("div");
  readonly spec: ViewSpec<Model>;
  readonly interaction: InteractionState;
  readonly drafts: Drafts;
  /** True while a redraw changes the page. The events that this causes are not the user's, and run no action. */
  isDrawing = false;
  /** The element in `root` that holds what the template has drawn. */
  readonly content = document.createElement("div");
  /** A hidden element whose text a screen reader reads out. */
  readonly #status = document.createElement("div");
  /** A name that no other view has, which groups of radios need. */
  readonly #uid = `${MODULE}-${++viewCount}`;
  readonly #ref = new WeakRef<View>(this);
  #wokenAt = 0;
  #drawnAt = 0;
  #drawMs = 0;
  #redrawTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(spec: ViewSpec<Model>) {
    this.spec = spec;
    this.interaction = spec.interaction ?? new InteractionState();
    this.drafts = new Drafts(this.interaction, spec.draftName);
    Object.assign(this.root, { className: MODULE, tabIndex: -1 });
    this.root.dataset.keyboardFocus = "true";
    this.content.className = "aff-view";
    this.#status.className = "aff-unseen";
    this.#status.role = "status";
    this.root.append(this.content, this.#status);
    new Gestures(this);
    this.#trackInteraction();
    this.wake();
  }

  /** Records in `interaction` which control has the focus, and which `<details>` are open. */
  #trackInteraction(): void {
    const { root, interaction } = this;
    root.addEventListener("focusin", ({ target }) => {
      interaction.focus = identityOf(target as HTMLElement);
    });
    // The focus is forgotten only if the user left, and not if Foundry took the view off the page. Which of the two
    // happened is known a moment later.
    root.addEventListener("focusout", () =>
      setTimeout(() => {
        if (root.isConnected && !root.contains(focusedIn(root.ownerDocument))) interaction.focus = null;
      }),
    );
    const onToggle = ({ target }: Event): unknown =>
      interaction.openFolds.set(identityOf(target as HTMLElement), (target as HTMLDetailsElement).open);
    root.addEventListener("toggle", onToggle, true);
  }

  /**
   * Brings the view up to date, and keeps it so while it stays on a page. Call it when you put a view back on the page.
   */
  wake(): void {
    this.#wokenAt = performance.now();
    if (viewRefs.has(this.#ref)) return;
    viewRefs.add(this.#ref);
    this.draw();
  }

  /** Draws the view at once. */
  draw(): void {
    clearTimeout(this.#redrawTimer);
    this.#redrawTimer = undefined;
    const started = performance.now();
    const next = this.content.cloneNode() as HTMLElement;
    next.innerHTML = unlessRefused(
      () => this.spec.template({ ...this.spec.model(), uid: this.#uid }),
      (refusal) => (game.user.isGM ? problemTemplate(problemModel(refusal)) : ""),
    );
    prepareContent(next, this.#uid, this.interaction, this.drafts);
    this.isDrawing = true;
    try {
      patch(this.root, this.content, next, this.interaction);
    } finally {
      this.isDrawing = false;
      this.#drawnAt = performance.now();
      this.#drawMs = this.#drawnAt - started;
    }
  }

  #redrawDelayMs(): number {
    return Math.max(GATHER_MS, this.#drawnAt + IDLE_PER_DRAW * this.#drawMs - performance.now());
  }

  /**
   * Draws the view after a short wait, once for any number of calls. A view that has left the page is not drawn, and
   * gets no more updates until `wake` is called.
   */
  drawSoon(): void {
    if (this.root.isConnected || performance.now() - this.#wokenAt < ATTACH_MS) {
      this.#redrawTimer ??= setTimeout(() => this.draw(), this.#redrawDelayMs());
    } else {
      viewRefs.delete(this.#ref);
      this.spec.stale?.(null);
    }
  }

  /**
   * Focuses the first control that matches the selector, or the view itself if none does. Text that only looks like a
   * field once it is clicked is passed over, so that a stray key cannot edit it, and so is a link to another page.
   */
  focusFirst(selector = `${FOCUSABLE}:not(.aff-text, [data-affinity=visit])`): void {
    (this.root.querySelector<HTMLElement>(selector) ?? this.root).focus({ preventScroll: true });
  }

  /**
   * Gives the focus back to the control that lost it when the view was taken off the page. Call it once the view is
   * back, for example after its sheet has rendered.
   */
  restoreFocus(): void {
    const page = this.root.ownerDocument;
    if (this.interaction.focus === null || page.activeElement !== page.body) return;
    const control = elementAt(this.root, this.interaction.focus);
    if (!control || control.matches(":disabled")) return parkFocus(this.root);
    control.focus({ preventScroll: true });
    // A new field has its caret before the text. Setting the value again is the only way to move it in a number field.
    if (control.matches(TEXT_FIELDS)) {
      const { value } = control;
      control.value = "";
      control.value = value;
    }
  }

  /** Has a screen reader read the text out. */
  announce(text: string): void {
    this.#status.textContent = text;
  }

  /**
   * Finds the action that a control names. Every view has "discard", for the button of view/problem.hbs, "visit",
   * for a name or a badge that opens someone's page, and "followLink", for a link in a fact.
   */
  actionOf(control: Control): ViewAction | undefined {
    const name = control.dataset.affinity ?? "";
    const shared: Record<string, ViewAction> = {
      discard: () => discardDamagedData(control, this.spec.owner),
      visit: () => visit(control.value),
      followLink: () => followLink(control.value),
    };
    return this.spec.actions?.[name] ?? shared[name];
  }

  /** Runs something that the user asked for, tells them if it fails, and redraws either way. */
  async run(work: () => unknown): Promise<void> {
    await runAndReport(async () => {
      const result = await work();
      this.spec.after?.(result);
    });
    this.draw();
  }
}

/** Redraws the views that show this person, or an unlinked token of theirs. With null, it redraws every view. */
export function redrawViews(person: Person | null): void {
  const isAffected = (shown: AffinityDocument | null | undefined): boolean =>
    shown === person || peek(shown, "token", "baseActor") === person;
  for (const view of liveViews()) {
    if (person && view.spec.people?.()?.some(isAffected) === false) continue;
    view.spec.stale?.(person);
    view.drawSoon();
  }
}

/** Redraws the views that show something which depends on world time. */
export function redrawClocks(): void {
  for (const view of liveViews()) if (view.spec.clock) view.drawSoon();
}
