// Whether one document's part in a change can be taken back.
import type { Entry } from "../../rules/log/entry.ts";
import { subjectOf } from "../../rules/log/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { Log } from "../storage/log.ts";
import { changeText } from "./words.ts";

/** Anything of it is still on a chain, and so in force. */
export const isInForce = (log: Log, entry: Entry): boolean =>
  log.status(entry) === "stands" || log.places(entry).some((place) => place === "latest" || place === "earlier");

/** Format 1 kept only the line of a change that was no longer a record's latest. */
const isHistoryOnly = (entry: Entry): boolean => {
  const lacking = Object.values(entry.parts).map(({ was }) => !was);
  return entry.wide ? lacking.every(Boolean) : lacking.some(Boolean);
};

/** The entry of a change that can be taken back once the changes in `first` have been, or else the refusal. */
export function undoable(log: Log, id: string, first: readonly string[] = []): Entry | Refusal {
  const entry = log.ownEntry(id);
  if (!entry || !isInForce(log, entry)) return log.problem ?? new Refusal("nothingToUndo");
  const [laterId] = log.laterThan(entry).filter((each) => !first.includes(each));
  if (laterId === undefined) return isHistoryOnly(entry) ? new Refusal("changedSince") : entry;
  const later = log.entry(laterId);
  return new Refusal("changedSince", later ? { later: changeText(later), id: laterId } : {});
}

/** An entry without the relations on which something later stands, or null if that leaves nothing in force. */
export function freePart(log: Log, id: string): Entry | null {
  const entry = log.ownEntry(id);
  if (!entry) return null;
  const parts = Object.entries(entry.parts);
  const overtaken = new Set(
    parts.flatMap(([path, part]) => (log.laterThan({ ...entry, parts: { [path]: part } })[0] ? [subjectOf(path)] : [])),
  );
  const free = { ...entry, parts: Object.fromEntries(parts.filter(([path]) => !overtaken.has(subjectOf(path)))) };
  return log.places(free).includes("latest") ? free : null;
}
