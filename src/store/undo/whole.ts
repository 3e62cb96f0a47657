// Refuses an Undo or a Redo as a whole, where doing it on only some documents would be worse than not doing it.
import { localiseRefusal } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { LogEntry } from "../../rules/log/entry.ts";
import { allFlags } from "../archive/mentions.ts";
import { redoablePart, undoablePart } from "../commit/undoable.ts";
import { features } from "../features.ts";
import { type AffinityDocument, keyOf, liveOrArchivedAt } from "../flags/documents.ts";
import { keysAt } from "../flags/flags.ts";
import { Log } from "../log/log.ts";
import { valueAfter } from "../log/past-values.ts";
import { allPathsIn } from "../records/read.ts";
import { peopleIn } from "../schemas/kinds.ts";
import { MERGES } from "../schemas/own-kinds.ts";
import { documentsChangedBy, standsOnAny } from "./status.ts";

/** Lists the documents that a change merged, each as the old identity and its heir. Any other change has none. */
function identitiesIn(id: string, docs: readonly AffinityDocument[]): [AffinityDocument, AffinityDocument | null][] {
  return docs.flatMap((doc) => {
    const log = new Log(doc);
    const path = MERGES.path(keyOf(doc));
    const entry = log.ownEntry(id);
    if (entry?.cause !== "samePerson" || !entry.parts[path]) return [];
    return [[doc, liveOrArchivedAt(String(valueAfter(log, entry, path)))]];
  });
}

/**
 * Refuses to undo a merge while a later change keeps it on either identity. The earlier one would otherwise come back
 * with a story that the later one still has, so that each promise and fact counted twice.
 */
export function requireUndoable(id: string, docs: readonly AffinityDocument[]): void {
  for (const doc of identitiesIn(id, docs).flat()) {
    const part = doc && undoablePart(new Log(doc), id);
    if (part instanceof Refusal && part.code === "changedSince") throw localiseRefusal(part);
  }
}

/** Tells whether any change in force, made after a timestamp, is on one of some people or about them. */
function isChangedSince(timestamp: number, keys: ReadonlySet<string>): boolean {
  return allFlags().some((flags) =>
    allPathsIn(flags).some((path) => {
      const header = peek(flags, "log", String(peek(flags, ...path.split("/"), 0, "last")), "change", 0);
      const people = [String(peek(header, "on")), ...peopleIn(path)];
      return Number(peek(header, "at")) > timestamp && people.some((key) => keys.has(key));
    }),
  );
}

/** Tells whether another change with the same `once` key is in force, as when a prepared deed was recorded anew. */
const isMadeAgain = ({ id, once }: LogEntry): boolean =>
  allFlags().some((flags) =>
    keysAt(flags, "log")
      .filter((other) => other !== id && peek(flags, "log", other, "change", 0, "once") === once)
      .some((other) => standsOnAny(other, documentsChangedBy(other))),
  );

/**
 * Refuses to redo a change whose parent has been undone, that has been made again under another id, or whose people or
 * factions have. It also refuses a merge if either identity has been changed since, which the merge would not carry over.
 */
export function requireRedoable(id: string, docs: readonly AffinityDocument[]): void {
  const undone = docs.flatMap((doc) => {
    const entry = new Log(doc).ownEntry(id);
    return entry?.undone ? { doc, entry } : [];
  });
  const entry = undone[0]?.entry;
  if (!entry) return;
  const parentDocs = entry.parent ? documentsChangedBy(entry.parent) : [];
  const isOrphan = !!entry.parent && parentDocs.length > 0 && !standsOnAny(entry.parent, parentDocs);
  if (isOrphan || (entry.once && isMadeAgain(entry))) throw new Refusal("cannotRedo");

  const replaced = undone.find((each) => features().hasSuccessor(each.doc, each.entry));
  if (replaced) throw new Refusal("madeAgain", { name: replaced.doc.name });

  const identities = identitiesIn(id, docs);
  const isBlocked = (doc: AffinityDocument | null): boolean =>
    !doc || peek(redoablePart(new Log(doc), id), "code") === "cannotRedo";
  if (identities.flat().some(isBlocked)) throw new Refusal("cannotRedo");
  const oldKeys = new Set(identities.map(([old]) => keyOf(old)));
  const latest = undone.reduce((newest, each) => Math.max(newest, each.entry.timestamp), 0);
  if (oldKeys.size > 0 && isChangedSince(latest, oldKeys)) throw new Refusal("cannotRedo");
}
