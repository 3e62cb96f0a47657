// The entries of the sidebar's context menus that delete something. Each asks first.
import { bindContextMenu, type OwnEntry } from "../apps/context-menu.ts";
import { DialogV2 } from "../apps/dialog.ts";
import { currentUser, folders } from "../client/collections.ts";
import type { Document } from "../client/documents/document.ts";
import type { Data } from "../common/objects.ts";
import { escapeHTML } from "../common/text.ts";

type Finder = (element: HTMLElement) => Document | undefined;

const BUTTONS = [
  { action: "yes", label: "Yes" },
  { action: "no", label: "No", default: true },
];

const askingEntry = (name: string, warning: string, documentOf: Finder, options: Data = {}): OwnEntry => ({
  name,
  icon: "fa-solid fa-trash",
  condition: () => currentUser().isGM,
  async callback(element) {
    const document = documentOf(element);
    if (!document) return;
    const content = `<p><strong>Are you sure?</strong> ${escapeHTML(document.name)} ${warning}</p>`;
    const answer = await DialogV2.wait({ window: { title: `${name}: ${document.name}` }, content, buttons: BUTTONS });
    if (answer === "yes") await document.delete(options);
  },
});

export const deleteEntry = (documentOf: Finder): OwnEntry => askingEntry("Delete", "will be deleted.", documentOf);

export function bindFolderMenu(app: object, root: HTMLElement): void {
  const folderOf: Finder = (header) => folders.get(header.closest<HTMLElement>("[data-folder-id]")?.dataset.folderId);
  const options = (deletes: boolean): Data => ({ deleteSubfolders: deletes, deleteContents: deletes });
  bindContextMenu(app, root, ".folder-header", "getFolderContextOptions", [
    askingEntry("Remove folder", "will be deleted, and its contents will move up.", folderOf, options(false)),
    askingEntry("Delete all", "will be deleted with all that it holds.", folderOf, options(true)),
  ]);
}
