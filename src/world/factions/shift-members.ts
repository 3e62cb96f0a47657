// Moves a faction's overriding members, who have an attitude of their own, as far as the faction has just moved.
import { getOrCompute } from "../../host/caches.ts";
import { ruleSet, stepOf } from "../../host/rule-set.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { movesBySubject, netMove } from "../../rules/log/entry.ts";
import { type BulkResult, commitAll } from "../../store/commit/bulk.ts";
import { type AffinityDocument, isJournal, type Person } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { documentsChangedBy, standsOnAny } from "../../store/undo/status.ts";
import type { UndoTarget } from "../../store/undo/targets.ts";
import { undoChange } from "../../store/undo/undo.ts";
import { DEFAULT, stepCommands, subjectsOf, type Toward } from "../attitudes/toward.ts";
import { overridingMembers } from "./members.ts";

/**
 * Counts the steps by which one of the GM's changes moved the faction toward someone. A deed counts as 0, since it has
 * moved the members already.
 */
function stepsIn({ entry }: UndoTarget, toward: Toward): number {
  if (!["set", "follow", "default"].includes(entry.cause)) return 0;
  const move = netMove(entry, movesBySubject(entry).get(toward === DEFAULT ? null : toward) ?? []);
  const placeOf = (degree: Degree): number => ruleSet().scale.indexOf(stepOf(degree));
  return move ? placeOf(move.to) - placeOf(move.from) : 0;
}

/** The shift after a change always has the same id, so two GMs who click at once make the same one. */
const shiftIdAfter = (id: string): string => `${id}S`;

/** Lists the id of the shift that followed a change to a faction, if one did. */
export function memberShiftIdsOf(id: string, docs: readonly AffinityDocument[]): string[] {
  const shiftId = shiftIdAfter(id);
  const [member] = docs.some(isJournal) ? documentsChangedBy(shiftId) : [];
  return member && new Log(member).ownEntry(shiftId)?.parent === id ? [shiftId] : [];
}

export interface MemberShift {
  /** How many members do not follow the faction. */
  count: number;
  /** The different distances that the faction has moved, leaving out 0. Toward a party there may be several. */
  distances: number[];
  /** Whether the members have been shifted after this change already. */
  isApplied: boolean;
  apply(): Promise<BulkResult>;
  undo(): Promise<unknown>;
}

function isShiftedAfter({ entry }: UndoTarget): boolean {
  const id = shiftIdAfter(entry.id);
  return standsOnAny(id, documentsChangedBy(id));
}

/**
 * Prepares the shift that would follow a faction's latest changes, which are given newest first. Two clicks on "one step
 * down" are a shift of two, unless the members were shifted in between. It returns null if every member follows the
 * faction.
 */
export function memberShiftAfter(faction: string, toward: Toward, ...changes: UndoTarget[]): MemberShift | null {
  const overriding = new Map<Person, Toward[]>();
  const allSubjects = toward === DEFAULT ? [toward] : subjectsOf(toward);
  for (const subject of allSubjects)
    for (const npc of overridingMembers(faction, subject)) getOrCompute(overriding, npc, () => []).push(subject);
  if (overriding.size === 0) return null;

  const [latest] = changes;
  const shifted = changes.findIndex(isShiftedAfter);
  const unshifted = shifted < 0 ? changes : changes.slice(0, shifted);
  const stepsToward = (subject: Toward): number => unshifted.reduce((sum, change) => sum + stepsIn(change, subject), 0);
  const id = shiftIdAfter(latest?.entry.id ?? "");
  const jobs = [...overriding].map(([doc, subjects]) => ({
    doc,
    commands: () => subjects.flatMap((subject) => stepCommands(doc, subject, stepsToward(subject), false)),
  }));
  return {
    count: overriding.size,
    distances: [...new Set(allSubjects.map(stepsToward).filter(Boolean))],
    isApplied: shifted === 0,
    apply: () =>
      commitAll(jobs, { id, reason: latest?.reason, parent: latest?.entry.id, once: id, multiDocument: true }),
    undo: () => undoChange(id),
  };
}
