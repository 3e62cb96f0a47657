// Adds people from journal pages and entries that are dropped on the board, whichever tab it shows.
import { runAndReport } from "../../host/notify.ts";
import { t } from "../../host/text.ts";
import { acceptDrops, type DropPlanner } from "../drag-and-drop/drop-zone.ts";
import { planLinkDrop } from "../drag-and-drop/link-drops.ts";
import { showPeopleTab } from "./people-tab/tab.ts";

const planJournalDrop: DropPlanner = (_over, payload) => {
  if (payload?.type !== "JournalEntryPage" && payload?.type !== "JournalEntry") return null;
  const run = async (): Promise<void> =>
    (await import("./people-tab/add-people.ts")).addFromPage(showPeopleTab, String(payload.uuid));
  return { element: null, text: t("add.title"), run };
};

/**
 * Lets any drag be dropped, since the browser hides what a drag from elsewhere holds until then. A text field handles
 * its own drops.
 */
const allowDrop = (event: DragEvent): void => {
  if (!(event.target as Element).closest("input, textarea")) event.preventDefault();
};

export function acceptJournalDrops(content: HTMLElement): void {
  acceptDrops(content, (...drop) => planLinkDrop(...drop) ?? planJournalDrop(...drop), runAndReport);
  for (const type of ["dragover", "drop"] as const) content.addEventListener(type, allowDrop);
}
