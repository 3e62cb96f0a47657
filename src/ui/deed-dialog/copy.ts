// Copies the deed in the dialog to the clipboard, as a link for a journal page.
import { requireRecordable } from "../../world/deeds/record.ts";
import { copyLinkSource, linkNameAt } from "../journal-syntax/copy.ts";
import { deedSource } from "../journal-syntax/grammar.ts";
import type { DeedDraft } from "./draft.ts";

/**
 * Copies a deed's link. If the whole party did it, the link names no doers, so that it means whoever is in the party on
 * the day.
 */
export function copyDeedLink(draft: DeedDraft): Promise<void> {
  draft.requireSteps();
  requireRecordable(draft.deed());
  return copyLinkSource(
    deedSource({
      effects: draft.effects().map((effect) => ({ ...effect, who: linkNameAt(effect.who) })),
      doers: draft.singledOut.length > 0 ? draft.doers.map(linkNameAt).join(", ") : null,
      shared: draft.shared,
      text: draft.text.trim(),
    }),
  );
}
