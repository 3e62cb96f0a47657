// Finds out whether a prepared deed, one that is written down beforehand, has been recorded. The ids of its changes
// come from its text, so the log can say. The first recording is `P<hash>n0`, and if that is undone the next is
// `P<hash>n1`.
import { cached } from "../../host/caches.ts";
import { groupBy } from "../../host/lists.ts";
import { compareNewestFirst } from "../../rules/log/entry.ts";
import { entryHeadersOn } from "../../store/log/headers.ts";
import { hash64 } from "../../store/schemas/hashes.ts";
import { documentsChangedBy, standsOnAny } from "../../store/undo/status.ts";
import { type UndoTarget, undoTargetAcross } from "../../store/undo/targets.ts";
import { plainName } from "../../words/plain-name.ts";
import { documentsWithStory } from "../people/lists.ts";

/** Gives the start of the id of each recording of a prepared deed. */
export const preparedIdPrefix = (text: string): string => `P${hash64(text)}`;

/**
 * Finds the recording of a prepared deed that stands, with an Undo target for the documents on which it does. If none
 * stands, `id` is the next unused id.
 */
export function findRecordedDeed(idPrefix: string): { id: string; undoTarget: UndoTarget | null } {
  for (let count = 0; ; count++) {
    const id = `${idPrefix}n${count}`;
    const changed = documentsChangedBy(id);
    if (changed.length === 0) return { id, undoTarget: null };
    const docs = changed.filter((doc) => standsOnAny(id, [doc]));
    const undoTarget = undoTargetAcross(docs, id);
    if (undoTarget) return { id, undoTarget };
  }
}

/** Lists the deeds by their sentences, normalised, with a document that each was recorded on. */
const deedsBySentence = cached(["people", "tokens", "actorRecords", "factions"], () => {
  const deeds = documentsWithStory()
    .flatMap(entryHeadersOn)
    .filter(({ cause, undone }) => cause === "deed" && !undone);
  return groupBy(deeds, ({ reason }) => plainName(reason));
});

/**
 * Gives the world time at which a deed with this sentence was last recorded, if one stands. A page that is made again
 * or copied gives its deeds new ids, so the sentence is all that tells.
 */
export function lastRecordedAt(text: string): number | null {
  const headers = deedsBySentence().get(plainName(text)) ?? [];
  return headers.toSorted(compareNewestFirst).find(({ id, doc }) => standsOnAny(id, [doc]))?.time ?? null;
}
