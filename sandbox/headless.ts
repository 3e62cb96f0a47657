import Handlebars from "handlebars/dist/cjs/handlebars.runtime.js";
import { applications } from "./apps/index.ts";
import type { ClientOptions, Host } from "./client/host.ts";
import { startClient } from "./client/start.ts";
import { unmodelled } from "./common/strict.ts";

/**
 * Starts a client with no interface in the realm that runs this bundle. `stored` stands for its browser's storage.
 * Chat content is not sanitised.
 */
export function start(
  given: Pick<Host, "transport" | "module" | "read" | "report">,
  options?: ClientOptions,
  stored = new Map<string, string>(),
): Promise<void> {
  const host: Host = {
    ...given,
    handlebars: Handlebars,
    applications,
    storage: { getItem: (key) => stored.get(key) ?? null, setItem: (key, value) => void stored.set(key, value) },
    sanitize: (html) => html,
    ask: async (_title, choices) => choices[0] ?? null,
    notify: () => null,
    drawInterface: () => {},
    readFile: () => unmodelled("uploads without a browser"),
    copyText: () => unmodelled("a clipboard without a browser"),
    saveFile: () => unmodelled("downloads without a browser"),
    createSheet: () => unmodelled("sheets without a browser"),
    createJournalSheet: () => unmodelled("sheets without a browser"),
  };
  return startClient(globalThis, host, options);
}
