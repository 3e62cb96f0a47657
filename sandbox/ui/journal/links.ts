import { delegate } from "../../apps/dom.ts";
import { fromUuidSync } from "../../client/compendium.ts";
import { Actor } from "../../client/documents/actor.ts";
import { Document } from "../../client/documents/document.ts";
import { JournalEntry, JournalEntryPage } from "../../client/documents/journal.ts";

/** Whatever matches `selector` has a `data-uuid`, and is dragged as that document. */
export function bindDrags(root: HTMLElement, selector: string): void {
  delegate(root, "dragstart", selector, ({ dataset }, event) => {
    const found = fromUuidSync(dataset.uuid);
    if (found instanceof Document) event.dataTransfer?.setData("text/plain", JSON.stringify(found.toDragData()));
  });
}

export function openDocument({ dataset }: HTMLElement): void {
  const found = fromUuidSync(dataset.uuid);
  if (found instanceof JournalEntryPage) found.parent.sheet.render({ force: true, pageId: found.id });
  else if (found instanceof JournalEntry || found instanceof Actor) found.sheet.render(true);
}

export function bindContentLinks(): void {
  delegate(document.body, "click", "a[data-link]", openDocument);
  bindDrags(document.body, "a[data-link]");
}
