// Reading, editing and sharing the reason for a change, after the change has been made. A lie's label is the reason of
// the change that told it.
import { getOrCompute } from "../../host/caches.ts";
import { enqueue } from "../../host/queue.ts";
import type { Cause } from "../../rules/basics/causes.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Reason } from "../../rules/knowledge/visibility.ts";
import { type BulkResult, commitAll, throwIfAnyFailed } from "../../store/commit/bulk.ts";
import { validateReason } from "../../store/commit/commit.ts";
import { type AffinityDocument, tokenOf } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { REASONS } from "../../store/schemas/own-kinds.ts";
import { documentsChangedBy, isDeed } from "../../store/undo/status.ts";
import { resolutionIdsOf } from "../deeds/delayed-effects.ts";
import { reasonAudience } from "../visibility/reason-audience.ts";

/**
 * Gives a change's reason. An unlinked token that has no entry for the change asks its actor, who may have been told
 * the lie.
 */
export function reasonFor(doc: AffinityDocument, id: string): string {
  const reason = new Log(doc).reason(id);
  if (reason) return reason;
  const baseActor = tokenOf(doc)?.baseActor;
  return baseActor && !new Log(doc).entry(id) ? new Log(baseActor).reason(id) : "";
}

/**
 * Finds each document that stores a change's reason, and the ids under which it does. A deed shares one reason with the
 * changes that resolved its delayed effects.
 */
function reasonIdsByDocument(doc: AffinityDocument, id: string): Map<AffinityDocument, string[]> {
  const deed = isDeed(id, [doc]) ? (new Log(doc).ownEntry(id)?.parent ?? id) : null;
  const changeIds = new Set(deed ? [id, deed, ...resolutionIdsOf(deed)] : [id]);
  const idsByDocument = new Map<AffinityDocument, string[]>();
  for (const changeId of changeIds) {
    for (const target of documentsChangedBy(changeId, changeId === id ? doc : undefined))
      getOrCompute(idsByDocument, target, () => []).push(changeId);
  }
  return idsByDocument;
}

/** Writes a reason on every document that stores it. The edit is itself a logged change. */
async function putReason(
  doc: AffinityDocument,
  id: string,
  cause: Cause,
  reasonOn: (target: AffinityDocument, old: Reason | null) => Reason | null,
): Promise<BulkResult> {
  const jobs = [...reasonIdsByDocument(doc, id)].map(([target, ids]) => ({
    doc: target,
    put: Object.fromEntries(
      ids.map((changeId) => [
        REASONS.path(changeId),
        { value: reasonOn(target, new Log(target).reasonRecord(changeId)) },
      ]),
    ),
  }));
  return throwIfAnyFailed(await commitAll(jobs, { cause, inOneUpdate: isDeed(id, [doc]) }));
}

/** Sets or clears a change's reason. A shared reason stays shared, and a deed's reason cannot be cleared. */
export async function saveReason(doc: AffinityDocument, id: string, reason: string): Promise<BulkResult> {
  const text = validateReason(reason);
  if (!text && isDeed(id, [doc])) throw new Refusal("noDeed");
  return enqueue(`reason ${id}`, () =>
    putReason(doc, id, "reason", (_target, old) => (text ? { ...old, text } : null)),
  );
}

/** Shares a reason with the party, or stops sharing it. It waits in the queue for any text that has just been typed. */
export const shareReason = (doc: AffinityDocument, id: string, shared: boolean): Promise<BulkResult> =>
  enqueue(`reason ${id}`, async () => {
    const text = new Log(doc).reason(id);
    if (!text) throw new Refusal("noReason");
    return putReason(doc, id, "reasonShared", (target, old) => ({
      text,
      ...reasonAudience(target, shared, old?.via),
    }));
  });
