import type { Data } from "../common/objects.ts";
import { strict } from "../common/strict.ts";
import { escapeHTML } from "../common/text.ts";
import { host } from "./host.ts";
import { i18n } from "./i18n.ts";
import { notices, type Notice } from "./probe.ts";

interface TextOptions {
  localize?: boolean;
  format?: Data;
}

type Update = TextOptions & { message?: string; pct?: number };

interface Notification {
  readonly id: number;
  readonly type: string;
  readonly progress: boolean;
  readonly message: string;
  readonly pct: number;
  update(update: Update): void;
  remove(): void;
}

function textOf(message: string, { localize, format }: TextOptions): string {
  if (!format) return host.sanitize(localize ? i18n.localize(message) : message);
  const escaped = Object.entries(format).map(([key, value]) => [key, escapeHTML(value)]);
  return host.sanitize(i18n.format(message, Object.fromEntries(escaped)));
}

let lastId = 0;

const notifier =
  (type: string) =>
  (
    given: string | Error,
    { progress = false, ...options }: TextOptions & { progress?: boolean } = {},
  ): Notification => {
    const message = textOf(typeof given === "string" ? given : given.message, options);
    const notice: Notice = { type, message, ...(progress && { pct: 0 }) };
    const toast = host.notify(notice);
    notices.push(notice);
    return {
      id: ++lastId,
      type,
      progress,
      get message() {
        return notice.message;
      },
      get pct() {
        return notice.pct ?? 0;
      },
      update({ message, pct = notice.pct ?? 0, ...options }) {
        if (!progress) throw new Error("Only a progress notification can be updated.");
        if (!(pct >= 0 && pct <= 1)) throw new Error(`A notification's pct must be from 0 to 1, and not ${pct}.`);
        notice.pct = pct;
        if (message !== undefined) notice.message = textOf(message, options);
        toast?.redraw();
      },
      remove() {
        notice.removed = true;
        toast?.remove();
      },
    };
  };

export const notifications = strict("ui.notifications", {
  info: notifier("info"),
  success: notifier("success"),
  warn: notifier("warning"),
  error: notifier("error"),
});
