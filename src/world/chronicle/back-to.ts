// Finds what "Undo back to here" takes back in the chronicle.
import { compareNewestFirst } from "../../rules/log/entry.ts";
import { hasOldValues } from "../../store/commit/undoable.ts";
import { type UndoTarget, undoTargetAcross } from "../../store/undo/targets.ts";
import type { ChronicleItem } from "./chronicle.ts";
import { itemStatus, sharedLogs, stillStands } from "./item.ts";

/**
 * Lists the changes among some items that stand, from the one made last back to the one with this id. The restore or the
 * merge that brought that one is later than it, but stays, since all the earlier history came with it too.
 */
export function targetsBackTo(items: readonly ChronicleItem[], id: string): UndoTarget[] {
  const logOf = sharedLogs();
  const oldest = items.find((item) => item.id === id);
  if (!oldest) return [];
  const staying = new Set(oldest.headers.flatMap(({ doc }) => logOf(doc).entry(id)?.via ?? []));
  const later = items.filter((item) => compareNewestFirst(item, oldest) <= 0 && !staying.has(item.id));
  return later.sort(compareNewestFirst).flatMap((item) => {
    const docs = item.headers.map(({ doc }) => doc);
    const target = stillStands(itemStatus(item, logOf)) && undoTargetAcross(docs, item.id);
    return target && hasOldValues(target.entry) ? target : [];
  });
}
