// Shows the user notifications, above all to say why something did not happen.
import { Refusal } from "../rules/basics/refusal.ts";
import { errorText } from "./text.ts";

export function notify(type: "info" | "warn" | "error", text: string): void {
  ui.notifications[type](foundry.utils.escapeHTML(text));
}

/** Tells the user why something did not happen. */
export function reportError(error: unknown): void {
  if (!(error instanceof Refusal)) console.error(error);
  notify(error instanceof Refusal && error.code !== "writeFailed" ? "warn" : "error", errorText(error));
}

/** Runs work that nobody awaits, such as a click's, and shows the user any error that it throws. */
export async function runAndReport(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    reportError(error);
  }
}

/** Runs long work, and if `isShown` tells the user how far it has got. */
export async function withProgress<T>(
  message: string,
  isShown: boolean,
  work: (progress: (done: number, total: number) => void) => Promise<T>,
): Promise<T> {
  const bar = isShown ? ui.notifications.info(foundry.utils.escapeHTML(message), { progress: true }) : null;
  try {
    return await work((done, total) => bar?.update({ pct: Math.min(done / total, 0.99) }));
  } finally {
    bar?.update({ pct: 1 });
  }
}

/** Writing to more documents than this can take a second, and so shows its progress. */
export const MANY_DOCUMENTS = 200;
