// The small window that offers the GM a change which was cut short or overwritten. It closes itself when none is left.
import template from "../../../templates/attention/list.hbs";
import { notify, runAndReport } from "../../host/notify.ts";
import { t } from "../../host/text.ts";
import { noticeCrossings } from "../../store/commit/crossings.ts";
import type { AffinityDocument } from "../../store/flags/documents.ts";
import { touchesOnlyIntents } from "../../store/records/updates.ts";
import { unfinishedChanges } from "../../store/undo/unfinished.ts";
import { isUpgradeWrite } from "../../store/upgrade/upgrade.ts";
import { redrawViews, View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";
import { attentionActions, type AttentionModel, attentionModel } from "./list.ts";

function create(close: () => void): View {
  function model(): AttentionModel {
    const attention = attentionModel();
    if (attention.unfinished.length + attention.crossed.length === 0) setTimeout(close);
    return attention;
  }
  return new View({ template, model, actions: attentionActions });
}

function openAttentionWindow(): void {
  const spec = { id: "attention", title: t("attention.title"), width: 480, reuse: true, keepsFocus: true, create };
  if (globalThis.document) void runAndReport(() => openWindow(spec));
}

const offeredIds = new Set<string>();

/** Tells a GM of the changes that were cut short. Call it when the game is ready, and when a user comes or goes. */
export function offerUnfinishedChanges(): void {
  const fresh = unfinishedChanges().filter(({ id }) => !offeredIds.has(id));
  if (fresh.length === 0) return;
  for (const { id } of fresh) offeredIds.add(id);
  notify("warn", t("attention.notice", { count: fresh.length }));
  openAttentionWindow();
}

/** Redraws what shows an unfinished change, once an update to a user has ended one. */
export function redrawUnfinished(changed: object): void {
  if (game.user.isGM && touchesOnlyIntents(changed)) redrawViews(null);
}

/** Offers this GM any change of theirs that an update to a document has overwritten. */
export function offerCrossedChanges(doc: AffinityDocument, options: unknown): void {
  if (!isUpgradeWrite(options) && noticeCrossings(doc)) openAttentionWindow();
}
