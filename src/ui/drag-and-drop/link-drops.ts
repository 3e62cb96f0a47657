// Lets a journal page, an entry or an actor be dropped on a field that has `data-links`, which adds a link to its text.
import { t } from "../../host/text.ts";
import type { DropPlanner } from "./drop-zone.ts";

type Field = HTMLInputElement | HTMLTextAreaElement;

const LINKABLE = ["Actor", "JournalEntry", "JournalEntryPage"];

/**
 * Adds the link as if it had been typed. It gets no label, since every player who is told the fact reads that, and the
 * document's name may be a secret. The field keeps the focus, so that one can be typed.
 */
function appendLink(field: Field, uuid: string): void {
  field.focus();
  field.value = `${field.value.trimEnd()} @UUID[${uuid}]`.trimStart();
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Ask this before any other planner of a view, since the same drop elsewhere on a page means something else. */
export const planLinkDrop: DropPlanner = (over, payload) => {
  const field = over.closest("[data-links]")?.querySelector<Field>(":is(input, textarea):enabled");
  if (!field || (payload && !LINKABLE.includes(String(payload.type)))) return null;
  return {
    element: field.closest<HTMLElement>("[data-links]"),
    text: t("drop.link"),
    run: async () => appendLink(field, String(payload?.uuid)),
  };
};
