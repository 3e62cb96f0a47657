// Keeps the module's own journal entries from being deleted in the sidebar, and says what to do instead.
import { notify, runAndReport } from "../../host/notify.ts";
import { t } from "../../host/text.ts";
import { isGuardedJournal } from "../../store/archive/guard.ts";
import { keyOf } from "../../store/flags/documents.ts";
import type { Journal } from "../../store/records/journals.ts";
import { archiveList } from "../../world/archive/archive.ts";
import { removeFaction } from "../../world/factions/edits.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import { ask } from "../view/ask.ts";

async function offerRemoval(journal: Journal): Promise<void> {
  const lists = [{ heading: t("archive.deleteFaction", { name: journal.name }), lines: [] }];
  const title = t("factions.remove", { name: journal.name });
  if (!(await ask({ title, lists, confirm: t("archive.deleteFactionConfirm") }))) return;
  await removeFaction(journal.id ?? "");
  notify("info", t("archive.factionDeleted", { name: journal.name }));
}

/** For Foundry's `preDeleteJournalEntry` hook. Deleting a faction's entry offers the module's removal, which has an Undo. */
export function guardJournalDeletion(journal: Journal, options: unknown): boolean {
  if (!isGuardedJournal(journal, options)) return true;
  const { name } = journal;
  if (globalThis.document && personOrFactionAt(keyOf(journal))) void runAndReport(() => offerRemoval(journal));
  else if (archiveList().some(({ key }) => key === keyOf(journal)))
    notify("warn", t("archive.factionDeleted", { name }));
  else notify("warn", t("archive.journalGuarded", { name }));
  return false;
}
