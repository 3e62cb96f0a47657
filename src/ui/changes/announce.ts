// Says what a change did, to a screen reader or in a window's last-change bar.
import { degreeName, t } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import type { Change } from "../../store/commit/commit.ts";
import { nameAt, nameOf } from "../../world/visibility/names.ts";
import type { View } from "../view/view.ts";

/** Describes a change by the last degree that it set, or else says only that it was saved. */
export function announcementFor({ events, state, doc }: Change): string {
  const event = events.at(-1);
  const name = nameOf(doc);
  if (!event || !state.npc) return t("bulk.saved", { name });
  const degree = degreeName(event.to);
  return event.subject
    ? t("time.lapse", { name, subject: nameAt(event.subject), degree })
    : t("drop.default", { name, degree });
}

/** Tells a screen reader of an action's result, if that is a change or an Undo. It returns the change, or else null. */
export function announceChange(view: View, result: unknown): Change | null {
  if (peek(result, "undone") !== undefined) view.announce(t("bulk.undone"));
  if (peek(result, "redone") !== undefined) view.announce(t("redo.done"));
  const change = peek(result, "state") === undefined ? null : (result as Change);
  if (change) view.announce(announcementFor(change));
  return change;
}
