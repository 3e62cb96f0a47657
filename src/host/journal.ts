// Names and opens journal entries and their pages, by UUID.
import { notify } from "./notify.ts";
import { t } from "./text.ts";
import { peek } from "./unknown-values.ts";

type Page = JournalEntry.Implementation | JournalEntryPage.Implementation;

/**
 * Gives the name of an entry or a page, or null if it has been deleted. One in a compendium cannot be named without
 * loading it, so it gets a general label.
 */
export function pageName(uuid: string): string | null {
  if (uuid.startsWith("Compendium.")) return t("detail.page");
  const name = peek(foundry.utils.fromUuidSync(uuid as `JournalEntry.${string}`, { strict: false }), "name");
  return typeof name === "string" ? name : null;
}

/** Opens an entry or a page for reading. A page is shown in its entry's sheet, since its own sheet is its editor. */
export async function openPage(uuid: string, anchor?: string): Promise<void> {
  const page = (await foundry.utils.fromUuid(uuid)) as Page | null;
  if (!page) return notify("warn", t("dossier.noPage"));
  const isPage = page.documentName === "JournalEntryPage";
  const entry = isPage ? page.parent : page;
  const pageId = isPage ? page.id : undefined;
  // V1 and V2 sheets both take these arguments, but the pinned declarations have `pageId` and `anchor` only for V1.
  await (entry?.sheet as { render(force: true, options: object): unknown } | undefined)?.render(true, {
    pageId,
    anchor,
  });
}
