// Says whether the making of an alias can still be undone.
import type { LogEntry } from "../../rules/log/entry.ts";
import { attitudePath, type RecordPath } from "../../rules/log/records.ts";
import type { LoggedChange } from "../../store/features.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { aliasKey } from "../../store/schemas/keys.ts";
import { keysIn, kindAt } from "../../store/schemas/kinds.ts";
import { documentsWithStory } from "../people/lists.ts";
import { ALIASES, KNOWN_ALIASES } from "../people/record-kinds.ts";
import { promisesOf } from "../promises/promises.ts";
import { PROMISES } from "../promises/record-kinds.ts";

/** Lists the records in which an NPC or a faction may name the alias with this key. */
const pathsNaming = (doc: AffinityDocument, key: string): RecordPath[] => [
  attitudePath(key),
  KNOWN_ALIASES.path(key),
  ...promisesOf(doc).flatMap(({ id, character }) => (character === key ? PROMISES.path(keyOf(doc), id) : [])),
];

/**
 * Finds a later change that would be left with a nameless subject, were the making of an alias undone. It returns null
 * if there is none, or if the entry made no alias.
 */
export function changeThatNeedsAlias({ cause, timestamp, parts }: LogEntry): LoggedChange | null {
  const made = Object.keys(parts).find((path) => kindAt(path) === ALIASES && !parts[path]?.before?.value);
  if (!made || (cause !== "aliasMade" && cause !== "aliasWorn")) return null;
  const key = aliasKey(keysIn(made)[1] ?? "");
  for (const doc of documentsWithStory()) {
    const log = new Log(doc);
    for (const path of pathsNaming(doc, key)) {
      const later = log.ownEntry(log.latestIdOn(path) ?? "");
      if (later && later.timestamp > timestamp) return { log, id: later.id };
    }
  }
  return null;
}
