import type { Data } from "../common/objects.ts";
import { strict } from "../common/strict.ts";
import { escapeHTML } from "../common/text.ts";
import { host } from "./host.ts";
import { i18n } from "./i18n.ts";
import { notices } from "./probe.ts";

const notifier =
  (type: string) =>
  (given: string | Error, { localize, format }: { localize?: boolean; format?: Data } = {}): { id: number } => {
    let message = typeof given === "string" ? given : given.message;
    if (format)
      message = i18n.format(
        message,
        Object.fromEntries(Object.entries(format).map(([key, value]) => [key, escapeHTML(value)])),
      );
    else if (localize) message = i18n.localize(message);
    message = host.sanitize(message);
    host.notify(type, message);
    return { id: notices.push({ type, message }) };
  };

export const notifications = strict("ui.notifications", {
  info: notifier("info"),
  success: notifier("success"),
  warn: notifier("warning"),
  error: notifier("error"),
});
