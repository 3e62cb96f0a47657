// Deals with what a check leaves behind: a temporary degree, resentment, a lie or good days. The editor, the cards and
// the map share these.
import { notify } from "../../host/notify.ts";
import { degreeName, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { standing } from "../../rules/engine/standing.ts";
import { type Change, commit, type CommitOptions } from "../../store/commit/commit.ts";
import type { Person } from "../../store/flags/documents.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { nameAt, nameOf } from "../visibility/names.ts";

type NoticeKey = "followUp.outOfSight" | "followUp.revealed" | "followUp.wonOver";

/** Stores a command that moves the permanent degree, and says where that stands, since a temporary one may hide it. */
async function commitAndNotify(
  npc: Person,
  command: Command & { subject: string },
  text: NoticeKey,
  options?: CommitOptions,
): Promise<Change> {
  const change = await commit(npc, [command], options);
  const degree = degreeName(standing(change.state, command.subject, rulesContext()).permanent);
  if (change.changed) notify("info", t(text, { name: nameOf(npc), subject: nameAt(command.subject), degree }));
  return change;
}

export const makePermanent = (npc: Person, subject: string, degree: Degree): Promise<Change> =>
  commit(npc, [{ type: "set", subject, degree }]);

/** Stores that the subject has gone out of an NPC's sight, so that any resentment lowers the degree. */
export const outOfSight = (npc: Person, subject: string, options?: CommitOptions): Promise<Change> =>
  commitAndNotify(npc, { type: "outOfSight", subject }, "followUp.outOfSight", options);

export const revealLie = (npc: Person, subject: string, lie: string): Promise<Change> =>
  commitAndNotify(npc, { type: "revealLie", subject, lie }, "followUp.revealed");

export const winOver = (npc: Person, subject: string): Promise<Change> =>
  commitAndNotify(npc, { type: "winOver", subject }, "followUp.wonOver");
