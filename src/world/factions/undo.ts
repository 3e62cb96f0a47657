// Finds the latest change to any faction, and says whether the making of one can still be undone.
import { Refusal } from "../../rules/basics/refusal.ts";
import type { LogEntry } from "../../rules/log/entry.ts";
import { detailPath } from "../../rules/log/records.ts";
import type { Change } from "../../store/commit/commit.ts";
import { latestEntry, undoablePart } from "../../store/commit/undoable.ts";
import type { LoggedChange } from "../../store/features.ts";
import { Log } from "../../store/log/log.ts";
import { factionJournals } from "../../store/records/journals.ts";
import { storedSubjects } from "../../store/records/read.ts";
import { type UndoTarget, undoTargetFor } from "../../store/undo/targets.ts";
import { peopleWithData } from "../people/lists.ts";
import { membershipsOf } from "../people/memberships.ts";
import { LISTED } from "../people/record-kinds.ts";

/**
 * Finds a later change that keeps the making of a faction from being undone: a change to the faction itself, or
 * someone's joining it. It returns null if there is none, or if the entry did not make a faction.
 */
export function changeThatNeedsFaction(log: Log, { id, timestamp, parts }: LogEntry): LoggedChange | null {
  const listed = parts[LISTED.path()];
  if (!listed || listed.before?.value) return null;
  const latest = latestEntry(log.doc, storedSubjects(log.doc), () => true);
  if (latest && latest.id !== id && !latest.via?.includes(id)) return { log, id: latest.id };
  const members = peopleWithData().filter((npc) => membershipsOf(npc).some((faction) => faction.id === log.doc.id));
  for (const npc of members) {
    const memberLog = new Log(npc);
    const joined = memberLog.ownEntry(memberLog.latestIdOn(detailPath("faction")) ?? "");
    if (!joined || joined.via?.includes(id)) continue;
    if (joined.id === id) {
      // Someone who joined in the same change stays a member if a later change keeps their part from being undone.
      const [later] = memberLog.laterThan(joined);
      if (later) return { log: memberLog, id: later };
    } else if (joined.timestamp > timestamp) return { log: memberLog, id: joined.id };
  }
  return null;
}

function latestChangeToFaction(): UndoTarget | null {
  const journals = factionJournals().map((journal) => ({ journal, timestamp: new Log(journal).newestTimestamp() }));
  for (const { journal } of journals.sort((a, b) => b.timestamp - a.timestamp)) {
    const entry = latestEntry(journal, storedSubjects(journal), () => true);
    if (entry) return undoTargetFor(journal, entry.id);
  }
  return null;
}

export type ChangeMade = Pick<Change, "doc" | "id">;

/**
 * Gives the target for the latest change to any faction's details or attitudes or, if that is later, for the latest of
 * some other changes that can still be undone, such as to a member's title or to a fact. Those are given oldest first.
 */
export function undoTargetForFactions(others: readonly ChangeMade[] = []): UndoTarget | null {
  const ofFaction = latestChangeToFaction();
  const change = others.findLast(({ doc, id }) => !(undoablePart(new Log(doc), id) instanceof Refusal));
  const other = change && undoTargetFor(change.doc, change.id);
  return other && other.entry.timestamp > (ofFaction?.entry.timestamp ?? 0) ? other : ofFaction;
}
