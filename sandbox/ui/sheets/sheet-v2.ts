import { ApplicationV2 } from "../../apps/application.ts";
import { build, find, html } from "../../apps/dom.ts";
import type { Actor } from "../../client/documents/actor.ts";
import type { Data } from "../../common/objects.ts";
import { bindSheet, disableFields, isEditable, mayView, sheetPosition, sheetTitle } from "./behaviour.ts";
import type { Layout } from "./layout.ts";

const partsOf = (root: HTMLElement): HTMLElement[] => [
  ...root.querySelectorAll<HTMLElement>("[data-application-part]"),
];
const partNames = (root: HTMLElement): string =>
  partsOf(root)
    .map(({ dataset }) => dataset.applicationPart)
    .join();

/** The names of these classes decide the names of their hooks. */
export class DocumentSheetV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Data = {
    id: "ActorSheet-{id}",
    tag: "form",
    classes: ["sheet"],
    window: { resizable: true },
  };

  readonly document: Actor;
  readonly #layout: Layout;

  constructor(actor: Actor, layout: Layout) {
    super({
      uniqueId: actor.uuid.replaceAll(".", "-"),
      classes: [...layout.classes, "actor", actor.type],
      position: sheetPosition(layout),
    });
    this.document = actor;
    this.#layout = layout;
  }

  get isEditable(): boolean {
    return isEditable(this.document);
  }
  override get title(): string {
    return sheetTitle(this.document);
  }

  override _canRender(): boolean {
    return mayView(this.document);
  }
  override async _prepareContext(): Promise<Data> {
    return { document: this.document, editable: this.isEditable };
  }
  override async _renderHTML(): Promise<HTMLElement> {
    return build(html`<div>${this.#layout.body(this.document)}</div>`);
  }

  /** Only the parts are replaced: whatever a module put between them stays. */
  override _replaceHTML(fresh: HTMLElement, content: HTMLElement, { isFirstRender }: Data): void {
    if (isFirstRender || partNames(fresh) !== partNames(content)) content.replaceChildren(...fresh.childNodes);
    else if (this.#layout.persistent) find<HTMLInputElement>("[name=name]", content).value = this.document.name;
    else {
      const parts = partsOf(fresh);
      partsOf(content).forEach((part, index) => part.replaceWith(parts[index] ?? ""));
    }
  }

  override async _onFirstRender(): Promise<void> {
    this.document.apps[this.id] = this;
    bindSheet(this.document, this, this.element);
  }

  override async _onRender(): Promise<void> {
    this.element.classList.toggle("limited", this.document.limited);
    if (!this.isEditable) disableFields(find(".window-content", this.element));
  }

  override _onClose(): void {
    Reflect.deleteProperty(this.document.apps, this.id);
  }
}

export class ActorSheetV2 extends DocumentSheetV2 {
  get actor(): Actor {
    return this.document;
  }
  get token(): Actor["token"] {
    return this.document.token;
  }
}

const OWNERSHIP: Layout = {
  classes: ["document-ownership"],
  generation: 2,
  width: 400,
  height: 200,
  body: ({ name }) => html`<p data-application-part="form">Who owns ${name} cannot be changed here.</p>`,
};

/** A window about an actor that is not its sheet, though the same hooks fire for it. */
class DocumentOwnershipConfig extends DocumentSheetV2 {
  static override DEFAULT_OPTIONS = { id: "Ownership-{id}" };
}

/** A game system's sheet that does not extend `ActorSheetV2`. */
export class SystemSheetV2 extends DocumentSheetV2 {
  static override DEFAULT_OPTIONS = {
    window: { controls: [{ label: "Configure ownership", icon: "fa-solid fa-lock", action: "ownership" }] },
    actions: {
      ownership(this: SystemSheetV2) {
        return new DocumentOwnershipConfig(this.document, OWNERSHIP).render(true);
      },
    },
  };
}
