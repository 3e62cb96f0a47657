// Writes records and entries in the shape of format 2, wherever the flags have none at that path yet.
import type { LogEntry } from "../../../rules/log/entry.ts";
import type { RecordPath, StoredRecord } from "../../../rules/log/records.ts";
import { type Flags, setLeaf } from "../../schemas/leaves.ts";

/** Adds records. `name` is the last known name of the subject, for an attitude. */
export function addRecords(flags: Flags, records: Record<RecordPath, StoredRecord>, name?: string): void {
  for (const [path, { value, follows, last }] of Object.entries(records)) {
    const names = path.split("/");
    const record = { v: 2, ...(follows ? { follows } : { value }), ...(last && { last }) };
    setLeaf(flags, names, [{ ...record, ...(name && names[0] === "attitudes" && { name }) }]);
  }
}

export function addEntry(flags: Flags, { id, on, time, timestamp, cause, multiDocument, parts }: LogEntry): void {
  setLeaf(
    flags,
    ["log", id, "change"],
    [{ v: 2, on, time, at: timestamp, cause, ...(multiDocument && { wide: true }) }],
  );
  for (const [path, { before, moves }] of Object.entries(parts)) {
    const old = before?.follows ? { followed: true } : { was: before?.value };
    setLeaf(flags, ["log", id, path], [{ ...(before ? old : { final: true }), moves }]);
  }
}
