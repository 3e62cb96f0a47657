// Tells the GM of a promise: that it has been recorded, and that it has fallen due.
import template from "../../../templates/promises/recorded.hbs";
import { notify } from "../../host/notify.ts";
import { joinFirstSentences, t } from "../../host/text.ts";
import type { Change } from "../../store/commit/commit.ts";
import { touchesKind } from "../../store/records/updates.ts";
import { allPromises, isDue, promisesOf, type RecordedPromise } from "../../world/promises/promises.ts";
import { PROMISES } from "../../world/promises/record-kinds.ts";
import { LastChangeBar, type LastChangeModel, lastChangeOf } from "../changes/last-change.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";
import { type PromiseLineModel, PromiseLines, promiseAt } from "./lines.ts";
import { promiseSentence } from "./wording.ts";

const WIDTH = 400;

function recordedView(change: Change, promise: RecordedPromise): View {
  const lines = new PromiseLines();
  const bar = new LastChangeBar();
  bar.last = lastChangeOf(change, t("promise.recorded"));
  const view: View = new View({
    template,
    clock: true,
    model: (): { last: LastChangeModel | null; promise: PromiseLineModel } => ({
      last: bar.model(),
      promise: lines.line(promiseAt(promise) ?? promise),
    }),
    actions: { ...lines.actions, ...bar.actions(() => view) },
  });
  return view;
}

/**
 * Shows a promise that was made where no list has it, such as in the chat box, with its Undo. The window opens beside the
 * sidebar, and leaves the focus where it is.
 */
export async function confirmPromise(change: Change): Promise<void> {
  const promise = promisesOf(change.doc).find(({ id }) => id === change.id);
  if (!promise) return;
  notify("info", t("promise.wasRecorded", { promise: promiseSentence(promise) }));
  if (!globalThis.document) return;
  await openWindow({
    id: "promise-recorded",
    title: t("cause.promiseMade"),
    width: WIDTH,
    position: { left: Math.max(0, innerWidth - WIDTH - 350), top: Math.max(0, innerHeight - 270) },
    keepsFocus: true,
    create: () => recordedView(change, promise),
  });
}

/** The promises that this page has announced. Each is listed with its due date, so one that is put off falls due anew. */
const announced = new Set<string>();
const announcementOf = ({ id, due }: RecordedPromise): string => `${id} ${due}`;

/** Tells a GM of the promises that are due, once each. Call it when the game is ready, and when the clock has moved. */
export function announceDuePromises(): void {
  if (!game.user.isGM) return;
  const due = allPromises().filter((promise) => isDue(promise) && !announced.has(announcementOf(promise)));
  for (const promise of due) announced.add(announcementOf(promise));
  if (due.length === 0) return;
  notify("info", t("promise.fallenDue", { count: due.length, promises: joinFirstSentences(due.map(promiseSentence)) }));
}

/** Does the same for a document or an update that has promises. Documents that arrive together make one notice. */
export function announcePromisesIn(data: object): void {
  if (touchesKind(data, PROMISES)) queueMicrotask(announceDuePromises);
}
