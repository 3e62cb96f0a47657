import { bindContextMenu } from "../apps/context-menu.ts";
import { delegate, draw, find, html, icon, type Markup } from "../apps/dom.ts";
import { actors, currentUser, folders } from "../client/collections.ts";
import type { Actor } from "../client/documents/actor.ts";
import type { Folder } from "../client/documents/small.ts";
import { Hooks, signals } from "../client/hooks.ts";
import type { Data } from "../common/objects.ts";
import { bindFolderMenu, deleteEntry } from "./deleting.ts";

const MOST_ENTRIES = 300;

const entry = (actor: Actor): Markup =>
  html`<li class="directory-item entry document actor" data-entry-id="${actor.id}" draggable="true">
    <img class="thumbnail" src="${actor.img}" alt="" draggable="false" loading="lazy" />
    <span class="entry-name" role="button" tabindex="0">${actor.name}</span>
  </li>`;

function branch(parent: Folder | null, shown: Actor[], keepEmpty: boolean): Markup[] {
  const children = folders
    .filter((folder) => folder.type === "Actor" && folder.folder === parent)
    .flatMap((folder) => {
      const inner = branch(folder, shown, keepEmpty);
      if (!inner.length && !keepEmpty) return [];
      return html`<li
        class="directory-item folder expanded"
        data-folder-id="${folder.id}"
        data-uuid="${folder.uuid}"
        draggable="true"
      >
        <div class="folder-header">
          ${icon("fa-solid fa-folder-open")} <span class="folder-name">${folder.name}</span>
        </div>
        <ol class="subdirectory">
          ${inner}
        </ol>
      </li>`;
    });
  const entries = shown.filter((actor) => actor.folder === parent).map(entry);
  return parent ? [...entries, ...children] : [...children, ...entries];
}

export class ActorDirectory {
  readonly element = find("#actors");
  readonly rendered = true;
  #query = "";
  #scheduled = false;

  constructor() {
    const actorOf = (element: HTMLElement): Actor | undefined => actors.get(element.dataset.entryId);
    const open = (element: HTMLElement): unknown => actorOf(element)?.sheet.render(true);
    delegate(this.element, "click", "[data-entry-id]", open);
    delegate(
      this.element,
      "keydown",
      "[data-entry-id]",
      (element, { key }) => (key === "Enter" || key === " ") && open(element),
    );
    delegate(this.element, "dragstart", ".directory-item", (element, event) => {
      const document = actorOf(element) ?? folders.get(element.dataset.folderId);
      event.dataTransfer?.setData("text/plain", JSON.stringify(document?.toDragData()));
    });
    delegate(this.element, "input", "input[type=search]", (input) => {
      this.#query = (input as HTMLInputElement).value;
      this.#drawList();
    });
    const condition = (): boolean => currentUser().isGM;
    bindContextMenu(this, this.element, "[data-entry-id]", "getActorContextOptions", [
      {
        name: "Duplicate",
        icon: "fa-solid fa-copy",
        condition,
        callback: (element) => actorOf(element)?.clone({ name: `${actorOf(element)?.name} (Copy)` }, { save: true }),
      },
      deleteEntry(actorOf),
    ]);
    bindFolderMenu(this, this.element);

    signals.on("Folder", () => this.#schedule());
    signals.on("Actor", (action: string) => action !== "update" && this.#schedule());
    Hooks.on("updateActor", (actor: Actor, changes: Data) => {
      const touches = (key: string): boolean => key in changes || `==${key}` in changes;
      if (!actor.isToken && ["name", "img", "folder", "ownership"].some(touches)) this.#schedule();
    });
  }

  #schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(() => {
      this.#scheduled = false;
      this.render();
    });
  }

  #drawList(): void {
    const query = this.#query.trim().toLowerCase();
    const found = actors
      .filter((actor) => actor.visible && actor.name.toLowerCase().includes(query))
      .sort((a, b) => a.name.localeCompare(b.name));
    const more =
      found.length > MOST_ENTRIES &&
      html`<li class="directory-more">${found.length - MOST_ENTRIES} more: search to find them</li>`;
    draw(
      find(".directory-list", this.element),
      html`${branch(null, found.slice(0, MOST_ENTRIES), currentUser().isGM && !query)}${more}`,
    );
  }

  render(): this {
    const scrolled = this.element.querySelector(".directory-list")?.scrollTop ?? 0;
    draw(
      this.element,
      html`<div class="directory-header">
          <input type="search" aria-label="Search actors" placeholder="Search actors" value="${this.#query}" />
          <div class="header-actions action-buttons flexrow"></div>
        </div>
        <ol class="directory-list"></ol>`,
    );
    this.#drawList();
    find(".directory-list", this.element).scrollTop = scrolled;
    Hooks.callAll("renderActorDirectory", this, this.element, {}, {});
    return this;
  }
}
