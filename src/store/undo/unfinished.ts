// Lists the changes that were cut short, by a refused write, a reload or a GM who dropped out.
import type { Cause } from "../../rules/basics/causes.ts";
import { isJobDone, isRunningHere } from "../commit/bulk.ts";
import { openIntents } from "../commit/intents.ts";

export interface UnfinishedChange {
  id: string;
  cause: Cause | undefined;
  reason: string;
  /** The name of the GM who began it. */
  by: string;
  /** On how many documents it has been stored, and of how many. */
  done: number;
  total: number;
}

/** Lists the changes that this GM can finish or undo. One that another GM is still online with is theirs to deal with. */
export function unfinishedChanges(): UnfinishedChange[] {
  const offered = openIntents().filter(
    ({ key, user }) => game.user.isGM && !isRunningHere(key) && (user === game.user || !user.active),
  );
  return offered.map(({ id, user, read }) => {
    const intent = read();
    const { cause, reason = "" } = intent.options;
    const jobs = intent.turns.flat();
    return {
      id,
      cause,
      reason,
      by: user.name,
      done: jobs.filter((job) => isJobDone(intent, job)).length,
      total: jobs.length,
    };
  });
}
