// Deals with what a check leaves behind: a temporary degree, resentment, a lie or good days. The editor, the cards and
// the map share these.
import { notify } from "../../host/notify.ts";
import { degreeName, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { standing } from "../../rules/engine/standing.ts";
import type { Lie } from "../../rules/engine/state.ts";
import { type Change, commit, type CommitOptions } from "../../store/commit/commit.ts";
import type { Person } from "../../store/flags/documents.ts";
import { loadState } from "../../store/load.ts";
import { rulesContext } from "../clock/rules-context.ts";
import { allAliases, knowsAlias, subjectMeant } from "../people/aliases.ts";
import { nameAt, nameOf } from "../visibility/names.ts";

type NoticeKey = "followUp.outOfSight" | "followUp.revealed" | "followUp.wonOver";

/** Stores a command that moves the permanent degree, and says where that stands, since a temporary one may hide it. */
async function commitAndNotify(
  npc: Person,
  command: Command & { subject: string; blamed?: string | undefined },
  text: NoticeKey,
  options?: CommitOptions,
): Promise<Change> {
  const change = await commit(npc, [command], options);
  const subject = command.blamed ?? command.subject;
  const degree = degreeName(standing(change.state, subject, rulesContext()).permanent);
  if (change.changed) notify("info", t(text, { name: nameOf(npc), subject: nameAt(subject), degree }));
  return change;
}

export const makePermanent = (npc: Person, subject: string, degree: Degree): Promise<Change> =>
  commit(npc, [{ type: "set", subject, degree }]);

/** Stores that the subject has gone out of an NPC's sight, so that any resentment lowers the degree. */
export const outOfSight = (npc: Person, subject: string, options?: CommitOptions): Promise<Change> =>
  commitAndNotify(npc, { type: "outOfSight", subject }, "followUp.outOfSight", options);

/**
 * Lists the open lies that an NPC would hold against a subject, oldest first, each with the key that it was told under.
 * A character answers for the lies of every alias of theirs that the NPC knows.
 */
function liesHeldAgainst(npc: Person, subject: string): (Lie & { liar: string })[] {
  const known = allAliases().filter(({ key, of }) => of === subject && knowsAlias(npc, key));
  const liars = [subject, ...known.map(({ key }) => key)];
  const { relations } = loadState(npc, ...liars);
  const lies = liars.flatMap((liar) => (relations[liar]?.lies ?? []).map((lie) => ({ ...lie, liar })));
  return known.length > 0 ? lies.sort((a, b) => a.time - b.time) : lies;
}

/** Makes the command that reveals a lie, or else the subject's oldest. It costs whomever the NPC now takes the liar for. */
export function revealLieCommand(npc: Person, subject: string, id?: string): Command & { type: "revealLie" } {
  const blamed = subjectMeant(npc, subject);
  const lies = [...liesHeldAgainst(npc, subject), ...liesHeldAgainst(npc, blamed)];
  const { liar = subject, id: lie = id } = lies.find((each) => each.id === (id ?? each.id)) ?? {};
  return { type: "revealLie", subject: liar, lie, ...(liar !== blamed && { blamed }) };
}

export const revealLie = async (npc: Person, subject: string, lie: string): Promise<Change> =>
  commitAndNotify(npc, revealLieCommand(npc, subject, lie), "followUp.revealed");

export const winOver = (npc: Person, subject: string): Promise<Change> =>
  commitAndNotify(npc, { type: "winOver", subject }, "followUp.wonOver");
