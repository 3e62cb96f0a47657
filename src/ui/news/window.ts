// The small window that tells the GM that news has arrived. It closes itself when none is waiting.
import template from "../../../templates/news/window.hbs";
import { notify, runAndReport } from "../../host/notify.ts";
import { joinFirstSentences, t } from "../../host/text.ts";
import { delayedEffectsOf, pendingDelayedEffects } from "../../world/deeds/delayed-effects.ts";
import { nameAt } from "../../world/visibility/names.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";
import { newsActions, type NewsModel, newsModel } from "./list-item.ts";

function create(close: () => void): View {
  /**
   * The deed of each piece of news that has been listed. News that has been dealt with keeps its row, so that another
   * row's buttons do not move under the pointer.
   */
  const deedIds = new Map<string, string>();
  function model(): { news: NewsModel[] } {
    const due = pendingDelayedEffects().filter(({ isDue }) => isDue);
    for (const { id, deed } of due) deedIds.set(id, deed);
    if (due.length === 0) setTimeout(close);
    return {
      news: [...deedIds]
        .flatMap(([id, deed]) => delayedEffectsOf(deed).filter((effect) => effect.id === id))
        .map(newsModel),
    };
  }
  return new View({ template, clock: true, people: () => [], model, actions: newsActions });
}

const openNewsWindow = (): Promise<void> =>
  openWindow({ id: "word", title: t("word.arrived"), width: 460, reuse: true, keepsFocus: true, create });

let announcedIds: string[] = [];

/**
 * Tells a GM of news that has arrived since the last call. Call it when the game is ready, when the clock has moved,
 * and when a delayed effect has been added.
 */
export function announceDueNews(): void {
  const due = game.user.isGM ? pendingDelayedEffects().filter(({ isDue }) => isDue) : [];
  const arrived = due.filter(({ id }) => !announcedIds.includes(id));
  announcedIds = due.map(({ id }) => id);
  if (arrived.length === 0) return;
  notify("info", joinFirstSentences(arrived.map(({ who, text }) => t("word.reaches", { name: nameAt(who), text }))));
  if (globalThis.document) void runAndReport(openNewsWindow);
}
