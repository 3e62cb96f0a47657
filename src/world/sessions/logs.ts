// Remembers what each document's log holds, until that document changes, so that finding the last session costs little
// however long the campaign has been.
import { cached, cachedByDocument } from "../../host/caches.ts";
import { peek } from "../../host/unknown-values.ts";
import type { Cause } from "../../rules/basics/causes.ts";
import { type AffinityDocument, isArchived } from "../../store/flags/documents.ts";
import { ownFlags } from "../../store/flags/flags.ts";
import { entryHeadersOn } from "../../store/log/headers.ts";
import { REASONS } from "../../store/schemas/own-kinds.ts";
import { isPrep } from "./prep.ts";

/** An archived document has no updates of its own, so what is read from it lasts until the archive changes. */
function remembered<Value>(read: (doc: AffinityDocument) => Value): (doc: AffinityDocument) => Value {
  const inArchive = cached(["archive"], read);
  const inWorld = cachedByDocument(read);
  return (doc) => (isArchived(doc) ? inArchive(doc) : inWorld(doc));
}

/** Lists the headers of the changes that were made on a document. */
export const headersOn = remembered(entryHeadersOn);

/** Gives a change's real time. Those whose real time was not stored all count as made at 0, before any other. */
export const realTimeOf = ({ timestamp }: { timestamp: number }): number => Math.max(timestamp, 0);

type RawLog = Record<string, { change?: { at?: unknown; cause?: Cause }[] } | null> | undefined;

/**
 * Gives a real time after which a document has had nothing but prep, or -Infinity if it has never had more. This runs
 * over every entry in the world, so it makes no headers and avoids `peek`.
 */
export const latestStoryOn = remembered((doc): number => {
  const flags = ownFlags(doc);
  const log = peek(flags, "log") as RawLog;
  const reasons = peek(flags, REASONS.name) as Record<string, unknown> | undefined;
  let latest = -Infinity;
  for (const id in log) {
    const header = log[id]?.change?.[0];
    if (typeof header?.at !== "number" || header.at <= latest || !header.cause) continue;
    if (reasons?.[id] || !isPrep({ cause: header.cause, reason: "" })) latest = Math.max(header.at, 0);
  }
  return latest;
});
