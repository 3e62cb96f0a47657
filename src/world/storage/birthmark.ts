// The record by which Undo knows that a change made a document, and whether anything else has edited that since.
import { isRecord, MODULE } from "../../host/module.ts";
import { madePath, type Path } from "../../rules/log/records.ts";
import type { Keeper } from "./flags.ts";

const inOrder = (_key: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** FNV-1a. The browser's own digests are missing from a server that is reached by plain HTTP. */
function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return `${(hash >>> 0).toString(36)}x${text.length}`;
}

/**
 * Its path is a digest of the document as it is now. The time of its last edit would not do, since the module's own
 * writes move that. Its place in the sidebar is left out, as sorting a neighbour may change it.
 */
export function birthmarkOf(keeper: Keeper): Path {
  const { _stats, sort, flags, ...fields } = keeper.toObject();
  const others = Object.entries(flags).filter(([scope]) => scope !== MODULE);
  return madePath(digest(JSON.stringify([fields, Object.fromEntries(others)], inOrder)));
}
