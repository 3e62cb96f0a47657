// Shorthands for the sandbox's journal, and for the module's links in it.
import { expect } from "./table.js";

/** A journal entry in the sidebar. */
export const journalEntry = (page, name) =>
  page.locator("#journal [data-entry-id]").filter({ has: page.getByText(name, { exact: true }) });

/** A page in an open entry's table of contents. */
export const pageEntry = (sheet, name) =>
  sheet.locator(".toc .page").filter({ has: sheet.page().getByText(name, { exact: true }) });

/** Makes an entry from `{ "Page name": html }`. `ownership` is Foundry's: `{ default: 2 }` lets players read it. */
export const writeJournal = (page, name, pages, ownership = {}) =>
  page.evaluate(async (data) => (await JournalEntry.create(data)).uuid, {
    name,
    ownership,
    pages: Object.entries(pages).map(([name, content]) => ({ name, text: { content } })),
  });

/** Opens an entry from the sidebar, turns to a page if one is named, and returns its window. */
export async function openJournal(page, name, pageName) {
  await journalEntry(page, name).click();
  const sheet = page.getByRole("form", { name, exact: true });
  await expect(sheet).toBeVisible();
  if (!pageName) return sheet;
  await pageEntry(sheet, pageName).click();
  await expect(sheet.locator(".journal-page-header")).toHaveText(pageName);
  return sheet;
}

/** Replaces the HTML of the page that is shown. */
export async function editPage(sheet, content) {
  await sheet.getByRole("button", { name: "Edit page" }).click();
  await sheet.getByLabel("The page's HTML").fill(content);
  await sheet.getByRole("button", { name: "Save page" }).click();
  await expect(sheet.getByRole("button", { name: "Edit page" })).toBeVisible();
}

/** A prepared deed, by its sentence. */
export const preparedDeed = (within, text) => within.getByRole("group", { name: `Deed: ${text}`, exact: true });

export async function fireDeed(within, text) {
  const deed = preparedDeed(within, text);
  await deed.getByRole("button", { name: "Record", exact: true }).click();
  await expect(deed.getByRole("button", { name: "Undo" })).toBeVisible();
  return deed;
}
