import { bindContextMenu } from "../../apps/context-menu.ts";
import { delegate, draw, find, html, icon } from "../../apps/dom.ts";
import { currentUser, folders, journal } from "../../client/collections.ts";
import { Hooks, signals } from "../../client/hooks.ts";
import type { Data } from "../../common/objects.ts";
import { bindFolderMenu, deleteEntry } from "../deleting.ts";
import { bindDrags, openDocument } from "./links.ts";

const MOST_ENTRIES = 50;

/** One row of entries, those outside folders first, and then a GM's folders. It takes no room while it is empty. */
export class JournalDirectory {
  readonly element = find("#journal");

  constructor() {
    delegate(this.element, "click", "[data-uuid]", openDocument);
    delegate(this.element, "keydown", "[data-uuid]", (entry, { key }) => key === "Enter" && openDocument(entry));
    bindDrags(this.element, "[data-uuid]");
    bindContextMenu(this, this.element, "[data-entry-id]", "getJournalEntryContextOptions", [
      deleteEntry(({ dataset }) => journal.get(dataset.entryId)),
    ]);
    bindFolderMenu(this, this.element);
    signals.on("Folder", () => this.render());
    signals.on("JournalEntry", (action: string) => action !== "update" && this.render());
    Hooks.on("updateJournalEntry", (_entry: unknown, changes: Data) => {
      if (["name", "folder", "ownership"].some((key) => key in changes || `==${key}` in changes)) this.render();
    });
  }

  render(): this {
    const entries = journal
      .filter(({ visible }) => visible)
      .sort((a, b) => Number(Boolean(a.folder)) - Number(Boolean(b.folder)) || a.name.localeCompare(b.name))
      .slice(0, MOST_ENTRIES)
      .map(
        ({ id, uuid, name }) =>
          html`<li
            class="directory-item entry document journalentry"
            data-entry-id="${id}"
            data-uuid="${uuid}"
            draggable="true"
          >
            ${icon("fa-solid fa-book-open")}
            <span class="entry-name" role="button" tabindex="0">${name}</span>
          </li>`,
      );
    const headers = folders
      .filter(({ type }) => type === "JournalEntry" && currentUser().isGM)
      .map(
        ({ id, name }) =>
          html`<li class="directory-item folder" data-folder-id="${id}">
            <div class="folder-header" tabindex="0">
              ${icon("fa-solid fa-folder")} <span class="folder-name">${name}</span>
            </div>
          </li>`,
      );
    this.element.hidden = !entries.length && !headers.length;
    draw(
      this.element,
      html`<ol class="directory-list">
        ${entries}${headers}
      </ol>`,
    );
    Hooks.callAll("renderJournalDirectory", this, this.element, {}, {});
    return this;
  }
}
