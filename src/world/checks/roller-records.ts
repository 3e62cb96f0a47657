// Reads what an NPC remembers of each roller's checks.
import type { Outcome } from "../../rules/engine/resolve.ts";
import type { DailyAttempts } from "../../rules/hold.ts";
import type { Log } from "../../store/log/log.ts";
import { ATTEMPTS, NO_OP_CHECKS } from "./record-kinds.ts";

/** Gives the relations that a roller tried to move on the last day that they tried any, and their latest check's id. */
export function attemptsBy(log: Log, roller: string): (DailyAttempts & { latest: string | null }) | null {
  const stored = log.value<{ day: number; tried?: string[]; latest: string | null }>(ATTEMPTS.path(roller));
  return stored && { ...stored, tried: stored.tried ?? [roller] };
}

/** Gives the ids of a roller's latest checks that an earlier release left no entry for, with the outcome of the last. */
export const noOpChecksBy = (
  log: Log,
  roller: string,
): { ids: string[]; outcome: Outcome; timestamp?: number } | null => log.value(NO_OP_CHECKS.path(roller));
