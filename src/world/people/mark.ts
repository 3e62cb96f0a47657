// Stores the GM's decision on a person's role, and on whether they are gone (dead or departed).
import type { Cause } from "../../rules/basics/causes.ts";
import { detailPath, type RecordContent, type RecordPath } from "../../rules/log/records.ts";
import { type BulkResult, commitAll } from "../../store/commit/bulk.ts";
import type { Progress } from "../../store/commit/turns.ts";
import { type AffinityDocument, isActor, type Person } from "../../store/flags/documents.ts";
import { recordValue } from "../../store/values.ts";
import { hasActorType } from "../../systems/generic.ts";
import { GONE, NEITHER } from "./record-kinds.ts";
import { isNpc, type Role } from "./roles.ts";

/** What to change. A field that is left out stays as it is. */
export interface RoleAndGone {
  /** The role to give. Null clears it, so that the module guesses the role. */
  role?: Role | null | undefined;
  gone?: boolean | undefined;
}

/** Sets the role of some people, or whether they are gone, as one change. */
export function markRoleOrGone(
  people: readonly Person[],
  { role, gone }: RoleAndGone,
  progress?: Progress,
): Promise<BulkResult> {
  const put: Record<RecordPath, RecordContent> = {};
  let cause: Cause = gone ? "gone" : "returned";
  if (role !== undefined) {
    const isNpcOrCharacter = role === "npc" || role === "character";
    put[detailPath("npc")] = { value: isNpcOrCharacter ? role === "npc" : null };
    put[NEITHER.path()] = { value: role === "neither" || null };
    cause = "role";
  }
  const goneRecord = (doc: Person): typeof put => GONE.put(gone ? (recordValue(doc, GONE) ?? []) : null);
  const jobs = people.map((doc) => ({ doc, put: { ...put, ...(gone !== undefined && goneRecord(doc)) } }));
  return commitAll(jobs, { cause, progress });
}

/** Gives the mark that makes a new actor an NPC, unless its type does that already. */
export const npcMarkFor = (doc: AffinityDocument): Record<RecordPath, RecordContent> =>
  isActor(doc) && !(hasActorType("npc") && isNpc(doc)) ? { [detailPath("npc")]: { value: true } } : {};
