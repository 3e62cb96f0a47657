// Adds people from the files, journal pages and entries that are dropped on the board, whichever tab it shows.
import { runAndReport } from "../../host/notify.ts";
import { t } from "../../host/text.ts";
import { acceptDrops, type DropPlanner } from "../drag-and-drop/drop-zone.ts";
import { carriesFiles, droppedFiles } from "../drag-and-drop/dropped-files.ts";
import { planLinkDrop } from "../drag-and-drop/link-drops.ts";
import { showPeopleTab } from "./people-tab/tab.ts";

const planJournalDrop: DropPlanner = (_over, payload) => {
  if (payload?.type !== "JournalEntryPage" && payload?.type !== "JournalEntry") return null;
  const run = async (): Promise<void> =>
    (await import("./people-tab/add-people.ts")).addFromPage(showPeopleTab, String(payload.uuid));
  return { element: null, text: t("add.title"), run };
};

const planFileDrop: DropPlanner = (over, _payload, _temporary, event) => {
  if (!carriesFiles(event) || over.matches("[type=file]")) return null;
  const files = event.type === "drop" ? droppedFiles(event) : [];
  const run = async (): Promise<void> =>
    (await import("./people-tab/add-people.ts")).addFromFiles(showPeopleTab, await files);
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
  acceptDrops(
    content,
    (...drop) => planLinkDrop(...drop) ?? planJournalDrop(...drop) ?? planFileDrop(...drop),
    runAndReport,
  );
  for (const type of ["dragover", "drop"] as const) content.addEventListener(type, allowDrop);
}
