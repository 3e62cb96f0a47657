// Reading, editing and sharing the reason for a change, after the change has been made. A lie's label is the reason of
// the change that told it.
//
// A reason that is given beside one relation reaches no further. Say that an import has set fifty attitudes, and the GM
// opens Marta's toward Aria and types why: that relation gets the reason, and the other forty-nine do not.
import { dequal } from "dequal";
import { getOrCompute } from "../../host/caches.ts";
import { enqueue } from "../../host/queue.ts";
import { type Cause, INDIVISIBLE_CAUSES, isDeedCause } from "../../rules/basics/causes.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Reason } from "../../rules/knowledge/visibility.ts";
import { type LogEntry, subjectIn } from "../../rules/log/entry.ts";
import { TALKING_PATH } from "../../rules/log/records.ts";
import { type BulkResult, commitAll, throwIfAnyFailed } from "../../store/commit/bulk.ts";
import { validateReason } from "../../store/commit/commit.ts";
import type { CommitJob } from "../../store/commit/turns.ts";
import { type AffinityDocument, tokenOf } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { REASONS, RELATION_REASONS, type RelationReason } from "../../store/schemas/own-kinds.ts";
import { documentsChangedBy, isDeed } from "../../store/undo/status.ts";
import { resolutionIdsOf } from "../deeds/delayed-effects.ts";
import { memberShiftIdsOf } from "../factions/shift-members.ts";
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
 * changes that resolved its delayed effects, and a faction's change with the shift of its members.
 */
function reasonIdsByDocument(doc: AffinityDocument, id: string): Map<AffinityDocument, string[]> {
  const deed = isDeed(id, [doc]) ? (new Log(doc).ownEntry(id)?.parent ?? id) : null;
  const changeIds = new Set(deed ? [id, deed, ...resolutionIdsOf(deed)] : [id, ...memberShiftIdsOf(id, [doc])]);
  const idsByDocument = new Map<AffinityDocument, string[]>();
  for (const changeId of changeIds) {
    for (const target of documentsChangedBy(changeId, changeId === id ? doc : undefined))
      getOrCompute(idsByDocument, target, () => []).push(changeId);
  }
  return idsByDocument;
}

/** The subjects of the relations that a reason is given beside. Null stands for the default. */
export type Beside = readonly (string | null)[];

/** Tells whether a change touched more than some relations. A check counts as one thing, and so does a deed. */
export function reachesBeyond(entry: LogEntry, beside: Beside): boolean {
  if (entry.roll || INDIVISIBLE_CAUSES.includes(entry.cause) || isDeedCause(entry.cause)) return false;
  const isElsewhere = (path: string): boolean => path !== TALKING_PATH && !beside.includes(subjectIn(entry, path));
  return entry.multiDocument || Object.keys(entry.parts).some(isElsewhere);
}

/** Makes a reason from the one that a document has so far. */
type ReasonEdit = (doc: AffinityDocument, old: Reason | null) => Reason | null;

function wholeChangeJobs(doc: AffinityDocument, id: string, edit: ReasonEdit): CommitJob[] {
  return [...reasonIdsByDocument(doc, id)].map(([target, ids]) => ({
    doc: target,
    put: Object.fromEntries(
      ids.map((changeId) => [REASONS.path(changeId), { value: edit(target, new Log(target).reasonRecord(changeId)) }]),
    ),
  }));
}

/**
 * Makes the job that edits the reason which some relations have for a wider change. It returns null if the reason to
 * edit is the whole change's: because that is the one which they show, or because the change touched nothing else.
 */
function relationJob(doc: AffinityDocument, id: string, beside: Beside, edit: ReasonEdit): CommitJob | null {
  const log = new Log(doc);
  const entry = log.entry(id);
  const old = log.relationReason(id, beside);
  if (!old && (!entry || log.reason(id) || !reachesBeyond(entry, beside))) return null;
  const edited = edit(doc, old ?? null);
  const reasons: RelationReason[] = [
    ...log.relationReasons(id).filter((reason) => !dequal(reason, old)),
    ...(edited ? [{ ...edited, subjects: old?.subjects ?? [...beside] }] : []),
  ];
  return { doc, put: RELATION_REASONS.put(reasons.length > 0 ? reasons : null, id) };
}

/** Edits a reason on every document that stores it, after any earlier edit of it. The edit is itself a logged change. */
const editReason = (
  doc: AffinityDocument,
  id: string,
  beside: Beside | undefined,
  cause: Cause,
  edit: ReasonEdit,
): Promise<BulkResult> =>
  enqueue(`reason ${id}`, async () => {
    if (cause === "reasonShared" && !new Log(doc).reason(id, ...(beside ?? []))) throw new Refusal("noReason");
    const job = beside && relationJob(doc, id, beside, edit);
    const jobs = job ? [job] : wholeChangeJobs(doc, id, edit);
    return throwIfAnyFailed(await commitAll(jobs, { cause, inOneUpdate: isDeed(id, [doc]) }));
  });

/** Sets or clears a change's reason. A shared reason stays shared, and a deed's reason cannot be cleared. */
export async function saveReason(
  doc: AffinityDocument,
  id: string,
  reason: string,
  beside?: Beside,
): Promise<BulkResult> {
  const text = validateReason(reason);
  if (!text && isDeed(id, [doc])) throw new Refusal("noDeed");
  return editReason(doc, id, beside, "reason", (_target, old) => (text ? { ...old, text } : null));
}

/** Shares a reason with the party, or stops sharing it. */
export const shareReason = (doc: AffinityDocument, id: string, shared: boolean, beside?: Beside): Promise<BulkResult> =>
  editReason(doc, id, beside, "reasonShared", (target, old) => ({
    text: new Log(doc).reason(id, ...(beside ?? [])),
    ...reasonAudience(target, shared, old?.via),
  }));

/** Shares a change's reason or, if it has none, the one that a single relation has for it. */
export async function shareOnlyReason(id: string, shared: boolean): Promise<BulkResult> {
  const docs = documentsChangedBy(id);
  const explained = docs.find((doc) => new Log(doc).reason(id));
  if (explained) return shareReason(explained, id, shared);
  const [only, another] = docs.flatMap((doc) =>
    new Log(doc).relationReasons(id).map(({ subjects }) => ({ doc, subjects })),
  );
  if (!only) throw new Refusal("noReason");
  if (another) throw new Refusal("severalReasons");
  return shareReason(only.doc, id, shared, only.subjects);
}

/** Gives a change all the reasons of one that it replaces, shared as they were. */
export async function copyReasons(fromId: string, toId: string): Promise<void> {
  const jobs = documentsChangedBy(toId).map((doc) => {
    const log = new Log(doc);
    const put = {
      ...REASONS.put(log.reasonRecord(fromId), toId),
      ...RELATION_REASONS.put(log.value(RELATION_REASONS.path(fromId)), toId),
    };
    return { doc, put };
  });
  throwIfAnyFailed(await commitAll(jobs, { cause: "reason" }));
}
